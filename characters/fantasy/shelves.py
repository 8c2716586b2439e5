"""Blackletter Fantasy's shelves in the library: items, spells, monsters and retainers."""

from dataclasses import replace

from blackletter.art.wording import plural
from blackletter.content import fantasy
from blackletter.lists import reading
from blackletter.lists.reading import Row
from blackletter.lists.tables import dice_in
from blackletter.rules.fantasy.damage import DamageDice
from blackletter.rules.fantasy.items import LONGEST_PROSE, MAX_SILVER, Item, Kind, Size, Spell, Weight
from blackletter.rules.fantasy.npcs import (
    MOST_ARMOUR,
    MOST_ATTACKS,
    MOST_TRAITS,
    MOST_WOUNDS,
    Attack,
    Npc,
    Trait,
)
from campaigns.library import fitting
from campaigns.library.forms import Choice, Field, Flag, Lines, Members, Number, Paragraph, Part
from campaigns.library.shelves import Blurb, Shelf, register_shelf

SIZES = {size.value: f"{size.capitalize()} ({DamageDice(size).label})" for size in Size}
KINDS = {kind.value: kind.capitalize() for kind in Kind if kind is not Kind.PREPARED}
WEIGHTS = {weight.value: weight.capitalize() for weight in Weight}
NAME, TEXT = Field("name", "Name"), Paragraph("text", "Description")
DETAIL = Paragraph("text", "What it does")
ATTACK = (
    NAME,
    DETAIL,
    Choice("size", "Size", options=SIZES, always_told=True),
    Flag("enhanced", "Always Enhanced"),
    Flag("weapon", "HP can stop it"),
)
PLAIN_ATTACK = {"size": Size.NORMAL.value, "weapon": True}


def _item_blurb(item: Item) -> Blurb:
    arm = item.weapon_type or "improvised"
    nature = {
        Kind.GEAR: "",
        Kind.WEAPON: f"{'ranged ' * item.ranged}weapon: {arm}, {DamageDice(item.size).label}",
        Kind.RATIONS: f"food for {plural(item.uses or 1, 'day')}",
        Kind.ARMOUR: f"{item.weight} armour{f': {item.armour_type}' * bool(item.armour_type)}",
    }.get(item.kind, item.kind.value)
    parts = (
        nature.capitalize(),
        plural(item.uses or 0, "use") * bool(item.uses and item.kind is not Kind.RATIONS),
        "Bulky" * item.bulky,
        "Uncommon" * item.uncommon,
        "Intelligent" * item.intelligent,
        f"{item.price:,} silver" * bool(item.price),
    )
    return Blurb(item.name, " · ".join(filter(None, parts)), item.text)


def _doubt_damage(row: Row, dice: str) -> None:
    if dice not in ("", "d6"):
        row.doubts.append(f"Damage goes by size here, so {dice} is normal (d6) until you choose another.")


def _item_from(row: Row) -> Item:
    name, kind = fitting.name(row), Kind.WEAPON if row.damage else Kind.ARMOUR if row.armour else Kind.GEAR
    _doubt_damage(row, dice_in(row.damage) or row.damage)
    if row.price and row.coin not in ("", "silver"):
        row.doubts.append(f"Its price was {row.price:,} {row.coin}. The same number is now silver.")
    heavy = fitting.number(row, "Armour", row.armour, 0, 0, 2) == 2
    fitting.left_over(row, "damage", "wounds", "score", "traits", "attacks")
    return Item(
        name=name,
        kind=kind,
        bulky=row.bulky,
        weight=Weight.HEAVY if heavy else Weight.LIGHT,
        price=fitting.number(row, "A price", row.price, 0, 0, MAX_SILVER),
        text=fitting.prose(row, LONGEST_PROSE),
    )


