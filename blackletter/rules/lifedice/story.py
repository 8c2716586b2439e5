"""What has been written on a card: Scars, Memories, Traumas, vendettas and the like."""

from dataclasses import replace

from blackletter.rules.lifedice.card import MOST_ENTRIES, Card, Mark, Vendetta
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.members import added, find, swapped, without
from blackletter.rules.outcome import Outcome, Refusal, fact


def mark(card: Card, pool: Pool, text: str) -> Outcome[Card]:
    """One that came from the fiction, and not from losing a pool's last die."""
    card = replace(card, marks=added(card.marks, Mark(pool=pool, text=text), "marks", MOST_ENTRIES))
    return Outcome(card, (fact("lifedice/card.marked", who=card.ref, mark=pool.mark, text=text),))


def tell(card: Card, mark_id: str, text: str) -> Outcome[Card]:
    """Put into words, for the whole table, a mark that a blow has left."""
    blank = find(card.marks, mark_id, "mark")
    if blank.text:
        raise Refusal("written", f"That {blank.pool.mark} has been written already. Change it on the card.")
    card = replace(card, marks=swapped(card.marks, replace(blank, text=text)))
    return Outcome(card, (fact("lifedice/card.marked", who=card.ref, mark=blank.pool.mark, text=text),))


def swear(card: Card, against: str) -> Outcome[Card]:
    card = replace(
        card, vendettas=added(card.vendettas, Vendetta(against=against), "vendettas", MOST_ENTRIES)
    )
    return Outcome(card, (fact("lifedice/card.swore", who=card.ref, against=against),))


def rub_out(card: Card, entry_id: str) -> Outcome[Card]:
    """Take a Quality, a mark or a vendetta off the card."""
    entry = find((*card.qualities, *card.marks, *card.vendettas), entry_id, "entry")
    words = {
        **{quality.id: f"the Quality {quality.name}" for quality in card.qualities},
        **{mark.id: f"a {mark.pool.mark}" for mark in card.marks},
        **{vendetta.id: f"the vendetta against {vendetta.against}" for vendetta in card.vendettas},
    }
    card = replace(
        card,
        qualities=without(card.qualities, entry),
        marks=without(card.marks, entry),
        vendettas=without(card.vendettas, entry),
    )
    return Outcome(card, (fact("lifedice/card.rubbed_out", who=card.ref, what=words[entry.id]),))
