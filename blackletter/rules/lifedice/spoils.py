"""Taking things from one fighter and giving them to another, whether by theft or by right of victory."""

from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import hearts
from blackletter.rules.lifedice.card import MOST_ENTRIES, MOST_GOLD, Card, Heart, HeartKind
from blackletter.rules.lifedice.clash import Clash
from blackletter.rules.lifedice.fighters import Fighter
from blackletter.rules.lifedice.foes import StolenHeart
from blackletter.rules.members import added, find, without
from blackletter.rules.outcome import Outcome, fact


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
        kind = heart.kind if owner == thief.id else HeartKind.MONSTER
        return clash.after(hearts.gain(thief, Heart(name=heart.name, kind=kind), clash.rules, roller))
    stolen = StolenHeart(name=heart.name, kind=heart.kind, owner=owner)
    return clash.after(Outcome(replace(thief, hearts=added(thief.hearts, stolen, "Hearts", MOST_ENTRIES))))
