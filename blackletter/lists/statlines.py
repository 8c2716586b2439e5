"""One line about a monster, item or spell, in whatever order and punctuation it was typed."""

import re

from blackletter.lists import values
from blackletter.lists.reading import Kind, Row
from blackletter.lists.words import role_of

_LABEL = r"wounds?|hp|hit points?|hit protection|health|life dice|armou?r|score"
_NUMBER = r"(?:[0-9]+(?:[.,/][0-9]+|d[0-9]+(?:\+[0-9]+)?)?)"
STAT = re.compile(
    rf"(?i)(?<![\w.+-])(?:(?P<before>{_NUMBER}|no) ?(?P<unit>{_LABEL})\b(?! ?[:=])"
    rf"|(?P<label>{_LABEL}) ?[:=]? ?(?P<after>{_NUMBER}|none|n/a)(?!\w))"
)
FOREIGN_STAT = re.compile(r"\b(?:AC|HD)\b|(?i:\barmou?r class\b|\bhit dice\b)")
PRICE = re.compile(
    rf"(?i)(?<![\w.,])(?:(?:price|cost):? ?[0-9][0-9,.]{{0,12}}(?<![,.])(?: ?(?:{values.COIN})\b)?"
    rf"|[0-9][0-9,.]{{0,12}}(?: [0-9]{{3}})? ?(?:{values.COIN})\b)"
)
BULKY = re.compile(r"(?i)(?<!not )\bbulky\b")
_LISTS = re.compile(r"(?i)\b(traits?|abilities|special|qualities|attacks?|notes?|description) ?[:=]")
_DIVIDER = re.compile(r": | [-–—]+ |—|\t")
_DAMAGE = re.compile(r"(?i)\b[0-9]?d[0-9]{1,2}\b(?: damage)?")
_SCORE = re.compile(r"[+-]?\d+ \w+|\w+:? [+-]?\d\S*( ft)?")  # 11 STR, Morale 7
_EDGES = " \t,;:.|-–—"


def labelled(text: str) -> tuple[str, str, str] | None:
    """The role, label and value of a line such as "Cost: 12 sp"."""
    label, colon, value = text.partition(":")
    role = role_of(label) if colon else None
    if role in (None, "name", "range", "number", "result") or len(STAT.findall(text)) > 1:
        return None
    return str(role), label.strip(), value.strip()


def stands_alone(text: str, kind: Kind) -> bool:
    """Whether a line has both a name and something about it, and so starts an entry."""
    if labelled(text):
        return False
    if kind is Kind.MONSTERS:
        stats = list(STAT.finditer(text))
        name = _trimmed(text[: stats[0].start()]) if stats else ""
        return bool(name) and not FOREIGN_STAT.search(name) and len(name) < 80 and _has_wounds(stats)
    found = (kind is Kind.ITEMS and PRICE.search(text)) or _DIVIDER.search(text)
    return bool(found and 0 < found.start() < 60)


def read_entry(row: Row, text: str, kind: Kind) -> None:
    marks = {
        Kind.MONSTERS: (STAT, _LISTS, FOREIGN_STAT),
        Kind.ITEMS: (PRICE, STAT, _DIVIDER, re.compile(r"\(")),
    }
    starts = [found.start() for mark in marks.get(kind, ()) if (found := mark.search(text))]
    if not starts and (found := _DIVIDER.search(text)):
        starts = [found.start()]
    cut = min(starts, default=len(text))
    row.name = _trimmed(text[:cut])
    rest = text[cut:]
    if kind is Kind.MONSTERS:
        read_stats(row, rest)
    elif kind is Kind.ITEMS:
        read_item(row, rest)
    else:
        row.add_note(rest.lstrip(_EDGES))


def read_stats(row: Row, text: str) -> None:
    head, *lists = _LISTS.split(text)
    for stat in STAT.finditer(text):
        label, value = stat["unit"] or stat["label"], stat["before"] or stat["after"]
        values.put(row, role_of(label), label, "" if value.lower() == "no" else value)
    rest = values.listed(_trimmed(STAT.sub("", head)))
    if any(re.search(r"\d", part) for part in rest):
        row.add_note(head.strip(_EDGES))
    row.attacks += filter(_is_attack, rest)
    others = [part for part in rest if not _is_attack(part)]
    # Mostly numbers is another game's stat line. A Trait with a number in it is still a Trait.
    if 2 * sum(bool(re.search(r"\d", part)) for part in others) < len(others):
        row.traits += [name for part in others if not _SCORE.fullmatch(part) and (name := _trimmed(part))]
    if found := FOREIGN_STAT.search(text):
        row.doubts.append(f"{found[0]} is on another game's scale, so it is only in the note.")
    for label, value in zip(lists[::2], lists[1::2], strict=True):
        values.put(row, role_of(label), label, _trimmed(STAT.sub("", value)))


def read_item(row: Row, text: str) -> None:
    for price in PRICE.findall(text):
        values.put(row, "price", "Price", re.sub(r"(?i)^(price|cost):? ?", "", price))
    row.bulky = row.bulky or bool(BULKY.search(text))
    rest = _trimmed(BULKY.sub("", PRICE.sub("", text)))
    if _DAMAGE.fullmatch(rest.strip("()")):
        row.damage = rest.strip("()").split()[0]
    elif stat := STAT.fullmatch(rest.strip("()")):
        read_stats(row, stat[0])
    elif values.whole_number(rest) is not None:
        row.doubts.append(f"Nothing says what {rest} is, so it is only in the note.")
        row.add_note(rest)
    else:
        row.add_note(rest + "." * (bool(rest) and text.endswith(f"{rest}.")))


def _is_attack(text: str) -> bool:
    return bool(text[0].isalpha() and _DAMAGE.search(text) and not FOREIGN_STAT.search(text))


def _has_wounds(stats: list[re.Match[str]]) -> bool:
    return any(role_of(stat["unit"] or stat["label"]) == "wounds" for stat in stats)


def _trimmed(text: str) -> str:
    """Without the punctuation and half-brackets left behind by what was cut out."""
    text = re.sub(r"[(\[][ ,;]*[)\]]", "", text).strip(_EDGES)
    text = (
        re.sub(r"(?<=[(,;])[ ,;]*[,;] ?|[,;] ?(?=\))", "", text).lstrip(_EDGES + ")]").rstrip(_EDGES + "([")
    )
    return text.rstrip(_EDGES + ")") if text.count(")") > text.count("(") else text
