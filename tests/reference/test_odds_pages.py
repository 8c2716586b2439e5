"""The printed odds, against sums that share no code with the rules."""

import re
from fractions import Fraction
from itertools import product
from math import comb, perm

import pytest

from blackletter.reference.views import one_decimal

D6 = range(1, 7)


def chart(client, game, caption):
    page = client.get(f"/rules/{game}/odds/").text
    table = re.search(rf"<caption>{caption}.*?</table>", page, re.DOTALL)[0]
    return [float(figure) for figure in re.findall(r"<td>(\d+\.\d)%</td>", table)]


def rounded(chances):
    return pytest.approx([100 * chance for chance in chances], abs=0.0501)


def test_halves_round_up():
    assert [one_decimal(Fraction(n, 100)) for n in (625, 4, 9995)] == ["6.3", "0.0", "100.0"]


def test_a_test_at_each_level(client):
    def passes(level):
        sways = [max(fall, default=0) * (1 if level > 0 else -1) for fall in product(D6, repeat=abs(level))]
        return sum(d20 + sway >= 12 for d20 in range(1, 21) for sway in sways) / (20 * len(sways))

    assert chart(client, "blackletter", "Chance of passing") == rounded(map(passes, range(-4, 5)))


def test_death_in_the_lifepath(client):
    p = 4 / 216  # of a Disaster, and equally of a Fortune

    def dies_on(n):
        """One bane and at most one boon among the earlier wagers, then a second bane."""
        no_boon = (n - 1) * p * (1 - 2 * p) ** (n - 2)
        one_boon = 2 * comb(n - 1, 2) * p * p * (1 - 2 * p) ** (n - 3)
        return (no_boon + one_boon) * p

    expected = [sum(map(dies_on, range(2, wagers + 1))) for wagers in (5, 10, 20)]
    assert chart(client, "blackletter", "Death within") == rounded(expected)


def test_being_downed_is_the_birthday_problem(client):
    assert chart(client, "blackletter", "Downed within") == rounded(
        1 - perm(6, n) / 6**n for n in range(2, 6)
    )


@pytest.mark.parametrize(
    ("caster", "in_36"),
    [("Plain", (6, 6, 18, 6)), ("Cautious", (11, 9, 15, 1)), ("Reckless", (1, 3, 21, 11))],
)
def test_misfires(client, caster, in_36):
    assert chart(client, "blackletter", f"{caster} caster") == rounded(n / 36 for n in in_36)


@pytest.mark.parametrize(
    ("caption", "chances"),
    [
        ("Hindered: d4, average 2.5", [1 / 4] * 4),
        ("Small: lower of 2d6, average 2.5", [(13 - 2 * face) / 36 for face in D6]),
        ("Normal: d6, average 3.5", [1 / 6] * 6),
        ("Large: higher of 2d6, average 4.5", [(2 * face - 1) / 36 for face in D6]),
        ("Enhanced: d12, average 6.5", [1 / 12] * 12),
    ],
)
def test_damage_dice(client, caption, chances):
    assert chart(client, "blackletter", caption) == rounded(chances)


@pytest.mark.parametrize(("caption", "stakes"), [("Two stakes", 2), ("Three stakes", 3)])
def test_winning_every_stake(client, caption, stakes):
    falls = list(product(D6, repeat=stakes))
    wins = [sum(max(fall) < score and fall.count(1) < 2 for fall in falls) for score in range(3, 7)]
    assert chart(client, "life-dice", caption) == rounded(won / len(falls) for won in wins)


def test_damage_against_die_face(client):
    cells = re.findall(r'<td class="\w+">(\w)', client.get("/rules/life-dice/odds/").text)
    for face in D6:
        column = "I" * (face - 1) + "D" * face + "C" * (face + 1)
        assert "".join(cells[face - 1 :: 6]) == column.ljust(19, "S")
