"""A panel's HTML depends on nothing but its template and data, so equal panels share one render."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from markupsafe import Markup, escape

from campaigns.recent import Recent
from campaigns.wording import templates

_SLOT = re.compile(r"<!--slot:(\w+)-->")
_FIRST_TAG = re.compile(r"\s*<[a-z0-9-]+")
PANELS_IN_MEMORY = 24_000
VARIANTS = 8  # some panels differ for each seat


class Panel:
    """One element of a page. The template's single root is given `id`. Data must never be changed
    afterwards, and must hold no secret that the viewer lacks: it is compared, not copied.
    So what can change its order goes in a list, since equal dicts may differ in theirs."""

    __slots__ = ("data", "drawn", "id", "slots", "template")

    def __init__(self, id: str, template: str, /, **data: Any) -> None:
        self.id, self.template, self.data = id, template, data
        self.slots: dict[str, list[Panel]] = {}
        self.drawn: Drawn | None = None

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Panel)
            and self.id == other.id
            and self.template == other.template
            and self.data == other.data
            and self.slots == other.slots
        )

    def holding(self, **slots: Iterable["Panel"]) -> "Panel":
        """Panels inside this one, which are redrawn and sent on their own. The template places each
        slot once, as `{{ name }}`, and may test it with `{% if name %}`."""
        whole = Panel(self.id, self.template)  # a new one, since this may be on another page already
        whole.data, whole.slots = self.data, self.slots | {name: list(each) for name, each in slots.items()}
        return whole


@dataclass(slots=True)
class Shell:
    """A panel's own HTML: text and slot names, in turn."""

    parts: list[str]
    digest: str


@dataclass(slots=True)
class Drawn:
    id: str
    shell: Shell
    slots: dict[str, list["Drawn"]]
    digest: str

    @property
    def html(self) -> Markup:
        return Markup("".join(self._pieces([])))

    def _pieces(self, pieces: list[str]) -> list[str]:
        parts = self.shell.parts
        pieces.append(parts[0])
        for place in range(1, len(parts), 2):
            for child in self.slots[parts[place]]:
                child._pieces(pieces)
            pieces.append(parts[place + 1])
        return pieces


_shells: Recent[tuple[tuple[Any, Shell], ...]] = Recent(PANELS_IN_MEMORY)


def draw(panel: Panel, campaign_id: int) -> Drawn:
    if panel.drawn is None:
        shell = _shell(panel, campaign_id)
        slots = {
            name: [child.drawn or draw(child, campaign_id) for child in panel.slots[name]]
            for name in shell.parts[1::2]
        }
        inside = "|".join(["".join([child.digest for child in children]) for children in slots.values()])
        panel.drawn = Drawn(panel.id, shell, slots, _digest(shell.digest + inside) if slots else shell.digest)
    return panel.drawn


def _shell(panel: Panel, campaign_id: int) -> Shell:
    filled = {name: bool(children) for name, children in panel.slots.items()}
    source = (panel.template, filled, panel.data)
    known = _shells.get((campaign_id, panel.id)) or ()
    for known_source, shell in known:
        if known_source == source:
            return shell
    marks = {name: Markup(f"<!--slot:{name}-->" if full else "") for name, full in filled.items()}
    html = templates().get_template(panel.template).render(panel.data | marks, id=panel.id)
    root = _FIRST_TAG.match(html)
    assert root, f"{panel.template} must begin with its root element"
    html = f'{root[0].lstrip()} id="{escape(panel.id)}"{html[root.end() :].rstrip()}'
    shell = Shell(_SLOT.split(html), _digest(html))
    _shells.put((campaign_id, panel.id), ((source, shell), *known[: VARIANTS - 1]))
    return shell


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()
