"""Roll dice, such as 2d6+1, 4d6kh3 or "d20 adv". The total is printed last."""

import re
from argparse import ArgumentParser, Namespace

from blackletter.rules.dice.notation import parse
from blackletter.rules.dice.rollers import OutOfFaces, RandomRoller, ScriptedRoller
from blackletter.rules.outcome import Refusal
from blackletter.server.problems import Problem


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("expression", nargs="+", metavar="EXPR", help="what to roll")
    parser.add_argument("--faces", metavar="2,5", help="the faces that fell, in order, instead of chance")


def run(options: Namespace) -> None:
    roller = RandomRoller() if options.faces is None else ScriptedRoller(*_faces(options.faces))
    try:
        rolled = parse(" ".join(options.expression)).roll(roller)
    except (Refusal, OutOfFaces, ValueError) as error:
        raise Problem(str(error)) from error
    if isinstance(roller, ScriptedRoller) and roller.left:
        raise Problem(f"The roll had no die for these faces: {', '.join(map(str, roller.left))}.")
    print(f"Read as: {rolled.reading}" + (f"  # {rolled.comment}" if rolled.comment else ""))
    print(f"Rolled:  {rolled.working}")
    print(rolled.total)


def _faces(text: str) -> list[int]:
    if not re.fullmatch(r"[, ]*([0-9]{1,5}([, ]+|$))+", text):
        raise Problem("--faces takes whole numbers, such as 2,5.")
    return [int(face) for face in text.replace(",", " ").split()]
