"""Print what the import box would read from a file, as JSON. Nothing is stored."""

import argparse
import json
import sys
from pathlib import Path

from campaigns.engine import limits
from campaigns.engine.refusal import Refused, prefixed
from campaigns.games.money import BX, CREDITS, DOLMENWOOD

COINS = {"bx": BX, "dolmenwood": DOLMENWOOD, "credits": CREDITS}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="or - for standard input")
    parser.add_argument(
        "--ac",
        choices=("ascending", "descending"),
        default="ascending",
        help="the kind of an AC that stands alone (default: ascending)",
    )
    parser.add_argument("--coins", choices=COINS, default="bx", help="the coins of prices (default: bx)")


def run(arguments: argparse.Namespace) -> int:
    from campaigns.imports.readers.entries import Context
    from campaigns.imports.readers.reading import read_file

    context = Context(descending=arguments.ac == "descending", coinage=COINS[arguments.coins])
    with prefixed(str(arguments.file)):
        reading = read_file(_contents(arguments.file), context)
    sys.stdout.buffer.write(json.dumps(reading.printed(), ensure_ascii=False, indent=2).encode() + b"\n")
    return 0


def _contents(path: Path) -> bytes:
    """The file's bytes, up to one past the limit, which is enough to refuse it."""
    if str(path) == "-":
        return sys.stdin.buffer.read(limits.UPLOAD_BYTES + 1)
    try:
        with path.open("rb") as file:
            return file.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None
