"""Intelligent items: the ideas that they plant, and the goals that only a player can accept."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from annotated_types import MaxLen

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import trials
from blackletter.rules.fantasy.fighters import require_standing, require_unfallen
from blackletter.rules.fantasy.items import Item, Name, Place, Prose
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import MAX_LINES, Goal, Idea, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.members import with_id
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import Question, Thing

MOST_IDEAS = 3


@dataclass(frozen=True, kw_only=True)
class Voices(Thing):
    """Whether someone has switched intelligent items off. Nothing records who."""

    silenced: bool = False


@dataclass(frozen=True, kw_only=True)
class Whisper(Question):
    """Any question that an intelligent item raises. They all close when the items are silenced."""

    sheet: str
    item_id: str
    item_name: Name


@dataclass(frozen=True, kw_only=True)
class Wielding(Whisper):
    """The player is shown the personality, and says whether to go on."""

    consent = True


@dataclass(frozen=True, kw_only=True)
class IdeasWanted(Whisper):
    """The item has no ideas written for it, so the GM supplies them."""

    count: int = 1


@dataclass(frozen=True, kw_only=True)
class GoalWanted(Whisper):
    """The item has no goal left to suggest, so the GM writes one."""


@dataclass(frozen=True, kw_only=True)
class GoalOffer(Whisper):
    text: Prose
    others: Annotated[tuple[Prose, ...], MaxLen(20)] = ()

    consent = True


def _about(question: Whisper) -> dict[str, Any]:
    return {"sheet": question.sheet, "item_id": question.item_id, "item_name": question.item_name}


def wielded(sheet: Sheet) -> tuple[Item, ...]:
    return tuple(item for item in sheet.at(Place.HANDS, Place.WORN) if item.intelligent)


def ideas_from(sheet: Sheet, item_id: str) -> tuple[Idea, ...]:
    return tuple(idea for idea in sheet.ideas if idea.item_id == item_id)


def reach_for(sheet: Sheet, item: Item) -> Outcome[None]:
    """They have just taken it in hand, or put it on. They do nothing more until the player answers."""
    asked = Wielding(
        asks=sheet.id, involves=(sheet.id,), sheet=sheet.id, item_id=item.id, item_name=item.name
    )
    return Outcome(None, (), (asked,))


def put_away(sheet: Sheet, item_id: str) -> Outcome[Sheet]:
    """Carrying is safe."""
    item = with_id(wielded(sheet), item_id)
    if item is None:
        return Outcome(sheet)
    after = sheet.with_item(replace(item, place=Place.BACKPACK))
    return Outcome(after, (fact("fantasy/intelligent.put_away", who=sheet.ref, item=item.name),))


def wield(sheet: Sheet, item_id: str, shift: int, rules: HouseRules, roller: Roller) -> Outcome[Sheet]:
    require_standing(sheet)
    item = sheet.item(item_id)
    trial = trials.roll(sheet, Stat.ATT, shift, rules, roller)
    tested = trials.told(sheet, trial, f"to wield {item.name}")
    if trial.passed:
        return Outcome(sheet, (tested, fact("fantasy/intelligent.mastered", who=sheet.ref, item=item.name)))
    count = roller.roll(1, MOST_IDEAS, "Ideas planted", by=sheet.id).total
    if not item.ideas:
        wanted = IdeasWanted(asks=None, sheet=sheet.id, item_id=item.id, item_name=item.name, count=count)
        return Outcome(sheet, (tested,), (wanted,))
    had = {idea.text for idea in ideas_from(sheet, item.id)}
    unused = [text for text in dict.fromkeys(item.ideas) if text not in had]
    picked: list[str] = []
    while unused and len(picked) < count:
        picked.append(roller.pick(unused))
        unused.remove(picked[-1])
    return plant(sheet, item.id, item.name, tuple(picked)).preceded_by(tested)


def plant(sheet: Sheet, item_id: str, item_name: str, texts: tuple[str, ...]) -> Outcome[Sheet]:
    if len(texts) > MOST_IDEAS:
        raise Refusal("too_many_ideas", f"An item plants {MOST_IDEAS} ideas at most.")
    ideas = (*sheet.ideas, *(Idea(text=text, item_id=item_id, item_name=item_name) for text in texts))
    told = fact("fantasy/intelligent.planted", who=sheet.ref, item=item_name, ideas=texts)
    return Outcome(replace(sheet, ideas=ideas[-MAX_LINES:]), (told,))


def reject(sheet: Sheet, idea_id: str, shift: int, rules: HouseRules, roller: Roller) -> Outcome[Sheet]:
    """Success ends the item's influence. Failure leaves its ideas, and offers the player a goal."""
    require_unfallen(sheet)
    idea = with_id(sheet.ideas, idea_id)
    if idea is None:
        raise Refusal("no_such_idea", f"That idea has already left {sheet.name}'s head.")
    trial = trials.roll(sheet, Stat.ATT, shift, rules, roller)
    tested = trials.told(sheet, trial, f"to reject an idea from {idea.item_name}")
    if trial.passed:
        after = replace(sheet, ideas=tuple(other for other in sheet.ideas if other.item_id != idea.item_id))
        return Outcome(after, (tested, fact("fantasy/intelligent.freed", who=sheet.ref, item=idea.item_name)))
    had = {goal.text for goal in sheet.goals}
    goals = [text for item in sheet.items if item.id == idea.item_id for text in item.goals]
    about = Whisper(asks=None, sheet=sheet.id, item_id=idea.item_id, item_name=idea.item_name or "An item")
    offer = propose(about, tuple(text for text in goals if text not in had))
    gripped = fact("fantasy/intelligent.gripped", who=sheet.ref, item=idea.item_name)
    return Outcome(sheet, (tested, gripped), offer.questions)


def propose(about: Whisper, goals: tuple[str, ...]) -> Outcome[None]:
    """Offer the first of these, keeping the rest for a player who asks for another. Nobody waits on it."""
    if not goals:
        return Outcome(None, (), (GoalWanted(asks=None, **_about(about)),))
    offer = GoalOffer(asks=about.sheet, text=goals[0], others=goals[1:], **_about(about))
    return Outcome(None, (), (offer,))


def accept(offer: GoalOffer, sheet: Sheet, wording: str = "") -> Outcome[Sheet]:
    if len(sheet.goals) >= MAX_LINES:
        raise Refusal("too_many_goals", f"{sheet.name} has no room for another goal. Give one up first.")
    goal = Goal(text=wording or offer.text)
    told = fact("fantasy/intelligent.accepted", who=sheet.ref, item=offer.item_name, goal=goal.text)
    return Outcome(replace(sheet, goals=(*sheet.goals, goal)), (told,))


def give_up(sheet: Sheet, goal_id: str) -> Outcome[Sheet]:
    """Consent can be taken back, so this needs no reason and makes no line in the log."""
    return Outcome(replace(sheet, goals=tuple(goal for goal in sheet.goals if goal.id != goal_id)))


def silence(voices: Voices, sheets: tuple[Sheet, ...]) -> Outcome[tuple[Thing, ...]]:
    """Planted ideas go. Goals stay, since their players chose them."""
    if voices.silenced:
        return Outcome(())
    cleared = (replace(sheet, ideas=()) for sheet in sheets if sheet.ideas)
    return Outcome((replace(voices, silenced=True), *cleared), (fact("fantasy/intelligent.silenced"),))
