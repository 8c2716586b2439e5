"""Which game session it is. Each log entry belongs to one."""

from dataclasses import dataclass

from blackletter.rules.things import Thing
from campaigns.state.kinds import stored


@dataclass(frozen=True, kw_only=True)
class Sessions(Thing):
    number: int = 0  # 0 until the first begins
    running: bool = False


stored(Sessions, "sessions")
