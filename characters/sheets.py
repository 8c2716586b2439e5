"""The sheet beside the table: whose it is, and the parts that every figure's has."""

from collections.abc import Iterator

from blackletter.rules.things import Figure, Ref
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import SHEET, Region, View
from campaigns.screens.reuse import reused
from characters.figures import Picture, Role, picture, presenter, role

CREATION: Region[[]] = Region()  # each way to make a character
FIGURE_MENU: Region[[Figure]] = Region()  # further entries in the menu beside the name


def open_sheet(play: Play, figure: Figure) -> None:
    """Turn the sender's table page to this figure."""
    play.redirect = f"?sheet={figure.id}"


def may_open(view: View, figure: Figure) -> bool:
    return view.controls(figure) or (view.shows(figure) and role(figure) is not Role.NPC)


@SHEET.add()
def chosen_sheet(view: View) -> Iterator[Panel]:
    plays = not view.gm or view.table.private
    own = [f for f in view.table.figures(view.viewer) if view.owns(f) and not f.dead] if plays else []
    usual = next((figure for figure in reversed(own) if role(figure) is Role.CHARACTER), None)
    wanted = view.params.get("sheet")
    asked = view.table.get(Figure, wanted)
    figure = None if wanted == "new" else asked if asked and may_open(view, asked) else usual
    if figure is None and not plays and wanted != "new":
        return
    others = [other.ref for other in own if other is not figure]
    can_close = "The party" if not plays else "A new character" if figure and not usual else ""
    if others or can_close:
        yield Panel("switcher", "characters/switcher.html", own=others, can_close=can_close)
    if figure:
        yield figure_panel(view, figure)
    else:
        lost = _last_lost(view) if plays and usual is None else None
        yield Panel("creation", "characters/creation.html", lost=lost).holding(ways=CREATION.fill(view))


def _last_lost(view: View) -> tuple[Ref, Picture, str] | None:
    for figure in reversed(view.table.figures(view.viewer)):
        if figure.dead and view.owns(figure) and role(figure) is Role.CHARACTER:
            return figure.ref, picture(figure), presenter(figure).epitaph(figure)
    return None


@reused
def figure_panel(view: View, figure: Figure) -> Panel:
    notes = Panel(f"notes-{figure.id}", "characters/notes.html", figure=figure.id, notes=figure.notes)
    return Panel(f"figure-{figure.id}", "characters/figure.html").holding(
        identity=[_identity(view, figure)],
        sheet=[presenter(figure).sheet(view, figure)],
        notes=[notes] if view.controls(figure) else [],
    )


def _identity(view: View, figure: Figure) -> Panel:
    table, mine = view.table, view.controls(figure)
    owner = table.owner(figure.id)
    others = [(seat.key, seat.name) for seat in table.sitting if seat != owner and not seat.gm]
    return Panel(
        f"identity-{figure.id}",
        "characters/identity.html",
        ref=figure.ref,
        picture=picture(figure),
        player="you" if table.private else owner.name if owner else "",
        dead=figure.dead,
        absent=figure.absent,
        hidden=figure.hidden,
        mine=mine,
        foe=role(figure) is Role.NPC,
        hideable=view.gm and (owner is None or owner.gm),
        others=others + ([("", "the GM")] if owner and not owner.gm else []) if view.gm else [],
    ).holding(extras=FIGURE_MENU.fill(view, figure) if mine else [])
