import pytest

from blackletter.rules.outcome import Refusal
from blackletter.rules.plans import Line, Plan, add_line, recount


def test_more_of_the_same_foe_join_its_line_up_to_a_limit():
    line = Line(name="Ghoul", entry="ghoul", count=8)
    plan = add_line(add_line(Plan(name="Crypt"), line), line)
    assert [one.count for one in plan.lines] == [16]
    assert recount(plan, line.id, 0).lines == ()
    with pytest.raises(Refusal):
        add_line(plan, line)
