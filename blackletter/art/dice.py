"""Dice drawn as dice."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from blackletter.rules.dice.rollers import Roll

OUTLINED = frozenset({4, 6, 8, 10, 12, 20})
_FACES = re.compile(r"(?<![\])}\d] )\[[\d, ]+\]")  # brackets that follow a term hold its label instead


@lru_cache(maxsize=2048)
def die(sides: int, face: int | None = None, dropped: bool = False) -> Markup:
    """One die. With no face it is yet to be rolled, and shows its size."""
    outline = sides if sides in OUTLINED else "x"
    label = f"d{sides}" if face is None else f"d{sides}: {face}{', dropped' if dropped else ''}"
    if sides == 6 and face in range(1, 7):
        mark = Markup('<use href="#pips{}"/>').format(face)
    else:
        text = label if face is None else str(face)
        size = Markup(' class="long"') if face is None or face > 99 else ""
        mark = Markup('<text x="16" y="{}"{}>{}</text>').format(24 if sides == 4 else 21, size, text)
    return Markup(
        '<svg class="die{}" viewBox="0 0 32 32" role="img" aria-label="{}"><use href="#die{}"/>{}</svg>'
    ).format(" dropped" if dropped else "", label, outline, mark)


def dice(roll: Roll | dict[str, Any]) -> Markup:
    """A stored fact holds its roll as plain JSON."""
    if isinstance(roll, dict):
        roll = Roll(**roll)
    drawn = (die(roll.sides, face, place in roll.dropped) for place, face in enumerate(roll.faces))
    return Markup(f'<span class="dice">{"".join(drawn)}</span>')


def worked(working: str, rolls: Sequence[dict[str, Any]]) -> Markup:
    """A sum such as "[~2~, 5] + 1", with each roll drawn in the place of its faces."""
    first, *rest = _FACES.split(working.replace("~", ""))
    return Markup().join([first, *(dice(roll) + after for roll, after in zip(rolls, rest, strict=True))])
