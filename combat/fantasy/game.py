"""Blackletter Fantasy's part in an encounter: initiative, and the clock of the Downed."""

from collections.abc import Iterable, Sequence

from blackletter.rules.encounter import Combatant, Encounter, Footing
from blackletter.rules.fantasy import dying, fighters, initiative
from blackletter.rules.fantasy.fighters import Fighter
from blackletter.rules.fantasy.initiative import Opening
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.rehearsal import FantasyRehearsal
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.things import Figure
from campaigns.pipeline.play import Play
from campaigns.state.table import Table
from campaigns.wording import NOTEWORTHY
from combat import scene
from combat.games import Combat, register_combat, round_began, turn_ended

NOTEWORTHY.update(
    f"fantasy/{kind}"
    for kind in ("traits.defeated", "dying.downed", "dying.stable", "dying.died", "npcs.died")
)


def fighter(figure: Figure) -> Fighter:
    assert isinstance(figure, Sheet | Npc)
    return figure


def around(table: Table) -> list[Fighter]:
    """Those in the running fight or, outside one, the party."""
    return [fighter(one) for one in (scene.present(table) if scene.running(table) else scene.party(table))]


class FantasyCombat(Combat):
    foe_type = Npc
    rehearsal = FantasyRehearsal
    shelf = "monsters"
    maker = "new-npc"
    groups = ("Quick", "NPCs", "Slow", "Last")
    openings = (
        (Opening.UNCLEAR, "Test DEX"),
        (Opening.PARTY_FIRST, "Party first"),
        (Opening.FOES_FIRST, "Foes first"),
    )

    def line_up(
        self, play: Play, encounter: Encounter, party: Sequence[Figure], opening: str | None
    ) -> Iterable[Combatant]:
        rules, how = play.table.one(HouseRules), Opening(opening or Opening.UNCLEAR)
        placed = initiative.line_up(encounter, map(fighter, party), how, rules, play.roller)
        play.tell(*placed.facts)
        return placed.state

    def footing(self, figure: Figure) -> Footing:
        return fighters.footing(fighter(figure))

    def fallen(self, figure: Figure) -> bool:
        return fighters.fallen(fighter(figure))

    def takes_part(self, figure: Figure) -> bool:
        return figure.in_play if isinstance(figure, Sheet) else not self.fallen(figure)

    def keeps(self, table: Table, foe: Figure) -> bool:
        return isinstance(foe, Npc) and foe.employer is not None

    def warning(self, figure: Figure) -> str:
        fatal = isinstance(figure, Sheet) and dying.fatal_turn(figure)
        return f"{figure.name} dies when their turn ends, unless stabilised first." if fatal else ""


register_combat("blackletter", FantasyCombat())


@round_began
def start_the_clock(play: Play, encounter: Encounter) -> None:
    for figure in scene.present(play.table):
        if isinstance(figure, Sheet):
            play.apply(dying.round_begins(figure))


@turn_ended
def run_out_the_clock(play: Play, figure: Figure) -> None:
    if isinstance(figure, Sheet):
        play.apply(dying.turn_ends(figure))
