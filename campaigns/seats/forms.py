"""The two short forms: starting a campaign, and joining one."""

from dataclasses import replace
from typing import Any

from django import forms

from blackletter.rules.things import Thing
from campaigns.games import GAMES, Game
from campaigns.seats.house_rules import Option, options_of


class NameField(forms.CharField):
    def __init__(self, label: str, missing: str, **attributes: Any) -> None:
        super().__init__(
            label=label,
            max_length=80,
            widget=forms.TextInput(attributes),
            error_messages={"required": missing, "max_length": "That is too long: 80 letters at most."},
        )

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class JoinForm(forms.Form):
    name = NameField("Your name", "Tell the table what to call you.", autofocus=True, autocomplete="nickname")


def _offered(game: Game) -> dict[str, Option]:
    return {f"{game.slug}-{name}": option for name, option in options_of(game).items() if option.offered}


class StartForm(forms.Form):
    campaign = NameField(
        "Campaign name", "Give the campaign a name.", placeholder="The Long Winter", autocomplete="off"
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        games = [(slug, GAMES[slug].name) for slug in sorted(GAMES)]
        self.fields["game"] = forms.ChoiceField(choices=games, initial=games[0][0])
        for game in GAMES.values():
            for name, option in _offered(game).items():
                self.fields[name] = forms.ChoiceField(
                    label=option.label,
                    help_text=option.help,
                    choices=[(str(value), option.worded(value)) for value in option.choices],
                    initial=str(option.default),
                    required=False,
                )

    def offered(self, game: Game) -> list[forms.BoundField]:
        return [self[name] for name in _offered(game)]

    @property
    def game(self) -> Game:
        return GAMES[self.cleaned_data["game"]]

    def house_rules(self, defaults: Thing) -> Thing:
        posted = {option: self.cleaned_data[name] for name, option in _offered(self.game).items()}
        return replace(
            defaults, **{option.name: option.read(text) for option, text in posted.items() if text}
        )
