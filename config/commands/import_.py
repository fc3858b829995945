"""Restore campaigns from their archives."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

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
    from django.contrib.auth.models import User

    from campaigns.accounts.wardens import find_warden
    from campaigns.exports.archive.restoring import Differs, checked, restore_checked

    try:
        with _opened(path) as file, checked(file) as archive:
            had_accounts = User.objects.exists()
            owner = find_warden(warden)
            try:
                restored = restore_checked(archive, owner, copy=copy)
            except Refused:
                if not had_accounts:  # A refused file does not even leave an account behind.
                    owner.delete()
                raise
    except Refused as refusal:
        advice = " Add --copy to keep both." if isinstance(refusal, Differs) else ""
        print(f"{path}: {refusal.message}{advice}", file=sys.stderr)
        return False
    print(f"{path}: {restored.message}")
    return True


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    """The file, or a copy of a pipe, since an archive is read more than once."""
    try:
        with path.open("rb") as file:
            if file.seekable():
                yield file
                return
            with tempfile.TemporaryFile() as kept:
                while kept.tell() <= limits.ARCHIVE_BYTES and (block := file.read(2**20)):
                    kept.write(block)
                yield kept
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}.") from None
