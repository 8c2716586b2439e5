"""The points on which a campaign's GM may read the rules another way."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval

from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.things import Thing

MAX_WAGERS = 200  # fewer than one life in ten million lasts so long


@dataclass(frozen=True, kw_only=True)
class HouseRules(Thing):
    wager_limit: Annotated[int, Interval(ge=0, le=MAX_WAGERS)] = field(
        default=0,
        metadata={
            "label": "Wagers in a lifepath",
            "help": "With no limit, a bold player can start past a hundred years old with some 30 XP. "
            "Six keeps a party level.",
            "choices": {0: "No limit, as written"} | {n: f"At most {n}" for n in (3, 4, 5, 6, 8, 10, 15, 20)},
            "offered": True,
            "suggested": 6,
        },
    )
    single_level_die: bool = field(
        default=True,
        metadata={
            "label": "A single High or Low in a Test",
            "help": "The game speaks only of several Highs or Lows.",
            "choices": {True: "One already adds or subtracts a d6", False: "It takes two or more"},
        },
    )
    negative_armour: bool = field(
        default=True,
        metadata={
            "label": "Armour below 0",
            "help": "Low DEX can take Armour below nothing.",
            "choices": {True: "Adds to the damage taken", False: "Counts as 0"},
        },
    )
    excess_is_critical: bool = field(
        default=True,
        metadata={
            "label": "When Critical Damage begins",
            "help": "Landing exactly on 0 Wounds is never Critical.",
            "choices": {
                True: "With the hit that goes past the last Wound",
                False: "Only with hits taken at 0 Wounds",
            },
        },
    )
    stabilise_with: Literal[Stat.EDU, Stat.ATT] = field(
        default=Stat.EDU,
        metadata={
            "label": "Stabilising the Downed",
            "help": "The game asks for WIS, a stat that it does not have.",
            "choices": {Stat.EDU: "An EDU Test", Stat.ATT: "An ATT Test"},
        },
    )
