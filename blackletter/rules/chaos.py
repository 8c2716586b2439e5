"""The Chaos Die, which both games can roll at the top of a round."""

from enum import StrEnum

from blackletter.rules.dice.rollers import Roll, Roller

SIDES = 10


class Chaos(StrEnum):
    CURSE = "curse"
    OMEN = "omen"
    ALTERCATION = "altercation"
    NONE = "none"
    BENEDICTION = "benediction"
    BLESSING = "blessing"


_EVENTFUL = {
    1: Chaos.CURSE,
    2: Chaos.OMEN,
    3: Chaos.ALTERCATION,
    8: Chaos.ALTERCATION,
    9: Chaos.BENEDICTION,
    10: Chaos.BLESSING,
}


def result_of(face: int) -> Chaos:
    return _EVENTFUL.get(face, Chaos.NONE)


def roll_chaos(roller: Roller, by: str | None = None) -> Roll:
    return roller.roll(1, SIDES, "The Chaos Die", by=by)
