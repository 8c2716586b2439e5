import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.library.entries import kept
from campaigns.library.importing import drafts
from campaigns.library.shelves import shelves_of
from tests.lists.workbooks import grid, workbook


def names(group):
    return sorted(row.document["name"] for row in kept(group.campaign.id))


def test_nothing_is_in_the_library_until_it_is_accepted(fantasy):
    fantasy.gm.do("import.read", text="Item,Price\nZither,1.200\nZinc,2 gp\nZest,3")
    assert "could be 1200" in fantasy.gm.sees("import/")
    assert "Zither" not in fantasy.ann.sees("show/pick?shelf=items&q=zither")
    zither, zinc, _ = drafts(fantasy.campaign.id).order_by("draft_line")
    assert "2 gold" in zinc.doubts[0]
    fantasy.gm.do("import.correct", key=zither.key, price=1200)
    fantasy.gm.do("import.leave_out")
    fantasy.gm.do("import.accept")
    assert names(fantasy) == ["Zest", "Zither"]
    assert "1,200 silver" in fantasy.ann.sees("show/pick?shelf=items&q=zither")
    assert fantasy.gm.refused("import.accept")["code"] == "gone"


def test_what_a_game_cannot_hold_is_named_on_every_shelf(either_game):
    traits = ";".join(f"{'t' * 90}{n}" for n in range(30))
    either_game.gm.do(
        "import.read", text=f"Name\tHP\tArmour\tTraits\tNote\n{'N' * 99}\t5000\t99\t{traits}\t{'n' * 3000}"
    )
    for name, shelf in shelves_of(either_game.table.game).items():
        either_game.gm.do("import.read_again", shelf=name)
        assert "was cut to" in either_game.gm.sees("import/"), shelf.title


def test_a_table_with_a_gap_is_corrected_before_it_is_accepted(lifedice):
    lifedice.gm.do("import.read", text="Omens (d6)\n1-2 Crows\n5-6 Comet")
    assert "No row has 3–4" in lifedice.gm.refused("import.accept")["refusal"]
    lifedice.gm.do(
        "import.correct", key=drafts(lifedice.campaign.id).get().key, results="1-4 Crows\n5-6 Comet"
    )
    assert "No row has" not in lifedice.gm.sees("import/")
    lifedice.gm.do("import.accept")
    assert names(lifedice) == ["Omens"]


def test_another_sheet_of_a_workbook_can_be_read(lifedice):
    data = workbook(Foes=grid([["Name", "HP"], ["Rat", 1]]), Gear=grid([["Item", "Cost"], ["Awl", 1]]))
    lifedice.gm.do("import.read", file=SimpleUploadedFile("lists.xlsx", data))
    lifedice.gm.do("import.read_again", sheet="Gear")
    lifedice.gm.do("import.accept", secret=1)
    assert list(kept(lifedice.campaign.id).values_list("shelf", "secret")) == [("items", True)]


@pytest.mark.parametrize(
    ("heading", "row", "entries"), [("Name,HP", "Rat {},1", 5000), ("Roll,Result", "{0},Rat {0}", 1)]
)
def test_five_thousand_rows_are_shown_a_page_at_a_time(fantasy, heading, row, entries):
    text = "\n".join([heading, *map(row.format, range(1, 5001))])
    fantasy.gm.do("import.read", text=text)
    last = fantasy.gm.sees("import/?from=4960")
    assert "Rat 5000" in last
    assert "Rat 4960" not in last
    assert fantasy.gm.refused("import.read", text=f"{text}\n{row.format(5001)}")["code"] == "rows"
    fantasy.gm.do("import.accept")
    assert kept(fantasy.campaign.id).count() == entries
