"""A backup is a zip of every table in COPY's text format, with the migrations that shaped them.

Unlike pg_dump's output it loads into any PostgreSQL that Django supports, older ones included,
and restoring one runs none of its content as SQL.
"""

import os
import shutil
import tempfile
import zlib
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
import pydantic
from django.db import DatabaseError, connection, transaction
from psycopg.sql import SQL, Composed, Identifier

from blackletter.server import schema
from blackletter.server.problems import Problem

MANIFEST = "blackletter-backup.json"
LEFT_OUT = {"django_migrations", "accounts_throttle"}
KEPT = {"daily": 7, "before-migration": 3, "before-restore": 3}
COLUMNS = """
    SELECT attname FROM pg_attribute
    WHERE attrelid = quote_ident(%s)::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    ORDER BY attnum
"""
SERIALS = """
    SELECT attname, pg_get_serial_sequence(attrelid::regclass::text, attname) FROM pg_attribute
    WHERE attrelid = quote_ident(%s)::regclass AND attidentity <> '' AND NOT attisdropped
"""


class Manifest(pydantic.BaseModel):
    format: Literal[1] = 1
    blackletter: str
    made: datetime
    migrations: list[schema.Migration]
    tables: dict[str, list[str]]


def back_up(file: Path) -> None:
    """One instant of the game, taken without stopping it. The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as scratch:
        draft = Path(scratch, "draft")
        draft.touch(mode=0o600)  # it holds sessions and invitations
        with draft.open("wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
                _dump(archive)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)


def back_up_into(folder: Path, kind: str, *, sparing: Path | None = None) -> Path:
    """An automatic backup, which displaces the oldest of its kind."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"
    back_up(file)
    for old in automatic(folder, kind)[: -KEPT[kind]]:
        if not (sparing and sparing.samefile(old)):
            old.unlink()
    return file


def automatic(folder: Path, kind: str) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"{kind}-????-??-??-??????.zip"))


def has_data() -> bool:
    """Whether anything is here that migrating an empty database would not put back."""
    with connection.cursor() as cursor:
        for table in _tables():
            cursor.execute(SQL("SELECT FROM {} LIMIT 1").format(Identifier(table)).as_string())
            if cursor.rowcount and not table.startswith(("django_", "auth_")):
                return True
    return False


def read_manifest(file: Path) -> Manifest:
    try:
        with ZipFile(file) as archive:
            return Manifest.model_validate_json(archive.read(MANIFEST))
    except OSError as error:
        raise Problem(f"Cannot read {file}: {error.strerror}.") from None
    except (BadZipFile, zlib.error, KeyError):
        raise Problem(f"{file} is not a Blackletter backup, or it is damaged.") from None
    except pydantic.ValidationError:
        raise Problem(f"{file} is in a format that this Blackletter does not know. Upgrade it.") from None


def restore(file: Path) -> None:
    """Replace everything with the backup's content, and upgrade that, in one transaction."""
    manifest = read_manifest(file)
    schema.refuse_newer(manifest.migrations, str(file))
    try:
        with schema.locked(), transaction.atomic(), connection.cursor() as cursor, ZipFile(file) as archive:
            for table in schema.tables():
                cursor.execute(SQL("DROP TABLE {} CASCADE").format(Identifier(table)).as_string())
            schema.migrate(manifest.migrations)
            _load(archive, manifest)
            schema.migrate()
    except (BadZipFile, zlib.error, KeyError, DatabaseError, psycopg.Error) as error:
        raise Problem(
            f"Could not restore {file}, so nothing was changed: {str(error).splitlines()[0]}"
        ) from None


def _tables() -> list[str]:
    return [table for table in schema.tables() if table not in LEFT_OUT]


def _copy(table: str, columns: list[str], direction: Literal["TO STDOUT", "FROM STDIN"]) -> Composed:
    return SQL("COPY {} ({}) {}").format(
        Identifier(table), SQL(", ").join(map(Identifier, columns)), SQL(direction)
    )


def _dump(archive: ZipFile) -> None:
    with transaction.atomic(durable=True), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        cursor.execute("SET LOCAL DateStyle = ISO")
        manifest = Manifest(
            blackletter=version("blackletter"), made=datetime.now(UTC), migrations=schema.applied(), tables={}
        )
        for table in _tables():
            cursor.execute(COLUMNS, [table])
            manifest.tables[table] = columns = [name for (name,) in cursor.fetchall()]
            with (
                archive.open(f"{table}.tsv", "w", force_zip64=True) as member,
                cursor.copy(_copy(table, columns, "TO STDOUT")) as rows,
            ):
                member.writelines(rows)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))


def _load(archive: ZipFile, manifest: Manifest) -> None:
    with connection.cursor() as cursor:
        # Rows that a migration put in are in the backup too.
        cursor.execute(SQL("TRUNCATE {}").format(SQL(", ").join(map(Identifier, _tables()))).as_string())
        for table in _tables():
            with (
                archive.open(f"{table}.tsv") as member,
                cursor.copy(_copy(table, manifest.tables[table], "FROM STDIN")) as rows,
            ):
                shutil.copyfileobj(member, rows)
            cursor.execute(SERIALS, [table])
            for column, sequence in cursor.fetchall():
                last = SQL("SELECT setval(%s, max({})) FROM {}").format(Identifier(column), Identifier(table))
                cursor.execute(last.as_string(), [sequence])
    connection.check_constraints()  # now, since a table with checks pending cannot be altered
