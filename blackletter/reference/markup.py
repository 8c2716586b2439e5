"""Markdown as the reference writes it, with four conventions of its own.

- A heading's anchor is its words in kebab-case, less any "The". `{one, two}` after them adds more.
- `**Bold**` defines a term: it gets an anchor, and a line in the index.
- A quotation that begins `Ruling:`, `Rulings:`, `Option:` or `Example:` is set as that kind of note.
- `` `d6:4` `` draws a die.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from blackletter.art.dice import die
from blackletter.content.loading import slug

_HEADING = re.compile(r"^(##|###) (.+?)(?: \{(.+)\})?\n", re.MULTILINE)
_NOTE = re.compile(r"(Ruling|Option|Example)(s?): ?")
_DIE = re.compile(r"d(\d+):(\d+)")
_LABELS = {"Ruling": "Our ruling", "Option": "Option", "Example": "Example"}


@dataclass(frozen=True)
class Section:
    title: str
    chapter: bool
    anchor: str
    aliases: tuple[str, ...]
    terms: tuple[str, ...]  # those that it defines in bold
    html: Markup
    text: str


def _code(self: RendererHTML, tokens: Sequence[Token], place: int, *_: Any) -> str:
    drawn = _DIE.fullmatch(tokens[place].content)
    return die(int(drawn[1]), int(drawn[2])) if drawn else f"<code>{escape(tokens[place].content)}</code>"


_markdown = MarkdownIt("commonmark", {"html": False, "typographer": True}).enable(["table", "smartquotes"])
_markdown.add_render_rule("code_inline", _code)


def _anchor(title: str) -> str:
    return slug(title.removeprefix("The "))


def sections(source: str) -> tuple[Section, ...]:
    parts = _HEADING.split(source)[1:]
    headings = list(zip(parts[::4], parts[1::4], parts[2::4], parts[3::4], strict=True))
    titled = {_anchor(title) for _, title, _, _ in headings}
    return tuple(
        _section(title, level == "##", aliases or "", body, titled)
        for level, title, aliases, body in headings
    )


def _section(title: str, chapter: bool, aliases: str, body: str, titled: set[str]) -> Section:
    tokens = _markdown.parse(body)
    inlines = [token.children for token in tokens if token.children]
    terms = tuple(term for children in inlines for term in _define_terms(children, titled))
    text = " ".join("".join(map(_plain, children)) for children in inlines)
    for place, token in enumerate(tokens):
        if token.type == "blockquote_open":
            _set_as_note(tokens, place)
    return Section(
        title=title.replace("'", "’"),
        chapter=chapter,
        anchor=_anchor(title),
        aliases=tuple(alias for alias in aliases.split(", ") if alias not in ("", _anchor(title))),
        terms=terms,
        html=Markup(_markdown.renderer.render(tokens, _markdown.options, {})),
        text=text,
    )


def _plain(token: Token) -> str:
    drawn = _DIE.fullmatch(token.content) if token.type == "code_inline" else None
    return drawn[2] if drawn else " " if token.type == "softbreak" else token.content


def _define_terms(children: list[Token], titled: set[str]) -> list[str]:
    terms = []
    for place, token in enumerate(children):
        if token.type == "strong_open" and slug(term := children[place + 1].content) not in titled:
            token.tag = children[place + 2].tag = "dfn"
            token.attrSet("id", slug(term))
            terms.append(term)
    return terms


def _set_as_note(tokens: list[Token], place: int) -> None:
    opening, inline = tokens[place], tokens[place + 2]
    first = (inline.children or [])[0]
    note = _NOTE.match(first.content)
    if note is None:
        raise ValueError(f"A quotation must be a Ruling, an Option or an Example: {inline.content}")
    closing = next(token for token in tokens[place:] if token.type == "blockquote_close")
    opening.tag = closing.tag = "div"
    opening.attrs = {"class": f"note {note[1].lower()}", "role": "note"}
    first.type = "html_inline"
    first.content = Markup('<b class="label">{}</b> {}').format(
        _LABELS[note[1]] + note[2], first.content[note.end() :]
    )
