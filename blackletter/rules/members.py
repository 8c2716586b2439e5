"""The tuples of things that a thing holds: its items, dice, Traits and so on. Members are matched by id."""

from collections.abc import Iterable
from typing import TypeVar

from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Thing

Member = TypeVar("Member", bound=Thing)


def with_id(members: Iterable[Member], member_id: str | None) -> Member | None:
    return next((member for member in members if member.id == member_id), None)


def find(members: Iterable[Member], member_id: str, noun: str) -> Member:
    """The id came from someone's screen, which may be behind the table."""
    member = with_id(members, member_id)
    if member is None:
        raise Refusal("gone", f"That {noun} is no longer there.")
    return member


def added(members: tuple[Member, ...], member: Member, plural: str, most: int) -> tuple[Member, ...]:
    if len(members) >= most:
        raise Refusal("full", f"There is room for {most} {plural} at most.")
    return (*members, member)


def swapped(members: tuple[Member, ...], *changed: Member) -> tuple[Member, ...]:
    by_id = {member.id: member for member in changed}
    return tuple(by_id.get(member.id, member) for member in members)


def without(members: tuple[Member, ...], *gone: Thing) -> tuple[Member, ...]:
    ids = {member.id for member in gone}
    return tuple(member for member in members if member.id not in ids)
