"""Between one dawn and the next: meals, boasts, stories, gold, and the end of a mission."""

from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import lifeline
from blackletter.rules.lifedice.card import MOST_ENTRIES, MOST_GOLD, MOST_MEALS, Boast, Card, living
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import added, swapped, without
from blackletter.rules.outcome import Outcome, Refusal, fact


def is_hungry(card: Card) -> bool:
    return card.today.meals < MOST_MEALS


def eat(card: Card, rules: HouseRules, roller: Roller, *, feast: bool = False) -> Outcome[Card]:
    """A hot meal gives a Flesh die, and a feast is all that is left of the day's three."""
    if not is_hungry(living(card)):
        raise Refusal("stuffed", f"Only three hot meals count in a day, and {card.name} has had them.")
    meals = MOST_MEALS - card.today.meals if feast else 1
    card = replace(card, today=replace(card.today, meals=card.today.meals + meals, ate=True))
    owed = min(meals, max(0, lifeline.due(card, Pool.FLESH) - len(card.fighting_dice)))
    ate = fact("lifedice/day.ate", who=card.ref, feast=feast, meals=card.today.meals, withheld=meals - owed)
    return Outcome(card, (ate,)).then(lambda card: lifeline.gain_dice(card, Pool.FLESH, owed, rules, roller))


def eat_cold(card: Card) -> Outcome[Card]:
    """No die, but it keeps Starving from the door."""
    if living(card).today.ate:
        raise Refusal("already_ate", f"{card.name} has eaten today, and cold food gives no die.")
    card = replace(card, today=replace(card.today, ate=True))
    return Outcome(card, (fact("lifedice/day.ate_cold", who=card.ref),))


def tell_stories(card: Card) -> Outcome[Card]:
    if living(card).today.stories:
        raise Refusal("already_told", f"{card.name} has told their stories tonight.")
    card = replace(card, today=replace(card.today, stories=True))
    return Outcome(card, (fact("lifedice/day.told", who=card.ref),))


def boast(card: Card, text: str) -> Outcome[Card]:
    if living(card).current_boast:
        raise Refusal("one_boast", "One boast at a time: make good on the last, or admit that it failed.")
    card = replace(card, boasts=added(card.boasts, Boast(text=text), "boasts", MOST_ENTRIES))
    return Outcome(card, (fact("lifedice/day.boasted", who=card.ref, text=text),))


def complete_boast(card: Card) -> Outcome[Card]:
    """Its die is theirs for good, and they are free to boast again."""
    current = _current(card)
    card = replace(card, boasts=swapped(card.boasts, replace(current, completed=True)))
    return Outcome(card, (fact("lifedice/day.made_good", who=card.ref, text=current.text),))


def fail_boast(card: Card) -> Outcome[Card]:
    """It takes a Mind die away, unless it never brought one."""
    current = _current(card)
    card = replace(card, boasts=without(card.boasts, current))
    failed = Outcome(card, (fact("lifedice/day.ate_words", who=card.ref, text=current.text),))
    return failed.then(lambda card: lifeline.lose_die(card, Pool.MIND)) if current.told else failed


def _current(card: Card) -> Boast:
    if card.current_boast is None:
        raise Refusal("no_boast", f"{card.name} has no current boast.")
    return card.current_boast


def change_gold(card: Card, by: int) -> Outcome[Card]:
    if not by:
        raise Refusal("no_gold_named", "Say how much gold.")
    if card.gold + by < 0:
        raise Refusal("too_poor", f"{card.name} has only {card.gold} gold.")
    if card.gold + by > MOST_GOLD:
        raise Refusal("too_rich", f"A pocket holds {MOST_GOLD:,} gold at most.")
    card = replace(card, gold=card.gold + by)
    return Outcome(card, (fact("lifedice/gear.gold", who=card.ref, by=by, gold=card.gold),))


def plan_purse(card: Card, coins: int) -> Outcome[Card]:
    """A standing order, so that dawn need not stop to ask."""
    if not 0 <= coins <= 6:
        raise Refusal("bad_purse", "A purse holds from 1 to 6 coins.")
    return Outcome(
        replace(card, purse_plan=coins), (fact("lifedice/day.purse_planned", who=card.ref, coins=coins),)
    )


def take_purse(card: Card) -> Outcome[Card]:
    if card.purse is None:
        raise Refusal("no_purse", f"{card.name} has no purse on the Line.")
    return lifeline.pocket_purse(card)


def end_mission(card: Card, roller: Roller) -> Outcome[Card]:
    """A die against each Score: a higher roll raises it by 1."""
    pools = tuple(reversed(Pool))
    faces = roller.roll(len(pools), 6, "Score rolls: Flesh, Mind, Soul", by=living(card).id).faces
    rolls = tuple((pool.label, card.score(pool), face) for pool, face in zip(pools, faces, strict=True))
    flesh, mind, soul = (score + (face > score) for _, score, face in rolls)
    card = replace(card, flesh=flesh, mind=mind, soul=soul)
    facts = [fact("lifedice/day.scores_rolled", who=card.ref, rolls=rolls)]
    if risen := tuple(f"{pool} {score + 1}" for pool, score, face in rolls if face > score):
        facts.append(fact("lifedice/day.improved", who=card.ref, scores=risen))
    return Outcome(card, tuple(facts))
