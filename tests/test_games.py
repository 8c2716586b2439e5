"""What a game must supply, and the names that tie its templates to its code."""

import re
from pathlib import Path

import pytest

from blackletter.reference.books import BOOKS
from blackletter.site.assets import GAME_FOLDERS
from campaigns.games import GAMES, belongs
from campaigns.library.shelves import shelves_of
from campaigns.pipeline.actions import ACTIONS
from campaigns.screens.pages import PAGES
from campaigns.state.kinds import kind_of
from characters.printing import PRESSES
from combat.games import COMBATS

TEMPLATES = Path(__file__).parents[1] / "templates"


@pytest.mark.parametrize("slug", GAMES)
def test_a_game_has_all_its_parts(slug, client):
    game = GAMES[slug]
    assert kind_of(game.house_rules).name == f"{game.package}.house_rules"
    assert GAME_FOLDERS[slug] == game.package
    assert BOOKS[slug].title == game.name
    assert shelves_of(game)[COMBATS[slug].shelf].type is COMBATS[slug].foe_type
    assert belongs(PAGES[COMBATS[slug].maker].build, game)
    assert slug in PRESSES
    for page in ("", "odds/", "summary/", "blank/"):
        assert client.get(f"/rules/{slug}/{page}").status_code == 200


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_actions_leave_every_other_name_free(game):
    own = [name for name, action in ACTIONS.items() if f".{game.package}." in action.function.__module__]
    assert own
    assert [name for name in own if not name.startswith(f"{game.package}.")] == []


@pytest.mark.parametrize(
    ("controls", "known"),
    [("do.button|do.form|do.text|do.stepper|post", ACTIONS), ("do.opener|show", PAGES)],
    ids=["actions", "pages"],
)
def test_every_control_leads_somewhere(controls, known):
    sources = (template.read_text("utf-8") for template in TEMPLATES.rglob("*.html"))
    named = {name for source in sources for name in re.findall(rf'\b(?:{controls})\("([\w.-]+)"[,)]', source)}
    assert len(named) > 20
    assert named - known.keys() == set()


def test_a_template_imports_the_kits_that_it_uses():
    """A missing import would otherwise fail only in the branch that needs it."""
    sources = {template: template.read_text("utf-8") for template in TEMPLATES.rglob("*.html")}
    missing = [
        (template.name, kit)
        for template, source in sources.items()
        for kit in ("ui", "do", "piece")
        if re.search(rf"\b{kit}\.\w+\(", source) and f" as {kit} " not in source and "extends" not in source
    ]
    assert missing == []
