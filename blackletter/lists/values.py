"""Puts a labelled value into a row. One that is unclear is kept in the note, and doubted."""

import re
import unicodedata
from decimal import Decimal

from blackletter.lists.reading import Row

NOTHING = {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "n.a.", "none", "null", "nil", "nan"}
YES = {"yes", "y", "true", "t", "1", "x", "✓", "✔", "bulky", "oui", "ja", "si", "sí", "vrai", "wahr"}
NO = {"no", "n", "false", "f", "0", "non", "nein", "faux", "falsch", "not bulky"} | NOTHING
COINS = {
    "silver": r"sp|s|silvers?(?: pieces?)?",
    "gold": r"gp|g|gold(?: pieces?)?",
    "copper": r"cp|coppers?(?: pieces?)?",
}
COIN = "|".join(COINS.values())
RANGE = r"([0-9]{1,5})(?:\.0)?(?:\s*(?:[-‐‑‒–—−]{1,2}|\.\.|to)\s*([0-9]{1,5}))?"
_WHOLE = re.compile(r"\+?([0-9]{1,9}|[1-9][0-9]{0,2}(?:[, '’][0-9]{3}){1,2})(?:[.,]00?)?")
_DOTTED = re.compile(r"([1-9][0-9]{0,2}(?:\.[0-9]{3}){1,2}),00?")


def whole_number(text: str) -> int | None:
    """Reads 1,200 as English lists mean it. 1.200 could be either, so it is not read."""
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"(?i)[0-9](?:[.,][0-9]{1,15})?e\+?0{0,2}[0-8]", text):  # a spreadsheet's 1.2E+03
        text = f"{Decimal(text.replace(',', '.')).normalize():f}"
        return int(text) if text.isdecimal() else None
    found = _WHOLE.fullmatch(text) or _DOTTED.fullmatch(text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def range_in(text: str) -> tuple[int, int] | None:
    found = re.fullmatch(rf"{RANGE}[.):]?", text)
    if not found:
        return None
    low, high = (100 if digits == "00" else int(digits) for digits in (found[1], found[2] or found[1]))
    return low, high


def coin_in(text: str) -> str:
    return next((coin for coin, words in COINS.items() if re.search(rf"(?i)(?<![a-z])({words})\b", text)), "")


def listed(text: str) -> list[str]:
    """Splits at the strongest separator there is, and never inside brackets."""
    separator = next((mark for mark in ("\n", ";", "|", "•") if mark in text), ",")
    parts = re.split(rf"{re.escape(separator)}(?![^()]{{0,200}}\))", text, maxsplit=50)
    return [name for part in parts if (name := part.strip(" .,;•")).lower() not in NOTHING]


def put(row: Row, role: str | None, label: str, text: str) -> None:
    if text.lower() in NOTHING:
        return
    match role:
        case "wounds" | "armour" | "score":
            number = whole_number(re.sub(r"(?i) ?(wounds?|hp|armou?r)$", "", text))
            if number is None:
                _doubt(row, label, text, "is not a whole number")
            elif getattr(row, role) not in (None, number):
                _doubt(row, label, text, f"differs from the {getattr(row, role)} given before it")
            else:
                setattr(row, role, number)
        case "price":
            _put_price(row, label, text)
        case "bulky" if text.lower() in YES | NO:
            row.bulky = text.lower() in YES
        case "bulky":
            _doubt(row, label, text, "is neither yes nor no")
        case "slots" if whole_number(text) in (1, 2):
            row.bulky = whole_number(text) == 2
        case "traits":
            row.traits += listed(text)
        case "attacks":
            row.attacks += listed(text)
        case "damage":
            row.damage = text
        case "note":
            row.add_note(text)
        case _:
            row.add_note(f"{label}: {text}" if label else text)


def _put_price(row: Row, label: str, text: str) -> None:
    amount = re.sub(rf"(?i) ?({COIN})\.?$", "", text)
    price = 0 if text.lower() == "free" else whole_number(amount)
    if row.price is not None:
        _doubt(row, label, text, "is a second price")
    elif price is not None:
        row.price, row.coin = price, coin_in(text) or coin_in(label)
    elif re.fullmatch(r"[0-9]{1,3}\.[0-9]{3}", amount):
        _doubt(row, label, text, f"could be {amount.replace('.', '')} or a fraction")
    else:
        _doubt(row, label, text, "is not a whole number of silver, gold or copper")


def _doubt(row: Row, label: str, text: str, why: str) -> None:
    row.doubts.append(f"{label} “{text}” {why}, so it is only in the note.")
    row.add_note(f"{label}: {text}")
