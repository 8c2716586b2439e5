"""What dice notation stands for: a tree that can be rolled, and that says how it was read."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from blackletter.rules.dice.rollers import Roll
from blackletter.rules.outcome import Refusal

MAX_EXPLOSIONS = 200
MAX_TOTAL = 10**12

Throw = Callable[[int, int], tuple[int, ...]]  # count and sides to faces
OPERATIONS = {"+": operator.add, "−": operator.sub, "×": operator.mul, "÷": operator.floordiv}


@dataclass(frozen=True)
class Value:
    total: int
    working: str  # the sum with its faces filled in, dropped ones in tildes
    rolls: tuple[Roll, ...] = ()


@dataclass(frozen=True)
class Keep:
    drop: bool
    highest: bool
    count: int

    def __str__(self) -> str:
        end = "highest" if self.highest else "lowest"
        return f"{'drop' if self.drop else 'keep'} the {end}{f' {self.count}' if self.count > 1 else ''}"

    def dropped(self, totals: Sequence[int]) -> tuple[int, ...]:
        ranked = sorted(range(len(totals)), key=totals.__getitem__, reverse=self.highest)
        return tuple(sorted(ranked[: self.count] if self.drop else ranked[self.count :]))


@dataclass(frozen=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def roll(self, throw: Throw) -> Value:
        return Value(self.value, str(self))


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    explode: bool = False
    keep: Keep | None = None

    def __str__(self) -> str:
        asides = ["exploding"] * self.explode + [str(self.keep)] * bool(self.keep)
        return f"{self.count}d{self.sides}" + (f" ({', '.join(asides)})" if asides else "")

    def roll(self, throw: Throw) -> Value:
        faces = latest = throw(self.count, self.sides)
        while self.explode and (again := latest.count(self.sides)):
            if len(faces) + again > self.count + MAX_EXPLOSIONS:
                raise Refusal("explosions", f"The dice exploded over {MAX_EXPLOSIONS} times. Roll fewer.")
            latest = throw(again, self.sides)
            faces += latest
        roll = Roll(self.sides, faces, self.keep.dropped(faces) if self.keep else ())
        return Value(roll.total, f"[{_listed(faces, roll.dropped)}]", (roll,))


@dataclass(frozen=True)
class Digits:
    """d66 and d666: one d6 for each digit."""

    places: int

    def __str__(self) -> str:
        return f"d{'6' * self.places} (a d6 for each digit)"

    def roll(self, throw: Throw) -> Value:
        faces = throw(self.places, 6)
        digits = "".join(map(str, faces))
        return Value(int(digits), f"[{digits}]", (Roll(6, faces),))


@dataclass(frozen=True)
class Pool:
    members: tuple["Expression", ...]
    keep: Keep | None

    def __str__(self) -> str:
        return f"{{{', '.join(map(str, self.members))}}} ({self.keep or 'added up'})"

    def roll(self, throw: Throw) -> Value:
        values = [member.roll(throw) for member in self.members]
        dropped = self.keep.dropped([value.total for value in values]) if self.keep else ()
        rolls = tuple(
            Roll(roll.sides, roll.faces, tuple(range(len(roll.faces)))) if place in dropped else roll
            for place, value in enumerate(values)
            for roll in value.rolls
        )
        total = sum(value.total for place, value in enumerate(values) if place not in dropped)
        return Value(total, f"{{{_listed([value.working for value in values], dropped)}}}", rolls)


@dataclass(frozen=True)
class Dressed:
    """Brackets, a minus sign or a label around an expression."""

    before: str
    inner: "Expression"
    after: str = ""
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.before}{self.inner}{self.after}"

    def roll(self, throw: Throw) -> Value:
        value = self.inner.roll(throw)
        return Value(self.sign * value.total, f"{self.before}{value.working}{self.after}", value.rolls)


@dataclass(frozen=True)
class Operation:
    left: "Expression"
    sign: str
    right: "Expression"

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}" + (" (rounded down)" if self.sign == "÷" else "")

    def roll(self, throw: Throw) -> Value:
        left, right = self.left.roll(throw), self.right.roll(throw)
        if self.sign == "÷" and right.total == 0:
            raise Refusal("zero", "That divides by zero.")
        total = OPERATIONS[self.sign](left.total, right.total)
        if abs(total) > MAX_TOTAL:
            raise Refusal("total", f"The total is over {MAX_TOTAL:,}.")
        return Value(total, f"{left.working} {self.sign} {right.working}", left.rolls + right.rolls)


Expression = Number | Dice | Digits | Pool | Dressed | Operation


def _listed(parts: Sequence[object], dropped: tuple[int, ...]) -> str:
    return ", ".join(f"~{part}~" if place in dropped else str(part) for place, part in enumerate(parts))
