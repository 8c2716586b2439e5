"""The rulebooks, each read once from the Markdown chapters in `text/<slug>/`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

from blackletter.content.loading import slug
from blackletter.reference import fantasy_odds, lifedice_odds, markup
from blackletter.reference.markup import Section


@dataclass(frozen=True)
class Book:
    slug: str
    title: str
    tagline: str
    credit: str
    odds: Callable[[], dict[str, Any]]  # the figures for `templates/reference/odds/<slug>.html`

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        chapters = sorted(files(__package__).joinpath(f"text/{self.slug}").iterdir(), key=lambda f: f.name)
        return markup.sections("\n".join(chapter.read_text("utf-8") for chapter in chapters))

    @cached_property
    def chapters(self) -> list[list[Section]]:
        """Each is its opening section, then the rest."""
        chapters: list[list[Section]] = []
        for section in self.sections:
            if section.chapter:
                chapters.append([])
            chapters[-1].append(section)
        return chapters

    @cached_property
    def index(self) -> list[tuple[str, str]]:
        """Every heading and defined term with its anchor, in alphabetical order."""
        entries = [(term, slug(term)) for section in self.sections for term in section.terms]
        entries += [(s.title.removeprefix("The "), s.anchor) for s in self.sections[1:]]
        return sorted(
            ((term[0].upper() + term[1:], anchor) for term, anchor in entries), key=lambda e: slug(e[0])
        )


BOOKS = {
    book.slug: book
    for book in (
        Book(
            "blackletter",
            "Blackletter Fantasy",
            "Gamble away your youth, then find out what four Wounds are good for.",
            "We retell Blackletter Fantasy v0.1, which its author shared with the NSR community.",
            fantasy_odds.figures,
        ),
        Book(
            "life-dice",
            "Life Dice",
            "Hot meals, tall stories and other people’s hearts, kept in a piece of cardboard.",
            "We make a playable game of the design essay “Life is Pain Princess”. "
            "The name Life Dice is taken from it.",
            lifedice_odds.figures,
        ),
    )
}
