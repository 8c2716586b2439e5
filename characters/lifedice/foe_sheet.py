"""A foe on the screen: what each viewer may know of it, and the GM's whole sheet."""

from dataclasses import dataclass, replace

from blackletter.rules.lifedice.body import Wound
from blackletter.rules.lifedice.card import Condition
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.fighters import armour_of
from blackletter.rules.lifedice.foes import Effect, Foe, Trick
from blackletter.rules.lifedice.items import Item, ItemKind
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.figures import Presenter, Role, register_figure

EFFECTS = tuple((effect.value, effect.rule("chosen")) for effect in Effect)


@dataclass(frozen=True, kw_only=True)
class Nature:
    skill: int
    armour: int
    parries: bool
    tricks: tuple[Trick, ...]
    qualities: tuple[str, ...]
    secret: bool


@dataclass(frozen=True, kw_only=True)
class Sighting:
    """A foe with the secrets taken out. What a viewer may not know is None."""

    look: str
    wants: str
    dice: tuple[Die, ...] | None
    holes: int
    dice_secret: bool
    nature: Nature | None
    gear: tuple[Item, ...]
    wounds: tuple[Wound, ...]
    setback: int
    stolen: int  # Hearts that it was seen to take
    defeated: bool
    dead: bool


def sighting(view: View, foe: Foe) -> Sighting:
    insider = view.controls(foe)
    counted = insider or not foe.dice_hidden
    nature = Nature(
        skill=foe.skill,
        armour=armour_of(foe),
        parries=foe.parries,
        tricks=foe.tricks,
        qualities=tuple(quality.name for quality in foe.qualities),
        secret=foe.nature_hidden,
    )
    in_hand = (ItemKind.WEAPON, ItemKind.HELMET, ItemKind.SHIELD)
    return Sighting(
        look=foe.look,
        wants=foe.wants if view.gm else "",
        dice=foe.dice if counted else None,
        holes=max(foe.life, len(foe.dice)) if counted else 0,
        dice_secret=foe.dice_hidden,
        nature=nature if insider or not foe.nature_hidden else None,
        gear=tuple(item for item in foe.items if item.kind in in_hand and not item.stowed),
        wounds=foe.wounds,
        setback=foe.setback,
        stolen=sum(bool(heart.owner) for heart in foe.hearts),
        defeated=foe.defeated,
        dead=foe.dead,
    )


def glance(view: View, foe: Foe) -> Panel:
    return Panel(f"foe-{foe.id}", "characters/lifedice/foe_glance.html", foe=sighting(view, foe))


def sheet(view: View, foe: Foe) -> Panel:
    shown = replace(foe, notes="") if view.gm else replace(foe, notes="", wants="", returns="")
    return Panel(
        f"sheet-{foe.id}",
        "characters/lifedice/foe_sheet.html",
        foe=shown,
        gm=view.gm,
        effects=EFFECTS,
        conditions=[(condition.value, condition.label) for condition in Condition],
    )


register_figure(Foe, "lifedice.foe", Presenter(role=lambda foe: Role.NPC, card=glance, sheet=sheet))
