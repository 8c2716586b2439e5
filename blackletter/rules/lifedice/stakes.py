"""A character's Test: which of the card's dice go on which stake, and what the roll does to the card."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import spite, wagers
from blackletter.rules.lifedice.card import Card, living
from blackletter.rules.lifedice.dice import Die, DieKind, Pool
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.wagers import Result, Stake, Target, Wager
from blackletter.rules.members import swapped
from blackletter.rules.outcome import GM, Fact, Outcome, Refusal, fact
from blackletter.rules.things import Question

USUAL = (Stake.UNCERTAINTY, Stake.CONSEQUENCE)


@dataclass(frozen=True, kw_only=True)
class Placing:
    """One stake, the pool whose Score it uses, and the ids of the Life Dice, Spite and Love put on it."""

    stake: Stake
    pool: Pool
    dice: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """All that is settled before a Test is rolled."""

    placings: tuple[Placing, ...]
    long_odds: bool = False
    what: str = ""
    fighting: bool = False  # its Life Dice are Fighting Dice, whichever Score they roll under
    uncertainty: Target | None = None  # in place of the Score, as for a Maim or a Kill


@dataclass(frozen=True, kw_only=True)
class Call(Question):
    """The GM has called for a Test. The pools are a suggestion: the stakes and the odds are not."""

    attempt: Attempt


@dataclass(frozen=True, kw_only=True)
class Worst(Question):
    """Snake eyes: the GM says what the worst that could happen is."""

    card: str
    what: str = ""


def suggest(card: Card, pools: Mapping[Stake, Pool], *, fighting: bool = False) -> tuple[Placing, ...]:
    """One Life Die on each stake, lowest face first, since a Test is the way to be rid of a bad one."""
    hand = sorted(card.dice, key=lambda die: (die.face, -card.dice.index(die)))
    placings = []
    for stake, pool in pools.items():
        die = next((die for die in hand if die.pool is (Pool.FLESH if fighting else pool)), None)
        hand = [other for other in hand if other is not die]
        placings.append(Placing(stake=stake, pool=pool, dice=(die.id,) if die else ()))
    return tuple(placings)


def rearranged(
    card: Card, placings: Sequence[Placing], repooled: Collection[Stake], on: str | None, tapped: str | None
) -> tuple[Placing, ...]:
    """A placing after one more touch. The `tapped` die goes `on` a stake, or comes off it; dice that
    no longer fit come off; and a stake that has just changed its pool is offered a die from it."""
    free = {die.id: die for die in card.dice + spite.extras(card)}
    kept = []
    for placing in placings:
        ids = placing.dice
        if tapped and placing.stake == on:
            ids = tuple(each for each in ids if each != tapped) if tapped in ids else (*ids, tapped)
        fitting = [
            free.pop(each).id for each in ids if each in free and free[each].pool in (placing.pool, None)
        ]
        kept.append(replace(placing, dice=tuple(fitting)))
    left = replace(card, dice=tuple(die for die in card.dice if die.id in free))
    offers = suggest(left, {placing.stake: placing.pool for placing in kept if placing.stake in repooled})
    more = {offer.stake: offer.dice for offer in offers}
    return tuple(replace(placing, dice=more.get(placing.stake, ()) + placing.dice) for placing in kept)


def require_stakes(stakes: Sequence[Stake]) -> None:
    if len(set(stakes)) != len(stakes):
        raise Refusal("stake_twice", "Each stake can be in a Test only once.")
    if len(stakes) < 2:
        raise Refusal(
            "too_few_stakes", "A Test needs at least two stakes. With fewer, just say what happens."
        )


def lay(card: Card, attempt: Attempt, rules: HouseRules) -> tuple[Wager, ...]:
    """The wagers that an attempt comes to, ready for `wagers.odds` or `wagers.roll`."""
    require_stakes([placing.stake for placing in attempt.placings])
    placed = [die_id for placing in attempt.placings for die_id in placing.dice]
    if len(set(placed)) != len(placed):
        raise Refusal("die_twice", "A die can sit on only one stake.")
    return tuple(wager(card, placing, attempt, rules) for placing in attempt.placings)


def wager(card: Card, placing: Placing, attempt: Attempt, rules: HouseRules) -> Wager:
    source = Pool.FLESH if attempt.fighting else placing.pool
    hand = {die.id: die for die in card.dice + spite.extras(card)}
    if not hand.keys() >= set(placing.dice):
        raise Refusal("not_there", f"That die is no longer where {card.name} can roll it.")
    dice = tuple(hand[die_id] for die_id in placing.dice)
    if any(die.pool not in (source, None) for die in dice):
        raise Refusal("wrong_pool", f"{placing.stake.label} takes only {source.label} dice, Spite and Love.")
    if not dice and card.pool(source):
        dice = (Die(id=f"plain-{placing.stake}"),)
    target = wagers.under(card.score(placing.pool), rules, attempt.long_odds + card.setback)
    if placing.stake is Stake.UNCERTAINTY and attempt.uncertainty:
        target = attempt.uncertainty
    return Wager(stake=placing.stake, target=target, dice=dice, pool=placing.pool)


def resolve(card: Card, attempt: Attempt, rules: HouseRules, roller: Roller) -> tuple[Result, Outcome[Card]]:
    """Roll a Test. Life Dice go back showing their new faces; Spite and Love are gone."""
    laid = lay(living(card), attempt, rules)
    result = wagers.roll(laid, roller, _purpose(laid), by=card.id)
    after, _ = spite.spend(card, [die.id for die in result.dice if die.kind is not DieKind.LIFE])
    after = replace(after, dice=swapped(after.dice, *result.dice))
    worst = (Worst(asks=None, card=card.id, what=attempt.what),) if result.snake_eyes else ()
    outcome = Outcome(after, (_told(card, attempt, result),), worst)
    if attempt.long_odds and not result.all_won:
        outcome = outcome.then(lambda card: spite.gain(card, spite.Cause.LONG_ODDS))
    return result, outcome


def test(card: Card, attempt: Attempt, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    return resolve(card, attempt, rules, roller)[1]


def call(cards: Sequence[Card], pools: Mapping[Stake, Pool], long_odds: bool, what: str) -> Outcome[None]:
    require_stakes(list(pools))
    _require_someone(cards)
    placings = tuple(Placing(stake=stake, pool=pool) for stake, pool in pools.items())
    attempt = Attempt(placings=placings, long_odds=long_odds, what=what)
    stakes = tuple(stake.label for stake in pools)
    # The terms are told once, of someone whom the players can see.
    first, *others = sorted(cards, key=lambda card: card.hidden)
    also = tuple(card.name for card in others if not card.hidden)
    called = fact(
        "lifedice/test.called", who=first.ref, also=also, what=what, stakes=stakes, long_odds=long_odds
    )
    facts = (called, *(fact("lifedice/test.called_too", who=card.ref) for card in others if card.hidden))
    return Outcome(None, facts, tuple(Call(asks=card.id, attempt=attempt) for card in cards))


def answer(
    asked: Call, placings: tuple[Placing, ...], card: Card, rules: HouseRules, roller: Roller
) -> Outcome[Card]:
    if {placing.stake for placing in placings} != {placing.stake for placing in asked.attempt.placings}:
        raise Refusal("wrong_stakes", "The GM set the stakes of this Test.")
    return test(card, replace(asked.attempt, placings=placings), rules, roller)


def in_secret(
    cards: Sequence[Card],
    pools: Mapping[Stake, Pool],
    long_odds: bool,
    what: str,
    rules: HouseRules,
    roller: Roller,
) -> Outcome[None]:
    """The GM rolls for them. Any change to a card would give it away, so there is none."""
    _require_someone(cards)
    facts = []
    for card in cards:
        attempt = Attempt(placings=suggest(card, pools), long_odds=long_odds, what=what)
        laid = lay(card, attempt, rules)
        facts.append(_told(card, attempt, wagers.roll(laid, roller, _purpose(laid))).to(GM))
    return Outcome(None, tuple(facts))


def _require_someone(cards: Sequence[Card]) -> None:
    if not cards:
        raise Refusal("nobody", "Choose who takes the Test.")
    for card in cards:
        living(card)


def _purpose(laid: Sequence[Wager]) -> str:
    """Real dice are typed in one row, so it says which is which."""
    stakes = (
        f"{each.stake.label} ({', '.join(die.noun for die in each.dice)})" for each in laid if each.dice
    )
    return "Test: " + ", then ".join(stakes)


def _told(card: Card, attempt: Attempt, result: Result) -> Fact:
    return fact(
        "lifedice/test.rolled",
        who=card.ref,
        what=attempt.what,
        result=result,
        long_odds=attempt.long_odds,
        setback=card.setback,
    )
