from dataclasses import replace
from fractions import Fraction

import pytest

from blackletter.rules.lifedice import gambits, wagers
from blackletter.rules.lifedice.body import Part, Severity
from blackletter.rules.lifedice.card import Condition, Purse, Quality
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.foes import Effect, Trick
from blackletter.rules.lifedice.gambits import Aim
from blackletter.rules.lifedice.ground import Price
from blackletter.rules.lifedice.wagers import Stake
from tests.rules.lifedice.cards import boxes, card, dice, shown
from tests.rules.lifedice.fights import SHIELD, SWORD, Bout, faces, foe
from tests.rules.outcomes import refused


def usual(bout, aim, **changes):
    return replace(gambits.suggest(bout.attacker, aim), **changes)


def try_to(aim, attacker, target, *rolls, **changes):
    bout = Bout(attacker, target)
    return bout.do(gambits.attempt, *rolls, gambit=usual(bout, aim, **changes))


def fighter(**fields):
    return card("S3 F3 F3", **fields)


@pytest.mark.parametrize(
    ("rolls", "foes", "own"), [((4, 4), 1, 0), ((5, 4), 0, 0), ((4, 5), 1, 1), ((1, 1), 0, 1)]
)
def test_a_maneuver_sets_back_the_foe_and_a_lost_consequence_the_attacker(rolls, foes, own):
    bout = try_to(Aim.MANEUVER, fighter(), foe(), *rolls)
    assert (bout.target.setback, bout.attacker.setback) == (foes, own)
    assert sorted(faces(bout.attacker)[1:]) == sorted(rolls)


def test_a_maim_rolls_over_the_foes_number_of_dice_and_cripples_the_named_part():
    assert not try_to(Aim.MAIM, fighter(), foe("1 1 1"), 3, 2, part=Part.HEAD).target.wounds
    (wound,) = try_to(Aim.MAIM, fighter(), foe("6 6 6"), 4, 2, part=Part.HEAD).target.wounds
    assert (wound.part, wound.severity) == (Part.HEAD, Severity.CRIPPLED)
    assert refused(try_to, Aim.MAIM, fighter(), foe()) == "no_part"


@pytest.mark.parametrize(("aim", "severity"), [(Aim.MAIM, Severity.CRIPPLED), (Aim.KILL, Severity.SAVAGED)])
def test_the_consequence_falls_on_the_attacker_where_the_hit_locator_says(aim, severity):
    (wound,) = try_to(aim, fighter(), foe(), 2, 6, 3, part=Part.HEAD).attacker.wounds
    assert (wound.part, wound.severity) == (Part.LEFT_ARM, severity)


def test_long_odds_and_setbacks_raise_the_foes_number_and_leave_the_score_alone():
    bout = Bout(fighter(setback=1), foe("3"))
    uncertainty, consequence = gambits.lay(bout.clash, usual(bout, Aim.KILL, long_odds=True))
    assert (uncertainty.target.faces, consequence.target.faces) == ((4,), (1, 2))
    assert wagers.odds((uncertainty, consequence)).stakes[Stake.UNCERTAINTY] == Fraction(1, 6)


def test_a_won_kill_against_a_foe_is_a_killing():
    bout = try_to(Aim.KILL, fighter(), foe(qualities=(Quality(name="Tall"),)), 4, 2)
    assert bout.target.dead and not bout.target.dice
    assert [quality.name for quality in bout.attacker.qualities] == ["Tall"]
    assert [note.name for note in bout.made] == [bout.target.name]


def test_a_won_kill_against_a_character_only_defeats_them():
    who = try_to(Aim.KILL, foe(), card("S3 F3", purse=Purse(coins=4)), 3, 2).target
    assert (who.defeated, who.dead, who.liver, who.marks, who.gold) == (True, False, (), (), 4)


@pytest.mark.parametrize(
    ("aim", "attacker", "row", "reason"),
    [
        (Aim.KILL, fighter(), "1 1 1 1", "over 4 and under 5"),
        (Aim.MAIM, fighter(setback=2), "1 1 1 1", "4 Life Dice, and setbacks add 2"),
        (Aim.MANEUVER, card("S3"), "1", "no Fighting Die"),
    ],
)
def test_an_attempt_that_cannot_succeed_is_refused_with_the_reason(aim, attacker, row, reason):
    bout = Bout(attacker, foe(row))
    gambit = usual(bout, aim, part=Part.HEAD)
    assert reason in gambits.why_hopeless(bout.clash, gambit)
    assert refused(bout.do, gambits.attempt, gambit=gambit) == "hopeless"


