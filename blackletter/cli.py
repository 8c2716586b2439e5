"""The `blackletter` command.

Each module in `blackletter.commands` is a subcommand: its docstring is the help, `arguments(parser)`
declares its options and `run(options)` does the work. Only the one asked for is imported.
"""

import argparse
import pkgutil
import sys
from importlib import import_module
from importlib.metadata import version

from blackletter import commands
from blackletter.server.problems import Problem


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    options = parser_for(words[0]).parse_args(words)
    try:
        return options.run(options) or 0
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def parser_for(word: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blackletter",
        description="A live table for Blackletter Fantasy and Life Dice.",
        epilog="With no command it serves: `blackletter serve --help` lists --port, --data, --lan and more.",
    )
    parser.add_argument("--version", action="version", version=version("blackletter"))
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    names = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]
    for name in [word] if word in names else names:
        module = import_module(f"{commands.__name__}.{name.replace('-', '_')}")
        summary = (module.__doc__ or "").partition("\n")[0]
        subparser = subparsers.add_parser(name, help=summary, description=module.__doc__)
        module.arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser
