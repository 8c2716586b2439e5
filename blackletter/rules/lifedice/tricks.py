"""Tricks: what a monster does to the card itself, when it wins a Maneuver."""

from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import addictions, conditions, days, lifeline, spite, spoils, weapons
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.clash import Clash
from blackletter.rules.lifedice.dice import Die, Pool
from blackletter.rules.lifedice.foes import MOST_FOE_DICE, Effect, Foe, Trick
from blackletter.rules.members import find, swapped
from blackletter.rules.outcome import Outcome, Refusal, fact


def why_futile(trick: Trick, card: Card) -> str:
    """Empty unless the card has nothing for this trick to get hold of."""
    hooked = any(addiction.name == trick.name for addiction in card.addictions)
    needs: dict[Effect, tuple[object, str]] = {
        Effect.EAT_HEART: (card.hearts, "has no Heart left"),
        Effect.EAT_BOAST: (card.current_boast, "has no current boast"),
        Effect.STEAL_MEAL: (card.fighting_dice, "has no FLSH die"),
        Effect.STEAL_GOLD: (card.gold or card.purse, "has no gold"),
        Effect.STEAL_LOVE: (card.love, "holds no Love"),
        Effect.DRINK_SPITE: (card.liver, "has an empty Liver"),
        Effect.SAP: (card.dice and card.dice[-1].face > 1, "can sink no lower"),
        Effect.RUST: (card.weapon, "has no weapon in hand"),
        Effect.HOOK: (not hooked, "is hooked already"),
    }
    met, lack = needs.get(trick.effect, (True, ""))
    return "" if met else f"{card.name} {lack}."


def ready(clash: Clash, trick_id: str) -> Trick:
    _, card, trick = _parties(clash, trick_id)
    if reason := why_futile(trick, card):
        raise Refusal("futile", reason)
    return trick


def land(clash: Clash, trick_id: str, roller: Roller) -> Clash:
    foe, card, trick = _parties(clash, trick_id)
    clash = clash.told(fact("lifedice/violence.tricked", who=card.ref, name=trick.name, text=trick.text))
    match trick.effect:
        case Effect.POSSESS:
            return clash.after(conditions.possess(card, trick.condition))
        case Effect.AFFLICT:
            return clash.after(conditions.gain(card, trick.condition))
        case Effect.EAT_HEART:
            eaten = spoils.take_heart(clash, card.hearts[-1].id, roller)
            return _fatten(eaten, roller.roll(1, 6, "The foe's new Life Die", by=foe.id).faces)
        case Effect.EAT_BOAST:
            return clash.after(days.fail_boast(card))
        case Effect.STEAL_MEAL:
            return _fatten(clash.after(lifeline.lose_die(card, Pool.FLESH)), (card.fighting_dice[-1].face,))
        case Effect.STEAL_GOLD:
            coins = 0 if card.purse else roller.roll(1, 6, "Gold stolen", by=foe.id).total
            return spoils.take_gold(clash, min(card.gold, coins))
        case Effect.STEAL_LOVE:
            return _taken(clash, replace(card, love=None), "their Love")
        case Effect.DRINK_SPITE:
            drained = _taken(clash, replace(card, liver=()), f"{len(card.liver)} Spite")
            return _fatten(drained, tuple(die.face for die in card.liver))
        case Effect.MOCK:
            return clash.after(spite.gain(card, spite.Cause.INSULT))
        case Effect.SAP:
            die = replace(card.dice[-1], face=1)
            sapped = fact("lifedice/harm.sapped", who=card.ref, die=die)
            return clash.after(Outcome(replace(card, dice=swapped(card.dice, die)), (sapped,)))
        case Effect.RUST:
            return clash.after(weapons.scratch(card, card.weapon, roller)) if card.weapon else clash
        case Effect.HOOK:
            return clash.after(addictions.take_up(card, trick.name))


def _parties(clash: Clash, trick_id: str) -> tuple[Foe, Card, Trick]:
    if not isinstance(clash.attacker, Foe) or not isinstance(clash.target, Card):
        raise Refusal("no_card", "A trick is something that a foe does to a character's card.")
    return clash.attacker, clash.target, find(clash.attacker.tricks, trick_id, "trick")


def _taken(clash: Clash, card: Card, what: str) -> Clash:
    robbed = fact("lifedice/defeat.robbed", who=clash.attacker.ref, target=card.ref, what=what)
    return clash.after(Outcome(card, (robbed,)))


def _fatten(clash: Clash, faces: tuple[int, ...]) -> Clash:
    foe = clash.attacker
    dice = (*foe.dice, *(Die(face=face) for face in faces))[:MOST_FOE_DICE]
    grown = fact("lifedice/harm.fattened", who=foe.ref, count=len(dice) - len(foe.dice))
    return clash.after(Outcome(replace(foe, dice=dice), (grown,) if len(dice) > len(foe.dice) else ()))
