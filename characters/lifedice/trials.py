"""Tests on the screen: the tray where dice go on stakes, the GM's call, and snake eyes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404

from blackletter.rules.lifedice import spite, stakes, wagers
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.dice import Die, Pool
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.stakes import Attempt, Call, Placing, Worst
from blackletter.rules.lifedice.wagers import Stake
from blackletter.rules.outcome import Refusal, fact
from campaigns.fields import Line
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer, Mine
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import require_free
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import View
from characters.lifedice.party import present
from characters.lifedice.questions import subject

Fields = Mapping[str, str]


def _pools(fields: Fields) -> dict[Stake, Pool]:
    """Each stake's field names its pool, or is blank if it is not at stake."""
    try:
        return {stake: Pool(fields[stake]) for stake in Stake if fields.get(stake)}
    except ValueError:
        raise Refusal("invalid", "Each stake takes Flesh, Mind or Soul.") from None


def _placings(fields: Fields) -> tuple[Placing, ...]:
    return tuple(
        Placing(stake=stake, pool=pool, dice=tuple(fields.get(f"{stake}_dice", "").split()))
        for stake, pool in _pools(fields).items()
    )


def _as_fields(placings: tuple[Placing, ...]) -> dict[str, str]:
    pools = {placing.stake.value: placing.pool.value for placing in placings}
    return pools | {f"{placing.stake}_dice": " ".join(placing.dice) for placing in placings}


def _offered(card: Card, asked: Call) -> tuple[Placing, ...]:
    return stakes.suggest(card, {placing.stake: placing.pool for placing in asked.attempt.placings})


@action("lifedice.test")
def take_test(play: Play, card: Mine[Card], long_odds: bool = False, what: Line = "") -> None:
    attempt = Attempt(placings=_placings(play.fields), long_odds=long_odds, what=what)
    play.apply(stakes.test(card, attempt, play.table.one(HouseRules), play.roller))


@action("lifedice.call", gm=True)
def call_for_test(
    play: Play, cards: tuple[Mine[Card], ...], long_odds: bool = False, what: Line = "", secret: bool = False
) -> None:
    pools = _pools(play.fields)
    if secret:
        play.roller.behind_screen = True
        play.apply(stakes.in_secret(cards, pools, long_odds, what, play.table.one(HouseRules), play.roller))
    else:
        play.apply(stakes.call(cards, pools, long_odds, what))


@action("lifedice.answer_call")
def answer_call(play: Play, question: Answer[Call]) -> None:
    card = subject(play.table, question)
    require_free(play.table, card)
    play.apply(stakes.answer(question, _placings(play.fields), card, play.table.one(HouseRules), play.roller))


@action("lifedice.worst", gm=True)
def say_the_worst(play: Play, question: Answer[Worst], text: Line = "") -> None:
    play.tell(fact("lifedice/test.worst", who=subject(play.table, question).ref, text=text))


@prompt(Call, "lifedice.call", "characters/lifedice/called.html", waiting="to roll a Test")
def describe_call(view: View, asked: Call) -> dict[str, Any]:
    card = subject(view.table, asked)
    placings = _offered(card, asked)
    laid = stakes.lay(card, replace(asked.attempt, placings=placings), view.table.one(HouseRules))
    return {
        "who": card.ref,
        "attempt": asked.attempt,
        "laid": laid,
        "odds": wagers.odds(laid),
        "fields": _as_fields(placings),
    }


@prompt(Worst, "lifedice.worst", "characters/lifedice/worst.html", waiting="to say the worst")
def describe_worst(view: View, asked: Worst) -> dict[str, Any]:
    return {"who": subject(view.table, asked).ref, "what": asked.what}


@page("lifedice.call", "Call for a Test", gm=True)
def call_form(view: View) -> Panel:
    party = [card.ref for card in present(view.table)]
    return Panel("call", "characters/lifedice/call.html", party=party, stakes=tuple(Stake), pools=tuple(Pool))


@dataclass(frozen=True)
class Mat:
    """One stake in the tray: the dice on it, and those that could join them."""

    stake: Stake
    wager: wagers.Wager | None
    placed: tuple[Die, ...] = ()
    hand: tuple[Die, ...] = ()


@page("lifedice.tray", "A Test")
def tray(view: View) -> Panel:
    """It keeps no state: each tap sends the whole form back here, and gets it redrawn with new odds."""
    card, params, rules = view.mine(Card, "card"), view.params, view.table.one(HouseRules)
    asked = view.table.get(Call, params.get("call"))
    if "call" in params and (asked is None or asked.asks != card.id):
        raise Http404
    try:
        placings = _arranged(card, params, asked)
    except Refusal:
        raise Http404 from None
    own = Attempt(placings=(), long_odds="long_odds" in params, what=params.get("what", ""))
    attempt = replace(asked.attempt if asked else own, placings=placings)
    laid = {placing.stake: stakes.wager(card, placing, attempt, rules) for placing in placings}
    used = {die_id for placing in placings for die_id in placing.dice}
    return Panel(
        "tray",
        "characters/lifedice/tray.html",
        card=card,
        call=asked and asked.id,
        attempt=attempt,
        mats=[_mat(card, stake, laid.get(stake), used) for stake in Stake if stake in laid or not asked],
        odds=wagers.odds(list(laid.values())),
        pools=tuple(Pool),
        fresh="redrawn" not in params,
    )


def _arranged(card: Card, params: Fields, asked: Call | None) -> tuple[Placing, ...]:
    if "redrawn" not in params:
        start = _pools(dict.fromkeys(stakes.USUAL, params.get("start", Pool.FLESH)))
        return _offered(card, asked) if asked else stakes.suggest(card, start)
    sent = _placings(params)
    repooled = {placing.stake for placing in sent if params.get(f"{placing.stake}_was") != placing.pool}
    return stakes.rearranged(card, sent, repooled, params.get("on"), params.get("tap"))


def _mat(card: Card, stake: Stake, wager: wagers.Wager | None, used: set[str]) -> Mat:
    if wager is None or wager.pool is None:
        return Mat(stake, None)
    # One Spite from the Liver is as good as another, so only the next is offered.
    spare = [die for die in card.liver if die.id not in used][:1]
    extras = [die for die in spite.extras(card) if die not in card.liver or die in spare]
    hand = tuple(die for die in (*card.pool(wager.pool), *extras) if die.id not in used)
    return Mat(stake, wager, tuple(die for die in wager.dice if die.id in used), hand)
