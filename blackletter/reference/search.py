"""Finding the sections that hold every word of a query."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from blackletter.content.loading import slug
from blackletter.reference.books import Book
from blackletter.reference.markup import Section

LONGEST_QUERY = 100
MOST_HITS = 20
BEFORE, AFTER = 60, 140  # characters of an excerpt on each side of its first match


@dataclass(frozen=True)
class Hit:
    book: Book
    title: str
    anchor: str
    excerpt: Markup


def search(books: Iterable[Book], query: str) -> list[Hit]:
    """A word matches the start of any word. A section named for the query comes first."""
    words = [_stem(word) for word in re.findall(r"\w+", query.lower())]
    if not words:
        return []
    patterns = [re.compile(rf"\b{word}", re.IGNORECASE) for word in words]
    any_word = re.compile(rf"\b((?:{'|'.join(words)})\w*)", re.IGNORECASE)
    ranked = [
        (_rank(section, slug(query), patterns), book, section)
        for book in books
        for section in book.sections
        if all(pattern.search(f"{_names(section)} {section.text}") for pattern in patterns)
    ]
    ranked.sort(key=lambda entry: entry[0], reverse=True)
    return [
        Hit(book, section.title, section.anchor, _excerpt(section.text, any_word))
        for _, book, section in ranked[:MOST_HITS]
    ]


def _stem(word: str) -> str:
    """So that "potions" finds "potion", and the American spelling ours."""
    return (word.removesuffix("s") if len(word) > 3 else word).replace("armor", "armour")


def _names(section: Section) -> str:
    return " ".join((section.title, *section.aliases, *section.terms))


def _rank(section: Section, wanted: str, patterns: list[re.Pattern[str]]) -> tuple[bool, int, int]:
    exact = wanted in (section.anchor, *section.aliases, *map(slug, section.terms))
    named = sum(bool(pattern.search(_names(section))) for pattern in patterns)
    return exact, named, sum(len(pattern.findall(section.text)) for pattern in patterns)


def _excerpt(text: str, any_word: re.Pattern[str]) -> Markup:
    first = any_word.search(text)
    at = first.start() if first else 0
    start = text.rfind(" ", 0, max(0, at - BEFORE)) + 1
    end = text.find(" ", at + AFTER)
    window = ("… " if start else "") + (text[start:] if end < 0 else text[start:end] + " …")
    pieces = enumerate(any_word.split(window))
    return Markup().join(Markup("<mark>{}</mark>").format(p) if place % 2 else p for place, p in pieces)
