"""A few backups of SQLite that the server makes by itself, in a folder that nothing else writes to."""

import logging
import shutil
import time
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.table.plugins import Job
from config import backups
from config.folder import BACKUPS, DATABASE_FILE

logger = logging.getLogger(__name__)

FOLDER = Path(BACKUPS, "daily")
APART = timedelta(hours=20)  # under a day, so that an evening that starts earlier still gets one
AFTER_START = timedelta(minutes=1)  # Phones reconnect first.
SPARE_BYTES = 500 * 2**20

_LABEL = "daily"
_NAMES = f"{_LABEL}-????-??-??-??????.sqlite3"


def job() -> Job:
    first = time.monotonic() + AFTER_START.total_seconds()

    def run() -> datetime | None:
        if (wait := first - time.monotonic()) > 0:
            return timezone.now() + timedelta(seconds=wait)
        try:
            if Campaign.objects.exists():
                back_up_if_due(settings.DATA_DIR, settings.DAILY_BACKUPS)
        except (Refused, OSError) as error:
            logger.warning("No daily backup was made. %s", error)
        return None

    return Job("backups", run, every=60 * 60)


def back_up_if_due(folder: Path, keep: int) -> Path | None:
    """They are kept by count and made only after a change, so weeks without play push none of them out."""
    daily = folder / FOLDER
    earlier = sorted(daily.glob(_NAMES), key=_written)
    files = [file for file in folder.glob(f"{DATABASE_FILE}*") if _holds_data(file)]
    # One from the future was made before the clock was set back, and must not hold up the next.
    last = max((made for made in map(_written, earlier) if made <= time.time()), default=0)
    if time.time() - last < APART.total_seconds() or max(map(_written, files)) < last:
        return None
    for left_by_a_kill in daily.glob(f"{_NAMES}.*.partial*"):
        left_by_a_kill.unlink()
    if shutil.disk_usage(folder).free < sum(file.stat().st_size for file in files) + SPARE_BYTES:
        raise Refused(f"It would leave less than {SPARE_BYTES >> 20} MB free on the disk.")
    made = backups.back_up(folder, f"{daily}/", _LABEL)
    try:
        backups.check_integrity(made)
    except Refused as refusal:  # Copies of a damaged database must not push out the sound ones.
        made.unlink()
        raise Refused(f"The database may be damaged. {refusal.message}") from None
    for old in earlier[: max(0, len(earlier) + 1 - keep)]:
        old.unlink()
    return made


def _holds_data(file: Path) -> bool:
    return file.name in (DATABASE_FILE, f"{DATABASE_FILE}-wal") and file.stat().st_size > 0


def _written(file: Path) -> float:
    return file.stat().st_mtime