def test_a_hopeless_attempt_on_hidden_dice_is_rolled_and_gives_no_number_away():
    bout = try_to(Aim.KILL, fighter(), foe("1 1 1 1 1 1", dice_hidden=True), 4, 2)
    assert bout.told("violence.glimpsed", gm=False)["result"].falls[0].target.over is None
    assert "test.rolled" not in bout.kinds


def test_a_foes_score_stays_out_of_what_players_are_told():
    result = try_to(Aim.MANEUVER, foe(), card(), 2, 3).told("violence.glimpsed", gm=False)["result"]
    assert [fall.target.under for fall in result.falls] == [None, None]


def test_a_parry_or_a_shield_stops_a_maim_or_a_kill_before_the_roll():
    def threatened():
        return try_to(Aim.KILL, foe(), card("S3 F3", items=(SWORD, SHIELD)))

    assert threatened().answer(gambits.guard, 5, parry=Price.DEGREE).target.setback == 1
    assert threatened().answer(gambits.guard, 5, shatter=True).target.items[1].broken
    assert threatened().answer(gambits.guard, 3, 2).target.defeated


def test_only_fighting_dice_and_only_flesh_or_mind():
    who = fighter()
    assert refused(try_to, Aim.MANEUVER, who, foe(), uncertainty=(who.dice[0].id,)) == "wrong_pool"
    assert refused(try_to, Aim.MANEUVER, who, foe(), pool=Pool.SOUL) == "wrong_pool"
    assert refused(try_to, Aim.MANEUVER, foe(), who, uncertainty=("no such die",)) == "not_there"


def trick(effect, target, *rolls):
    played = Trick(name="Tea", effect=effect, condition=Condition.ISOLATED)
    return try_to(Aim.MANEUVER, foe(tricks=(played,)), target, 2, 3, *rolls, trick=played.id)


@pytest.mark.parametrize(
    ("effect", "rolls", "read", "expected"),
    [
        (Effect.POSSESS, (), lambda foe, who: (boxes(who)[3], len(who.dice)), ("gm", 3)),
        (Effect.AFFLICT, (), lambda foe, who: (boxes(who)[3], len(who.dice)), ("F5", 2)),
        (
            Effect.EAT_HEART,
            (6,),
            lambda foe, who: (shown(who.dice), faces(foe), len(foe.hearts)),
            ("M3 F5", [3, 2, 6], 1),
        ),
        (Effect.EAT_BOAST, (), lambda foe, who: (shown(who.dice), who.boasts), ("S3 F5", ())),
        (Effect.STEAL_MEAL, (), lambda foe, who: (shown(who.dice), faces(foe)), ("S3 M3", [3, 2, 5])),
        (Effect.STEAL_GOLD, (6,), lambda foe, who: (who.gold, foe.gold), (0, 4)),
        (Effect.STEAL_LOVE, (), lambda foe, who: (who.love, len(who.dice)), (None, 3)),
        (Effect.DRINK_SPITE, (), lambda foe, who: (who.liver, len(foe.dice)), ((), 4)),
        (Effect.MOCK, (), lambda foe, who: len(who.liver), 3),
        (Effect.SAP, (), lambda foe, who: shown(who.dice), "S3 M3 F1"),
        (Effect.RUST, (4,), lambda foe, who: who.weapon.scratches, 1),
        (Effect.HOOK, (), lambda foe, who: who.addictions[0].name, "Tea"),
    ],
)
def test_a_trick_attacks_the_card_in_place_of_a_setback(effect, rolls, read, expected):
    bout = trick(effect, card("S3 M3 F5", spite=2, gold=4, love=dice("love")[0], items=(SWORD,)), *rolls)
    assert read(bout.attacker, bout.target) == expected
    assert bout.target.setback == 0


def test_a_trick_with_nothing_to_take_is_refused():
    assert refused(trick, Effect.STEAL_LOVE, card()) == "futile"
    assert refused(trick, Effect.MOCK, foe()) == "no_card"
