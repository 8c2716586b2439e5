"""Taking things from one fighter and giving them to another, whether by theft or by right of victory."""

from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import gear, hearts
from blackletter.rules.lifedice.card import MOST_ENTRIES, MOST_GOLD, Card, Heart, HeartKind
from blackletter.rules.lifedice.clash import Clash
from blackletter.rules.lifedice.fighters import Fighter
from blackletter.rules.lifedice.foes import StolenHeart
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import added, find, without
from blackletter.rules.outcome import Outcome, Refusal, fact


def purse_of(fighter: Fighter) -> int:
    return fighter.purse.coins if isinstance(fighter, Card) and fighter.purse else 0


def take_gold(clash: Clash, from_pocket: int) -> Clash:
    """A purse on the Line always goes too."""
    thief, loser = clash.attacker, clash.target
    gold = from_pocket + purse_of(loser)
    loser = replace(loser, gold=loser.gold - from_pocket)
    if isinstance(loser, Card):
        loser = replace(loser, purse=None)
    robbed = fact("lifedice/defeat.robbed", who=thief.ref, target=loser.ref, what=f"{gold} gold")
    return clash.after(Outcome((replace(thief, gold=min(MOST_GOLD, thief.gold + gold)), loser), (robbed,)))


def take_heart(clash: Clash, heart_id: str, roller: Roller) -> Clash:
    thief, loser = clash.attacker, clash.target
    heart = find(loser.hearts, heart_id, "Heart")
    owner = heart.owner if isinstance(heart, StolenHeart) else loser.id
    clash = clash.told(fact("lifedice/defeat.heart_taken", who=thief.ref, target=loser.ref))
    if isinstance(loser, Card):
        clash = clash.after(hearts.lose(loser, heart_id))
    else:
        clash = clash.after(Outcome(replace(loser, hearts=without(loser.hearts, heart))))
    if isinstance(thief, Card):
        return clash.after(hearts.gain(thief, _transplanted(heart, owner, thief), clash.rules, roller))
    stolen = StolenHeart(name=heart.name, kind=heart.kind, born_in=heart.born_in, owner=owner)
    return clash.after(Outcome(replace(thief, hearts=added(thief.hearts, stolen, "Hearts", MOST_ENTRIES))))


def give_heart(
    giver: Card, heart_id: str, other: Card, rules: HouseRules, roller: Roller
) -> Outcome[tuple[Card, Card]]:
    """Its Soul die goes with it. This is how a friend's Heart, won back, gets home."""
    heart = find(giver.hearts, heart_id, "Heart")
    gear.require_other(giver, other)
    if heart.kind is HeartKind.LOVE:
        raise Refusal("not_transferable", "A Love cannot be handed on.")
    lost = hearts.lose(giver, heart_id)
    gained = hearts.gain(other, _transplanted(heart, giver.id, other), rules, roller)
    given = fact("lifedice/gear.given", who=giver.ref, whom=other.ref, name="a Heart")
    return Outcome((lost.state, gained.state), (given, *lost.facts, *gained.facts), gained.questions)


def _transplanted(heart: Heart, owner: str, card: Card) -> Heart:
    """To its owner a Heart is what it was. To anyone else it is as a monster's."""
    born_in = owner if heart.kind is HeartKind.OWN else heart.born_in
    if born_in == card.id:
        return Heart(name=heart.name, kind=HeartKind.OWN)
    return Heart(name=heart.name, kind=heart.kind if owner == card.id else HeartKind.MONSTER, born_in=born_in)
