"""What comes out of the printer: its size, its pages, its holes and its words."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from blackletter.content import fantasy as fantasy_content
from blackletter.content import lifedice as lifedice_content
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.story import Connection, Tie
from blackletter.rules.lifedice.card import Boast, Graft
from blackletter.rules.lifedice.items import Craft, Item, ItemKind
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.things import fresh
from characters.fantasy import sample as fantasy_sample
from characters.lifedice import sample as lifedice_sample
from tests.printing.paper import PAPERS, Printer, bare, size, squares, words
from tests.rules.fantasy.sheets import ItemFactory
from tests.rules.lifedice.cards import card

LONG_NAME = "Wilhelmina Maud Wystan-Mowbray, Warden of the Western Marches and Mother of Moths"[:80]
OTHER_HOLES = 5 + 1 + 8  # Liver, Heart and Conditions


def on_one_page(printer, name):
    for paper, millimetres in PAPERS.items():
        (page,) = printer.pages(name, paper)
        assert size(page) == pytest.approx(millimetres, abs=0.5)
    return words(page)


def assert_takes_dice(page, count):
    holes, (width, height) = squares(page), size(page)
    assert [side for _, _, side in holes] == pytest.approx([16] * count, abs=0.02)
    for (x, y, _), (other_x, other_y, _) in combinations(holes, 2):
        assert max(abs(x - other_x), abs(y - other_y)) - 16 > 2.45, "too little card is left between holes"
    assert min(min(x, y, width - x - 16, height - y - 16) for x, y, _ in holes) > 3


def test_anyone_can_print_the_summaries_and_blanks(browser, server):
    printer = Printer(browser, server)
    assert "chaosdie" in on_one_page(printer.open("/rules/blackletter/summary/"), "summary-fantasy")
    assert "snakeeyes" in on_one_page(printer.open("/rules/life-dice/summary/"), "summary-life-dice")
    assert "backpack" in on_one_page(printer.open("/rules/blackletter/blank/"), "blank-sheet")
    pages = printer.open("/rules/life-dice/blank/").pages("blank-card")
    assert [tuple(page.mediabox) for page in pages] == [(0, 0, 6 * 72, 4 * 72)] * 4
    assert_takes_dice(pages[0], 9 + OTHER_HOLES)


def test_a_sheet_is_one_page_however_crowded_and_npcs_are_six_to_one(fantasy, browser, server):
    party = fantasy_sample.party()
    fantasy.put(*party, owner=fantasy.ann)
    fantasy.put(*map(fresh, fantasy_content.monsters()[-7:]))
    printer = Printer(browser, server, fantasy.gm)
    for sheet, page in zip(party, printer.open("print/party").pages("party"), strict=True):
        for named in (sheet, *sheet.items, *sheet.spells, *sheet.learning):
            assert bare(named.name) in words(page)
    assert len(printer.open("print/foes").pages("npcs", "Letter")) == 2

    crowded = replace(
        party[1],
        name=LONG_NAME,
        silver=9_999_999,
        items=(
            *(ItemFactory(name=f"Trinket {n} of no small length") for n in range(200)),
            *ItemFactory.build_batch(100, place=Place.HOME),
        ),
        connections=(Connection(tie=Tie.ENEMY, text="W" * 2000), Connection(tie=Tie.ALLY, text="A miller")),
        notes="It rained again. " * 1000,
    )
    fantasy.put(crowded)
    text = on_one_page(printer.open(f"print/{crowded.id}"), "crowded-sheet")
    assert bare(LONG_NAME) in text
    packed, at_home = map(int, re.findall(r"noroomherefor(\d+)moreitems", text))
    assert (text.count("trinket") + packed, text.count("oddment") + at_home) == (200, 100)
    assert "noroomherefortherestofthis,or1moretie." in text
    assert "…noroomherefortherestofthis." in text


def test_cards_are_six_inches_by_four_with_holes_for_real_dice(lifedice, browser, server):
    wretch = lifedice.put(lifedice_sample.party()[0], owner=lifedice.ann)
    printer = Printer(browser, server, lifedice.ann)
    pages = printer.open(f"print/{wretch.id}").pages("card")
    assert {tuple(page.mediabox) for page in pages} == {(0, 0, 6 * 72, 4 * 72)}
    assert len(pages) == 2 + -(-len(wretch.items + wretch.qualities + wretch.grafts) // 4)
    assert_takes_dice(pages[0], 9 + OTHER_HOLES)
    for named in (*wretch.items, *wretch.qualities):
        assert bare(named.name) in "".join(map(words, pages[2:]))

    lifedice.put(replace(lifedice.table.one(HouseRules), holes=12))
    crowded = card(
        "S1 S2 S3 S4 M5 M6 M1 M2 M3 F4 F5 F6",
        name=LONG_NAME,
        spite=7,
        sick="gm F2",
        grafts=(Graft(name="An ogre’s liver", room=5),),
        boasts=tuple(Boast(text=f"I will climb tower {n}.", completed=True) for n in range(40)),
        items=(Item(name=LONG_NAME, kind=ItemKind.WEAPON, craft=Craft.MASTERWORK, text="Long. " * 83),),
    )
    lifedice.put(crowded, owner=lifedice.ann)
    holder, story, slips = printer.open(f"print/{crowded.id}").pages("crowded-card")
    assert_takes_dice(holder, 12 + OTHER_HOLES)
    assert_takes_dice(slips, 5)
    assert words(story).count("iwillclimb") + int(re.search(r"(\d+)moreboasts", words(story))[1]) == 40

    printer.open(f"print/{crowded.id}?paper=plain")
    for paper, millimetres in PAPERS.items():
        first, _ = printer.pages("card-on-plain-paper", paper)
        assert size(first) == pytest.approx(millimetres, abs=0.5)
        assert_takes_dice(first, 12 + OTHER_HOLES)

    foes = [fresh(foe) for foe in lifedice_content.foes()[-2:]]
    foes[1] = replace(foes[1], life=12)
    lifedice.put(*foes)
    pages = Printer(browser, server, lifedice.gm).open("print/foes").pages("foes")
    for foe, page in zip(foes, pages, strict=True):
        assert_takes_dice(page, foe.life)
        assert bare(foe.wants) in words(page)
