"""Who is in the party."""

from blackletter.rules.fantasy.sheet import Sheet
from campaigns.screens.regions import View
from campaigns.state.table import Table


def party(table: Table) -> list[Sheet]:
    """The living characters who are present and have mustered out."""
    return [sheet for sheet in table.all(Sheet) if sheet.in_play]


def party_in_view(view: View) -> list[Sheet]:
    return [sheet for sheet in party(view.table) if view.shows(sheet)]
