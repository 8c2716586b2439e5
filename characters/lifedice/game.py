"""Life Dice as a game that a campaign can play."""

from blackletter.rules.lifedice.options import HouseRules
from campaigns.games import Game, register_game
from campaigns.state.kinds import stored
from campaigns.wording import NOTEWORTHY

register_game(
    Game(
        slug="life-dice",
        name="Life Dice",
        tagline="Your life is a row of dice in a piece of cardboard. Eat something hot.",
        package="lifedice",
        house_rules=HouseRules,
    )
)
NOTEWORTHY.update(
    f"lifedice/{kind}"
    for kind in (
        "card.created",
        "card.marked",
        "day.boasted",
        "day.made_good",
        "day.ate_words",
        "day.hooked",
        "day.kicked",
        "day.improved",
        "gear.grafted",
        "hearts.filled",
        "line.emptied",
        "test.worst",
    )
)
stored(HouseRules, "lifedice.house_rules")
