"""What must hold of any table, however it was reached."""

from collections import Counter
from dataclasses import fields

from blackletter.rules.encounter import Encounter
from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.lifedice.card import Card
from blackletter.rules.things import Question, Thing
from tests.promises.world import trial

MOVES_A_FIGHT_ON = {"encounter.end_turn", "encounter.next_round", "encounter.pause"}
LENDS_A_RETAINER = {"figure.hand_over", "undo", "redo", "restore"}  # seats are outside undo


def _lent(table):
    hired = (npc for npc in table.all(Npc) if table.get(Sheet, npc.employer))
    return {npc.id for npc in hired if table.owner(npc.id) != table.owner(npc.employer)}


def broken(step):
    table = step.after
    if len(table.all(Encounter)) > 1:
        yield "two fights at once"
    for question in table.all(Question):
        if any(key and key not in table.pieces for key in (question.asks, *question.involves)):
            yield f"{type(question).__name__} waits on something that has gone"
    owners = [*table.all(Sheet), *table.all(Stash), *table.all(Card)]
    items = Counter(item.id for owner in owners for item in owner.items)
    if any(times > 1 for times in items.values()):
        yield "one item in two places"
    for thing in table.all(Thing):
        for field in fields(thing):
            value = getattr(thing, field.name)
            ids = [part.id for part in value if isinstance(part, Thing)] if isinstance(value, tuple) else []
            if len(ids) != len(set(ids)):
                yield f"{type(thing).__name__}.{field.name} holds something twice"
    for sheet in table.all(Sheet):
        if sheet.in_play and (sheet.wounds > sheet.max_wounds or sheet.hp > sheet.max_hp):
            yield "Wounds or HP above their maximum"
        if sheet.hands_free < 0:
            yield "more in hand than two hands hold"
    if _lent(table) - _lent(step.before) and step.request.action not in LENDS_A_RETAINER:
        yield "a retainer who is not run by their employer's player"
    for card in table.all(Card):
        dice = [die.id for die in (*card.dice, *card.liver, *card.boxed)]
        if len(dice) != len(set(dice)):
            yield "one die in two places"


def stuck(bot):
    """Some open question can be answered from a page, without cancelling it, and a fight can go on."""
    table = bot.world.table
    controls = bot.look([(person, "") for person in bot.people], each=0)
    if table.all(Question):
        answers = [
            control
            for action, offers in controls.items()
            for control in offers
            if action != "question.cancel"
            and control.element.xpath("ancestor::*[starts-with(@id, 'prompt-')]")
        ]
        if not _any_works(bot, answers, lambda after: after.all(Question) != table.all(Question)):
            kinds = sorted({type(each).__name__ for each in table.all(Question)})
            yield f"no answer to {kinds}: { {bot.refusals.get(each.action) for each in answers} }"
    elif table.all(Encounter):
        moves = [control for action in sorted(MOVES_A_FIGHT_ON) for control in controls.get(action, ())]
        if not table.all(Encounter)[0].paused:
            moves = [control for control in moves if control.action != "encounter.pause"]
        if not _any_works(bot, moves, lambda after: after.all(Thing) != table.all(Thing)):
            yield "a fight that cannot go on"


def _any_works(bot, controls, moved_on):
    for control in controls * 6:
        with trial():
            step = bot.play(bot.request_from(control))
        if step and moved_on(step.after):
            return True
    return False
