"""The least that a browser needs to turn one drawn page into another.

Pages are named by a digest of what they show, never by a counter, so a change that a viewer may
not see sends them nothing and leaves no gap."""

from collections.abc import Iterator
from typing import Any

from campaigns.recent import Recent
from campaigns.screens.panels import Drawn

PAGES_IN_MEMORY = 4000
shown_pages: Recent[Drawn] = Recent(PAGES_IN_MEMORY)


def patch(old: Drawn | None, new: Drawn) -> dict[str, Any]:
    """With no old page to start from, it holds the whole of the new one."""
    return {"from": old.digest if old else None, "to": new.digest, "steps": list(_steps(old, new))}


def _steps(old: Drawn | None, new: Drawn) -> Iterator[dict[str, Any]]:
    if old is None or old.shell.digest != new.shell.digest:
        yield {"id": new.id, "html": new.html}
    elif old.digest != new.digest:
        for name, children in new.slots.items():
            was = {child.id: child for child in old.slots[name]}
            order = [child.id for child in children]
            if list(was) != order:
                added = {child.id: child.html for child in children if child.id not in was}
                yield {"was": list(was), "order": order, "added": added}
            for child in children:
                if child.id in was:
                    yield from _steps(was[child.id], child)
