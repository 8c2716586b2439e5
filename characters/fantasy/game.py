"""Blackletter Fantasy, and what a campaign of it keeps besides its figures."""

from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.options import HouseRules
from campaigns.games import Game, register_game
from campaigns.state.kinds import stored
from campaigns.wording import NOTEWORTHY

register_game(
    Game(
        slug="blackletter",
        name="Blackletter Fantasy",
        tagline="Wager the years of a life, then risk what is left of it.",
        package="fantasy",
        house_rules=HouseRules,
    )
)
stored(HouseRules, "fantasy.house_rules")
stored(Stash, "fantasy.stash")

NOTEWORTHY.update(
    {
        "fantasy/lifepath.died",
        "fantasy/lifepath.set_out",
        "fantasy/lifepath.copied",
        "fantasy/skills.bought",
        "fantasy/ledger.connected",
        "fantasy/rest.passed",
    }
)
