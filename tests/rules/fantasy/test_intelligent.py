from dataclasses import replace

import pytest

from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.fantasy import intelligent
from blackletter.rules.fantasy.intelligent import GoalOffer, GoalWanted, Voices
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Goal, Idea
from tests.rules.fantasy.casters import CROWN, CasterFactory

RULES = HouseRules()
SIT = Idea(id="sit", text="Sit.", item_id="crown", item_name="Tin Crown")
SPEAK = replace(SIT, id="speak", text="Speak.")
EAT = Idea(text="Eat.", item_id="knife", item_name="Knife")


def wield(sheet, *faces):
    return intelligent.wield(sheet, "crown", 0, RULES, ScriptedRoller(*faces))


def reject(sheet, d20):
    return intelligent.reject(sheet, "sit", 0, RULES, ScriptedRoller(d20))


def test_carrying_is_not_wielding():
    holding = CasterFactory(items=(replace(CROWN, place=Place.HANDS),))
    assert len(intelligent.wielded(holding)) == 1
    assert intelligent.wielded(intelligent.put_away(holding, "crown").state) == ()


def test_passing_the_test_plants_nothing():
    assert wield(CasterFactory(), 12).state.ideas == ()


@pytest.mark.parametrize("count", [1, 2, 3])
def test_failing_plants_one_to_three_different_ideas(count):
    assert tuple(idea.text for idea in wield(CasterFactory(), 11, count).state.ideas) == CROWN.ideas[:count]


def test_an_idea_is_never_planted_twice():
    assert [idea.text for idea in wield(CasterFactory(ideas=(SIT, SPEAK)), 1, 3).state.ideas] == [
        *CROWN.ideas
    ]


def test_the_gm_is_asked_for_the_ideas_of_an_item_that_has_none():
    (wanted,) = wield(CasterFactory(items=(replace(CROWN, ideas=()),)), 1, 2).questions
    assert (wanted.asks, wanted.count) == (None, 2)


def test_rejecting_an_idea_successfully_ends_that_items_influence_alone():
    assert reject(CasterFactory(ideas=(SIT, SPEAK, EAT)), 12).state.ideas == (EAT,)


def test_a_goal_reaches_the_sheet_only_when_its_player_accepts_it():
    sheet = CasterFactory(ideas=(SIT,))
    outcome = reject(sheet, 11)
    (offer,) = outcome.questions
    assert outcome.state == sheet
    assert (offer.asks, offer.consent, offer.involves) == (sheet.id, True, ())
    assert [goal.text for goal in intelligent.accept(offer, sheet).state.goals] == ["I will rule."]
    assert intelligent.accept(offer, sheet, "I will be mayor.").state.goals[0].text == "I will be mayor."


def test_asking_for_another_goal_goes_through_the_items_and_then_to_the_gm():
    (first,) = reject(CasterFactory(ideas=(SIT,)), 1).questions
    (second,) = intelligent.propose(first, first.others).questions
    (third,) = intelligent.propose(second, second.others).questions
    assert (type(second), second.text) == (GoalOffer, "I kneel to no one.")
    assert (type(third), third.asks) == (GoalWanted, None)


def test_a_goal_already_held_is_not_offered_again():
    (offer,) = reject(CasterFactory(ideas=(SIT,), goals=(Goal(text="I will rule."),)), 1).questions
    assert offer.text == "I kneel to no one."


def test_silencing_clears_ideas_keeps_goals_names_nobody_and_is_harmless_twice():
    sheet = CasterFactory(ideas=(SIT,), goals=(Goal(text="I will rule."),))
    outcome = intelligent.silence(Voices(), (sheet,))
    voices, after = outcome.state
    assert (voices.silenced, after.ideas, after.goals) == (True, (), sheet.goals)
    assert [fact.data for fact in outcome.facts] == [{}]
    assert intelligent.silence(voices, (after,)).facts == ()
