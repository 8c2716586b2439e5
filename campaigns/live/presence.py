"""Who is connected. Processes tell each other, and forget one that has fallen silent."""

import time
from collections import defaultdict

HEARTBEAT_SECONDS = 30


class Presence:
    def __init__(self) -> None:
        self._heard: dict[int, dict[str, tuple[float, list[str]]]] = defaultdict(dict)

    def hear(self, campaign_id: int, process: str, seats: list[str]) -> bool:
        """True if that process is new to this table, and so needs to be told who is here."""
        heard = self._heard[campaign_id]
        new = process not in heard
        heard[process] = (time.monotonic(), seats)
        if not seats:
            del heard[process]
        return new and bool(seats)

    def seats(self, campaign_id: int) -> list[str]:
        oldest = time.monotonic() - 2.5 * HEARTBEAT_SECONDS
        heard = self._heard[campaign_id].values()
        return sorted({seat for when, seats in heard if when > oldest for seat in seats})

    def forget(self, campaign_id: int) -> None:
        self._heard.pop(campaign_id, None)
