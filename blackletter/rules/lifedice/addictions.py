"""Addictions, whose Needs crowd Life Dice off the Line."""

from dataclasses import replace
from functools import partial

from blackletter.rules.lifedice import lifeline
from blackletter.rules.lifedice.card import MOST_ENTRIES, Addiction, Card, Need
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import added, find, swapped, without
from blackletter.rules.outcome import Outcome, Refusal, fact


def take_up(card: Card, name: str) -> Outcome[Card]:
    """It began with a taste, so it counts as fed today."""
    card = replace(
        card, addictions=added(card.addictions, Addiction(name=name, fed=True), "addictions", MOST_ENTRIES)
    )
    return Outcome(card, (fact("lifedice/day.hooked", who=card.ref, name=name),))


def feed(card: Card, addiction_id: str) -> Outcome[Card]:
    """Its Needs are cleared. The dice that they pushed off come back in the usual ways."""
    addiction = find(card.addictions, addiction_id, "addiction")
    if addiction.fed:
        raise Refusal("already_fed", f"{card.name} has had {addiction.name} today already.")
    after = replace(
        _cleared(card, addiction), addictions=swapped(card.addictions, replace(addiction, fed=True))
    )
    cleared = len(card.needs) - len(after.needs)
    return Outcome(after, (fact("lifedice/day.fed", who=card.ref, name=addiction.name, needs=cleared),))


def kick(card: Card, addiction_id: str) -> Outcome[Card]:
    addiction = find(card.addictions, addiction_id, "addiction")
    card = replace(_cleared(card, addiction), addictions=without(card.addictions, addiction))
    return Outcome(card, (fact("lifedice/day.kicked", who=card.ref, name=addiction.name),))


def crave(card: Card, rules: HouseRules) -> Outcome[Card]:
    """At dawn, each addiction that was not fed the day before adds a Need."""
    hungry = replace(card, addictions=tuple(replace(addiction, fed=False) for addiction in card.addictions))
    needs = (partial(_need, addiction=each, rules=rules) for each in card.addictions if not each.fed)
    return Outcome(hungry).then(*needs)


def _need(card: Card, addiction: Addiction, rules: HouseRules) -> Outcome[Card]:
    if len(card.needs) >= rules.holes:
        return Outcome(card)
    full = not lifeline.free_holes(card, rules)
    pushed = card.dice[-1] if full and not card.purse else None
    after = replace(
        card, needs=(*card.needs, Need(addiction=addiction.id)), dice=card.dice[:-1] if pushed else card.dice
    )
    outcome = Outcome(after, (fact("lifedice/day.craved", who=card.ref, name=addiction.name, pushed=pushed),))
    return outcome.then(lifeline.pocket_purse) if full else outcome


def _cleared(card: Card, addiction: Addiction) -> Card:
    return replace(card, needs=tuple(need for need in card.needs if need.addiction != addiction.id))
