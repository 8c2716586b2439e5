"""Reads packaged TOML into the rules' dataclasses, on first use and once."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter

from blackletter.rules.things import Figure, Thing

Shape = TypeVar("Shape")
Entry = TypeVar("Entry", bound=Thing)


def document(name: str, shape: type[Shape]) -> Shape:
    """The whole of `data/<name>.toml` as one value, such as a dataclass of lists of prompts."""
    return cast(Shape, _document(name, cast(Any, shape)))


def entries(name: str, kind: type[Entry]) -> tuple[Entry, ...]:
    """Each top-level table of `data/<name>.toml`, in order, with the table's key as its id.

    A nested thing that states no id gets one from its name ("Scale-skin" is `scale-skin`).
    """
    return cast(tuple[Entry, ...], _entries(name, cast(Any, kind)))


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "").replace("’", "")).strip("-")


@cache
def _document(name: str, shape: Any) -> Any:
    return _validate(shape, [_read(name)])[0]


@cache
def _entries(name: str, kind: Any) -> tuple[Any, ...]:
    tables = _read(name)
    values = _validate(kind, list(tables.values()))
    return tuple(_stamp(value, tables[key], key) for key, value in zip(tables, values, strict=True))


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"data/{name}.toml").read_text("utf-8"))


def _validate(kind: Any, tables: list[dict[str, Any]]) -> list[Any]:
    # A misspelt key would otherwise fall back to its default, silently.
    return TypeAdapter(list[kind], config=ConfigDict(extra="forbid")).validate_python(tables)


def _stamp(thing: Entry, table: dict[str, Any], key: str) -> Entry:
    """Replaces the random ids that validation made up, so that every process agrees on them."""
    changes: dict[str, Any] = {"id": table.get("id", key)}
    if isinstance(thing, Figure):
        changes["arms"] = table.get("arms", key)
    for field, stated in table.items():
        value = getattr(thing, field)
        if isinstance(value, Thing):
            changes[field] = _stamp(value, stated, slug(stated.get("name", field)))
        elif isinstance(value, tuple) and value and isinstance(value[0], Thing):
            changes[field] = tuple(
                _stamp(member, row, slug(row.get("name", f"{field} {place}")))
                for place, (member, row) in enumerate(zip(value, stated, strict=True), 1)
            )
    return replace(thing, **changes)
