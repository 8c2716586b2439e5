"""The Jinja environment: its settings, and the names that every template can use."""

from collections.abc import MutableMapping
from typing import Any

from django.urls import reverse
from jinja2 import Environment, StrictUndefined

from blackletter.accounts.links import origin
from blackletter.art import wording
from blackletter.art.dice import dice, die, worked
from blackletter.art.engraving import engraved, hatchings
from blackletter.art.heraldry import shield
from blackletter.art.sprite import icon, sprite
from blackletter.site.assets import static, stylesheet


def url(name: str, *args: object, **kwargs: object) -> str:
    return reverse(name, args=args, kwargs=kwargs)


class SharedGlobals(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own gives a ChainMap, which every render and import then walks in Python."""
        return super().make_globals(d) if d else self.globals


def environment(**options: Any) -> Environment:
    options.update(
        undefined=StrictUndefined, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    env = SharedGlobals(cache_size=-1, extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"], **options)
    env.globals.update(
        url=url,
        origin=origin,
        static=static,
        stylesheet=stylesheet,
        sprite=sprite,
        icon=icon,
        die=die,
        dice=dice,
        worked=worked,
        shield=shield,
        engraved=engraved,
        hatchings=hatchings,
    )
    env.filters.update(
        signed=wording.signed, percent=wording.percent, plural=wording.plural, series=wording.series
    )
    return env
