"""A picture in place of a figure's arms."""

from collections.abc import Iterator
from dataclasses import replace

from blackletter.rules.things import Figure
from campaigns.journal.images import keep_upload
from campaigns.models import Image
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.figures import picture
from characters.moving import figure_moved
from characters.sheets import FIGURE_MENU

PORTRAIT_SIDE = 400


@action("figure.portrait", undo=False)
def upload_portrait(play: Play, figure: Mine[Figure]) -> None:
    play.put(replace(figure, portrait=keep_upload(play, PORTRAIT_SIDE)))


@action("figure.no_portrait", undo=False)
def remove_portrait(play: Play, figure: Mine[Figure]) -> None:
    play.put(replace(figure, portrait=""))


@FIGURE_MENU.add(order=10)
def portrait_entry(view: View, figure: Figure) -> Iterator[Panel]:
    yield Panel(f"portrait-{figure.id}", "characters/portrait_entry.html", figure=figure.id)


@page("portrait", "Portrait")
def portrait_form(view: View) -> Panel:
    figure = view.mine(Figure, "figure")
    return Panel("portrait", "characters/portrait.html", ref=figure.ref, picture=picture(figure))


@figure_moved
def carry_portrait(old: Play, new: Play, figure: Figure) -> None:
    for image in Image.objects.filter(campaign_id=old.table.id, key=figure.portrait):
        Image.objects.get_or_create(campaign_id=new.table.id, key=image.key, defaults={"data": image.data})
