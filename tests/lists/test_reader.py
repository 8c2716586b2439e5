import contextlib
import json
import random

import pytest

from blackletter.lists import foundry
from blackletter.lists.reader import read_file, read_text
from blackletter.lists.reading import MAX_BYTES, Kind
from blackletter.rules.outcome import Refusal
from tests.lists.workbooks import grid, workbook

MONSTERS = [("Fen Léech", 4, 1, ["Clings", "Numbing Bite"]), ("Ash Crow", 2, None, ["Mimic"])]
ROWS = [
    ["Name", "HP", "Armor", "Traits"],
    ["Fen Léech", 4, 1, "Clings, Numbing Bite"],
    ["Ash Crow", 2, "-", "Mimic"],
]
CSV = 'Name,Wounds,Armour,Traits\nFen Léech,4,1,"Clings, Numbing Bite"\nAsh Crow,2,,Mimic\n'
MONSTER_LISTS = [
    "Name: Fen Léech\nHP: 4\nArmour: 1\nTraits:\n- Clings\n- Numbing Bite\nName: Ash Crow\nHP: 2\n- Mimic",
    CSV,
    f"```csv\n{CSV}```",
    f"Fen things,,,\n,,,\n{CSV}Total,6,1,\n",
    f"About,,Numbers,\n{CSV}",
    "sep=;\r\nCREATURE ;hit_points;ARMOR;Abilities\r\nFEN LÉECH;4,0;1;Clings|Numbing Bite\r\n"
    "ash crow;2;n/a;Mimic",
    "Traits\tName\tWounds\tArmour\nClings; Numbing Bite\tFen Le\u0301ech\t４\t1E+00\n\nMimic\tAsh Crow\t2",
    "| Foe | HP | Armour | Traits |\n|:-|-:|--|--|\n| **Fen Léech** | 4 | 1 | Clings, Numbing Bite |\n"
    "| Ash Crow | 2 | — | Mimic |",
    "Name        HP   Armour  Traits\nFen Léech   4    1       Clings, Numbing Bite\n"
    "Ash Crow    2    -       Mimic",
    "Fen Léech — 4 Wounds, 1 Armour. Traits: Clings, Numbing Bite\n\nash crow: wounds 2; traits: Mimic",
    "The fen\n- Fen Léech (HP 4, Armor 1) Clings, Numbing Bite\n- Ash Crow (2hp) Mimic",
    "1. Fen Léech, 4 HP, 1 armour, Clings, Numbing Bite\n2. Ash Crow, 2 HP, no armour, Mimic",
    "Fen Léech\nWounds: 4\nArmour: 1\nTraits: Clings, Numbing Bite\n\nAsh Crow\nWounds: 2\nTraits: Mimic",
    "# Fen\n## Fen Léech\n**HP** 4, **Armour** 1\n* Clings\n* Numbing Bite\n## Ash Crow\n2 HP\n\n- Mimic.",
]
TABLE = [(1, 2, "Rain"), (3, 3, "3 crows, watching"), (4, 4, "Thunder")]
TABLES = [
    "Omens (d4)\n1–2. Rain\n3) 3 crows,\n   watching\n4: Thunder",
    "1d4 Omens\n01-02 Rain\n03 3 crows, watching\n04 - Thunder",
    "# Omens\n\n| d4 | Sign | d4 | Sign |\n|-|-|-|-|\n| **1-2** | Rain | 4 | Thunder |\n"
    "| 3 | 3 crows, watching | | |",
    'Omens\nRoll,Result\n1 to 2,Rain\n3,"3 crows, watching"\n4,Thunder',
    "Omens\n1-2\tRain\n3\t3 crows, watching\n4\tThunder",
    "Omens\n1-2;Rain\n3;3 crows, watching\n4;Thunder",
    "Omens\nResult;Weight\nRain;2\n3 crows, watching;1\nThunder;1",
    json.dumps(
        {
            "name": "Omens",
            "formula": "1d4",
            "results": [
                {"range": [4, 4], "name": "Thunder", "description": ""},
                {"range": [1, 2], "text": "<p>R<b>ain</b></p>"},
                {"range": [3, 3], "description": "<p>3 @UUID[Actor.x]{crows},</p><p>watching</p>"},
            ],
        }
    ),
]
ITEM_LISTS = [
    "Item\tCost (sp)\tBulky?\nLadder\t1,500\tYES\nTwine\t2\tno\nPebble\t\t",
    "name;price;slots\nladder;1 500 sp;2\ntwine;2,00;1\npebble;-;1",
    "Gear\n- Ladder (bulky), 1,500 silver\n- Twine: 2sp\n- Pebble",
    "## Ladder\nCost: 1500\nBulky: yes\n## Twine\nPrice: 2 sp\n## Pebble\nSmooth.",
]


