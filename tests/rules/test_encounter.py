import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackletter.rules import encounter as order
from blackletter.rules.chaos import Chaos, result_of
from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.encounter import Combatant, Encounter, Footing
from blackletter.rules.outcome import Refusal

ALL_ACT = dict.fromkeys(("ada", "bo", "ghoul", "cy"), Footing.ACTS)


def fight():
    groups = {"ada": 0, "bo": 0, "ghoul": 1, "cy": 2}
    return Encounter(round=1, combatants=tuple(Combatant(id=who, group=n) for who, n in groups.items()))


def test_the_chaos_die_reads_as_the_table_says():
    assert [result_of(face) for face in range(1, 11)] == [
        *(Chaos.CURSE, Chaos.OMEN, Chaos.ALTERCATION),
        *[Chaos.NONE] * 4,
        *(Chaos.ALTERCATION, Chaos.BENEDICTION, Chaos.BLESSING),
    ]


def test_those_in_a_group_act_in_any_order():
    after = order.end_turns(fight(), ["bo"], ALL_ACT)
    assert order.whose_turn(after, ALL_ACT) == ("ada",)
    assert order.whose_turn(order.end_turns(after, ["ada"], ALL_ACT), ALL_ACT) == ("ghoul",)


def test_a_turn_cannot_end_early_or_twice():
    for encounter, who in ((fight(), "ghoul"), (order.end_turns(fight(), ["bo"], ALL_ACT), "bo")):
        with pytest.raises(Refusal) as refusal:
            order.end_turns(encounter, [who], ALL_ACT)
        assert refusal.value.code == "not_their_turn"


def test_a_tap_meant_for_another_round_is_refused():
    with pytest.raises(Refusal) as refusal:
        order.require_round(fight(), 0)
    assert refusal.value.code == "stale_turn"


def test_a_group_with_nobody_to_act_is_passed_over_and_does_not_come_back():
    hidden = ALL_ACT | {"ghoul": Footing.OUT}
    after = order.end_turns(fight(), ["ada", "bo"], hidden)
    assert order.whose_turn(after, hidden) == ("cy",)
    assert order.whose_turn(order.end_turns(after, ["cy"], hidden), ALL_ACT) == ()


def test_a_new_round_rolls_the_chaos_die_and_gives_back_action_and_move():
    spent = order.amend(fight(), ["ada"], acted=True, moved=True, done=True)
    after = order.next_round(spent, ScriptedRoller(2)).state
    assert (after.round, after.chaos, after.combatants) == (2, Chaos.OMEN, fight().combatants)


def test_the_chaos_die_can_be_left_out():
    assert order.next_round(Encounter(uses_chaos=False), ScriptedRoller()).state.chaos is None


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(order.BEFORE, order.AFTER), st.sampled_from(Footing)), max_size=8))
def test_everyone_able_gets_one_turn_a_round_in_group_order(places):
    combatants = tuple(Combatant(id=str(n), group=group) for n, (group, _) in enumerate(places))
    footings = {str(n): footing for n, (_, footing) in enumerate(places)}
    encounter, turns = Encounter(combatants=combatants), []
    while waiting := order.whose_turn(encounter, footings):
        turns.append(waiting[-1])
        encounter = order.end_turns(encounter, waiting[-1:], footings)
    assert sorted(turns) == [who for who, footing in footings.items() if footing is not Footing.OUT]
    ranks = [9 if footings[who] is Footing.LAST else places[int(who)][0] for who in turns]
    assert ranks == sorted(ranks)
