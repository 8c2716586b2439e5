"""A note: its writer's and the GM's alone, until it is revealed."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen

from blackletter.rules.things import Thing
from campaigns.state.kinds import stored


@dataclass(frozen=True, kw_only=True)
class Plate(Thing):
    """A picture in a note. Its id is its image's key."""

    caption: Annotated[str, MaxLen(300)] = ""


@dataclass(frozen=True, kw_only=True)
class Note(Thing):
    name: Annotated[str, MaxLen(80)]
    text: Annotated[str, MaxLen(20_000)] = ""
    plates: Annotated[tuple[Plate, ...], MaxLen(20)] = ()
    private: bool = True
    communal: bool = False  # once it is revealed, anyone may write in it


stored(Note, "note", binned=True)
