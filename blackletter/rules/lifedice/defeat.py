"""Defeat is not death. In each rule here the clash's attacker is the victor, and its target the loser."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import gear, hearts, lifeline, spoils, wounds
from blackletter.rules.lifedice.card import MOST_ENTRIES, Card, Condition, Entries, Heart, Quality, Vendetta
from blackletter.rules.lifedice.clash import Changed, Clash, require_present, require_standing
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.fighters import Fighter
from blackletter.rules.lifedice.foes import Effect, Foe, Trick, roll_life_dice
from blackletter.rules.lifedice.items import LONGEST_PROSE, Prose
from blackletter.rules.members import added, find, without
from blackletter.rules.outcome import GM, Outcome, Refusal, fact
from blackletter.rules.things import Thing, fresh, new_id


@dataclass(frozen=True, kw_only=True)
class Unquiet(Thing):
    """The GM's note of someone killed with no vendetta, who may come back."""

    name: Prose
    killer: Prose
    omen: Prose = ""
    qualities: Annotated[tuple[Quality, ...], Entries] = ()
    hidden: bool = True


class Guise(StrEnum):
    GHOST = "ghost"
    CORPSE = "corpse"


def vendettas_between(one: Fighter, other: Fighter) -> list[Vendetta]:
    """Either way round."""
    return [*_held_against(one, other), *_held_against(other, one)]


def _held_against(holder: Fighter, foe: Fighter) -> list[Vendetta]:
    """One that was written by hand knows only a name."""
    name = foe.name.casefold()
    return [
        one
        for one in holder.vendettas
        if (one.figure == foe.id if one.figure else one.against.casefold() == name)
    ]


def stays_dead(killer: Fighter, slain: Fighter) -> bool:
    """A scar given just before the killing is no feud, or nobody would ever risk a ghost."""
    return any(not vendetta.raw for vendetta in vendettas_between(killer, slain))


def got_up(fighter: Fighter) -> Fighter:
    """They have lived to bear their grudges."""
    return replace(fighter, vendettas=tuple(replace(one, raw=False) for one in fighter.vendettas))


def fell(card: Card) -> Outcome[Card]:
    """A won Kill against a character. It is not damage, so the dice leave no Spite and no marks."""
    pocketed = lifeline.pocket_purse(card)
    after = replace(pocketed.state, dice=())
    felled = fact("lifedice/defeat.felled", who=card.ref, dice=card.dice)
    return Outcome(after, (felled, *pocketed.facts, *lifeline.defeat_news(card, after)))


def slay(killer: Fighter, slain: Fighter, roller: Roller) -> Changed:
    """Killing changes the killer, and only a vendetta keeps the dead down."""
    settled = stays_dead(killer, slain)
    facts = [fact("lifedice/defeat.killed", who=killer.ref, target=slain.ref, vendetta=settled)]
    killer = replace(killer, vendettas=without(killer.vendettas, *_held_against(killer, slain)))
    if slain.qualities and len(killer.qualities) < MOST_ENTRIES:
        quality = roller.pick(slain.qualities)
        if isinstance(killer, Card):
            changed = hearts.take_quality(killer, quality, slain.name)
            killer = changed.state
            facts += changed.facts
        else:
            quality = replace(quality, id=new_id(), source=slain.name[:80])
            killer = replace(killer, qualities=(*killer.qualities, quality))
    slain = replace(slain, dice=(), dead=True, setback=0)
    if settled:
        return Outcome((killer, slain), tuple(facts))
    omen = slain.returns if isinstance(slain, Foe) else ""
    note = Unquiet(name=slain.name, killer=killer.name, omen=omen, qualities=slain.qualities)
    facts.append(fact("lifedice/defeat.unquiet", who=slain.ref, omen=omen).to(GM))
    return Outcome((killer, slain, note), tuple(facts))


def kill(clash: Clash, roller: Roller) -> Changed:
    _require_victory(clash, alive=True)
    return clash.after(slay(clash.attacker, clash.target, roller)).outcome


