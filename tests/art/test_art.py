import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from blackletter.art.dice import dice, die
from blackletter.art.heraldry import COLOURS, METALS, shield
from blackletter.art.sprite import icon, sprite
from blackletter.art.wording import percent, plural, series, signed
from blackletter.rules.dice.rollers import Roll

SHIELDS = [shield(str(seed)) for seed in range(500)]


def test_every_drawing_points_at_something_in_the_sprite():
    drawn = "".join([*SHIELDS, *(die(sides, face) for sides in range(2, 21) for face in range(1, sides + 1))])
    known = {element.get("id") for element in ElementTree.fromstring(sprite()).iter()}
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', drawn)) <= known


def test_arms_are_steady_varied_and_small():
    shield.cache_clear()
    assert shield("7") == SHIELDS[7]
    assert len(set(SHIELDS)) > 400
    assert max(map(len, SHIELDS)) < 700


def test_all_arms_show_both_a_metal_and_a_colour():
    for arms in SHIELDS:
        assert any(metal in arms for metal in METALS.values())
        assert any(colour in arms for colour in COLOURS.values())


def test_dice_are_named_for_a_screen_reader():
    assert re.findall(r'aria-label="(.+?)"', dice(Roll(6, (2, 5)).highest())) == ["d6: 2, dropped", "d6: 5"]


def test_an_unknown_icon_is_an_error():
    with pytest.raises(ValueError, match="no icon"):
        icon("teapot")


def test_numbers_read_as_in_a_book():
    assert [signed(n) for n in (2, 0, -1)] == ["+2", "0", "−1"]
    assert [percent(p) for p in (0, 0.001, Fraction(1, 3), 0.999, 1)] == ["0%", "<1%", "33%", ">99%", "100%"]
    assert [plural(n, "die", "dice") for n in (1, 2)] == ["1 die", "2 dice"]
    assert [series(names) for names in ("", "A", "ABC")] == ["", "A", "A, B and C"]
