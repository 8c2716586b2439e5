"""Writing, illustrating and revealing notes."""

from dataclasses import replace

from blackletter.rules.outcome import TABLE, Refusal, fact
from campaigns.fields import Line, Name, Prose, edited
from campaigns.journal.images import PLATE_SIDE, keep_upload
from campaigns.journal.notes import Note, Plate
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer


def may_write(table: Table, viewer: Viewer, note: Note) -> bool:
    return table.controls(viewer, note) or (note.communal and not note.private)


def _require_pen(play: Play, note: Note) -> None:
    if not may_write(play.table, play.viewer, note):
        raise Refusal("not_yours", "Only its writer or the GM can change this note.")


@action("note.new", undo=False)
def new_note(play: Play, name: Name) -> None:
    note = Note(name=name)
    # A GM's notes belong to the post, so they do not follow someone who stops being GM.
    play.put(note, owner=None if play.seat.gm else play.seat)
    play.redirect = f"{play.table.url}journal/?note={note.id}"


@action("note.rename", undo=False)
def rename_note(play: Play, note: Seen[Note], text: Name, was: str) -> None:
    _require_pen(play, note)
    play.put(replace(note, name=edited(note.name, was, text)))


@action("note.write", undo=False)
def write_note(play: Play, note: Seen[Note], text: Prose, was: str) -> None:
    _require_pen(play, note)
    play.put(replace(note, text=edited(note.text, was, text)))


@action("note.add_plate", undo=False)
def add_plate(play: Play, note: Seen[Note], caption: Line = "") -> None:
    _require_pen(play, note)
    plate = Plate(id=keep_upload(play, PLATE_SIDE), caption=caption)
    play.put(replace(note, plates=(*note.plates, plate)))


@action("note.remove_plate", undo=False)
def remove_plate(play: Play, note: Mine[Note], plate: str) -> None:
    play.put(replace(note, plates=tuple(each for each in note.plates if each.id != plate)))


@action("note.reveal")
def reveal_note(play: Play, note: Mine[Note]) -> None:
    if note.private:
        play.put(replace(note, private=False))
        play.tell(fact("journal.revealed", note=note.id, title=note.name).to(TABLE))
        play.reveals = True


@action("note.conceal", undo=False)
def conceal_note(play: Play, note: Mine[Note]) -> None:
    play.put(replace(note, private=True))


@action("note.share_pen", undo=False)
def share_pen(play: Play, note: Mine[Note], communal: bool) -> None:
    play.put(replace(note, communal=communal))


@action("note.delete", undo=False)
def delete_note(play: Play, note: Mine[Note]) -> None:
    play.remove(note)
    play.notice = f"“{note.name}” waits in Recently deleted for 30 days."
