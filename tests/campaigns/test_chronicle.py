import re

from campaigns.chronicle.recaps import recap
from campaigns.journal.notes import Note
from tests.rules.fantasy.sheets import SheetFactory


def found(person, query):
    return len(re.findall(r'id="entry-', person.sees(f"show/chronicle?{query}")))


def test_search_ignores_case_and_accents_and_finds_no_secret(fantasy):
    for sheet in (SheetFactory(name="Éloïse"), SheetFactory(name="Elouan", hidden=True)):
        fantasy.gm.do("fantasy.test", sheet=fantasy.put(sheet), stat="STR")
    assert [found(person, "q=ELO") for person in (fantasy.gm, fantasy.ann)] == [2, 1]
    assert found(fantasy.ann, "q=elouan") == 0
    assert found(fantasy.ann, "q=eloise'\\ str:*") == 1


def test_it_is_filtered_by_character_and_session_and_paged(fantasy):
    odo, una = fantasy.put(SheetFactory()), fantasy.put(SheetFactory())
    fantasy.gm.do("fantasy.test", sheet=una, stat="STR")
    fantasy.gm.do("session.start")
    for _ in range(43):
        fantasy.gm.do("fantasy.test", sheet=odo, stat="STR")
    assert found(fantasy.ann, f"who={una.id}") == found(fantasy.ann, "session=0") == 1
    older = re.search(r"before=\w+", fantasy.ann.sees("chronicle/?session=1"))[0]
    assert (found(fantasy.ann, "session=1"), found(fantasy.ann, f"session=1&{older}")) == (40, 4)


def test_a_recap_tells_what_stood_and_keeps_text_as_text(fantasy):
    fantasy.gm.do("session.start")
    for name in ("The *true* heir", "A slip"):
        fantasy.gm.do("note.reveal", note=fantasy.put(Note(name=name)))
    fantasy.undo()
    assert recap(fantasy.table, 1).split("\n\n")[1:] == [
        "At the table: Greta.",
        r"- A note is revealed: The \*true\* heir",
    ]


def test_a_session_is_dated(fantasy):
    fantasy.gm.do("session.start")
    fantasy.campaign.events.update(created_at="2026-03-14T19:42Z")
    assert 'at="2026-03-14T19:00Z"' in fantasy.ann.sees("chronicle/")
