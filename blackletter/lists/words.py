"""The words that label a column or a value, and the plain text inside markup."""

import html
import re
import unicodedata

from blackletter.lists.reading import Kind

KIND_WORDS = {
    Kind.MONSTERS: "monster|creature|foe|enemy|enemies|npc|beast|bestiary|adversary|adversaries",
    Kind.ITEMS: "item|gear|equipment|weapon|goods|object",
    Kind.SPELLS: "spell|cantrip|ritual|grimoire|qualities",
}
LABELS = {
    "name": "name|title|quality|nom|nombre|" + "|".join(KIND_WORDS.values()),
    "wounds": "(max )?(wound|hp|hit point|hit protection|health|life dice|life)|pv",
    "armour": "armou?r( value)?|armure|protection",
    "score": "score",
    "traits": "trait|abilities|ability|special|special abilities|feature|qualities",
    "attacks": "attack|atk",
    "price": "price|cost|value|worth|prix|silver|gold|sp|gp",
    "bulky": "bulky",
    "slots": "slot",
    "damage": "damage|dmg",
    "note": "note|description|desc|text|effect|detail",
    "range": r"roll|range|die|dice|\d*d(\d+|%)(\+\d*d?\d+)?( roll)?|roll \d*d\d+",
    "number": "#|no|nr|number|id",
    "result": "result|outcome|entry",
    "weight": "weight|chance",
}
_LABELS = {role: re.compile(f"(?:{words})s?") for role, words in LABELS.items()}
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff\ud800-\udfff]")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*_`]+)(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*\)")
_ESCAPE = re.compile(r"\\([\\`*_{}\[\]()#+.!|-])")


def tidy(text: str) -> str:
    """One line, with single spaces, composed accents and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", _CONTROLS.sub("", text)).split())


def unmarked(text: str) -> str:
    """A line of Markdown as plain text."""
    text = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", re.sub(r"<br ?/?>", " ", text)))
    return tidy(_ESCAPE.sub(r"\1", re.sub(r"&#?\w{2,8};", lambda found: html.unescape(found[0]), text)))


def folded(text: str) -> str:
    """Without case or accents, for comparing and searching."""
    if text.isascii():
        return text.lower()
    # Case goes last, since an ornate letter has none until it is made plain.
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()


def role_of(label: str) -> str | None:
    """What a heading such as "Cost (sp)" or "MONSTER_NAME" labels."""
    if len(label) > 40:
        return None
    words = " ".join(re.sub(r"\(.*\)|[^\w#%+]|_", " ", folded(label)).split())
    words = re.sub(r"^(?:item|monster|spell|creature) ?(?=name)|^is ", "", words)
    return next((role for role, pattern in _LABELS.items() if pattern.fullmatch(words)), None)


def kind_named_in(text: str) -> Kind | None:
    named = [kind for kind, words in KIND_WORDS.items() if re.search(rf"\b(?:{words})s?\b", folded(text))]
    return named[0] if len(named) == 1 else None


def cased(name: str, *, each_word: bool) -> str:
    """A name typed all in one case gets capitals. Any other is as its author wanted it."""
    if not (name.islower() or (name.isupper() and len(name) > 3)):
        return name
    if not each_word:
        return name.capitalize()
    first, *rest = name.lower().split(" ")
    small = {"of", "the", "a", "and", "in", "de"}
    return " ".join([first.capitalize(), *(word if word in small else word.capitalize() for word in rest)])
