"""Attacks, and the choices that they raise: Hit Protection, and which Trait goes."""

from typing import Any

from blackletter.rules.fantasy import attacks, gear, harm, traits
from blackletter.rules.fantasy.attacks import HpOffer
from blackletter.rules.fantasy.damage import counted_armour, toll
from blackletter.rules.fantasy.fighters import Fighter, downed, fallen
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stunts import Stunt
from blackletter.rules.fantasy.traits import TraitProposal, WhichTrait
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure
from campaigns.fields import Line
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer, Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import View
from combat import scene
from combat.fantasy.game import around, fighter
from combat.turns import chosen


def _strike(play: Play, attacker: Fighter, blow: attacks.Blow, target: Fighter) -> Fighter:
    if isinstance(target, Sheet) and not (target.in_play or target.npc or target.dead):
        raise Refusal("not_here", f"{target.name} is not with the party.")
    rules = play.table.one(HouseRules)
    scene.spend_action(play, attacker)
    return play.apply(attacks.attack(attacker, blow, target, rules, play.roller, around(play.table)))


@action("fantasy.attack")
def attack(
    play: Play,
    who: Mine[Figure],
    target: Seen[Figure],
    means: str = "",
    hindered: bool = False,
    enhanced: bool = False,
    stunt: bool = False,
    effect: Stunt = "",
) -> None:
    if stunt and not effect.strip():
        raise Refusal("invalid", "Say what the stunt does.")
    attacker = fighter(who)
    if isinstance(attacker, Sheet) and any(item.id == means for item in gear.drawable(attacker)):
        attacker = play.apply(gear.move(attacker, means, Place.HANDS))
        scene.spend_turn(play, attacker)
    blow = attacks.declare(
        attacker, means, hindered=hindered, enhanced=enhanced, stunt=effect.strip() if stunt else ""
    )
    if blow.secret and not play.seat.gm:
        raise Refusal("no_such_weapon", f"{who.name} no longer has that to hand.")
    _strike(play, attacker, blow, fighter(target))


@action("fantasy.volley", gm=True)
def volley(
    play: Play,
    who: tuple[Mine[Figure], ...],
    targets: tuple[Seen[Figure], ...],
    hindered: bool = False,
    enhanced: bool = False,
) -> None:
    """Each attacks the next target in turn. Nobody finishes off someone whom this volley has Downed."""
    if not targets:
        raise Refusal("nobody", "Choose whom they attack.")
    queue = [fighter(target) for target in targets]
    for attacker in map(fighter, chosen(who)):
        if not queue:
            break
        blow = attacks.declare(attacker, hindered=hindered, enhanced=enhanced)
        target = _strike(play, attacker, blow, queue.pop(0))
        if not (fallen(target) or downed(target)):
            queue.append(target)
    _settle_foregone_offers(play)


@prompt(HpOffer, "fantasy.hp_offer", "combat/fantasy/hp_offer.html", waiting="to take a hit or spend HP")
def describe_offer(view: View, offer: HpOffer) -> dict[str, Any]:
    sheet = view.table.required(Sheet, offer.target)
    rules = view.table.one(HouseRules)
    cost = toll(offer.damage, counted_armour(sheet.armour, rules), sheet.wounds, rules)
    return {
        "name": sheet.name,
        "damage": offer.damage,
        "armour": counted_armour(sheet.armour, rules),
        "stunt": offer.stunt,
        "hp": sheet.hp,
        "cost": cost,
        "wounds": sheet.wounds,
        "downing": harm.downing_chance(sheet),
        "condition": sheet.condition,
        "spell": bool(sheet.foreground),
    }


@action("fantasy.answer_hit")
def answer_hit(play: Play, question: Answer[HpOffer], spend: bool) -> None:
    _answer(play, question, spend)
    _settle_foregone_offers(play)


def _answer(play: Play, offer: HpOffer, spend: bool) -> None:
    sheet, rules = play.table.required(Sheet, offer.target), play.table.one(HouseRules)
    play.remove(offer)
    play.apply(attacks.answer_offer(offer, spend, sheet, rules, play.roller, around(play.table)))


def _settle_foregone_offers(play: Play) -> None:
    """A volley can leave more hits waiting than there is HP to meet them."""
    for offer in tuple(play.table.all(HpOffer)):
        if not attacks.leaves_a_choice(offer, play.table.required(Sheet, offer.target)):
            _answer(play, offer, spend=False)


@prompt(WhichTrait, "fantasy.which_trait", "combat/fantasy/which_trait.html", waiting="to strike a Trait")
def describe_choice(view: View, question: WhichTrait) -> dict[str, Any]:
    npc = view.table.required(Npc, question.npc)
    return {
        "name": npc.name if view.shows(npc) else "Something unseen",
        "traits": [
            (one.id, one.name, one.text, one.hidden)
            for one in traits.choices(question, npc)
            if view.shows(npc)
        ],
        "may_pass": question.asks is not None,
        "unknown": question.unknown,
        "defeated": npc.defeated,
    }


@action("fantasy.choose_trait")
def choose_trait(play: Play, question: Answer[WhichTrait], trait: str = traits.UNKNOWN) -> None:
    play.apply(traits.choose(question, trait, play.table.required(Npc, question.npc)))


@action("fantasy.propose")
def propose(play: Play, who: Mine[Figure], target: Seen[Npc], trait: str, how: Line = "") -> None:
    play.apply(traits.propose(fighter(who), target, trait, how))
    scene.spend_action(play, who)


@prompt(TraitProposal, "fantasy.trait_proposal", "combat/fantasy/proposal.html", waiting="to rule on a Trait")
def describe_proposal(view: View, question: TraitProposal) -> dict[str, Any]:
    npc = view.table.required(Npc, question.npc)
    proposer = view.table.get(Figure, question.proposer)
    return {
        "name": npc.name,
        "trait": next((trait.name for trait in npc.standing_traits if trait.id == question.trait), None),
        "who": proposer.name if proposer else "Someone",
        "how": question.how,
    }


@action("fantasy.rule_on_trait")
def rule_on_trait(play: Play, question: Answer[TraitProposal], allowed: bool) -> None:
    play.apply(traits.rule_on(question, allowed, play.table.required(Npc, question.npc)))