def monsters(reading):
    assert reading.kind is Kind.MONSTERS
    return [(row.name, row.wounds, row.armour, row.traits) for row in reading.rows]


def doubts(reading):
    return " ".join(reading.doubts + [doubt for row in reading.rows for doubt in row.doubts])


@pytest.mark.parametrize("text", MONSTER_LISTS)
def test_monsters_read_the_same_in_any_form(text):
    reading = read_text(text)
    assert (monsters(reading), doubts(reading)) == (MONSTERS, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_spreadsheet_encoding_reads_the_same(encoding):
    assert monsters(read_file(CSV.encode(encoding))) == MONSTERS


def test_a_workbook_is_read_from_the_sheet_with_headings_and_the_rest_are_named():
    reading = read_file(workbook(About=grid([["Read me"]]), Fen=grid([["Fen"], [], *ROWS])))
    assert monsters(reading) == MONSTERS
    assert "About" in doubts(reading)


def test_another_games_stat_line_is_kept():
    (row,) = read_text("# Moss Ox\n\n9 HP, 2 Armor, 16 STR, horns (d8)\n\n- Never turns.").rows
    assert (row.wounds, row.armour, row.traits, row.attacks) == (9, 2, ["Never turns"], ["horns (d8)"])
    assert row.note == "9 HP, 2 Armor, 16 STR, horns (d8)"


@pytest.mark.parametrize("text", TABLES)
def test_tables_read_the_same_in_any_form(text):
    reading = read_text(text)
    assert (reading.kind, reading.title, reading.dice, doubts(reading)) == (Kind.TABLE, "Omens", "d4", "")
    assert [(row.low, row.high, row.name) for row in reading.rows] == TABLE


@pytest.mark.parametrize("text", ITEM_LISTS)
def test_items_read_the_same_in_any_form(text):
    reading = read_text(text)
    assert (reading.kind, doubts(reading)) == (Kind.ITEMS, "")
    assert [(row.name, row.price, row.bulky) for row in reading.rows] == [
        ("Ladder", 1500, True),
        ("Twine", 2, False),
        ("Pebble", None, False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Spell,Effect\nHush,Stills a room.\nKindle,Lights a wick.",
        "Spells\nHush: Stills a room.\nKindle - Lights a wick.",
        "# Spells\n## Hush\nStills a room.\n## Kindle\nLights a wick.",
    ],
)
def test_spells_read_the_same_in_any_form(text):
    reading = read_text(text)
    assert reading.kind is Kind.SPELLS
    assert [(row.name, row.note) for row in reading.rows] == [
        ("Hush", "Stills a room."),
        ("Kindle", "Lights a wick."),
    ]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Item,Price\nCart,1.200", "could be 1200 or a fraction"),
        ("Item,Bulky\nCart,maybe", "“maybe” is neither"),
        ("Name,HP\nRat,2d6", "“2d6” is not a whole number"),
        ("Name,HP,Morale\nRat,2,7", "“Morale”"),
        ("Name,HP\nRat,2,7", "“7” has no heading"),
        ("Name,HP\nRat,2\nRAT,3", "Line 2 has the same name"),
        ("Orc: AC 14, 6 HP", "AC is on another game's scale"),
        ("Rat\t2\t0\nBat\t1\t0", "No headings"),
        ("Rat,2,0\nBat,1,0", "No headings"),
        ("Imp\nTiny fiend\nArmor Class 13\nHit Points 9 (2d8)", "“Tiny fiend” was taken for its description"),
        ("Awl, 2 sp\nLamp - 12", "Nothing says what 12 is"),
        ("Apple\nPear", "Nothing says what this is"),
        ("d6\n1-2 Rain\n2 Hail\n6 Sun", "More than one row has 2. No row has 3–5"),
        ("2-6 Rain\n7-12 Sun", "The numbers fit 2d6"),
        ("d4,Result\n02-Jan,Rain\n3-4,Sun", "made it a date"),
    ],
)
def test_what_is_unclear_is_named(text, named):
    assert named in doubts(read_text(text))


