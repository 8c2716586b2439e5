"""Life Dice's shelves in the library: items, Qualities and foes."""

from blackletter.content import lifedice
from blackletter.lists.reading import Kind, Row
from blackletter.rules.lifedice.card import LEAST_SCORE, MOST_SCORE, Condition, Quality
from blackletter.rules.lifedice.foes import MOST_FOE_DICE, Effect, Foe, Trick
from blackletter.rules.lifedice.items import LONGEST_PROSE, Craft, Item, ItemKind
from campaigns.library import fitting
from campaigns.library.forms import Choice, Field, Flag, Members, Number, Paragraph
from campaigns.library.shelves import Blurb, Shelf, register_shelf

MOST_MEMBERS = 12
NAME, TEXT = Field("name", "Name"), Paragraph("text", "Description")
KIND = Choice("kind", "Kind", options={kind.value: kind.capitalize() for kind in ItemKind})
CRAFT = Choice(
    "craft", "As a weapon", options={craft.value: f"{craft.capitalize()} (d{craft.sides})" for craft in Craft}
)
EFFECTS = {effect.value: effect.replace("_", " ").capitalize() for effect in Effect}


def _item_blurb(item: Item) -> Blurb:
    gist = {
        ItemKind.GEAR: "",
        ItemKind.WEAPON: f"{item.craft.capitalize()} weapon (d{item.craft.sides})",
        ItemKind.ARMOUR: f"Armour {item.armour}",
    }.get(item.kind, item.kind.capitalize())
    return Blurb(item.name, gist, item.text)


def _item_from(row: Row) -> Item:
    name = fitting.name(row)
    fitting.left_over(row, "price", "bulky", "damage", "wounds", "score", "traits", "attacks")
    return Item(
        name=name,
        kind=ItemKind.WEAPON if row.damage else ItemKind.ARMOUR if row.armour else ItemKind.GEAR,
        armour=fitting.number(row, "Armour", row.armour, 0, 0, 2),
        text=fitting.prose(row, LONGEST_PROSE),
    )


register_shelf(
    Shelf(
        name="items",
        title="Items",
        one="item",
        many="items",
        type=Item,
        shipped=lifedice.items,
        blurb=_item_blurb,
        fields=(NAME, KIND, CRAFT, Number("armour", "As armour"), TEXT),
        reads=Kind.ITEMS,
        from_row=_item_from,
    )
)


def _quality_from(row: Row) -> Quality:
    name = fitting.name(row)
    fitting.left_over(row, "wounds", "armour", "score", "traits", "attacks", "price", "bulky", "damage")
    return Quality(name=name, text=fitting.prose(row, LONGEST_PROSE))


register_shelf(
    Shelf(
        name="qualities",
        title="Qualities",
        one="Quality",
        many="Qualities",
        type=Quality,
        shipped=lifedice.qualities,
        blurb=lambda quality: Blurb(
            quality.name, "Negative" if quality.negative else "Positive", quality.text
        ),
        fields=(NAME, Flag("negative", "Negative"), TEXT),
        reads=Kind.SPELLS,
        from_row=_quality_from,
        caveat="Each is positive until you mark it negative.",
    )
)


def _foe_blurb(foe: Foe) -> Blurb:
    parts = (
        f"{foe.life} Life {'Die' if foe.life == 1 else 'Dice'}",
        f"Score {foe.skill}",
        f"Armour {foe.armour}" * bool(foe.armour),
        "Parries" * foe.parries,
        ", ".join([quality.name for quality in foe.qualities] + [trick.name for trick in foe.tricks]),
    )
    return Blurb(foe.name, " · ".join(filter(None, parts)), foe.look or foe.wants)


def _foe_from(row: Row) -> Foe:
    """The note may hold another game's numbers, so it goes where only the GM reads it."""
    name = fitting.name(row)
    qualities = fitting.members(row, "Qualities", row.traits, MOST_MEMBERS, LONGEST_PROSE)
    weapons = fitting.members(row, "weapons", row.attacks, MOST_MEMBERS, LONGEST_PROSE)
    fitting.left_over(row, "price", "bulky", "damage")
    return Foe(
        name=name,
        life=fitting.number(row, "Life Dice", row.wounds, Foe.life, 1, MOST_FOE_DICE),
        skill=fitting.number(row, "A Score", row.score, Foe.skill, LEAST_SCORE, MOST_SCORE),
        armour=fitting.number(row, "Armour", row.armour, 0, 0, 2),
        qualities=tuple(Quality(name=title, text=text) for title, text in qualities),
        items=tuple(Item(name=title, text=text, kind=ItemKind.WEAPON) for title, text in weapons),
        wants=fitting.prose(row, LONGEST_PROSE),
    )


register_shelf(
    Shelf(
        name="foes",
        title="Foes",
        one="foe",
        many="foes",
        type=Foe,
        shipped=lifedice.foes,
        blurb=_foe_blurb,
        fields=(
            NAME,
            Number("life", "Life Dice"),
            Number("skill", "Score"),
            Number("armour", "Armour"),
            Flag("parries", "Parries"),
            Paragraph("look", "What anyone can see"),
            Paragraph("wants", "For the GM alone"),
            Members("qualities", "Qualities", fields=(NAME, TEXT, Flag("negative", "Negative"))),
            Members(
                "items",
                "Weapons and gear",
                fields=(NAME, TEXT, KIND, CRAFT),
                defaults={"craft": Craft.COMMON.value},
            ),
            Members(
                "tricks",
                "Tricks",
                fields=(
                    NAME,
                    TEXT,
                    Choice("effect", "Effect", options=EFFECTS),
                    Choice("condition", "Box it fills", options={box.value: box.label for box in Condition}),
                ),
                defaults={"condition": Trick.condition.value},
            ),
            Number("gold", "Gold", section="When it falls"),
            Field("heart", "Its Heart, if it is a monster", section="When it falls"),
            Paragraph("returns", "What may come back", section="When it falls"),
        ),
        reads=Kind.MONSTERS,
        from_row=_foe_from,
        caveat="Each Wound or hit point is read as one Life Die, and each Trait as a Quality.",
        gm_only=True,
    )
)
