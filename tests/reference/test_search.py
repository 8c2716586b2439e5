import pytest

from blackletter.reference.books import BOOKS
from blackletter.reference.search import search


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("hindered", "Hindered and Enhanced"),
        ("HP", "Hit Protection"),
        ("armor", "Armour"),
        ("overdoses", "Potions"),
        ("snake eyes", "Snake Eyes"),
        ("vendet", "Defeat"),
    ],
)
def test_the_section_that_defines_a_thing_comes_first(query, first):
    assert search(BOOKS.values(), query)[0].title == first


def test_every_word_must_match():
    assert search(BOOKS.values(), "misfire spite") == []


def test_a_search_can_keep_to_one_game_and_marks_what_it_found(client):
    found = client.get("/rules/", {"q": "shield", "game": "life-dice", "fragment": 1}).text
    assert "/rules/life-dice/#shields" in found and "<mark>shield</mark>" in found
    assert "/rules/blackletter/" not in found


@pytest.mark.parametrize("query", ["<script>x</script>", "(*[\\", "\0", "龍"])
def test_an_odd_query_stays_text_and_finds_nothing(client, query):
    page = client.get("/rules/", {"q": query}).text
    assert "Nothing in the rules" in page and "<script>x" not in page


def test_a_long_query_is_refused_and_kept(client):
    page = client.get("/rules/", {"q": "a " * 60}).text
    assert "100 characters long at most" in page and "a " * 59 in page
