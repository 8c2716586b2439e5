from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.lifedice import conditions, gear, hearts, spite
from blackletter.rules.lifedice.card import Condition, Graft, Quality
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.spite import Cause
from tests.rules.lifedice.cards import RULES, boxes, card, shown
from tests.rules.outcomes import kinds, refused

STARVING, EXHAUSTED, SICK, ISOLATED = Condition
FULL = "marker marker"


def test_a_condition_takes_the_rightmost_life_die_to_warning_and_the_next_to_danger():
    sick = conditions.gain(conditions.gain(card("S1 M2 F3"), SICK).state, SICK).state
    assert (shown(sick.dice), boxes(sick)) == ("S1", ["", "", "F3 M2", ""])


def test_a_condition_never_takes_the_last_life_die():
    sick = conditions.gain(card("S1"), SICK).state
    assert (shown(sick.dice), boxes(sick)) == ("S1", ["", "", "marker", ""])


def test_a_third_die_throws_the_oldest_to_the_next_box_with_room_wrapping_round():
    after = conditions.gain(card("S1 F3", sick="F6 M5", isolated=FULL), SICK).state
    assert boxes(after) == ["F6", "", "M5 F3", FULL]


def test_the_gms_die_is_never_thrown():
    assert boxes(conditions.gain(card("S1 F3", sick="gm M5"), SICK).state) == ["", "", "gm F3", "M5"]


def test_if_both_dice_are_the_gms_the_newcomer_is_thrown():
    assert boxes(conditions.gain(card("S1 F3", sick="gm gm"), SICK).state) == ["", "", "gm gm", "F3"]


def test_with_no_room_anywhere_one_stored_spite_is_discarded():
    who = card("S1 F3", starving="spite spite", exhausted=FULL, sick="F6 M5", isolated=FULL)
    assert boxes(conditions.gain(who, SICK).state) == ["spite F6", FULL, "M5 F3", FULL]


def test_with_no_room_and_no_spite_nothing_moves():
    who = card("S1 F3", starving=FULL, exhausted=FULL, sick=FULL, isolated=FULL)
    assert conditions.gain(who, SICK).state == who


def test_addressing_a_condition_returns_its_life_dice_to_their_pools():
    after = conditions.address(card("S1 F2", sick="F6 M5"), SICK, RULES).state
    assert (shown(after.dice), after.boxed) == ("S1 M5 F2 F6", ())


def test_they_return_only_as_far_as_holes_allow():
    after = conditions.address(card("S1 S1 S1 S1 S1", sick="F6 M5"), SICK, HouseRules(holes=6)).state
    assert (shown(after.dice), after.boxed) == ("S1 S1 S1 S1 S1 F6", ())


def test_a_returned_die_ends_defeat():
    assert "line.revived" in kinds(conditions.address(card("", sick="F6"), SICK, RULES))


def test_the_gms_die_stays_until_it_is_exorcised():
    haunted = conditions.address(
        conditions.possess(card(isolated="F2"), ISOLATED).state, ISOLATED, RULES
    ).state
    assert boxes(haunted)[3] == "gm"
    assert refused(conditions.address, haunted, ISOLATED, RULES) == "box_stuck"
    assert conditions.exorcise(haunted, ISOLATED).state.boxed == ()
    assert refused(conditions.exorcise, haunted, SICK) == "not_possessed"


def test_a_lost_life_die_itself_becomes_the_spite():
    who = card("S1 F3")
    after = spite.gain(who, Cause.DAMAGE, who.dice[-1]).state
    assert (shown(after.dice), shown(after.liver), after.liver[0].id) == ("S1", "spite", who.dice[-1].id)


def test_with_a_full_liver_the_player_lets_spite_go_or_stores_it():
    who = card(spite=5, starving=FULL)
    (asked,) = spite.gain(who, Cause.INSULT).questions
    assert spite.settle(asked, None, who).state == who
    assert boxes(spite.settle(asked, SICK, who).state) == [FULL, "", "spite", ""]
    assert refused(spite.settle, asked, STARVING, who) == "box_full"


def test_with_nowhere_to_store_it_nobody_is_asked():
    who = card(spite=5, starving=FULL, exhausted=FULL, sick=FULL, isolated=FULL)
    outcome = spite.gain(who, Cause.INSULT)
    assert (outcome.state, outcome.questions) == (who, ())


def test_an_ogres_liver_holds_more_and_spills_it_when_cut_out():
    grafted = gear.graft(card(spite=5), Graft(name="Ogre's liver", room=2, drawback="It growls.")).state
    fuller = spite.gain(grafted, Cause.INSULT).state
    assert (len(fuller.liver), fuller.liver_size) == (6, 7)
    assert len(gear.cut_out(fuller, fuller.grafts[0].id).state.liver) == 5
    assert refused(gear.graft, card(), Graft(name="A free lunch")) == "no_drawback"


def test_an_insult_gives_spite_only_if_the_gm_confirms_it():
    who = card()
    assert spite.complain(who, "He called me adequate").questions[0].asks is None
    assert [len(spite.hear(upheld, who).state.liver) for upheld in (True, False)] == [1, 0]


def test_a_drawn_quality_goes_back_and_a_negative_one_gives_spite():
    for negative in (True, False):
        who = card(qualities=(Quality(name="Proud", negative=negative),))
        after = hearts.draw_quality(who, ScriptedRoller()).state
        assert (after.qualities, len(after.liver)) == (who.qualities, int(negative))
    assert refused(hearts.draw_quality, card(), ScriptedRoller()) == "deck_empty"
