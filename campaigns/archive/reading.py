"""Opening an export that may be damaged, oversized or from a later version."""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import PIL.Image
from django.core.files.uploadedfile import UploadedFile
from django.db import DataError, IntegrityError
from pydantic import BaseModel, ValidationError

from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Thing
from campaigns.archive.records import Manifest, ThingRecord
from campaigns.games import GAMES, belongs
from campaigns.journal.images import MOST_BYTES_IN_A_CAMPAIGN, PLATE_SIDE
from campaigns.state.kinds import FORMAT, KINDS

Record = TypeVar("Record", bound=BaseModel)
MB = 2**20
LONGEST_LINE = 2 * MB
MOST_FILES = 10_000
UNPACKED = {"manifest.json": MB, "things.jsonl": 32 * MB, "library.jsonl": 64 * MB, "log.jsonl": 512 * MB}
_IMAGE = re.compile(r"images/([0-9a-z]{1,32})\.webp")
_ID = re.compile(r"[A-Za-z0-9_.-]{1,64}")


def damaged(cause: str) -> Refusal:
    return Refusal("damaged", f"That file is damaged: {cause}. Nothing was imported.")


def _too_large(what: str) -> Refusal:
    return Refusal("too_large", f"That file is too large: {what}. Nothing was imported.")


@contextmanager
def opened(upload: UploadedFile | None, holds: str) -> Iterator["Archive"]:
    """Use it inside a transaction. Whatever is wrong with the file becomes a refusal with its place."""
    if upload is None:
        raise Refusal("no_file", "Choose a file first.")
    try:
        zipped = ZipFile(upload)
    except (BadZipFile, ValueError, NotImplementedError):
        raise Refusal("not_an_export", "That is not a whole Blackletter export, which is a .zip.") from None
    archive = Archive(zipped)
    try:
        archive.check(holds)
        yield archive
    except PIL.Image.DecompressionBombError:
        raise _too_large(f"{archive.place} is over {PLATE_SIDE} pixels across") from None
    except ValidationError as error:
        fault = error.errors()[0]
        raise damaged(
            ", ".join([archive.place, *map(str, fault["loc"][-2:]), fault["msg"].lower()])
        ) from None
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, DataError, IntegrityError):
        raise damaged(f"{archive.place} cannot be read") from None


class Archive:
    manifest: Manifest

    def __init__(self, zipped: ZipFile) -> None:
        self._zip = zipped
        self.place = "manifest.json"

    def check(self, holds: str) -> None:
        """By the sizes that the zip states, which the reader never goes past."""
        files = self._zip.infolist()
        if len(files) > MOST_FILES:
            raise _too_large(f"it holds over {MOST_FILES:,} files")
        for file in files:
            if file.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise damaged("it is packed in a way that an export never is")
            if file.file_size > (most := UNPACKED.get(file.filename, 4 * MB)):
                raise _too_large(f"{file.filename[:60]} unpacks to over {most // MB} MB")
        if (
            sum(file.file_size for file in files if _IMAGE.fullmatch(file.filename))
            > MOST_BYTES_IN_A_CAMPAIGN
        ):
            raise _too_large(f"its pictures pass {MOST_BYTES_IN_A_CAMPAIGN // MB} MB")
        if "manifest.json" not in self._zip.namelist():
            raise Refusal("not_an_export", "That is not a Blackletter export: it has no manifest.json.")
        stated = json.loads(self._read("manifest.json"))
        if isinstance(stated, dict) and isinstance(stated.get("format"), int) and stated["format"] > FORMAT:
            reason = (
                f"That file is from a newer Blackletter (format {stated['format']}). Update this one first."
            )
            raise Refusal("newer", reason)
        self.manifest = Manifest.model_validate(stated)
        if self.manifest.game not in GAMES:
            raise Refusal("newer", "That file is of a game that this Blackletter does not have.")
        if self.manifest.holds != holds:
            where = {"character": "as a new character at a table", "campaign": "from the front page"}
            found = self.manifest.holds
            raise Refusal("wrong_file", f"That file holds a {found}. Import it {where[found]}.")

    def _read(self, name: str) -> bytes:
        self.place = name
        with self._zip.open(name) as file:
            return file.read(self._zip.getinfo(name).file_size)

    def records(self, name: str, record_type: type[Record], most: int) -> Iterator[Record]:
        self.place = name
        if name not in self._zip.namelist():
            raise damaged(f"{name} is missing")
        with self._zip.open(name) as file:
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), b""), 1):
                self.place = f"{name} line {number}"
                if len(line) > LONGEST_LINE or number > most:
                    raise _too_large(f"{name} has over {most:,} lines, or one over {LONGEST_LINE // MB} MB")
                if line.strip():
                    yield record_type.model_validate_json(line)
        self.place = name

    def things(self, most: int) -> Iterator[tuple[ThingRecord, Thing]]:
        for record in self.records("things.jsonl", ThingRecord, most):
            kind = KINDS.get(record.kind)
            if kind is None or not belongs(kind.type, GAMES[self.manifest.game]):
                raise damaged(f"{self.place} is of an unknown kind")
            thing = kind.load(record.document)
            if not _ID.fullmatch(thing.id) or (record.deleted_at and not kind.binned):
                raise damaged(f"{self.place} is not something that a table could hold")
            yield record, thing

    def images(self) -> Iterator[tuple[str, bytes]]:
        for name in self._zip.namelist():
            if found := _IMAGE.fullmatch(name):
                data = self._read(name)
                with PIL.Image.open(BytesIO(data), formats=["WEBP"]) as picture:
                    if max(picture.size) > PLATE_SIDE:
                        raise _too_large(f"{name} is over {PLATE_SIDE} pixels across")
                yield found[1], data
