import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackletter.rules.dice.notation import parse
from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import RandomRoller, ScriptedRoller
from blackletter.rules.outcome import Refusal


@pytest.mark.parametrize(
    ("text", "faces", "total", "reading"),
    [
        ("d12", [9], 9, "1d12"),
        ("1D8+3", [4], 7, "1d8 + 3"),
        ("2d4 – 1", [2, 3], 4, "2d4 − 1"),
        ("2d6 x 100", [1, 2], 300, "2d6 × 100"),
        ("2d6x100", [1, 2], 300, "2d6 × 100"),
        ("1+d4*2", [3], 7, "1 + 1d4 × 2"),
        ("(d6+2)*3", [1], 9, "(1d6 + 2) × 3"),
        ("10-d4-1", [3], 6, "10 − 1d4 − 1"),
        ("-d4+1", [3], -2, "−1d4 + 1"),
        ("d6/2", [5], 2, "1d6 ÷ 2 (rounded down)"),
        ("2d8kh", [2, 7], 7, "2d8 (keep the highest)"),
        ("2d8 KL1", [2, 7], 2, "2d8 (keep the lowest)"),
        ("3d6k2", [3, 3, 6], 9, "3d6 (keep the highest 2)"),
        ("3d6dl1", [3, 3, 6], 9, "3d6 (drop the lowest)"),
        ("3d6dh2", [3, 4, 6], 3, "3d6 (drop the highest 2)"),
        ("2d4!", [4, 1, 4, 2], 11, "2d4 (exploding)"),
        ("d%", [100], 100, "1d100"),
        ("d66", [6, 1], 61, "d66 (a d6 for each digit)"),
        ("d066", [7], 7, "1d66"),
        ("{d4,d10}kl", [4, 7], 4, "{1d4, 1d10} (keep the lowest)"),
        ("d20+1 adv", [3, 17], 18, "2d20 (keep the highest) + 1"),
        ("d20 with disadvantage", [3, 17], 3, "2d20 (keep the lowest)"),
        ("d8[cold]+2", [4], 6, "1d8 [cold] + 2"),
    ],
)
def test_a_roll_says_how_it_was_read(text, faces, total, reading):
    roller = ScriptedRoller(*faces)
    rolled = parse(text).roll(roller)
    assert (rolled.total, rolled.reading) == (total, reading)
    assert not roller.left


@pytest.mark.parametrize(
    "remark", ["kick the door", "distract him", "advance", "xorn bite", "for 3 wolves", "épée", "🔥", "dodge"]
)
def test_words_after_a_roll_are_a_remark(remark):
    formula = parse(f"2d6 {remark}")
    assert (str(formula.expression), formula.comment) == ("2d6", remark)


def test_anything_may_follow_a_hash():
    assert parse("d20 # sword +1").comment == "sword +1"


def test_a_dropped_member_of_a_pool_has_its_dice_dropped():
    rolled = parse("{2d4,d12}kh").roll(ScriptedRoller(1, 2, 9))
    assert [roll.dropped for roll in rolled.rolls] == [(0, 1), ()]
    assert rolled.working == "{~[1, 2]~, [9]}"


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("empty", ["", "  "]),
        ("unfinished", ["d8-", "(d6", "d6 x"]),
        ("unknown", ["3d8r2", "d6 7", "d6>4", "1.5d6", "fireball", "d6\0", "d6)", "d6!!"]),
        ("ambiguous", ["2d6 r1", "d20 to hit +3", "4d6 drop lowest", "2d6 adv", "2d6 d8", "2d66"]),
        ("no_dice", ["7", "0d6"]),
        ("sides", ["2d0", "d10001"]),
        ("dice", ["101d6", "60d6+60d6"]),
        ("keep", ["2d6k3", "2d6dl2", "2d6k0"]),
        ("explosions", ["d1!"]),
        ("nesting", ["(" * 9 + "d6" + ")" * 9]),
        ("length", ["d6" + "+1" * 100]),
        ("zero", ["d6/0"]),
        ("total", ["d6*9999999*9999999"]),
    ],
)
def test_refusals(code, texts):
    for text in texts:
        with pytest.raises(Refusal) as refusal:
            parse(text).roll(RandomRoller(1))
        assert refusal.value.code == code, text


def test_explosions_end():
    with pytest.raises(Refusal, match="exploded"):
        parse("d6!").roll(ScriptedRoller(*[6] * 300))


@pytest.mark.parametrize("text", ["d6", "2d6", "d66", "d4+d6", "3d4kh2", "3d4dl1", "d6-2"])
def test_totals_are_those_that_can_fall(text):
    formula = parse(text)
    assert formula.totals() == sorted(distribution(lambda roller: formula.roll(roller).total))


PIECES = [*"0123456789d+-*/x(){},![]#% \0é", "d6", "2d20", "d66", "kh", "dl", " adv", "99999", "İ", "ı", "K"]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join) | st.text(max_size=20))
def test_any_text_is_rolled_or_refused(text):
    for attempt in (text, f"2d6{text}"):
        with contextlib.suppress(Refusal):
            rolled = parse(attempt).roll(RandomRoller(1))
            assert rolled.rolls
            assert all(1 <= face <= roll.sides for roll in rolled.rolls for face in roll.faces)
