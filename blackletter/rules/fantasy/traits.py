"""Striking out an NPC's Traits, by Critical Damage or by the fiction."""

from dataclasses import dataclass, replace

from blackletter.rules.fantasy.fighters import Fighter, require_standing, require_unfallen
from blackletter.rules.fantasy.items import Prose
from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.members import swapped, with_id
from blackletter.rules.outcome import Outcome, Refusal, fact, require_shown
from blackletter.rules.things import Question

UNKNOWN = "unknown"  # the answer that leaves the choice to the GM


@dataclass(frozen=True, kw_only=True)
class WhichTrait(Question):
    npc: str
    unknown: bool = False  # the attacker asked for something that they had not seen


@dataclass(frozen=True, kw_only=True)
class TraitProposal(Question):
    npc: str
    trait: str
    proposer: str
    how: Prose = ""


def trait_of(npc: Npc, trait_id: str) -> Trait:
    if trait := with_id(npc.traits, trait_id):
        return trait
    raise Refusal("no_such_trait", f"{npc.name} has no such Trait.")


def with_trait(npc: Npc, trait: Trait) -> Npc:
    return replace(npc, traits=swapped(npc.traits, trait))


def known_traits(npc: Npc) -> tuple[Trait, ...]:
    return tuple(trait for trait in npc.standing_traits if not trait.hidden)


def choices(question: WhichTrait, npc: Npc) -> tuple[Trait, ...]:
    """Players may also answer UNKNOWN. They always may, or the offer would betray a hidden Trait."""
    if question.asks is not None:
        return known_traits(npc)
    hidden = tuple(trait for trait in npc.standing_traits if trait.hidden)
    return hidden if question.unknown and hidden else npc.standing_traits


def strike(npc: Npc, trait_id: str) -> Outcome[Npc]:
    """Whatever its Wounds. Everyone sees a Trait go, even one that was hidden."""
    trait = trait_of(npc, trait_id)
    if trait.struck:
        raise Refusal("already_struck", f"{trait.name} is already struck out.")
    after = with_trait(npc, replace(trait, struck=True, hidden=False))
    struck = fact("fantasy/traits.struck", who=npc.ref, trait=trait.name)
    falls = after.defeated and not npc.defeated
    return Outcome(after, (struck, fact("fantasy/traits.defeated", who=npc.ref)) if falls else (struck,))


def defeat(npc: Npc) -> Outcome[Npc]:
    require_unfallen(npc)
    return Outcome(replace(npc, fallen=True), (fact("fantasy/traits.defeated", who=npc.ref),))


def critical(npc: Npc, chooser: str | None) -> Outcome[Npc]:
    if not npc.traits:
        return defeat(npc)
    asks = chooser if known_traits(npc) else None
    return _ask(WhichTrait(asks=asks, involves=(npc.id,), npc=npc.id), npc)


def _ask(question: WhichTrait, npc: Npc) -> Outcome[Npc]:
    left = npc.standing_traits if question.asks else choices(question, npc)
    return strike(npc, left[0].id) if len(left) == 1 else Outcome(npc, (), (question,))


def choose(question: WhichTrait, answer: str, npc: Npc) -> Outcome[Npc]:
    if npc.defeated:
        return Outcome(npc)
    if answer == UNKNOWN and question.asks is not None:
        return _ask(WhichTrait(asks=None, involves=(npc.id,), npc=npc.id, unknown=True), npc)
    if answer not in (trait.id for trait in choices(question, npc)):
        raise Refusal("no_such_trait", f"{npc.name} has no such Trait left to strike.")
    return strike(npc, answer)


def propose(proposer: Fighter, npc: Npc, trait_id: str, how: str) -> Outcome[None]:
    require_standing(proposer)
    require_unfallen(npc)
    require_shown(npc)
    if trait_id not in (trait.id for trait in known_traits(npc)):
        raise Refusal("no_such_trait", f"{npc.name} has no such Trait left to strike.")
    name = trait_of(npc, trait_id).name
    told = fact("fantasy/traits.proposed", who=proposer.ref, target=npc.ref, trait=name, how=how)
    question = TraitProposal(
        asks=None, involves=(npc.id,), npc=npc.id, trait=trait_id, proposer=proposer.id, how=how
    )
    return Outcome(None, (told,), (question,))


def rule_on(question: TraitProposal, allowed: bool, npc: Npc) -> Outcome[Npc]:
    if allowed:
        return strike(npc, question.trait)
    return Outcome(npc, (fact("fantasy/traits.withstood", who=npc.ref),))
