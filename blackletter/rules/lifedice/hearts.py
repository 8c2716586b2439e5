"""Hearts, Love, and the Qualities that loving and killing leave in the deck."""

from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import lifeline, spite
from blackletter.rules.lifedice.card import MOST_ENTRIES, Card, Heart, HeartKind, Quality, living
from blackletter.rules.lifedice.dice import Die, DieKind, Pool
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import added, find, without
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import new_id


def gain(card: Card, heart: Heart, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    """A Heart gained gives its die at once."""
    card = replace(living(card), hearts=added(card.hearts, heart, "Hearts", MOST_ENTRIES))
    gained = fact("lifedice/hearts.gained", who=card.ref, name=heart.name, kind=heart.kind.value)
    return Outcome(card, (gained,)).then(lambda card: lifeline.gain_dice(card, Pool.SOUL, 1, rules, roller))


def lose(card: Card, heart_id: str) -> Outcome[Card]:
    heart = find(card.hearts, heart_id, "Heart")
    card = replace(card, hearts=without(card.hearts, heart))
    lost = fact("lifedice/hearts.lost", who=card.ref, name=heart.name, kind=heart.kind.value)
    return Outcome(card, (lost,)).then(lambda card: lifeline.lose_die(card, Pool.SOUL))


def loves(card: Card, whom: str) -> bool:
    return any(
        heart.kind is HeartKind.LOVE and heart.name.casefold() == whom.casefold() for heart in card.hearts
    )


def fall_for(card: Card, beloved: Card | Foe, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    """Love for someone with a deck of their own, from which a new Love takes a Quality at random."""
    if beloved.id == card.id:
        raise Refusal("self", "That would be a start, but it has to be someone else.")
    if beloved.hidden:
        raise Refusal("hidden", f"{beloved.name} is hidden from the players. Reveal them first.")
    whom = beloved.name[:80]
    quality = roller.pick(beloved.qualities) if beloved.qualities and not loves(card, whom) else None
    return love(card, whom, quality, rules, roller)


def love(card: Card, whom: str, quality: Quality | None, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    """The Heart fills. A new Love is also a Heart possessed, and may bring one of their Qualities."""
    known = loves(card, whom)
    if known and living(card).love:
        raise Refusal("heart_full", f"{card.name}'s Heart holds only 1 Love, and it is full.")
    outcome = Outcome(card)
    if living(card).love is None:
        filled = replace(card, love=Die(kind=DieKind.LOVE))
        outcome = Outcome(filled, (fact("lifedice/hearts.filled", who=card.ref, name=whom),))
    if not known:
        outcome = outcome.then(lambda card: gain(card, Heart(name=whom, kind=HeartKind.LOVE), rules, roller))
    if quality:
        outcome = outcome.then(lambda card: take_quality(card, quality, whom))
    return outcome


def take_quality(card: Card, quality: Quality, source: str = "") -> Outcome[Card]:
    """`source` is who was loved or killed for it."""
    quality = replace(quality, id=new_id(), source=source[:80])
    card = replace(card, qualities=added(card.qualities, quality, "Qualities", MOST_ENTRIES))
    return Outcome(card, (fact("lifedice/hearts.quality_gained", who=card.ref, quality=quality),))


def draw_quality(card: Card, roller: Roller) -> Outcome[Card]:
    """The card goes back in the deck. A negative one gives Spite."""
    if not living(card).qualities:
        raise Refusal("deck_empty", f"{card.name} has no Qualities to draw.")
    quality = roller.pick(card.qualities)
    drawn = Outcome(card, (fact("lifedice/hearts.quality_drawn", who=card.ref, quality=quality),))
    return drawn.then(lambda card: spite.gain(card, spite.Cause.QUALITY)) if quality.negative else drawn
