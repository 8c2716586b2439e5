"""Bringing the database's tables up to this version of the app."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from blackletter.server.problems import Problem

Migration = tuple[str, str]
LOCK = int.from_bytes(b"blacklet")


@contextmanager
def locked() -> Iterator[None]:
    """Machines that start together take turns."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def refuse_newer(migrations: Iterable[Migration], what: str) -> None:
    if unknown := set(migrations) - set(MigrationLoader(None).disk_migrations):
        name = ".".join(max(unknown))
        raise Problem(f"{what} is from a newer Blackletter (it has {name}). Upgrade, then try again.")


def migrate(targets: list[Migration] | None = None, *, first: Callable[[], object] = lambda: None) -> None:
    """Apply `targets` and what they need, or everything. `first` is called before any old table changes."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    ordered = [node for leaf in graph.leaf_nodes() for node in graph.forwards_plan(leaf)]
    wanted = [node for node in dict.fromkeys(ordered) if targets is None or node in targets]
    plan = [(graph.nodes[node], False) for node in wanted if node not in executor.loader.applied_migrations]
    if plan:
        if executor.loader.applied_migrations:
            first()
        executor.migrate(wanted, plan)


def tables() -> list[str]:
    """Ours, by name, whatever version made them. The database may hold other people's too."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]
