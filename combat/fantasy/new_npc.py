"""A foe made up on the spot."""

from typing import Annotated

from annotated_types import MaxLen

from blackletter.rules.fantasy.npcs import MOST_TRAITS, Armour, Npc, Trait, Wounds
from blackletter.rules.outcome import Refusal
from campaigns.fields import Line, Name
from campaigns.library.entries import shelve
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy.npc_editing import Dice, attack_of
from combat import scene
from combat.foes import Count, bring_on, copies, introduce
from combat.games import combat_of
from combat.pane import openings

LONGEST_TRAIT = 80


def _traits(listed: str, *, hidden: bool) -> list[Trait]:
    names = [name.strip() for name in listed.split(",") if name.strip()]
    if any(len(name) > LONGEST_TRAIT for name in names):
        raise Refusal(
            "invalid", f"A Trait can have {LONGEST_TRAIT} characters at most. Put commas between them."
        )
    return [Trait(name=name, hidden=hidden) for name in names]


@action("fantasy.new_npc", gm=True)
def new_npc(
    play: Play,
    name: Name,
    wounds: Wounds = 3,
    armour: Armour = 0,
    traits: Line = "",
    hidden_traits: Line = "",
    attack: Annotated[str, MaxLen(80)] = "",
    dice: Dice = "normal",
    count: Count = 1,
    hidden: bool = False,
    recurring: bool = False,
    shelved: bool = False,
    opening: str = "",
) -> None:
    listed = (*_traits(traits, hidden=False), *_traits(hidden_traits, hidden=True))
    if len(listed) > MOST_TRAITS:
        raise Refusal("too_many", f"An NPC has room for {MOST_TRAITS} Traits.")
    attacks = (attack_of(attack.strip() or "Attack", dice),)
    npc = Npc(name=name, max_wounds=wounds, base_armour=armour, traits=listed, attacks=attacks)
    if recurring:
        introduce(play, copies(npc, 1, hidden=True))
    else:
        bring_on(play, copies(npc, count, hidden), opening=opening)
    if shelved:
        shelve(play, combat_of(play.table).shelf, npc)


@page("new-npc", "Make up a foe", gm=True)
def new_npc_tray(view: View) -> Panel:
    return Panel(
        "new-npc",
        "combat/fantasy/new_npc.html",
        recurring="recurring" in view.params,
        fighting=scene.current(view.table) is not None,
        **openings(combat_of(view.table)),
    )
