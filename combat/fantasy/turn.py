"""The rest of a character's turn, beside their attack: how they fare, and what else they could do."""

from collections.abc import Iterator

from blackletter.rules.fantasy import magic, potions, trials
from blackletter.rules.fantasy.fighters import downed, standing
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.things import Figure
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy.potions import potion_drunk
from combat import scene
from combat.fantasy.casting import in_danger
from combat.fantasy.game import fighter
from combat.games import GLANCE, TURN


@GLANCE.add()
def wounds(view: View, figure: Figure) -> Iterator[Panel]:
    who = fighter(figure)
    yield Panel(f"wounds-of-{who.id}", "combat/fantasy/wounds.html", wounds=who.wounds, most=who.max_wounds)


@TURN.add(order=20)
def other_actions(view: View, figure: Figure) -> Iterator[Panel]:
    """Only on a player's own turn. The sheet has them all at any time, with Highs and Lows."""
    if view.gm or not isinstance(figure, Sheet) or figure.id not in scene.waiting(view.table):
        return
    if downed(figure):
        yield Panel(f"crawling-{figure.id}", "combat/fantasy/crawling.html")
    elif standing(figure):
        rules = view.table.one(HouseRules)
        written = [(item, spell) for item in figure.carried for spell in item.spells]
        yield Panel(
            f"other-actions-{figure.id}",
            "combat/fantasy/other_actions.html",
            sheet=figure.id,
            known=[spell for spell in figure.spells if not magic.among(spell, figure.foreground)],
            written=[(item, spell) for item, spell in written if not magic.among(spell, figure.foreground)],
            reading=trials.chance(figure, Stat.EDU, 0, rules) if in_danger(view.table) else 1,
            potions=potions.to_hand(figure),
            drinking=trials.chance(figure, Stat.CON, 0, rules, figure.potions_today),
        )


@potion_drunk
def drinking_is_an_action(play: Play, sheet: Sheet) -> None:
    scene.spend_action(play, sheet)
