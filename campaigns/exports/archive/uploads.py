"""Takes in an archive part by part, and restores it in the background.

Each request is small and quick, so no proxy's or tunnel's limit on size or time is met.
"""

import logging
import tempfile
import time
from datetime import datetime, timedelta
from typing import IO

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.accounts import quotas
from campaigns.engine.refusal import Refused
from campaigns.exports.archive import restoring
from campaigns.exports.archive.deleting import LONG_AGO, given_up_by
from campaigns.exports.archive.storing import INTERRUPTED, PATIENCE
from campaigns.exports.models import Upload, UploadPart
from campaigns.table import jobs
from campaigns.table.long_work import short_transaction
from campaigns.table.outages import OUTAGES, explain

logger = logging.getLogger(__name__)

JOB = "restore"
PART_BYTES = 2**19  # under nginx's own default limit
KEPT_FOR = timedelta(minutes=10)  # after the browser was last heard from
SECONDS_BETWEEN_REPORTS = 0.5
CHECKING_PERCENT = 25

Stage = Upload.Stage


def live(warden: User) -> QuerySet[Upload]:
    return Upload.objects.filter(warden=warden, sweep_after__gt=timezone.now())


def receive(warden: User, key: str, size: int, offset: int, data: bytes, *, copy: bool) -> Upload:
    """Keeps the part if it is the next one. The upload's `received` says which is wanted after it."""
    if not offset:
        quotas.check_room(warden.pk, size=size * 3 // 4)  # as the restore will, but before the long wait
    with short_transaction():
        User.objects.select_for_update(no_key=True).get(pk=warden.pk)  # A Warden's parts take turns.
        upload = live(warden).filter(key=key).first() or _begin(warden, key, size, offset, copy)
        if upload.stage != Stage.SENDING or offset != upload.received:
            return upload
        if len(data) != min(PART_BYTES, upload.size - offset):
            raise Refused("A part of the file came with the wrong length. Try again.")
        received = offset + len(data)
        stage = Stage.WAITING if received == upload.size else Stage.SENDING
        changes = {"received": received, "stage": stage, "sweep_after": timezone.now() + KEPT_FOR}
        if not live(warden).filter(pk=upload.pk).update(**changes):
            raise Refused(INTERRUPTED)
        upload.parts.create(data=data)
        upload.received, upload.stage = received, stage
        if stage == Stage.WAITING:
            jobs.wake(JOB)
    return upload


def _begin(warden: User, key: str, size: int, offset: int, copy: bool) -> Upload:
    """A Warden has one upload at a time, which bounds the room that they take."""
    if offset or Upload.objects.filter(warden=warden, key=key).exists():
        raise Refused(INTERRUPTED)
    if live(warden).filter(stage__in=(Stage.WAITING, Stage.RESTORING)).exists():
        raise Refused("Another archive of yours is being restored. Try again when it is done.")
    cancel(live(warden).filter(stage=Stage.SENDING))
    return Upload.objects.create(
        warden=warden, key=key, size=size, copy=copy, sweep_after=timezone.now() + KEPT_FOR
    )


def cancel(uploads: QuerySet[Upload]) -> None:
    """A restore that is under way stops at its next report."""
    if uploads.update(sweep_after=LONG_AGO):
        jobs.wake(JOB)


def restore_next() -> datetime | None:
    """The job: clears away uploads that were given up, and restores the one that has waited longest."""
    given_up = Q(sweep_after__lte=timezone.now()) | Q(stage=Stage.RESTORING, sweep_after__lte=given_up_by())
    for upload in (dead := Upload.objects.filter(given_up)):
        if dead.filter(pk=upload.pk).update(sweep_after=LONG_AGO):
            _drop_parts(upload)
            upload.delete()
    waiting = Upload.objects.filter(stage=Stage.WAITING, sweep_after__gt=timezone.now()).order_by("id")
    if (next_up := waiting.first()) is None:
        return None
    with restoring.one_at_a_time:
        if waiting.filter(pk=next_up.pk).update(stage=Stage.RESTORING, sweep_after=timezone.now() + PATIENCE):
            stage, message = _restore(next_up)
            _drop_parts(next_up)
            ended = {"stage": stage, "message": message, "sweep_after": timezone.now() + KEPT_FOR}
            Upload.objects.filter(pk=next_up.pk).update(**ended)
    return timezone.now()


def _restore(upload: Upload) -> tuple[Stage, str]:
    progress = _Progress(upload)
    try:
        with restoring.room_on_disk(), tempfile.TemporaryFile() as file:
            _move_parts(upload, file, progress)
            with restoring.checked(file, progress.on_read) as archive:
                restored = restoring.restore_checked(
                    archive, upload.warden, copy=upload.copy, on_saving=progress.on_saving
                )
    except Refused as refusal:
        advice = " To keep both, tick the box." if isinstance(refusal, restoring.Differs) else ""
        return Stage.REFUSED, refusal.message + advice
    except OUTAGES as error:
        return Stage.REFUSED, explain(error)
    except Exception:
        logger.exception("An archive could not be restored.")
        return (
            Stage.REFUSED,
            "Something went wrong on the server, and nothing was kept. Its log has the cause.",
        )
    return Stage.DONE, restored.message


def _move_parts(upload: Upload, file: IO[bytes], progress: "_Progress") -> None:
    """Each part is deleted as it is copied, so that the campaign can use the room that it had."""
    for key in list(upload.parts.order_by("id").values_list("pk", flat=True)):
        part = UploadPart.objects.filter(pk=key)
        file.writelines(part.values_list("data", flat=True))
        with short_transaction():
            part.delete()
        progress.on_read(0)
    if file.tell() != upload.size:
        raise Refused(INTERRUPTED)


def _drop_parts(upload: Upload) -> None:
    for key in list(upload.parts.values_list("pk", flat=True)):
        with short_transaction():
            UploadPart.objects.filter(pk=key).delete()


class _Progress:
    """Keeps the upload's row up to date. It stops the restore at a cancellation, or as the server stops."""

    def __init__(self, upload: Upload) -> None:
        self._upload = upload
        self._reported = time.monotonic()
        self._percent = 0.0
        # Checking reads the file about twice, and saving reads it once more.
        self._ceiling, self._a_byte = CHECKING_PERCENT, CHECKING_PERCENT / 2 / upload.size

    def on_saving(self) -> None:
        self._percent = CHECKING_PERCENT
        self._ceiling, self._a_byte = 99, (100 - CHECKING_PERCENT) / self._upload.size

    def on_read(self, length: int) -> None:
        self._percent = min(self._ceiling, self._percent + length * self._a_byte)
        if time.monotonic() - self._reported >= SECONDS_BETWEEN_REPORTS:
            wanted = Upload.objects.filter(pk=self._upload.pk).exclude(sweep_after=LONG_AGO)
            with short_transaction():
                going_on = wanted.update(percent=int(self._percent), sweep_after=timezone.now() + PATIENCE)
            if not going_on or jobs.stopping.is_set():
                raise Refused(INTERRUPTED)
            self._reported = time.monotonic()
