from blackletter.rules.members import added, find, swapped, with_id, without
from blackletter.rules.outcome import Outcome, fact
from blackletter.rules.things import Figure, Question
from tests.rules.outcomes import kinds, refused

ASH, BIRCH = Figure(id="a", name="Ash"), Figure(id="b", name="Birch")


def test_members_are_matched_by_id_however_they_have_changed():
    renamed = Figure(id="a", name="Alder")
    assert swapped((ASH, BIRCH), renamed, Figure(name="Stranger")) == (renamed, BIRCH)
    assert without((ASH, BIRCH), renamed) == (BIRCH,)
    assert (with_id((ASH, BIRCH), "b"), with_id((ASH,), None)) == (BIRCH, None)


def test_a_missing_member_and_a_full_list_are_refused():
    assert refused(find, (ASH,), "b", "tree") == "gone"
    assert added((ASH,), BIRCH, "trees", 2) == (ASH, BIRCH)
    assert refused(added, (ASH,), BIRCH, "trees", 1) == "full"


def test_chained_outcomes_keep_every_fact_and_question_in_order():
    first, second = Question(asks=None), Question(asks="a")
    start = Outcome(1, (fact("began"),), (first,))
    end = start.then(lambda n: Outcome(n * 2, (fact("doubled"),), (second,))).preceded_by(fact("rolled"))
    assert (end.state, kinds(end), end.questions) == (2, ["rolled", "began", "doubled"], (first, second))
