"""The House rules page, made from the fields of each game's options."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, get_args, get_type_hints

from blackletter.rules.outcome import Refusal, fact
from campaigns.games import Game
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View


@dataclass(frozen=True, eq=False)
class Option:
    name: str
    label: str
    help: str
    default: Any
    choices: dict[Any, str]
    offered: bool  # on the form that starts a campaign
    suggested: Any

    def worded(self, value: Any) -> str:
        return self.choices[value] + (" (suggested)" if value == self.suggested else "")

    def read(self, posted: str) -> Any:
        for value in self.choices:
            if str(value) == posted:
                return value
        raise Refusal("invalid", f"{self.label}: choose one of those offered.")


def _every_number(hint: Any) -> dict[int, str]:
    bounds = get_args(hint)[1]
    return {number: str(number) for number in range(bounds.ge, bounds.le + 1)}


@cache
def options_of(game: Game) -> dict[str, Option]:
    """A field lists its `choices` in its metadata, or is a bounded number."""
    hints = get_type_hints(game.house_rules, include_extras=True)
    return {
        field.name: Option(
            name=field.name,
            label=field.metadata["label"],
            help=field.metadata["help"],
            default=field.default,
            choices=field.metadata.get("choices") or _every_number(hints[field.name]),
            offered=field.metadata.get("offered", False),
            suggested=field.metadata.get("suggested"),
        )
        for field in fields(game.house_rules)
        if "label" in field.metadata
    }


@action("house_rules.set", gm=True)
def set_house_rule(play: Play, option: str, value: str) -> None:
    chosen = options_of(play.table.game).get(option)
    if chosen is None:
        raise Refusal("invalid", "This game has no such house rule.")
    rules, reading = play.table.one(play.table.game.house_rules), chosen.read(value)
    if getattr(rules, option) != reading:
        play.put(replace(rules, **{option: reading}))
        play.tell(fact("seats.house_rule", label=chosen.label, choice=chosen.choices[reading]))


@page("house-rules", "House rules", menu=65, icon="crown")
def house_rules_page(view: View) -> Panel:
    game = view.table.game
    rules = view.table.one(game.house_rules)
    options = [(option, getattr(rules, name)) for name, option in options_of(game).items()]
    return Panel("house-rules", "seats/house_rules.html", options=options, gm=view.gm, slug=game.slug)
