"""Restore campaigns from their archives."""

import argparse
import sys
from pathlib import Path

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from config.bootstrap import add_data_dir, start_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--warden", metavar="NAME", help="whose they will be, if there are several Wardens")
    parser.add_argument(
        "--copy", action="store_true", help="if a campaign is here already and differs, keep both"
    )
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    start_django(arguments.data_dir)
    from config.announce import warden_link

    restored = [_restore(path, arguments.warden, arguments.copy) for path in arguments.files]
    if any(restored):
        print(f"With `facedown serve` running, open {warden_link()}")
    return 0 if all(restored) else 2


def _restore(path: Path, warden: str | None, copy: bool) -> bool:
    from django.db import transaction

    from campaigns.accounts.wardens import find_warden
    from campaigns.exports.archive.restoring import Differs, checked_rows, restore_rows

    try:
        rows = checked_rows(_read(path))
        with transaction.atomic():  # so that a refused file does not even leave an account behind
            restored = restore_rows(rows, find_warden(warden), copy=copy)
    except Refused as refusal:
        advice = " Add --copy to keep both." if isinstance(refusal, Differs) else ""
        print(f"{path}: {refusal.message}{advice}", file=sys.stderr)
        return False
    print(f"{path}: {restored.message}")
    return True


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size <= limits.ARCHIVE_BYTES:
            with path.open("rb") as file:
                # A pipe has no size until it is read.
                if len(data := file.read(limits.ARCHIVE_BYTES + 1)) <= limits.ARCHIVE_BYTES:
                    return data
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}.") from None
    raise Refused(f"An archive can be at most {limits.ARCHIVE_BYTES >> 20} MB.")
