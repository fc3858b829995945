"""Write an archive of each campaign into a folder."""

import argparse
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO

from campaigns.engine.refusal import Refused
from config.bootstrap import add_data_dir, start_django


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--warden", metavar="NAME", help="only this Warden's campaigns")
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    data = start_django(arguments.data_dir)
    from django.http import Http404

    from campaigns.accounts.wardens import find_warden
    from campaigns.exports.archive.packing import file_name, pack_into
    from campaigns.models import Campaign

    campaigns = Campaign.objects.order_by("created", "id")
    if arguments.warden:
        campaigns = campaigns.filter(warden=find_warden(arguments.warden))
    written: set[Path] = set()
    for campaign in campaigns:
        path = arguments.folder / file_name(campaign)
        if path in written:  # two Wardens have restored the same campaign
            path = path.with_stem(f"{path.stem}-{campaign.id}")
        with suppress(Http404):  # deleted this moment
            _write(path, partial(pack_into, campaign=campaign))
            written.add(path)
            print(path)
    if not written:
        print(f"With the data in {data}, there are no campaigns to export.")
    return 0


def _write(path: Path, write: Callable[[IO[bytes]], None]) -> None:
    """Writes a temporary file and renames it, so that a full disk never costs the last good archive."""
    draft = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.") from None
