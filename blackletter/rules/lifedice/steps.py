"""Rules that follow one another on the same card."""

from collections.abc import Callable
from typing import TypeVar

from blackletter.rules.lifedice.card import MOST_ENTRIES, Card
from blackletter.rules.outcome import Outcome, Refusal
from blackletter.rules.things import Thing

Entry = TypeVar("Entry", bound=Thing)


def then(outcome: Outcome[Card], *steps: Callable[[Card], Outcome[Card]]) -> Outcome[Card]:
    """Run each step on the card that the last one left, keeping every fact and question."""
    for step in steps:
        after = step(outcome.state)
        outcome = Outcome(after.state, outcome.facts + after.facts, outcome.questions + after.questions)
    return outcome


def find(entries: tuple[Entry, ...], entry_id: str, noun: str) -> Entry:
    for entry in entries:
        if entry.id == entry_id:
            return entry
    raise Refusal("not_there", f"That {noun} is not on this card.")


def added(
    entries: tuple[Entry, ...], entry: Entry, plural: str, most: int = MOST_ENTRIES
) -> tuple[Entry, ...]:
    if len(entries) >= most:
        raise Refusal("no_room", f"A card has room for {most} {plural} at most.")
    return (*entries, entry)


def swapped(entries: tuple[Entry, ...], *changed: Entry) -> tuple[Entry, ...]:
    by_id = {entry.id: entry for entry in changed}
    return tuple(by_id.get(entry.id, entry) for entry in entries)


def without(entries: tuple[Entry, ...], *gone: Thing) -> tuple[Entry, ...]:
    ids = {entry.id for entry in gone}
    return tuple(entry for entry in entries if entry.id not in ids)


def living(card: Card) -> Card:
    if card.dead:
        raise Refusal("dead", f"{card.name} is dead.")
    return card
