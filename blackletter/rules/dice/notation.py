"""Dice as people type them. Whatever could be read in two ways is refused, with the fix."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product

from lark import Lark, Token, Tree, UnexpectedInput

from blackletter.rules.dice.expressions import (
    Dice,
    Digits,
    Dressed,
    Expression,
    Keep,
    Number,
    Operation,
    Pool,
)
from blackletter.rules.dice.rollers import Roll, Roller
from blackletter.rules.outcome import Refusal

MAX_LENGTH = 200
MAX_DICE = 100
MAX_SIDES = 10_000
MAX_NESTING = 8

GRAMMAR = r"""
start: sum [EDGE] [COMMENT]
?sum: product | sum (PLUS | MINUS) product -> operation
?product: signed | product (TIMES | OVER) signed -> operation
?signed: labelled | MINUS labelled -> negative
?labelled: atom | atom LABEL -> label
?atom: NUMBER -> number
     | DICE [EXPLODE] [KEEP] -> dice
     | "(" sum ")" -> brackets
     | "{" sum ("," sum)* "}" [KEEP] -> pool

DICE.3: /[0-9]*d([0-9]+|%)/i
NUMBER.2: /[0-9]+/
EXPLODE.2: "!"
KEEP.2: /(k[hl]?|d[hl])[0-9]*(?![a-z])/i
EDGE.2: /(with )?(dis(adv(antage)?)?|adv(antage)?)(?![\w'’-])/i
PLUS.2: "+"
MINUS.2: /[-−–]/
TIMES.2: /[*×]|x(?![a-z]{2})/i
OVER.2: /[\/÷]/
LABEL.2: /\[[^\[\]]+\]/
COMMENT: /#.*|(?<= )[^\d\s+*\/(){}\[\],.!<>=%^&|-].*/
%ignore " "
"""
SIGNS = {"PLUS": "+", "MINUS": "−", "TIMES": "×", "OVER": "÷"}
# Words after a roll that were probably meant to change it.
NOTATION_IN_WORDS = re.compile(
    r"^(?:[a-z]{1,3}[<>=]?\d|(?:r[or]?|keep|drop|re-?roll|explod\w+|plus|minus|times)\b)"
    r"|\b\d*d\d+\b|(?:[+*×]|\s[-−–])\s*\d|\b(?:dis)?adv(?:antage)?$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Rolled:
    reading: str  # "2d6 (keep the highest) + 1"
    working: str  # "[~2~, 5] + 1"
    rolls: tuple[Roll, ...]
    total: int
    comment: str


@dataclass(frozen=True)
class Formula:
    expression: Expression
    comment: str

    def roll(self, roller: Roller, purpose: str = "a free roll") -> Rolled:
        value = self.expression.roll(lambda count, sides: roller.roll(count, sides, purpose).faces)
        return Rolled(str(self.expression), value.working, value.rolls, value.total, self.comment)

    def totals(self) -> list[int]:
        """Every total that can come up, for a random table to cover."""
        return sorted(_totals(self.expression))


def parse(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise Refusal("length", f"A roll can be {MAX_LENGTH} characters long at most.")
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text:
        raise Refusal("empty", "Say what to roll, such as 2d6+1.")
    if max(accumulate((mark in "({") - (mark in ")}") for mark in text)) > MAX_NESTING:
        raise Refusal("nesting", f"Brackets can be nested {MAX_NESTING} deep at most.")
    try:
        tree = _parser().parse(text)
    except UnexpectedInput as error:
        raise _not_understood(text, error) from None
    body, edge, comment = tree.children
    dice = list(tree.find_data("dice"))
    if not dice:
        raise Refusal("no_dice", f"There are no dice in “{text}”. Try 2d6+1.")
    if edge:
        _give_edge(dice, str(edge))
    if sum(_size(term)[0] for term in dice) > MAX_DICE:
        raise Refusal("dice", f"Roll {MAX_DICE} dice at most.")
    return Formula(_expression(body), _comment(str(comment or "")))


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def _not_understood(text: str, error: UnexpectedInput) -> Refusal:
    token = getattr(error, "token", None)
    if token is not None and token.type == "$END":
        return Refusal("unfinished", f"“{text}” stops short: a number, dice or a closing bracket is missing.")
    rest = text[error.pos_in_stream :]
    return Refusal(
        "unknown", f"“{rest}” was not understood. Try forms such as 2d6+1, 4d6kh3, d6! or d20 adv."
    )


def _comment(text: str) -> str:
    if not text.startswith("#") and NOTATION_IN_WORDS.search(text):
        raise Refusal(
            "ambiguous",
            f"“{text}” could be part of the roll or a remark. Write the whole roll first, "
            "such as 4d6kh3+1 or d20 adv, and put # before a remark.",
        )
    return text.removeprefix("#").strip()


def _give_edge(dice: list[Tree[Token]], edge: str) -> None:
    """Rewrites `d20 adv` as `2d20kh`."""
    count, sides = _size(dice[0])
    if len(dice) > 1 or count != 1 or any(dice[0].children[1:]):
        raise Refusal("ambiguous", f"“{edge}” needs a single die, as in d20 adv. Otherwise use kh or kl.")
    dice[0].children[0] = Token("DICE", f"2d{sides}")
    dice[0].children[2] = Token("KEEP", "kl" if "dis" in edge.lower() else "kh")


def _size(dice: Tree[Token]) -> tuple[int, int]:
    count, sides = str(dice.children[0]).lower().split("d")
    return int(count or 1), 100 if sides == "%" else int(sides)


def _expression(node: Tree[Token] | Token) -> Expression:
    assert isinstance(node, Tree)
    match node.data, node.children:
        case "number", [digits]:
            return Number(int(str(digits)))
        case "operation", [left, Token(type=sign), right]:
            return Operation(_expression(left), SIGNS[sign], _expression(right))
        case "negative", [_, inner]:
            return Dressed("−", _expression(inner), sign=-1)
        case "label", [inner, label]:
            return Dressed("", _expression(inner), f" {label}")
        case "brackets", [inner]:
            return Dressed("(", _expression(inner), ")")
        case "pool", [*members, keep]:
            return Pool(tuple(map(_expression, members)), _keep(keep, len(members)))
    return _dice(node)


def _dice(node: Tree[Token]) -> Dice | Digits:
    count, sides = _size(node)
    _, explode, keep = node.children
    if count == 0:
        raise Refusal("no_dice", "Roll at least one die.")
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal("sides", f"A die has from 1 to {MAX_SIDES:,} sides.")
    if explode and sides == 1:
        raise Refusal("explosions", "A d1 would explode for ever.")
    # A random table of 66 rows is rolled with d066, which has 66 sides.
    if re.search("d6{2,3}$", str(node.children[0]).lower()):
        if count > 1 or explode or keep:
            raise Refusal("ambiguous", f"d{sides} is a d6 for each digit, so it is rolled singly and plain.")
        return Digits(len(str(sides)))
    return Dice(count, sides, bool(explode), _keep(keep, count))


def _keep(token: object, among: int) -> Keep | None:
    if token is None:
        return None
    text = str(token).lower()
    keep = Keep(drop=text[0] == "d", highest="l" not in text, count=int(text.lstrip("kdhl") or 1))
    if not 1 <= keep.count <= among - keep.drop:
        raise Refusal("keep", f"“{token}” cannot {'drop' if keep.drop else 'keep'} {keep.count} of {among}.")
    return keep


def _totals(expression: Expression) -> set[int]:
    match expression:
        case Number(value):
            return {value}
        case Digits(places):
            return {int("".join(digits)) for digits in product("123456", repeat=places)}
        case Dice(count, sides, False, keep) if count * sides <= MAX_SIDES:
            kept = count if not keep else count - keep.count if keep.drop else keep.count
            return set(range(kept, kept * sides + 1))
        case Operation(left, "+" | "−" as sign, right):
            firsts, seconds = _totals(left), _totals(right)
            if len(firsts) * len(seconds) <= MAX_SIDES:
                return {a + b if sign == "+" else a - b for a in firsts for b in seconds}
    raise Refusal("table_dice", "A table is rolled with plain dice, such as d20, 2d6, d66 or d8+d12.")
