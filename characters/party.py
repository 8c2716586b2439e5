"""The party list and the graveyard."""

from collections.abc import Iterator

from blackletter.rules.things import Figure
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import PARTY, View
from characters.figures import Role, picture, presenter, role


@PARTY.add()
def party(view: View) -> Iterator[Panel]:
    living = [f for f in view.table.figures(view.viewer) if not f.dead and role(f) is not Role.NPC]
    places = {figure.id: place for place, figure in enumerate(living)}

    def under_its_leader(figure: Figure) -> tuple[int, bool]:
        leader = presenter(figure).leader(figure)
        return places.get(leader or "", places[figure.id]), leader in places

    cards = [presenter(figure).card(view, figure) for figure in sorted(living, key=under_its_leader)]
    yield Panel(
        "party",
        "characters/party.html",
        gm=view.gm and not view.table.private,
        seated=bool(view.seat),
        url=view.table.url,
    ).holding(cards=cards)


@page("graveyard", "Graveyard", menu=50, icon="skull")
def graveyard(view: View) -> Panel:
    graves = [
        (figure.ref, picture(figure), presenter(figure).epitaph(figure))
        for figure in view.table.figures(view.viewer)
        if figure.dead and role(figure) is not Role.NPC
    ]
    return Panel("graveyard", "characters/graveyard.html", graves=graves, url=view.table.url)
