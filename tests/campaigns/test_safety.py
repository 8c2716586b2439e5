from campaigns.models import Event, Submission
from campaigns.safety import Safety


def test_nothing_says_who_paused_or_drew_a_line(either_game):
    ann = either_game.ann
    assert "steps" not in ann.do("safety.pause", paused=True)
    for topic in ("Spiders", "harm to dogs", "Spiders"):
        ann.do("safety.add", limit="lines", topic=topic)
    assert either_game.table.one(Safety).lines == ("harm to dogs", "Spiders")
    assert "The game is paused" in either_game.gm.sees("journal/")
    assert not Event.objects.exists()
    assert not Submission.objects.exists()
    assert either_game.table.owner("safety") is None
