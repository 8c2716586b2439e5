import re

from pydantic_core import to_jsonable_python

from blackletter.content import lifedice as content
from campaigns.wording import plain, worded
from tests.rules.lifedice.test_fight_play import Brawl


def test_whatever_happens_in_a_fight_can_be_put_into_words():
    lines = {}
    for seed, monster in enumerate(content.foes()):
        for outcome in Brawl(seed, [monster]).play(60):
            for told in outcome.facts:
                lines[plain(worded({"kind": told.kind, "data": to_jsonable_python(told.data)}))] = told.kind
    assert len(set(lines.values())) > 30
    assert not [line for line in lines if not line or re.search(r"None|_|[a-z][A-Z]|[a-z]\d", line)]