register_shelf(
    Shelf(
        name="items",
        title="Items",
        one="item",
        many="items",
        type=Item,
        shipped=fantasy.items,
        blurb=_item_blurb,
        fields=(
            NAME,
            Choice("kind", "Kind", options=KINDS),
            Number("price", "Price in silver"),
            Number("uses", "Uses", blank=None),
            Flag("bulky", "Bulky"),
            Flag("uncommon", "Uncommon"),
            TEXT,
            Field("weapon_type", "Type", "What Weapon Training names, such as axe.", "As a weapon"),
            Choice("size", "Size", section="As a weapon", options=SIZES),
            Flag("ranged", "Ranged", section="As a weapon"),
            Field("armour_type", "Type", "What Armour Training names, such as mail.", "As armour"),
            Choice("weight", "Weight", section="As armour", options=WEIGHTS),
            Number("heals", "Heals, in d6", section="As a potion"),
            Paragraph("overdose", "Overdose", section="As a potion"),
            Members("spells", "Spells", section="As a spellbook or scroll", fields=(NAME, DETAIL)),
            Paragraph("personality", "Personality", section="As an intelligent item"),
            Lines("ideas", "Ideas that it plants", "One to a line.", "As an intelligent item"),
            Lines("goals", "Goals and flaws", "One to a line.", "As an intelligent item"),
        ),
        reads=reading.Kind.ITEMS,
        from_row=_item_from,
        spoiler=lambda item: item.intelligent,
    )
)


def _spell_from(row: Row) -> Spell:
    name = fitting.name(row)
    fitting.left_over(row, "wounds", "armour", "score", "traits", "attacks", "price", "bulky", "damage")
    return Spell(name=name, text=fitting.prose(row, LONGEST_PROSE))


register_shelf(
    Shelf(
        name="spells",
        title="Spells",
        one="spell",
        many="spells",
        type=Spell,
        shipped=fantasy.spells,
        blurb=lambda spell: Blurb(spell.name, text=spell.text),
        fields=(NAME, TEXT),
        reads=reading.Kind.SPELLS,
        from_row=_spell_from,
    )
)


def _npc_blurb(npc: Npc) -> Blurb:
    parts = (
        f"{npc.max_wounds} Wound{'s' * (npc.max_wounds != 1)}",
        f"Armour {npc.armour}" * bool(npc.armour),
        ", ".join(trait.name for trait in npc.traits),
    )
    return Blurb(npc.name, " · ".join(filter(None, parts)), npc.description or npc.tactics)


def _npc_from(row: Row) -> Npc:
    """The note may hold another game's numbers, so it goes where only the GM reads it.

    A list that names no attack gets a plain one, or its trolls would fight Hindered.
    """
    name = fitting.name(row)
    traits = fitting.members(row, "Traits", row.traits, MOST_TRAITS, LONGEST_PROSE)
    attacks = fitting.members(row, "attacks", row.attacks, MOST_ATTACKS, LONGEST_PROSE)
    for attack in row.attacks:
        _doubt_damage(row, dice_in(attack))
    fitting.left_over(row, "score", "price", "bulky", "damage")
    return Npc(
        name=name,
        max_wounds=fitting.number(row, "Wounds", row.wounds, Npc.max_wounds, 0, MOST_WOUNDS),
        base_armour=fitting.number(row, "Armour", row.armour, 0, 0, MOST_ARMOUR),
        traits=tuple(Trait(name=title, text=text) for title, text in traits),
        attacks=tuple(Attack(name=title, text=text) for title, text in attacks or [("Attack", "")]),
        tactics=fitting.prose(row, LONGEST_PROSE),
    )


MONSTERS = register_shelf(
    Shelf(
        name="monsters",
        title="Monsters",
        one="monster",
        many="monsters",
        type=Npc,
        shipped=fantasy.monsters,
        blurb=_npc_blurb,
        fields=(
            NAME,
            Number("max_wounds", "Wounds"),
            Number("base_armour", "Armour"),
            Paragraph("description", "What anyone can see"),
            Paragraph("tactics", "For the GM alone"),
            Members(
                "traits",
                "Traits",
                fields=(
                    NAME,
                    DETAIL,
                    Number("armour", "Armour it gives"),
                    Flag("hidden", "Hidden"),
                    Part("attack", "An attack that goes with it", fields=ATTACK, defaults=PLAIN_ATTACK),
                ),
            ),
            Members("attacks", "Attacks", fields=ATTACK, defaults=PLAIN_ATTACK),
        ),
        reads=reading.Kind.MONSTERS,
        from_row=_npc_from,
        gm_only=True,
    )
)
register_shelf(
    replace(
        MONSTERS,
        name="retainers",
        title="Retainers",
        one="retainer",
        many="retainers",
        shipped=fantasy.retainers,
    )
)
