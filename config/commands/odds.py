"""Print a dice expression's exact distribution as JSON."""

import argparse
import sys

import msgspec

from campaigns.engine.odds import MOST_TOTALS, odds
from campaigns.engine.typed_rolls import read_roll


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dice", nargs="+", metavar="DICE", help='such as "2d10+1", "4d6kh3", "2-in-6" or "1d5 [+]"'
    )


def run(arguments: argparse.Namespace) -> int:
    typed = read_roll(" ".join(arguments.dice))
    found = odds(typed.dice)
    output: dict[str, object] = {"dice": str(typed.dice)}
    output |= {key: text for key, text in (("label", typed.label), ("read_as", typed.read_as)) if text}
    if typed.repeats > 1:
        output["rolls"] = typed.repeats
    if aim := typed.aim:
        shares = found.distribution
        chance = shares and round(sum(share for total, share in shares.items() if aim.met_by(total)), 12)
        output |= {"needs": str(aim), "chance": chance}
    print(msgspec.json.encode(output | msgspec.structs.asdict(found)).decode())
    if found.distribution is None:
        print(
            f"facedown: the distribution is left out: its limit is {MOST_TOTALS:,} totals.", file=sys.stderr
        )
    return 0
