"""The one codec between things and their documents, for storage, undo, export and import."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from blackletter.rules.things import Thing

# Raise this, with a migration of pieces and undo records, when an old document would not validate.
FORMAT = 1

Document = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    name: str
    type: type[Thing]
    undo: bool
    binned: bool

    @cached_property
    def blank(self) -> Any:
        """A singleton at its defaults. Its id is the kind's name."""
        return self.type(id=self.name)

    @cached_property
    def codec(self) -> TypeAdapter[Thing]:
        return TypeAdapter(self.type)

    def dump(self, thing: Thing) -> Document:
        document: Document = self.codec.dump_python(thing, mode="json")
        return document

    def load(self, document: Document) -> Thing:
        return self.codec.validate_python(document)


KINDS: dict[str, Kind] = {}
_BY_TYPE: dict[type[Thing], Kind] = {}


def stored(thing_type: type[Thing], name: str, *, undo: bool = True, binned: bool = False) -> None:
    """Let things of this type be kept, under a name that must never change.
    `binned`: when removed, they can be restored for a while. They need a `name`."""
    if name in KINDS:
        raise ValueError(f"Two kinds are named {name}.")
    KINDS[name] = _BY_TYPE[thing_type] = Kind(name, thing_type, undo, binned)


def kind_of(thing_type: type[Thing]) -> Kind:
    return _BY_TYPE[thing_type]
