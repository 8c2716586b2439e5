"""Chores that the running app does when it starts and then once a day."""

import logging
from collections.abc import Callable

log = logging.getLogger(__name__)

Chore = Callable[[], object]
_chores: list[Chore] = []


def daily(chore: Chore) -> Chore:
    """Register a chore. Every machine that serves runs it, so doing it twice must be harmless."""
    _chores.append(chore)
    return chore


def do_chores() -> None:
    for chore in _chores:
        try:
            chore()
        except Exception:  # one broken chore stops neither the others nor the game
            log.exception("Housekeeping failed in %s", chore.__name__)
