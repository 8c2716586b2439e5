import pytest

from blackletter.rules.dice.rollers import ScriptedRoller
from campaigns.pipeline import rolling
from tests.tables import Group


@pytest.fixture
def fantasy(db):
    return Group("blackletter")


@pytest.fixture
def lifedice(db):
    return Group("life-dice")


@pytest.fixture(params=["blackletter", "life-dice"])
def either_game(db, request):
    return Group(request.param)


@pytest.fixture
def dice(monkeypatch):
    """`dice(14, 2, 3)` sets the faces that fall next, in this process."""

    def load_dice(*faces):
        monkeypatch.setattr(rolling, "server_dice", ScriptedRoller(*faces))

    return load_dice
