"""Changing an NPC or a retainer by hand."""

from dataclasses import replace
from typing import Annotated, Literal

from annotated_types import Interval

from blackletter.rules.fantasy import npcs, traits
from blackletter.rules.fantasy.fighters import discreet
from blackletter.rules.fantasy.items import Size
from blackletter.rules.fantasy.npcs import Armour, Attack, Npc, Trait
from blackletter.rules.members import without
from blackletter.rules.outcome import GM, Fact, Refusal, fact, in_range
from campaigns.fields import Name, edited
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from characters.fantasy.fields import Passage

Step = Annotated[int, Interval(ge=-npcs.MOST_WOUNDS, le=npcs.MOST_WOUNDS)]
Dice = Literal["small", "normal", "large", "enhanced"]


def attack_of(name: str, dice: Dice, weapon: bool = True) -> Attack:
    enhanced = dice == "enhanced"
    return Attack(name=name, size=Size.NORMAL if enhanced else Size(dice), enhanced=enhanced, weapon=weapon)


def _trait(play: Play, npc: Npc, trait_id: str) -> Trait:
    """To a player, a hidden Trait is one that does not exist."""
    seen = tuple(trait for trait in npc.traits if play.seat.gm or not trait.hidden)
    return traits.trait_of(replace(npc, traits=seen), trait_id)


def _about(npc: Npc, trait: Trait, change: str) -> Fact:
    told = fact("fantasy/npcs.trait", who=npc.ref, trait=trait.name, change=change)
    return told.to(GM) if trait.hidden else told


@action("fantasy.npc.number")
def change_number(
    play: Play, npc: Mine[Npc], number: Literal["wounds", "max_wounds", "armour"], by: Step
) -> None:
    if number == "wounds":
        label, value = "Wounds", in_range("Wounds", npc.wounds + by, 0, npc.max_wounds)
        after = replace(npc, wounds_lost=npc.max_wounds - value)
    elif number == "max_wounds":
        label, value = "most Wounds", in_range("Wounds", npc.max_wounds + by, 0, npcs.MOST_WOUNDS)
        after = replace(npc, max_wounds=value, wounds_lost=min(npc.wounds_lost, value))
    else:
        after = replace(
            npc, base_armour=in_range("Its own Armour", npc.base_armour + by, 0, npcs.MOST_ARMOUR)
        )
        label, value = "Armour", after.armour
    play.put(after)
    play.tell(discreet(npc, fact("fantasy/npcs.number", who=npc.ref, label=label, value=value)))


@action("fantasy.npc.reveal", gm=True, anytime=True)
def reveal_numbers(play: Play, npc: Mine[Npc], shown: bool) -> None:
    play.put(replace(npc, numbers_shown=shown))
    play.reveals = shown
    if shown:
        play.tell(fact("fantasy/npcs.revealed", who=npc.ref, wounds=npc.wounds, armour=npc.armour))
    else:
        play.tell(fact("fantasy/npcs.veiled", who=npc.ref).to(GM))


@action("fantasy.npc.describe", undo=False)
def describe(play: Play, npc: Mine[Npc], text: Passage, was: str) -> None:
    play.put(replace(npc, description=edited(npc.description, was, text)))


@action("fantasy.npc.tactics", gm=True, undo=False)
def write_tactics(play: Play, npc: Mine[Npc], text: Passage, was: str) -> None:
    play.put(replace(npc, tactics=edited(npc.tactics, was, text)))


@action("fantasy.npc.add_trait")
def add_trait(play: Play, npc: Mine[Npc], name: Name, armour: Armour = 0, hidden: bool = False) -> None:
    if len(npc.traits) >= npcs.MOST_TRAITS:
        raise Refusal("too_many", f"An NPC has room for {npcs.MOST_TRAITS} Traits.")
    trait = Trait(name=name, armour=armour, hidden=hidden and play.seat.gm)
    play.put(replace(npc, traits=(*npc.traits, trait)))
    play.tell(_about(npc, trait, "added"))


@action("fantasy.npc.name_trait", undo=False)
def name_trait(play: Play, npc: Mine[Npc], trait: str, text: Name, was: str) -> None:
    found = _trait(play, npc, trait)
    play.put(traits.with_trait(npc, replace(found, name=edited(found.name, was, text))))


