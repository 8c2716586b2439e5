"""An NPC can have a full sheet, and its bookkeeping is then the GM's secret."""

from blackletter.rules.fantasy.fighters import discreet
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.outcome import Fact
from campaigns.pipeline.play import Play
from campaigns.pipeline.saving import after_action

_BOOKKEEPING = ("fantasy/ledger.", "fantasy/gear.", "fantasy/skills.")
_IN_PLAIN_VIEW = ("fantasy/gear.gave", "fantasy/gear.stashed", "fantasy/gear.took")


@after_action
def keep_the_books_closed(play: Play) -> None:
    play.facts[:] = [_narrowed(play, told) for told in play.facts]


def _narrowed(play: Play, told: Fact) -> Fact:
    if not told.kind.startswith(_BOOKKEEPING) or told.kind in _IN_PLAIN_VIEW or "who" not in told.data:
        return told
    sheet = play.table.get(Sheet, told.data["who"].id)
    return discreet(sheet, told) if sheet else told
