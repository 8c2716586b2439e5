"""The Life Line: dice join it, leave it, and compete for its few holes."""

from dataclasses import dataclass, replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice.card import MOST_GOLD, Card
from blackletter.rules.lifedice.dice import Die, DieKind, Pool
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import swapped, without
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact
from blackletter.rules.things import Question


@dataclass(frozen=True, kw_only=True)
class Counts:
    """A number of dice for each pool."""

    soul: int = 0
    mind: int = 0
    flesh: int = 0

    def of(self, pool: Pool) -> int:
        return {Pool.SOUL: self.soul, Pool.MIND: self.mind, Pool.FLESH: self.flesh}[pool]

    def plus(self, pool: Pool, more: int) -> "Counts":
        return replace(self, **{pool.value: self.of(pool) + more})

    @property
    def total(self) -> int:
        return self.soul + self.mind + self.flesh


@dataclass(frozen=True, kw_only=True)
class Seating(Question):
    """More dice are due than fit: the player says how many of each pool sit on the Line."""

    due: Counts
    room: int
    offered: Counts


@dataclass(frozen=True, kw_only=True)
class Crowding(Seating):
    """A meal or a Heart has brought dice to a full Line."""

    pool: Pool
    count: int


def on_line(card: Card) -> Counts:
    return Counts(**{pool.value: len(card.pool(pool)) for pool in Pool})


def in_boxes(card: Card, pool: Pool) -> int:
    return sum(die.pool is pool for die in card.boxed)


def earned(card: Card, pool: Pool) -> int:
    """One die for each Heart, each boast that has been told, and each of today's hot meals."""
    if pool is Pool.SOUL:
        return len(card.hearts)
    if pool is Pool.MIND:
        return sum(boast.told for boast in card.boasts)
    return card.today.meals


def due(card: Card, pool: Pool) -> int:
    """A Life Die in a Condition box counts against what its pool has earned."""
    return max(0, earned(card, pool) - in_boxes(card, pool))


def free_holes(card: Card, rules: HouseRules) -> int:
    return max(0, rules.holes - card.holes_filled)


def room_for_dice(card: Card, rules: HouseRules) -> int:
    """Needs never give way to a die. A purse does."""
    return max(0, rules.holes - len(card.needs))


def joined(card: Card, *dice: Die) -> Card:
    """Each die joins the right end of its pool."""
    row = card.dice + dice
    return replace(card, dice=tuple(die for pool in Pool for die in row if die.pool is pool))


def evenly(due: Counts, room: int) -> Counts:
    """The pools as even as can be. A hole left over goes to Flesh first, then to Mind."""
    seated = Counts()
    for _ in range(min(room, due.total)):
        waiting = [pool for pool in reversed(Pool) if seated.of(pool) < due.of(pool)]
        seated = seated.plus(min(waiting, key=seated.of), 1)
    return seated


def require_seating(chosen: Counts, due: Counts, room: int) -> None:
    for pool in Pool:
        if not 0 <= chosen.of(pool) <= due.of(pool):
            raise Refusal("not_due", f"{pool.label} can seat from 0 to {due.of(pool)} dice.")
    if chosen.total > room:
        raise Refusal("line_full", f"That is {chosen.total} dice, and the Line has room for {room}.")
    if room and due.total and not chosen.total:
        raise Refusal("nothing_seated", "Seat at least one die: an empty Line is Defeat.")


def resized(card: Card, counts: Counts) -> Card:
    """Each pool loses dice from its right end, or gains unrolled ones there."""
    dice: list[Die] = []
    for pool in Pool:
        kept = card.pool(pool)[: counts.of(pool)]
        dice += [*kept, *(Die(pool=pool) for _ in range(counts.of(pool) - len(kept)))]
    return replace(card, dice=tuple(dice))


def rolled(card: Card, dice: tuple[Die, ...], roller: Roller, purpose: str) -> Card:
    faces = roller.roll(len(dice), 6, purpose, by=card.id).faces
    turned = (replace(die, face=face) for die, face in zip(dice, faces, strict=True))
    return replace(card, dice=swapped(card.dice, *turned))


def pocket_purse(card: Card) -> Outcome[Card]:
    if card.purse is None:
        return Outcome(card)
    coins = card.purse.coins
    card = replace(card, purse=None, gold=min(MOST_GOLD, card.gold + coins))
    return Outcome(card, (fact("lifedice/line.pocketed", who=card.ref, coins=coins),))


def defeat_news(before: Card, after: Card) -> tuple[Fact, ...]:
    if before.defeated == after.defeated:
        return ()
    return (fact("lifedice/line.emptied" if after.defeated else "lifedice/line.revived", who=after.ref),)


def gain_dice(card: Card, pool: Pool, count: int, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    """New dice are rolled and seated. If they do not all fit, the player is asked which do."""
    wanted, room = on_line(card).plus(pool, count), room_for_dice(card, rules)
    if not count:
        return Outcome(card)
    if count <= free_holes(card, rules):
        return _seat(card, wanted, roller)
    if not room:
        return Outcome(card, (fact("lifedice/line.choked", who=card.ref),))
    asked = Crowding(
        asks=card.id,
        involves=(card.id,),
        due=wanted,
        room=room,
        offered=evenly(wanted, room),
        pool=pool,
        count=count,
    )
    return Outcome(card, questions=(asked,))


def make_room(
    asked: Crowding, chosen: Counts, card: Card, rules: HouseRules, roller: Roller
) -> Outcome[Card]:
    room = room_for_dice(card, rules)
    require_seating(chosen, on_line(card).plus(asked.pool, asked.count), room)
    cleared = pocket_purse(card) if chosen.total == room else Outcome(card)
    return cleared.then(lambda card: _seat(card, chosen, roller))


def _seat(card: Card, counts: Counts, roller: Roller) -> Outcome[Card]:
    after = resized(card, counts)
    after = rolled(after, without(after.dice, *card.dice), roller, "New Life Dice")
    new, displaced = without(after.dice, *card.dice), without(card.dice, *after.dice)
    seated = fact("lifedice/line.seated", who=card.ref, dice=new, displaced=displaced)
    return Outcome(after, (seated, *defeat_news(card, after)))


def lose_die(card: Card, pool: Pool) -> Outcome[Card]:
    """A failed boast or a lost Heart, already off the card, takes the pool's rightmost die with it.

    If the only die that it could take is in a Condition box, a marker keeps that hole."""
    if dice := card.pool(pool):
        after = replace(card, dice=without(card.dice, dice[-1]))
        gone = fact("lifedice/line.unseated", who=card.ref, die=dice[-1])
        return Outcome(after, (gone, *defeat_news(card, after)))
    if in_boxes(card, pool) <= earned(card, pool):
        return Outcome(card)
    die = next(die for die in card.boxed if die.pool is pool)
    marker = Die(id=die.id, kind=DieKind.MARKER)
    boxes = tuple(replace(box, dice=swapped(box.dice, marker)) for box in card.boxes)
    return Outcome(replace(card, boxes=boxes), (fact("lifedice/line.unseated", who=card.ref, die=die),))