@action("fantasy.npc.describe_trait", undo=False)
def describe_trait(play: Play, npc: Mine[Npc], trait: str, text: Passage, was: str) -> None:
    found = _trait(play, npc, trait)
    play.put(traits.with_trait(npc, replace(found, text=edited(found.text, was, text))))


@action("fantasy.npc.trait_armour")
def change_trait_armour(play: Play, npc: Mine[Npc], trait: str, by: Step) -> None:
    found = _trait(play, npc, trait)
    armour = in_range("Armour", found.armour + by, 0, npcs.MOST_ARMOUR)
    play.put(after := traits.with_trait(npc, replace(found, armour=armour)))
    play.tell(discreet(npc, fact("fantasy/npcs.number", who=npc.ref, label="Armour", value=after.armour)))


@action("fantasy.npc.strike")
def strike_trait(play: Play, npc: Mine[Npc], trait: str) -> None:
    found = _trait(play, npc, trait)
    play.apply(traits.strike(npc, found.id))


@action("fantasy.npc.restore_trait")
def restore_trait(play: Play, npc: Mine[Npc], trait: str) -> None:
    found = _trait(play, npc, trait)
    play.put(traits.with_trait(npc, replace(found, struck=False)))
    play.tell(_about(npc, found, "restored"))


@action("fantasy.npc.hide_trait", gm=True, anytime=True)
def hide_trait(play: Play, npc: Mine[Npc], trait: str, hidden: bool) -> None:
    changed = replace(_trait(play, npc, trait), hidden=hidden)
    play.put(traits.with_trait(npc, changed))
    play.tell(_about(npc, changed, "hidden" if hidden else "shown"))


@action("fantasy.npc.remove_trait")
def remove_trait(play: Play, npc: Mine[Npc], trait: str) -> None:
    found = _trait(play, npc, trait)
    play.put(replace(npc, traits=without(npc.traits, found)))
    play.tell(_about(npc, found, "removed"))


@action("fantasy.npc.add_attack")
def add_attack(
    play: Play, npc: Mine[Npc], name: Name, dice: Dice = "normal", uncanny: bool = False, trait: str = ""
) -> None:
    attack = attack_of(name, dice, weapon=not uncanny)
    told = discreet(npc, fact("fantasy/npcs.attack", who=npc.ref, attack=name, added=True))
    if trait:
        found = _trait(play, npc, trait)
        if found.attack:
            raise Refusal("too_many", f"{found.name} already gives {found.attack.name}. Remove that first.")
        play.put(traits.with_trait(npc, replace(found, attack=attack)))
        play.tell(told.to(GM) if found.hidden else told)
        return
    if len(npc.attacks) >= npcs.MOST_ATTACKS:
        raise Refusal("too_many", f"An NPC has room for {npcs.MOST_ATTACKS} attacks.")
    play.put(replace(npc, attacks=(*npc.attacks, attack)))
    play.tell(told)


@action("fantasy.npc.remove_attack")
def remove_attack(play: Play, npc: Mine[Npc], attack: str, trait: str = "") -> None:
    owner = _trait(play, npc, trait) if trait else None
    found = next(
        (one for one in ((owner.attack,) if owner else npc.attacks) if one and one.id == attack), None
    )
    if found is None:
        raise Refusal("gone", f"{npc.name} no longer has that attack.")
    kept = replace(npc, attacks=without(npc.attacks, found))
    play.put(traits.with_trait(npc, replace(owner, attack=None)) if owner else kept)
    told = discreet(npc, fact("fantasy/npcs.attack", who=npc.ref, attack=found.name, added=False))
    play.tell(told.to(GM) if owner and owner.hidden else told)


@action("fantasy.npc.defeat")
def defeat(play: Play, npc: Mine[Npc]) -> None:
    play.apply(traits.defeat(npc))


@action("fantasy.npc.die")
def die(play: Play, npc: Mine[Npc]) -> None:
    play.put(replace(npc, dead=True))
    play.tell(fact("fantasy/npcs.died", who=npc.ref))


@action("fantasy.npc.recover")
def recover(play: Play, npc: Mine[Npc]) -> None:
    if npc.dead and not play.seat.gm:
        raise Refusal("dead", "Only the GM can bring back the dead.")
    whole = tuple(replace(trait, struck=False) for trait in npc.traits)
    play.put(replace(npc, dead=False, fallen=False, wounds_lost=0, traits=whole))
    play.tell(fact("fantasy/npcs.recovered", who=npc.ref))
