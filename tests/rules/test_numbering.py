from dataclasses import replace

from blackletter.rules import numbering
from blackletter.rules.encounter import Encounter, leave
from blackletter.rules.things import Figure


def enlist(encounter, *hidden):
    return numbering.enlist(encounter, [Figure(name="Ghoul", hidden=each) for each in hidden])


def names(foes):
    return [foe.name for foe in foes if not foe.hidden]


def test_hidden_foes_leave_no_gap_in_the_numbers():
    assert names(enlist(Encounter(), False, True, False)[1]) == ["Ghoul 1", "Ghoul 2"]


def test_a_lone_foe_has_no_number_to_betray_its_hidden_kin():
    encounter, foes = enlist(Encounter(), True, False, True)
    assert names(foes) == ["Ghoul"]
    assert names(numbering.number_the_seen(encounter, [replace(foes[-1], hidden=False)])[1]) == ["Ghoul 2"]


def test_numbers_are_not_used_again_once_the_fallen_are_cleared():
    encounter, foes = enlist(Encounter(), False, False)
    assert names(enlist(leave(encounter, [foes[1].id]), False)[1]) == ["Ghoul 3"]


def test_a_name_that_the_gm_gave_is_kept():
    encounter, (foe,) = enlist(Encounter(), True)
    assert names(numbering.number_the_seen(encounter, [replace(foe, name="Nan", hidden=False)])[1]) == ["Nan"]
