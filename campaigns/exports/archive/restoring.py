"""Restores an archive as a campaign: all of it or nothing, and unseen until it is whole."""

import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from itertools import zip_longest
from typing import IO, Any

from django.contrib.auth.models import User

from campaigns.accounts import quotas
from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.exports.archive import deleting, document, storing
from campaigns.exports.archive.contents import sections
from campaigns.exports.archive.document import Archive, OnRead
from campaigns.exports.archive.inspection import check_sense
from campaigns.exports.archive.packing import pack_into
from campaigns.exports.archive.trial_load import try_at_table
from campaigns.models import Campaign
from campaigns.table import timing
from campaigns.table.long_work import giving_way
from campaigns.table.outages import OUTAGES
from campaigns.table.state import TableState

COPY = " (copy)"

# Restores take turns in a process, so that several together take the memory of one.
one_at_a_time = threading.RLock()


@dataclass(frozen=True)
class Restored:
    campaign: Campaign
    new: bool

    @property
    def message(self) -> str:
        name = self.campaign.name
        return f"Restored “{name}”." if self.new else f"“{name}” is already here. Nothing was changed."


class Differs(Refused):
    """The Warden has this campaign already, in another state."""


def restore(data: bytes | IO[bytes], warden: User, *, copy: bool = False) -> Restored:
    with checked(BytesIO(data) if isinstance(data, bytes) else data) as archive:
        return restore_checked(archive, warden, copy=copy)


@contextmanager
def checked(file: IO[bytes], on_read: OnRead = lambda length: None) -> Iterator[Archive]:
    """Opens an archive, and refuses one that makes no sense. Nothing is written."""
    with one_at_a_time, giving_way(), room_on_disk(), document.read(file, on_read) as archive:
        check_sense(archive)
        yield archive


@contextmanager
def room_on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"The server cannot use its temporary files: {error.strerror}.") from None


def restore_checked(
    archive: Archive, warden: User, *, copy: bool = False, on_saving: Callable[[], None] = lambda: None
) -> Restored:
    """Restores the archive for this Warden, and never overwrites a campaign.

    With `copy`, an archive that differs from the campaign here is kept beside it.
    """
    head = archive.one("campaign")
    if existing := _namesake(head, warden):
        if _is_same(archive, existing):
            return Restored(existing, new=False)
        if not copy:
            raise Differs(
                f"“{existing.name}” is already here, and differs from this archive. Nothing was changed."
            )
        # The copy's identity comes from its content, so that copying twice doubles nothing either.
        head.uuid = uuid.uuid5(head.uuid, _fingerprint(archive))
        head.name = head.name[: limits.NAME - len(COPY)] + COPY
        if existing := _namesake(head, warden):
            return Restored(existing, new=False)
    # An archive writes pictures a third larger than they are stored.
    quotas.check_room(warden.pk, campaigns=1, size=archive.size * 3 // 4)
    on_saving()
    campaign = storing.begin(head, warden)
    try:
        storing.store(archive, campaign)
        try_at_table(campaign)
        shown = _show(campaign)
    except BaseException:
        with suppress(*OUTAGES):  # The sweep then finds it.
            deleting.abandon(campaign.id)
        raise
    if not shown:
        deleting.abandon(campaign.id)
        return restore_checked(archive, warden, copy=copy)
    return Restored(campaign, new=True)


def _namesake(head: Any, warden: User) -> Campaign | None:
    return Campaign.objects.filter(warden=warden, uuid=head.uuid).first()


def _is_same(archive: Archive, campaign: Campaign) -> bool:
    for section in sections():
        stored = section.model._base_manager.filter(**{section.via: campaign.pk})
        if stored.count() != archive.counts[section.name]:
            return False
    with tempfile.TemporaryFile() as file:
        pack_into(file, campaign)
        with document.read(file, archive.on_read) as here:
            pairs = (zip_longest(archive.rows(each.name), here.rows(each.name)) for each in sections())
            return all(theirs == ours for section in pairs for theirs, ours in section)


def _fingerprint(archive: Archive) -> str:
    digest = sha256()
    for part in document.write(lambda section: archive.rows(section.name)):
        digest.update(part)
    return digest.hexdigest()


def _show(campaign: Campaign) -> bool:
    """Makes the campaign visible, unless another process has restored the same one meanwhile."""
    state = TableState(campaign.id)
    with storing.still_restoring(campaign):
        # Two uploads of one archive take turns here, so the second finds the first.
        if _namesake(campaign, User.objects.select_for_update(no_key=True).get(pk=campaign.warden_id)):
            return False
        if campaign.by_post:
            for current in state.open_stages():
                timing.pause(state, timing.clock_of(state, current))  # Its players have yet to join again.
            state.save()
        Campaign.whole_or_not.filter(pk=campaign.pk).update(sweep_after=None)
    campaign.sweep_after = None
    return True
