"""How a game plugs into the encounter: a `Combat`, some hooks, and regions of the pane."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from blackletter.rules.encounter import Combatant, Encounter, Footing
from blackletter.rules.forecast import Rehearsal
from blackletter.rules.plans import Plan
from blackletter.rules.things import Figure
from campaigns.games import Hook
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import Region
from campaigns.state.table import Table


class Combat(ABC):
    foe_type: type[Figure]
    rehearsal: type[Rehearsal[Any]]  # how it is fought in a forecast
    shelf: str  # of the library, where its foes are
    maker: str  # the page on which a foe is made on the spot; its action calls `foes.bring_on`
    groups: tuple[str, str, str, str]  # titles for BEFORE, NPCS, AFTER and LAST
    openings: tuple[tuple[str, str], ...]  # ways to settle the order, with their words; the first is usual
    chaos_optional = False  # if so, the Chaos Die is off until the GM asks for it

    @abstractmethod
    def line_up(
        self, play: Play, encounter: Encounter, party: Sequence[Figure], opening: str | None
    ) -> Iterable[Combatant]:
        """Places for these members of the party. `opening` is None for latecomers."""

    @abstractmethod
    def footing(self, figure: Figure) -> Footing:
        """The frame itself leaves out the hidden, the absent and the dead."""

    @abstractmethod
    def fallen(self, figure: Figure) -> bool: ...

    def takes_part(self, figure: Figure) -> bool:
        """Whether this living, present member of the party is ready for a fight."""
        return True

    def ready(self, play: Play, foe: Figure) -> Figure:
        """Last touches to a fresh foe, before it is put on the table."""
        return foe

    def keeps(self, table: Table, foe: Figure) -> bool:
        """Whether a passing foe must outlast the fight after all."""
        return False

    def warning(self, figure: Figure) -> str:
        """What ending their turn would cost, if it should be confirmed first. Everyone is shown it."""
        return ""


COMBATS: dict[str, Combat] = {}


def register_combat(slug: str, combat: Combat) -> None:
    COMBATS[slug] = combat


def combat_of(table: Table) -> Combat:
    return COMBATS[table.slug]


round_began: Hook[Callable[[Play, Encounter], None]] = Hook()  # the Chaos Die is already rolled
turn_ended: Hook[Callable[[Play, Figure], None]] = Hook()
fight_ended: Hook[Callable[[Play, Encounter], None]] = Hook()  # before passing foes are cleared away

CHAOS: Region[[Encounter]] = Region()  # under the Chaos Die
FIELD: Region[[Encounter | None]] = Region()  # between the turn order and the foes; in peace, at the top
GM_TOOLS: Region[[]] = Region()  # each a `tool`: under "Start a fight", or in the fight's menu
GLANCE: Region[[Figure]] = Region()  # how a player's own figure fares, beside its name
TURN: Region[[Figure]] = Region()  # buttons for a member of the party, shown to whoever controls them
FOE_CARD: Region[[Figure]] = Region()  # under an NPC's name, for every viewer
FOE_MENU: Region[[Figure]] = Region()  # buttons at the top of its menu, for whoever controls it
SEVERAL: Region[[]] = Region()  # inside the GM's form whose ticked foes are sent as `who`
PLAN: Region[[Plan]] = Region()  # on a prepared encounter


def tool(page: str, label: str, icon: str, key: str | None = None) -> Panel:
    """A button that opens a page in the drawer."""
    return Panel(f"tool-{page}", "combat/tool.html", page=page, label=label, sign=icon, key=key)
