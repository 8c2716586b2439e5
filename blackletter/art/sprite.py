"""The drawings that each page holds once, and that dice, shields and icons point at."""

import re
from functools import cache
from importlib.resources import files

from markupsafe import Markup


@cache
def sprite() -> Markup:
    source = files(__package__).joinpath("sprite.svg").read_text(encoding="utf-8")
    return Markup(re.sub(r"\n\s*|<!--.*?-->", "", source))


@cache
def icon(name: str) -> Markup:
    """Decoration only: the control that holds an icon carries the words."""
    if f'id="i-{name}"' not in sprite():
        raise ValueError(f"There is no icon called {name!r}; docs/look.md lists them.")
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#i-{name}"/></svg>')
