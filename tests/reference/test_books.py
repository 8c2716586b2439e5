import re
from collections import Counter
from dataclasses import fields
from pathlib import Path

import pytest

from blackletter.reference import markup
from blackletter.reference.books import BOOKS
from blackletter.rules.fantasy import options as fantasy_options
from blackletter.rules.fantasy import skills
from blackletter.rules.lifedice import options as lifedice_options
from blackletter.site.assets import GAME_FOLDERS

ROOT = Path(__file__).parents[2]
PAGES = ["/rules/", *(f"/rules/{slug}/{tail}" for slug in BOOKS for tail in ("", "odds/"))]


def ids(client, path):
    return re.findall(r' id="([^"]+)"', client.get(path).text)


@pytest.mark.parametrize("path", PAGES)
def test_a_stranger_can_read_it_and_is_told_that_it_is_unofficial(client, path):
    response = client.get(path)
    assert response.status_code == 200
    assert "unofficial" in response.text


@pytest.mark.parametrize("path", ["/rules/chess/", "/rules/chess/odds/"])
def test_an_unknown_game_is_not_found(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("path", PAGES)
def test_anchors_are_unique_and_every_link_leads_to_one(client, path):
    assert [anchor for anchor, count in Counter(ids(client, path)).items() if count > 1] == []
    links = re.findall(r'<a [^>]*href="([^"#]*)#([^"]+)"', client.get(path).text)
    known = {to: set(ids(client, f"{Path('/', path, to).resolve()}/")) for to in {to for to, _ in links}}
    assert [(to, anchor) for to, anchor in links if anchor not in known[to]] == []


def terms_in(template):
    source = template.read_text("utf-8")
    yield from re.findall(r'/rules/([\w-]+)/#([\w-]+)"', source)
    # Where a call does not name its game, the template's folder does, or it serves both.
    games = [slug for slug, folder in GAME_FOLDERS.items() if folder in template.relative_to(ROOT).parts]
    for game, anchor in re.findall(
        r'\b(?:term|rule)\((?:"(blackletter|life-dice)", |[\w.]+, )?"([\w-]+)",', source
    ):
        if anchor not in BOOKS:  # else it is a wrapper that passes its own anchor on
            yield from ((slug, anchor) for slug in ([game] if game else games or BOOKS))


def test_every_term_in_a_template_links_to_a_rule_that_exists(client):
    anchors = {slug: set(ids(client, f"/rules/{slug}/")) for slug in BOOKS}
    used = {term for template in (ROOT / "templates").rglob("*.html") for term in terms_in(template)}
    assert len(used) > 20
    assert sorted((game, anchor) for game, anchor in used if anchor not in anchors[game]) == []


@pytest.mark.parametrize(
    ("slug", "module"), [("blackletter", fantasy_options), ("life-dice", lifedice_options)]
)
def test_the_book_marks_as_many_options_as_a_campaign_has(slug, module):
    marked = sum(section.html.count('class="note option"') for section in BOOKS[slug].sections)
    assert marked == sum("label" in field.metadata for field in fields(module.HouseRules))


def test_the_book_gives_each_skill_the_cost_that_the_rules_charge():
    text = " ".join(f"{section.title} {section.text}" for section in BOOKS["blackletter"].sections)
    for skill, cost in skills.COSTS.items():
        assert re.search(rf"{skill.label} (For )?{cost} ", text), skill


def test_the_conventions_of_the_markup():
    source = "## Hit Dice {hd}\nA **Wild Die** shows `d6:4` <b>.\n\n> Ruling: It's ours.\n"
    (section,) = markup.sections(source)
    assert (section.anchor, section.aliases, section.terms) == ("hit-dice", ("hd",), ("Wild Die",))
    assert '<dfn id="wild-die">Wild Die</dfn>' in section.html
    assert "<svg" in section.html and "&lt;b&gt;" in section.html
    assert '<b class="label">Our ruling</b> It’s ours.' in section.html
    assert section.text == "A Wild Die shows 4 <b>. Ruling: It’s ours."


def test_a_quotation_that_is_no_kind_of_note_is_an_error():
    with pytest.raises(ValueError, match="Rulling"):
        markup.sections("## Dice\n> Rulling: misspelt.\n")