def test_markdown_may_number_every_row_one():
    assert [row.low for row in read_text("1. Rain\n1. Hail\n1. Sun").rows] == [1, 2, 3]


def test_the_kind_can_be_overruled():
    assert [row.name for row in read_text("Apple\nPear", Kind.ITEMS).rows] == ["Apple", "Pear"]


def test_five_thousand_rows_are_read():
    assert len(read_text("Name,HP\n" + "Rat,1\n" * 5000).rows) == 5000


def far(cell):
    return f'<sheetData><row><c r="A1"><v>1</v></c><c r="{cell}"><v>1</v></c></row></sheetData>'


REFUSED = {
    "size": lambda: b"x" * (MAX_BYTES + 1),
    "rows": lambda: b"Name,HP\n" + b"Rat,1\n" * 5001,
    "rows of prose": lambda: b"Rat, 1 HP\n" * 5001,
    "rows far down": lambda: workbook(A=far("A1048576")),
    "rows claimed": lambda: workbook(A='<dimension ref="A1:XFD1048576"/>' + grid(ROWS)),
    "columns": lambda: workbook(A=far("XFD2")),
    "unpacked": lambda: workbook(A=" " * 21_000_000),
    "unpacked strings": lambda: workbook(
        f"<si><t>{'x' * 30_000}</t></si>",
        A="<sheetData>" + '<row><c t="s"><v>0</v></c></row>' * 400 + "</sheetData>",
    ),
    "workbook": lambda: workbook(A=grid(ROWS))[:-30],
    "cell": lambda: b"x" * 5000,
    "quote": lambda: b"Name,HP\n" + b"Rat,1\n" * 30 + b'"Bat,1\nCat,2\n',
    "quote at the top": lambda: b'Name,HP\n"Bat,1\nCat,2\n',
    "json": lambda: b'{"name": "An actor"}',
    "format": lambda: b"%PDF-1.7",
    "names": lambda: b"Price,Bulky\n1,yes",
    "empty": lambda: b"Name,HP\n\n",
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals(case):
    with pytest.raises(Refusal) as refusal:
        read_file(REFUSED[case]())
    assert refusal.value.code == case.split()[0]


@pytest.mark.soak
def test_any_damage_to_a_list_is_read_or_refused(soak):
    chance = random.Random(5)
    samples = [text.encode() for text in MONSTER_LISTS + TABLES + ITEM_LISTS] + [workbook(A=grid(ROWS))]
    scraps = [*(c.encode() for c in '\0\n\t,;|"#*-( 0²٣🐉\u202e'), b"\xff", b"9" * 30, b"<b>", b"d0", b" HP "]
    for _ in range(60_000 if soak else 700):
        data = bytearray(chance.choice(samples))
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.choice([0, 0, 1, 9, 80])] = chance.choice(scraps)
        with contextlib.suppress(Refusal):
            reading = read_file(bytes(data), chance.choice([None, None, *Kind]))
            assert reading.rows
            assert all(row.name or row.doubts for row in reading.rows), data
            assert "\\x00" not in repr(reading), data


@pytest.mark.parametrize(
    ("rest", "traits", "attacks"),
    [
        ("Stone Hide, Knits, Has 3 heads", ["Stone Hide", "Knits", "Has 3 heads"], []),
        ("Clings, bite (d6)", ["Clings"], ["bite (d6)"]),
        ("Clings, Swims, Morale 7", ["Clings", "Swims"], []),
        ("11 STR, 9 DEX, neutral", [], []),
    ],
)
def test_a_number_among_traits_does_not_lose_them(rest, traits, attacks):
    (row,) = read_text(f"Troll (12 Wounds) {rest}").rows
    assert (row.traits, row.attacks) == (traits, attacks)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"results": [{"text": "Rain"}, {"range": [1]}]}', "the range of result 2 cannot be read"),
        ('{"results": [\n{"text": "Ra', "cut short or damaged at line 2"),
        ('{"name": "An actor"}', "no list of results"),
    ],
)
def test_a_damaged_roll_table_is_refused_in_plain_words(text, cause):
    with pytest.raises(Refusal, match=cause):
        foundry.read(text)
