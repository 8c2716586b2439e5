"""One open page: who may see it, and what it should show next."""

import asyncio
import logging
from dataclasses import dataclass, field

from django.http import Http404

from campaigns.access import admit, admit_screen, still_seated, still_shown
from campaigns.screens.pages import whole_page
from campaigns.screens.panels import Drawn
from campaigns.state.table import Table
from campaigns.state.viewers import SCREEN, Sitter, Viewer

SHUT_OUT, PAGE_GONE, FAULT = 4403, 4404, 1011
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    """It holds only the latest page, never a queue, so a slow reader costs no memory."""

    key: str  # of the campaign, or the table screen's token
    session: str | None  # None for the table screen
    page: str
    query: str
    seat: Sitter | None = None
    latest: Drawn | None = None
    settled: list[str] = field(default_factory=list)  # this seat's submissions that `latest` includes
    present: list[str] = field(default_factory=list)
    closing: int | None = None
    stirred: asyncio.Event = field(default_factory=asyncio.Event)

    def admit(self) -> Table:
        if self.session is None:
            return admit_screen(self.key)
        found = admit(self.session, self.key)
        self.seat = found.seat
        return found.table

    def look(self, table: Table, *, recheck: bool) -> Drawn | int:
        """The page, or the code to close with."""
        try:
            if recheck:
                self.admit()
            if self.seat:
                viewer = Viewer.at(still_seated(table, self.seat.id, self.seat.user_id))
            else:
                viewer = SCREEN
                still_shown(table, self.key)
        except Http404:
            return SHUT_OUT
        try:
            return whole_page(table, viewer, self.page, self.query)
        except Http404:
            return PAGE_GONE
        except Exception:  # one page's fault must not stop the others at its table
            logger.exception("A live page could not be drawn")
            return FAULT
