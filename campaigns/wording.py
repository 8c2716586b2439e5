"""Facts in words, and the words by which each audience can find them."""

import html
import re
from functools import cache
from typing import Any

from django.template import engines
from jinja2 import Environment
from markupsafe import Markup
from pydantic_core import to_jsonable_python

from blackletter.lists.words import folded
from blackletter.rules.outcome import Fact
from campaigns.state.entries import Told

_TAG = re.compile(r"<[^>]*>")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|s|q)\b[^>]*>")
_WORD = re.compile(r"\w+")
LONGEST_WORD = 60

NOTEWORTHY = {"figures.arrived", "figures.left", "journal.revealed"}  # kinds of fact that a recap tells
ROUTINE: set[str] = set()  # kinds of fact that never push a roll off a phone's screen
NOTEWORTHY_WORD = "!"


@cache
def templates() -> Environment:
    environment: Environment = engines.all()[0].env  # type: ignore[attr-defined]
    return environment


@cache
def _macro(kind: str) -> Any:
    path, _, name = kind.rpartition(".")
    return getattr(templates().get_template(f"facts/{path}.html").module, name)


def as_told(fact: Fact) -> Told:
    return Told(kind=fact.kind, data=to_jsonable_python(fact.data), audience=list(fact.audience))


def worded(told: Told) -> Markup:
    return Markup(_macro(told["kind"])(**told["data"]))


def plain(words: Markup) -> str:
    """Our own markup is well formed and users' text in it is escaped, so a pattern is enough."""
    return " ".join(html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", words))).split())


def search_words(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in _WORD.findall(folded(text))]


def search_term(campaign_id: int, tag: str, word: str) -> str:
    """Each word is indexed under its audience, so that no search can match what it may not read.
    A figure that a fact names is indexed as the word `@` and its id."""
    return f"{campaign_id}/{tag}/{word}"


def quoted(term: str) -> str:
    """As PostgreSQL's text search writes a lexeme."""
    return "'" + term.replace("\\", "\\\\").replace("'", "''") + "'"


def search_terms(campaign_id: int, facts: list[Told]) -> list[str]:
    terms: set[str] = set()
    for told in facts:
        refs = [value for value in told["data"].values() if isinstance(value, dict) and "name" in value]
        words = search_words(plain(worded(told))) + [f"@{ref['id']}" for ref in refs if ref.get("id")]
        if told["kind"] in NOTEWORTHY:
            words.append(NOTEWORTHY_WORD)
        terms.update(search_term(campaign_id, tag, word) for tag in told["audience"] for word in words)
    return list(terms)
