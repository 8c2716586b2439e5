"""Actions on a card's insides: Spite, Love, Hearts, Qualities, Conditions, and the marks left."""

from dataclasses import replace
from typing import Any

from blackletter.content import lifedice as content
from blackletter.rules.lifedice import conditions, hearts, spite, spoils, story
from blackletter.rules.lifedice.card import Card, Condition, Heart, HeartKind, Quality, living
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.spite import Grievance, Overflow
from blackletter.rules.members import find, swapped
from blackletter.rules.outcome import Refusal
from campaigns.fields import Caption, Line, Name, Words, edited
from campaigns.library.entries import copy_of
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer, Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.pipeline.saving import after_action
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import View
from characters.lifedice.questions import subject


@action("lifedice.condition")
def gain_condition(play: Play, card: Mine[Card], condition: Condition) -> None:
    play.apply(conditions.gain(living(card), condition))


@action("lifedice.address")
def address_condition(play: Play, card: Mine[Card], condition: Condition) -> None:
    play.apply(conditions.address(living(card), condition, play.table.one(HouseRules)))


@action("lifedice.possess", gm=True)
def possess(play: Play, card: Mine[Card], condition: Condition) -> None:
    play.apply(conditions.possess(living(card), condition))


@action("lifedice.exorcise", gm=True)
def exorcise(play: Play, card: Mine[Card], condition: Condition) -> None:
    play.apply(conditions.exorcise(card, condition))


@action("lifedice.insult")
def take_offence(play: Play, card: Mine[Card], words: Line = "") -> None:
    """The GM's word is enough. A player's goes to the GM."""
    if play.seat.gm:
        play.apply(spite.hear(True, living(card)))
    elif any(asked.card == card.id for asked in play.table.all(Grievance)):
        raise Refusal("already_asked", "The GM has yet to rule on the last insult.")
    else:
        play.apply(spite.complain(living(card), words))


@prompt(Grievance, "lifedice.grievance", "characters/lifedice/grievance.html", waiting="to judge an insult")
def describe_grievance(view: View, asked: Grievance) -> dict[str, Any]:
    return {"who": subject(view.table, asked).ref, "words": asked.words}


@action("lifedice.hear", gm=True)
def hear_grievance(play: Play, question: Answer[Grievance], upheld: bool) -> None:
    play.apply(spite.hear(upheld, subject(play.table, question)))


@prompt(
    Overflow, "lifedice.overflow", "characters/lifedice/overflow.html", waiting="to keep Spite or let it go"
)
def describe_overflow(view: View, asked: Overflow) -> dict[str, Any]:
    card = subject(view.table, asked)
    open_boxes = [box.condition for box in card.boxes if len(box.dice) < len(conditions.HOLES)]
    return {"who": card.ref, "open_boxes": open_boxes, "room": len(card.liver) < card.liver_size}


@action("lifedice.overflow")
def settle_overflow(play: Play, question: Answer[Overflow], condition: Condition | None = None) -> None:
    play.apply(spite.settle(question, condition, subject(play.table, question)))


@action("lifedice.heart")
def gain_heart(play: Play, card: Mine[Card], name: Name) -> None:
    play.apply(hearts.gain(card, Heart(name=name), play.table.one(HouseRules), play.roller))


@action("lifedice.own_heart")
def regain_own_heart(play: Play, card: Mine[Card]) -> None:
    if any(heart.kind is HeartKind.OWN for heart in card.hearts):
        raise Refusal("has_own", f"{card.name} still has their own Heart.")
    own = Heart(name=card.name[:80], kind=HeartKind.OWN)
    play.apply(hearts.gain(card, own, play.table.one(HouseRules), play.roller))


@action("lifedice.lose_heart")
def lose_heart(play: Play, card: Mine[Card], heart: str) -> None:
    play.apply(hearts.lose(card, heart))


@action("lifedice.give_heart")
def give_heart(play: Play, card: Mine[Card], heart: str, other: Seen[Card]) -> None:
    play.apply(spoils.give_heart(card, heart, other, play.table.one(HouseRules), play.roller))


def _quality(name: str, negative: bool, text: str) -> Quality:
    """A name from the shipped deck brings its card, unless other words are given."""
    known = next((each for each in content.qualities() if each.name.casefold() == name.casefold()), None)
    if known and not text:
        return replace(known, negative=known.negative or negative)
    return Quality(name=name, negative=negative, text=text)


@action("lifedice.love", gm=True)
def grant_love(
    play: Play, card: Mine[Card], whom: Name, quality: Caption = "", negative: bool = False, text: Line = ""
) -> None:
    theirs = _quality(quality, negative, text) if quality else None
    play.apply(hearts.love(card, whom, theirs, play.table.one(HouseRules), play.roller))


@action("lifedice.fall_for", gm=True)
def fall_for(play: Play, card: Mine[Card], beloved: Seen[Card | Foe]) -> None:
    play.apply(hearts.fall_for(card, beloved, play.table.one(HouseRules), play.roller))


@after_action
def note_revealed_qualities(play: Play) -> None:
    """Loving or killing a foe shows one of its secret Qualities, which an undo must take back."""
    sources = {
        told.data["quality"].source for told in play.facts if told.kind == "lifedice/hearts.quality_gained"
    }
    if sources and any(foe.nature_hidden and foe.name[:80] in sources for foe in play.table.all(Foe)):
        play.reveals = True


@action("lifedice.add_quality")
def add_quality(play: Play, card: Mine[Card], entry: str, source: Caption = "") -> None:
    play.apply(hearts.take_quality(card, copy_of(play, Quality, entry), source))


@action("lifedice.quality")
def write_quality(
    play: Play, card: Mine[Card], quality: Name, negative: bool = False, text: Line = "", source: Caption = ""
) -> None:
    play.apply(hearts.take_quality(card, _quality(quality, negative, text), source))


@action("lifedice.draw")
def draw_quality(play: Play, card: Mine[Card]) -> None:
    play.apply(hearts.draw_quality(card, play.roller))


@action("lifedice.mark")
def add_mark(play: Play, card: Mine[Card], pool: Pool, text: Words) -> None:
    play.apply(story.mark(card, pool, text))


@action("lifedice.write_mark", undo=False)
def write_mark(play: Play, card: Mine[Card], mark: str, text: Line, was: str) -> None:
    found = find(card.marks, mark, "mark")
    play.put(replace(card, marks=swapped(card.marks, replace(found, text=edited(found.text, was, text)))))


@action("lifedice.tell_mark")
def tell_mark(play: Play, card: Mine[Card], mark: str, text: Words) -> None:
    play.apply(story.tell(card, mark, text))


@action("lifedice.vendetta")
def swear_vendetta(play: Play, card: Mine[Card], against: Name) -> None:
    play.apply(story.swear(card, against))


@action("lifedice.rub_out")
def rub_out(play: Play, card: Mine[Card], entry: str) -> None:
    play.apply(story.rub_out(card, entry))