def scar(clash: Clash) -> Changed:
    _require_victory(clash, alive=True)
    victor, loser = clash.attacker, clash.target
    if any(vendetta.figure == victor.id for vendetta in loser.vendettas):
        raise Refusal("scarred", f"{loser.name} already has a vendetta against {victor.name}.")
    vendettas = added(
        loser.vendettas, Vendetta(against=victor.name, figure=victor.id, raw=True), "vendettas", MOST_ENTRIES
    )
    loser = replace(loser, vendettas=vendettas)
    clash = clash.after(Outcome(loser, (fact("lifedice/defeat.scarred", who=victor.ref, target=loser.ref),)))
    return (clash.after(wounds.mark(loser, Pool.FLESH)) if isinstance(loser, Card) else clash).outcome


def rob_gold(clash: Clash) -> Changed:
    _require_victory(clash)
    if not clash.target.gold + spoils.purse_of(clash.target):
        raise Refusal("no_gold", f"{clash.target.name} has no gold.")
    return spoils.take_gold(clash, clash.target.gold).outcome


def rob_heart(clash: Clash, heart_id: str, roller: Roller) -> Changed:
    _require_victory(clash)
    return spoils.take_heart(clash, heart_id, roller).outcome


def rob_item(clash: Clash, item_id: str) -> Changed:
    _require_victory(clash)
    victor, loser = clash.attacker, clash.target
    item = find(loser.items, item_id, "item")
    taken = fresh(item)
    victor = (
        gear.pack(victor, taken)
        if isinstance(victor, Card)
        else replace(victor, items=added(victor.items, taken, "items", MOST_ENTRIES))
    )
    robbed = fact("lifedice/defeat.robbed", who=victor.ref, target=loser.ref, what=item.name)
    return clash.after(Outcome((victor, replace(loser, items=without(loser.items, item))), (robbed,))).outcome


def cut_heart(clash: Clash, roller: Roller) -> Changed:
    card, monster = _butcher(clash)
    if not monster.heart:
        raise Refusal("no_heart", f"{monster.name} has no Heart to cut out.")
    cut = fact("lifedice/defeat.cut", who=card.ref, target=monster.ref, what="Heart")
    clash = clash.after(Outcome(replace(monster, heart=""), (cut,)))
    return clash.after(hearts.gain(card, Heart(name=monster.heart), clash.rules, roller)).outcome


def cut_organ(clash: Clash) -> Changed:
    card, monster = _butcher(clash)
    if monster.organ is None:
        raise Refusal("no_organ", f"{monster.name} has nothing else worth cutting out.")
    cut = fact("lifedice/defeat.cut", who=card.ref, target=monster.ref, what=monster.organ.name)
    clash = clash.after(Outcome(replace(monster, organ=None), (cut,)))
    return clash.after(gear.graft(card, monster.organ)).outcome


def bring_back(note: Unquiet, guise: Guise, roller: Roller) -> Foe:
    """It starts hidden, so that the GM can choose the moment."""
    wants = f"{note.killer}. {note.omen}"[:LONGEST_PROSE].strip()
    name = f"{'Ghost' if guise is Guise.GHOST else 'Corpse'} of {note.name}"[:80]
    foe = Foe(name=name, wants=wants, hidden=True, qualities=note.qualities)
    if guise is Guise.CORPSE:
        look = "Up again, and coming straight here."
        return roll_life_dice(
            replace(foe, look=look, life=4, skill=2, heart="A heart that would not stop"), roller
        )
    haunt = Trick(
        name="Haunt", effect=Effect.POSSESS, condition=Condition.EXHAUSTED, text="It only wants to know why."
    )
    look = "Just as you left them, but you can see the wall."
    return roll_life_dice(replace(foe, look=look, life=3, skill=4, tricks=(haunt,)), roller)


def _require_victory(clash: Clash, alive: bool = False) -> None:
    require_present(clash.attacker, clash.target)
    require_standing(clash.attacker)
    loser = clash.target
    if alive and loser.dead:
        raise Refusal("dead", f"{loser.name} is already dead.")
    if not (loser.defeated or loser.dead):
        raise Refusal("not_defeated", f"{loser.name} is not Defeated.")


def _butcher(clash: Clash) -> tuple[Card, Foe]:
    _require_victory(clash)
    if not isinstance(clash.attacker, Card) or not isinstance(clash.target, Foe):
        raise Refusal("not_a_monster", "Only a character can cut something out, and only from a monster.")
    if not clash.target.dead:
        raise Refusal("alive", f"{clash.target.name} is still using it. They would have to be killed first.")
    return clash.attacker, clash.target
