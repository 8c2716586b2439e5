"""Whose campaign it is. Co-GMs run the game; only its keeper chooses GMs or deletes it."""

from dataclasses import dataclass

from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Thing
from campaigns.pipeline.play import Play
from campaigns.state.kinds import stored
from campaigns.state.table import Table
from campaigns.state.viewers import Sitter


@dataclass(frozen=True, kw_only=True)
class Keeper(Thing):
    seat: str = ""  # empty until the campaign is first handed over


stored(Keeper, "keeper", undo=False)


def keeper_of(table: Table) -> Sitter:
    seniority = sorted(table.sitting, key=lambda seat: not seat.gm)
    named = table.seat(table.one(Keeper).seat)
    return named if named and named.gm else seniority[0]


def require_keeper(play: Play) -> None:
    keeper = keeper_of(play.table)
    if keeper.id != play.seat.id:
        raise Refusal("not_keeper", f"This is {keeper.name}’s campaign, so only they can do that.")
