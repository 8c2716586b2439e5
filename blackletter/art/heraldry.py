"""Arms drawn from a seed. They keep the rule of tincture, and each carries its blazon as a tooltip."""

import random
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

METALS = {"or": "#dcae45", "argent": "#f4eddc"}
COLOURS = {
    "gules": "#a92b22",
    "azure": "#27508c",
    "vert": "#2f6b45",
    "sable": "#2a2523",
    "purpure": "#6a3570",
}
TINCTURES = METALS | COLOURS

# Each names a drawing in the sprite, centred on the origin and 20 units across.
CHARGES = ("mullet", "crescent", "roundel", "lozenge", "lily", "tower", "crown", "heart", "key", "trefoil")
PLURALS = {"lily": "lilies"}

Place = tuple[float, float, float]
"""A charge's centre and scale on a field 60 wide and 70 high."""

ALONE: tuple[Place, ...] = ((30, 32, 1.9),)
THREE: tuple[Place, ...] = ((17, 18, 0.95), (43, 18, 0.95), (30, 46, 0.95))


@dataclass(frozen=True)
class Ordinary:
    name: str
    outline: str
    between: tuple[Place, ...] = ()
    upon: tuple[Place, ...] = ()


ORDINARIES = (
    Ordinary(
        "a chevron",
        "M0 50 30 22l30 28v13L30 36 0 63z",
        between=((14, 16, 0.8), (46, 16, 0.8), (30, 53, 0.75)),
    ),
    Ordinary(
        "a fess",
        "M0 24h60v18H0z",
        between=((17, 13, 0.75), (43, 13, 0.75), (30, 54, 0.75)),
        upon=((13, 33, 0.65), (30, 33, 0.65), (47, 33, 0.65)),
    ),
    Ordinary(
        "a bend",
        "M0 0h13l50 54-9 17L0 13z",
        between=((46, 15, 0.8), (17, 47, 0.7)),
        upon=((13, 13, 0.6), (28, 29, 0.6), (43, 45, 0.6)),
    ),
    Ordinary("a pale", "M20 0h20v70H20z", upon=((30, 14, 0.7), (30, 33, 0.7), (30, 52, 0.7))),
    Ordinary("a chief", "M0 0h60v23H0z", upon=((13, 13, 0.7), (30, 13, 0.7), (47, 13, 0.7))),
    Ordinary(
        "a chief indented",
        "M0 0h60v14l-7.5 9-7.5-9-7.5 9-7.5-9-7.5 9-7.5-9-7.5 9L0 14z",
        between=((30, 43, 1.4),),
    ),
    Ordinary("a cross", "M22 0h16v22h22v16H38v32H22V38H0V22h22z", upon=((30, 30, 0.8),)),
    Ordinary(
        "a saltire",
        "M0 0h10l20 22L50 0h10v9L39 32l21 23-8 9-22-22L8 64l-8-9 21-23L0 9z",
        upon=((30, 32, 0.7),),
    ),
    Ordinary("a pile", "M6 0h48L30 64z", upon=((30, 17, 1.05),)),
    Ordinary("a base wavy", "M0 48q7.5-7 15 0t15 0 15 0 15 0v22H0z", between=((30, 24, 1.5),)),
)
DIVISIONS = {
    "per pale": "M30 0h30v70H30z",
    "per fess": "M0 32h60v38H0z",
    "per bend": "M0 0l60 66v4H0z",
    "per chevron": "M0 56l30-30 30 30v14H0z",
    "per saltire": "M0 0l60 64V0L0 64z",
    "quarterly": "M30 0h30v32H0v38h30z",
}
PATTERNS = {
    "barry wavy": "".join(
        f"M0 {y}q7.5-6 15 0t15 0 15 0 15 0v10q-7.5 6-15 0t-15 0-15 0-15 0z" for y in (12, 32, 52)
    ),
    "paly": "M11 0h9v70h-9zM30 0h10v70H30zM49 0h11v70H49z",
    "gyronny": "M30 32V0h30zh30v32zv38H0v-6zH0V0z",
    "chevronny": "".join(f"M0 {y}l30-22 30 22v10l-30-22-30 22z" for y in (28, 48, 68)),
}
COUNTS = {2: "two", 3: "three"}


def _area(outline: str, tincture: str) -> str:
    return f'<path fill="{TINCTURES[tincture]}" d="{outline}"/>'


def _charges(charge: str, tincture: str, places: tuple[Place, ...]) -> tuple[str, str]:
    several = PLURALS.get(charge, charge + "s")
    words = f"a {charge}" if len(places) == 1 else f"{COUNTS[len(places)]} {several}"
    uses = "".join(f'<use href="#c-{charge}" transform="matrix({s} 0 0 {s} {x} {y})"/>' for x, y, s in places)
    return f"{words} {tincture}", f'<g fill="{TINCTURES[tincture]}">{uses}</g>'


def _arms(chance: random.Random) -> tuple[str, str, str]:
    """The field's tincture, the blazon, and all that is drawn on the field."""
    metal = chance.choice(list(METALS))
    colour, second_colour = chance.sample(list(COLOURS), 2)
    field, contrast = chance.choice([(colour, metal), (colour, metal), (metal, colour)])
    charge = chance.choice(CHARGES)
    style = chance.choices(["ordinary", "divided", "plain", "patterned"], [11, 5, 3, 1])[0]
    if style == "patterned":
        name = chance.choice(list(PATTERNS))
        return field, f"{name} {field} and {contrast}", _area(PATTERNS[name], contrast)
    if style == "divided":
        name = chance.choice(list(DIVISIONS))
        words, drawn = _charges(charge, metal, THREE if name == "per chevron" else ALONE)
        blazon = f"{name} {colour} and {second_colour}, {words}"
        return colour, blazon, _area(DIVISIONS[name], second_colour) + drawn
    if style == "plain":
        words, drawn = _charges(charge, contrast, chance.choice([ALONE, THREE]))
        return field, f"{field}, {words}", drawn
    ordinary = chance.choice(ORDINARIES)
    band = _area(ordinary.outline, contrast)
    places = chance.choice([places for places in (ordinary.between, ordinary.upon) if places])
    if places is ordinary.upon:
        words, drawn = _charges(charge, field, places)
        return field, f"{field}, on {ordinary.name} {contrast} {words}", band + drawn
    words, drawn = _charges(charge, second_colour if field == metal else metal, places)
    link = "and" if len(places) == 1 else "between"
    return field, f"{field}, {ordinary.name} {contrast} {link} {words}", band + drawn


@lru_cache(maxsize=4096)
def shield(seed: str) -> Markup:
    field, blazon, drawn = _arms(random.Random(str(seed)))
    return Markup(
        f'<svg class="shield" viewBox="0 0 60 70" aria-hidden="true"><title>{blazon.capitalize()}</title>'
        f'<g clip-path="url(#c-field)">{_area("M0 0h60v70H0z", field)}{drawn}</g><use href="#c-rim"/></svg>'
    )
