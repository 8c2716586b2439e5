"""Starting and ending a game session."""

from collections.abc import Callable
from dataclasses import replace

from blackletter.rules.outcome import Refusal, fact
from campaigns.games import Hook
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.state.sessions import Sessions

session_started: Hook[Callable[[Play], None]] = Hook()
session_ended: Hook[Callable[[Play], None]] = Hook()


@action("session.start", gm=True)
def start_session(play: Play) -> None:
    sessions = play.table.one(Sessions)
    if sessions.running:
        raise Refusal("session_running", f"Session {sessions.number} has already begun.")
    play.put(replace(sessions, number=sessions.number + 1, running=True))
    play.tell(fact("table.session_started", number=sessions.number + 1))
    for listener in session_started.of(play.table.game):
        listener(play)


@action("session.end", gm=True)
def end_session(play: Play) -> None:
    sessions = play.table.one(Sessions)
    if not sessions.running:
        raise Refusal("no_session", "No session is running.")
    play.put(replace(sessions, running=False))
    play.tell(fact("table.session_ended", number=sessions.number))
    for listener in session_ended.of(play.table.game):
        listener(play)
