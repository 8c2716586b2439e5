"""Stepping back and forward through a campaign's game actions."""

from collections.abc import Iterable

from blackletter.rules.outcome import Refusal
from campaigns.models import Event, Standing
from campaigns.pipeline.actions import action
from campaigns.pipeline.changes import Change, changes_between, merged
from campaigns.pipeline.play import Play
from campaigns.state.entries import Entry, entries
from campaigns.state.kinds import KINDS
from campaigns.state.table import Table, once_per_version
from campaigns.state.viewers import Sitter, Viewer

SEAL = "*"  # among what an entry touched: undo stops there, and years of older entries need no rewriting


@once_per_version
def stack(table: Table) -> tuple[Entry | None, Entry | None]:
    """What undo would take back, and what redo would bring again."""
    done = [entry for entry in table.recent if entry.standing == Standing.DONE][-1:]
    undone = [entry for entry in table.recent if entry.standing == Standing.UNDONE][:1]
    if not done and not table.holds_whole_log:
        events = Event.objects.filter(campaign_id=table.id)
        done = entries(events.filter(standing=Standing.DONE).order_by("-number")[:1])
        undone = entries(events.filter(standing=Standing.UNDONE).order_by("number")[:1])
    return (done[0] if done and SEAL not in done[0].touched else None, undone[0] if undone else None)


@once_per_version
def seeming_last(table: Table, seat: Sitter) -> Entry | None:
    """`_own_last` as far as the player knows, or their button's going would betray a secret."""
    viewer = Viewer.at(seat)
    newest_first = reversed(table.recent)
    known = (
        each for each in newest_first if each.reaches(viewer) or not each.facts or each.seat_id == seat.id
    )
    return _own_last(known, seat)


def _own_last(newest_first: Iterable[Entry], seat: Sitter) -> Entry | None:
    """A player's last action, if it rolled no dice and nothing has built on it."""
    later: set[str] = set()
    for entry in newest_first:
        if entry.standing != Standing.DONE:
            continue
        if SEAL in entry.touched:
            return None
        if entry.seat_id == seat.id:
            return entry if not entry.rolled and later.isdisjoint(entry.touched) else None
        later.update(entry.touched)
    return None


def end_redo(play: Play) -> None:
    if stack(play.before)[1] is not None:
        undone = Event.objects.filter(campaign_id=play.table.id, standing=Standing.UNDONE)
        for key, undone_by in undone.values_list("key", "undone_by"):
            play.restanding[key] = (Standing.DROPPED, undone_by)


def seal(play: Play) -> None:
    """Neither this play nor any before it can be undone or redone."""
    play.undoable = True
    play.touched.add(SEAL)


def _step(play: Play, entry: Entry, standing: Standing) -> None:
    """Turn the entry's changes round, and keep what it would take to turn them back."""
    event = Event.objects.filter(campaign_id=play.table.id, key=entry.key)
    for change in event.values_list("changes", flat=True).get():
        _reverse(play, change)
    # As the database gives them. What comes back may share its position with something newer.
    in_order = sorted(play.table.pieces.items(), key=lambda piece: (piece[1].position, piece[0]))
    play.table.pieces = dict(in_order)
    event.update(changes=changes_between(play.before, play.table))
    play.restanding[entry.key] = (standing, "" if standing == Standing.DONE else play.seat.name)


def _reverse(play: Play, change: Change) -> None:
    kind, placed = KINDS[change["kind"]], play.table.pieces.get(change["id"])
    if change["before"] is None:
        play.remove(*([placed.thing] if placed else []))
    elif change["after"] is None:
        seat = next((seat for seat in play.table.seats.values() if seat.key == change["seat"]), None)
        play.place(kind.load(change["before"]), seat.id if seat else None, change["position"])
    elif placed:
        play.put(kind.load(merged(change["after"], change["before"], kind.dump(placed.thing))))


def _meant(found: Entry | None, key: str, reason: str) -> Entry:
    if found is None or found.key != key:
        raise Refusal("out_of_date", reason)
    return found


@action("undo", gm=True, undo=False)
def undo(play: Play, entry: str) -> None:
    last = _meant(stack(play.before)[0], entry, "That is no longer the last action. Look at the log again.")
    _step(play, last, Standing.UNDONE)


@action("redo", gm=True, undo=False)
def redo(play: Play, entry: str) -> None:
    _step(play, _meant(stack(play.before)[1], entry, "That can no longer be redone."), Standing.DONE)


@action("take_back", undo=False)
def take_back(play: Play, entry: str) -> None:
    reason = "Play has moved on from that. The GM can still undo it."
    last = _meant(_own_last(reversed(play.before.recent), play.seat), entry, reason)
    end_redo(play)
    _step(play, last, Standing.DROPPED)
