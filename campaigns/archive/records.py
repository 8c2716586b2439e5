"""What an export holds. docs/formats.md describes it, and `schema` states it exactly."""

from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter

from campaigns.games import GAMES
from campaigns.library.shelves import shelves_of
from campaigns.state.kinds import FORMAT, KINDS, Document

Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,32}$")]
Name = Annotated[str, Field(max_length=80)]
Tag = Annotated[str, Field(pattern=r"^(public|table|gm|players|seat:[A-Za-z0-9_.-]{1,32})$")]


class SeatRecord(BaseModel):
    key: Key
    name: Name
    gm: bool


class Manifest(BaseModel):
    """manifest.json"""

    format: Annotated[int, Field(ge=1, le=FORMAT)]
    holds: Literal["campaign", "character"]
    game: str
    name: Name
    seats: Annotated[list[SeatRecord], Field(max_length=2000)] = []
    exported_by: Key | None = None


class ThingRecord(BaseModel):
    """A line of things.jsonl"""

    kind: str
    seat: Key | None = None
    deleted_at: AwareDatetime | None = None
    document: Document


class LibraryRecord(BaseModel):
    """A line of library.jsonl"""

    shelf: str
    secret: bool
    deleted_at: AwareDatetime | None = None
    document: Document


class FactRecord(BaseModel):
    kind: Annotated[str, Field(pattern=r"^[a-z_]+(/[a-z_]+)*\.[a-z][a-z0-9_]*$")]
    data: dict[str, Any]
    audience: Annotated[list[Tag], Field(max_length=100)]


class LogRecord(BaseModel):
    """A line of log.jsonl"""

    at: AwareDatetime
    seat: Key | None
    actor: Name
    session: Annotated[int, Field(ge=0, le=1_000_000)]
    facts: list[FactRecord]
    struck: bool
    undone_by: Name
    rolled: bool
    real_dice: bool
    reveals: bool


def schema() -> dict[str, Any]:
    """A JSON Schema with a definition for each record, whose documents follow their kind or shelf."""
    records = [Manifest, ThingRecord, LibraryRecord, LogRecord]
    shelves = [shelf for game in GAMES.values() for shelf in shelves_of(game).values()]
    types: list[Any] = [*records, *(kind.type for kind in KINDS.values()), *(each.type for each in shelves)]
    found, whole = TypeAdapter.json_schemas([(each, "validation", TypeAdapter(each)) for each in set(types)])

    def shaped(field: str, name: str, document_type: type) -> dict[str, Any]:
        return {"properties": {field: {"const": name}, "document": found[document_type, "validation"]}}

    whole["$defs"]["ThingRecord"]["anyOf"] = [shaped("kind", name, kind.type) for name, kind in KINDS.items()]
    whole["$defs"]["LibraryRecord"]["anyOf"] = [shaped("shelf", shelf.name, shelf.type) for shelf in shelves]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Blackletter export, format {FORMAT}",
        "anyOf": [found[record, "validation"] for record in records],
        **whole,
    }
