"""Numbers and lists as a rulebook prints them."""

from collections.abc import Iterable
from fractions import Fraction


def signed(number: int) -> str:
    """With its sign, and a true minus rather than a hyphen."""
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: float | Fraction) -> str:
    """A chance from 0 to 1. Rounding never makes a risk look impossible or certain."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{float(chance):.0%}"


def plural(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def series(words: Iterable[object], last: str = "and") -> str:
    """Ash, Birch and Cole."""
    *leading, final = [str(word) for word in words] or [""]
    return f"{', '.join(leading)} {last} {final}" if leading else final
