"""The kinds of text that actions take, and how typed text is saved without losing anyone's."""

from itertools import takewhile
from typing import Annotated

from annotated_types import Len, MaxLen
from pydantic import StringConstraints, ValidationError

from blackletter.rules.outcome import Refusal

Text = Annotated[str, StringConstraints(strip_whitespace=True)]  # give it a length before use
Name = Annotated[Text, Len(1, 80)]
Caption = Annotated[Text, MaxLen(80)]  # a Name that may be blank
Words = Annotated[Text, Len(1, 300)]
Line = Annotated[Text, MaxLen(300)]  # Words that may be blank
Prose = Annotated[Text, MaxLen(20_000)]

_WORDINGS = {
    "missing": "{field} is needed.",
    "string_too_short": "{field} cannot be empty.",
    "string_too_long": "{field} can have {max_length:,} characters at most.",
    "too_long": "{field}: there is room for {max_length:,} at most.",
    "too_short": "{field}: choose at least {min_length}.",
    "int_parsing": "{field} must be a whole number.",
    "less_than_equal": "{field} can be {le:,} at most.",
    "greater_than_equal": "{field} must be at least {ge:,}.",
    "enum": "{field}: choose one of those offered.",
    "literal_error": "{field}: choose one of those offered.",
}


class Conflict(Refusal):
    """Someone else changed this text first. The browser shows both versions."""

    def __init__(self, theirs: str) -> None:
        super().__init__("conflict", "Someone else changed this while you were writing.")
        self.theirs = theirs


def edited(current: str, was: str, text: str) -> str:
    """What to store when someone turns `was` into `text`. If another has changed it meanwhile,
    both edits are kept when they are on different lines."""
    current, was, text = current.strip(), was.strip(), text.strip()
    if current in (was, text):
        return text
    lines = was.split("\n")
    (start, end, first), (later_start, later_end, second) = sorted(
        _changed_lines(lines, version.split("\n")) for version in (current, text)
    )
    if end > later_start or start == later_start:
        raise Conflict(current)
    return "\n".join(lines[:start] + first + lines[end:later_start] + second + lines[later_end:])


def _changed_lines(old: list[str], new: list[str]) -> tuple[int, int, list[str]]:
    """The span of `old` that was replaced, and what replaced it."""
    start = _alike(old, new)
    same_end = _alike(old[start:][::-1], new[start:][::-1])
    return start, len(old) - same_end, new[start : len(new) - same_end]


def _alike(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def invalid(error: ValidationError, name: str = "") -> Refusal:
    """The first fault, in words for a player."""
    fault = error.errors()[0]
    field = name or next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "that")
    field = field.replace("_", " ").capitalize()
    wording = _WORDINGS.get(fault["type"], "{field}: {message}.")
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return Refusal("invalid", wording.format(field=field, message=message, **fault.get("ctx", {})))
