"""An NPC or retainer as each viewer may see it: in brief, in the party list, and in full."""

from dataclasses import replace

from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.things import Figure
from campaigns.screens.panels import Panel
from campaigns.screens.regions import Region, View
from characters.figures import Presenter, Role, picture, register_figure

NPC_SHEET: Region[[Npc]] = Region()  # under its numbers


def knows_numbers(view: View, npc: Npc) -> bool:
    return not npc.secretive or view.controls(npc)


def _traits(view: View, npc: Npc) -> list[Trait]:
    """Without the hidden ones, and without their Armour while that is secret."""
    known = knows_numbers(view, npc)
    seen = (trait for trait in npc.traits if view.gm or not trait.hidden)
    return [trait if known else replace(trait, armour=0, attack=None) for trait in seen]


def _numbers(view: View, npc: Npc) -> dict[str, object] | None:
    if not knows_numbers(view, npc):
        return None
    named = [(trait.name, trait.armour) for trait in _traits(view, npc) if trait.armour and not trait.struck]
    rest = npc.armour - sum(amount for _, amount in named)
    return {
        "wounds": npc.wounds,
        "max_wounds": npc.max_wounds,
        "armour": npc.armour,
        "reasons": [("Its own", rest), *named] if rest or not named else named,
        "secret": npc.secretive,
    }


def brief(view: View, npc: Npc, place: str) -> Panel:
    """Wounds, Armour and Traits in two lines. `place` keeps its id apart from others on the page."""
    return Panel(
        f"{place}-brief-{npc.id}",
        "characters/fantasy/npc_brief.html",
        ref=npc.ref,
        gm=view.gm,
        numbers=None if npc.defeated else _numbers(view, npc),
        defeated=npc.defeated,
        description=npc.description,
        traits=_traits(view, npc),
    )


def retainer_card(view: View, npc: Npc) -> Panel:
    employer = view.table.get(Figure, npc.employer)
    return Panel(
        f"card-{npc.id}",
        "characters/fantasy/retainer.html",
        ref=npc.ref,
        picture=picture(npc),
        employer=employer.name if employer and view.shows(employer) else "",
        spent=npc.defeated or npc.absent,
    ).holding(brief=[brief(view, npc, "party")])


def npc_sheet(view: View, npc: Npc) -> Panel:
    mine = view.controls(npc)
    return Panel(
        f"sheet-{npc.id}",
        "characters/fantasy/npc_sheet.html",
        npc=npc.id,
        gm=view.gm,
        mine=mine,
        description=npc.description,
        tactics=npc.tactics if view.gm else "",
        numbers=_numbers(view, npc),
        retainer=npc.employer is not None,
        defeated=npc.defeated,
        traits=_traits(view, npc),
        attacks=npc.attacks if knows_numbers(view, npc) else (),
    ).holding(extras=NPC_SHEET.fill(view, npc))


def _without_secrets(npc: Npc) -> Npc:
    return replace(npc, tactics="", traits=tuple(trait for trait in npc.traits if not trait.hidden))


register_figure(
    Npc,
    "fantasy.npc",
    Presenter(
        role=lambda npc: Role.FOLLOWER if npc.employer else Role.NPC,
        card=retainer_card,
        sheet=npc_sheet,
        leader=lambda npc: npc.employer,
        epitaph=lambda npc: "A retainer, who died in service.",
        without_secrets=_without_secrets,
    ),
)
