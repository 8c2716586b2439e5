"""Chat, whispers and free dice, all outside undo."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from annotated_types import MaxLen

from blackletter.lists.words import folded
from blackletter.rules.dice.notation import parse
from blackletter.rules.outcome import GM, PUBLIC, TABLE, Refusal, fact
from campaigns.fields import Text
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import TALK, View
from campaigns.state.viewers import Sitter

Message = Annotated[Text, MaxLen(2000)]
THE_GM = "gm"


@TALK.add()
def talk_box(view: View) -> Iterator[Panel]:
    if seat := view.seat:
        others = [(each.key, each.name) for each in view.table.sitting if each != seat and not each.gm]
        yield Panel(f"talk-{seat.key}", "campaigns/talk.html", gm=view.gm, others=others)


@action("talk", undo=False)
def talk(play: Play, message: Message = "", to: str = "", roll: bool = False) -> None:
    """`to` is a seat's key, "gm", or nothing for everyone. /gmroll and /w name their own."""
    command = re.fullmatch(r"/(\S*)\s*(.*)", message, re.DOTALL)
    verb, text = (command[1].lower(), command[2]) if command else ("roll" if roll else "say", message)
    match verb:
        case "say":
            _say(play, text, _chosen(play, to))
        case "r" | "roll":
            _roll(play, text, _chosen(play, to))
        case "gmroll" | "gr" | "gmr":
            _roll(play, text, _chosen(play, THE_GM))
        case "w" | "whisper":
            listeners, text = _named(play, text)
            (_roll if roll or text.startswith("/") else _say)(
                play, re.sub(r"^/r(oll)? ", "", text), listeners
            )
        case _:
            raise Refusal("command", f"/{verb[:20]} is not a command. There are /r, /roll, /gmroll and /w.")


def _say(play: Play, text: str, listeners: list[Sitter]) -> None:
    if not text:
        raise Refusal("empty", "Write something to say.")
    if listeners:
        told = fact("talk.whispered", to=", ".join(each.name for each in listeners), text=text)
        play.tell(told.to(tuple(tag for each in (play.seat, *listeners) for tag in each.audience)))
    else:
        play.tell(fact("talk.said", text=text).to(TABLE))
    with suppress(Refusal):
        if len(text) < 20 and not parse(text).comment:
            play.notice = f"That was said, not rolled. To roll it, press Roll or write /r {text}."


def _roll(play: Play, text: str, listeners: list[Sitter]) -> None:
    play.roller.behind_screen = bool(listeners)
    rolled = parse(text).roll(play.roller)
    told = fact("talk.rolled", **vars(rolled), secret=bool(listeners))
    few = tuple(tag for each in (play.seat, *listeners) for tag in (GM if each.gm else each.audience))
    play.tell(told.to(few if listeners else PUBLIC))


def _chosen(play: Play, to: str) -> list[Sitter]:
    seats = [seat for seat in play.table.sitting if seat.key == to or (to == THE_GM and seat.gm)]
    if to and not seats:
        raise Refusal("nobody", "They are no longer at the table, so nothing was sent.")
    return seats


def _named(play: Play, text: str) -> tuple[list[Sitter], str]:
    """Who the message starts with, by their own name or their character's, and the rest of it."""
    table, words = play.table, text.split()
    names = [(seat.name, seat) for seat in table.sitting] + [(THE_GM, s) for s in _chosen(play, THE_GM)]
    names += [(each.name, seat) for each in table.figures(play.viewer) if (seat := table.owner(each.id))]
    known = [(_bare(name).split(), seat) for name, seat in names]
    for length in range(min(len(words), 8), 0, -1):
        typed = _bare(" ".join(words[:length])).split()
        exact = {seat for name, seat in known if name == typed}
        seats = exact or {seat for name, seat in known if length == 1 and name[:1] == typed}
        if len(seats) > 1:
            raise Refusal("ambiguous", f"More than one person is “{words[0]}”. Choose from the list instead.")
        if seats and typed:
            return list(seats), "".join(text.split(maxsplit=length)[length:])
    here = ", ".join(seat.name for seat in table.sitting if seat != play.seat) or "gm"
    raise Refusal("nobody", f"Nothing was sent. After /w, name one of: {here}.")


def _bare(name: str) -> str:
    return re.sub('["“”@:,]', "", folded(name))


@page("dice", "Dice")
def dice_tray(view: View) -> Panel:
    return Panel("dice-tray", "campaigns/dice.html", gm=view.gm, seat=view.seat)
