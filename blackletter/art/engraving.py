"""Arms as an engraver draws them: each colour is a direction of hatching, and both metals are bare."""

from markupsafe import Markup

from blackletter.art.heraldry import COLOURS, METALS, shield

_BARE = '<svg class="shield" viewBox="0 0 60 70" aria-hidden="true"><use href="#c-rim" fill="none"/></svg>'
_ANGLES = {"azure": 0, "vert": 45, "gules": 90, "purpure": 135, "sable": 0}


def engraved(seed: str | None) -> Markup:
    """With no seed, an empty shield to draw in. The page must also hold `hatchings()`."""
    if seed is None:
        return Markup(_BARE)
    drawn = str(shield(seed)).replace('<use href="#c-rim"', '<use href="#c-rim" fill="none"')
    drawn = drawn.replace("<g clip-path", '<g stroke="#000" stroke-width=".5" clip-path')
    for name, colour in COLOURS.items():
        drawn = drawn.replace(colour, f"url(#hatch-{name})")
    for colour in METALS.values():
        drawn = drawn.replace(colour, "#fff")
    return Markup(drawn)


def hatchings() -> Markup:
    patterns = "".join(
        f'<pattern id="hatch-{name}" width="2" height="2" patternUnits="userSpaceOnUse" '
        f'patternTransform="rotate({angle})"><path d="M0 0h2v2H0z" fill="#fff"/>'
        f'<path d="M0 1h2{"M1 0v2" if name == "sable" else ""}" stroke-width=".5" '
        f'stroke="{"#a3170e" if name == "gules" else "#000"}"/></pattern>'
        for name, angle in _ANGLES.items()
    )
    return Markup(f'<svg class="sprite" aria-hidden="true">{patterns}</svg>')
