"""Actions on any figure: its name, arms and notes, who plays it, and who can see it."""

from collections.abc import Callable
from dataclasses import replace

from blackletter.rules.outcome import Refusal, fact, require_shown
from blackletter.rules.things import Figure, new_id
from campaigns.fields import Name, Prose, edited
from campaigns.games import Hook
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from characters.figures import followers

# Called with the figure already shown, before the table is told of it.
# It has joined the party or left it, or follows someone else.
figure_turned: Hook[Callable[[Play, Figure], None]] = Hook()
figure_shown: Hook[Callable[[Play, Figure], None]] = Hook()


@action("figure.rename", undo=False)
def rename(play: Play, figure: Mine[Figure], text: Name, was: str) -> None:
    play.put(replace(figure, name=edited(figure.name, was, text)))


@action("figure.notes", undo=False)
def write_notes(play: Play, figure: Mine[Figure], text: Prose, was: str) -> None:
    play.put(replace(figure, notes=edited(figure.notes, was, text)))


@action("figure.new_arms", undo=False)
def draw_new_arms(play: Play, figure: Mine[Figure]) -> None:
    play.put(replace(figure, arms=new_id()))


@action("figure.absence")
def set_absence(play: Play, figure: Mine[Figure], absent: bool) -> None:
    for each in (figure, *followers(play.table, figure)):
        if each.absent != absent:
            play.put(replace(each, absent=absent))
            play.tell(fact("figures.absence", who=each.ref, absent=absent))


@action("figure.show", gm=True, anytime=True)
def show(play: Play, figure: Mine[Figure]) -> None:
    if not figure.hidden:
        return
    shown = replace(figure, hidden=False)
    play.put(shown)
    for listener in figure_shown.of(play.table.game):
        listener(play, shown)
    play.tell(fact("figures.shown", who=(play.table.get(Figure, figure.id) or shown).ref))


@action("figure.hide", gm=True)
def hide(play: Play, figure: Mine[Figure]) -> None:
    owner = play.table.owner(figure.id)
    if owner and not owner.gm:
        raise Refusal("played", f"{owner.name} plays {figure.name}, so it cannot be hidden from them.")
    if not figure.hidden:
        play.put(replace(figure, hidden=True))
        play.tell(fact("figures.hid", who=figure.ref))


@action("figure.hand_over", gm=True, undo=False)
def hand_over(play: Play, figure: Mine[Figure], seat: str = "") -> None:
    player = play.table.seat(seat)
    if seat and player is None:
        raise Refusal("gone", "That player is no longer at the table.")
    if player:
        require_shown(figure)
    for each in (figure, *followers(play.table, figure)):
        play.hand_over(each, player)
    play.tell(fact("figures.handed", who=figure.ref, player=player.name if player else ""))


@action("figure.delete", anytime=True)
def delete(play: Play, figure: Mine[Figure]) -> None:
    play.remove(figure)
    play.tell(fact("figures.deleted", who=figure.ref))
