"""Deleting a campaign. It is hidden at once, and its rows then go a few at a time."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime

from django.conf import settings
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from campaigns.exports.archive.contents import sections
from campaigns.exports.archive.storing import PATIENCE
from campaigns.imports.models import Draft
from campaigns.models import Campaign
from campaigns.table import jobs, push
from campaigns.table.long_work import giving_way, short_transaction
from campaigns.table.models import Table
from campaigns.table.piece_models import piece_models
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState, socket_group

JOB = "sweep"
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)  # as `sweep_after`: there is no way back
SECONDS_AT_ONCE = 1.0  # of clearing, before the rest is left to the job
SECONDS_A_BATCH = 0.01
MOST_ROWS_A_BATCH = 500

_STARTED = timezone.now()


def delete_campaign(campaign_id: str) -> None:
    TableState(campaign_id)  # A board that is not cached is read before the lock is taken.
    with short_transaction():
        state = TableState(campaign_id, lock=True)
        viewers = (THE_WARDEN, THE_SCREEN, *map(state.viewer, state.seats))
        state.dismissed += [socket_group(state.campaign, viewer) for viewer in viewers]
        Campaign.objects.filter(pk=campaign_id).update(sweep_after=LONG_AGO)
        # Phones, open sockets and jobs come to a campaign by these, and not by its own row.
        state.campaign.destinations.all().delete()
        state.campaign.seats.all().delete()
        Table.objects.filter(pk=campaign_id).delete()
    transaction.on_commit(lambda: push.publish(state, {}))
    if not _clear_some(campaign_id):
        jobs.wake(JOB)


def abandon(campaign_id: str) -> None:
    """Clears away a restore that did not finish. A server that is stopping leaves that for its next start."""
    if Campaign.whole_or_not.filter(pk=campaign_id).exclude(sweep_after=None).update(sweep_after=LONG_AGO):
        while not _clear_some(campaign_id) and not jobs.stopping.is_set():
            pass


def sweep() -> datetime | None:
    """The job: clears what is left of deleted campaigns, and of restores whose server died."""
    hidden = Campaign.whole_or_not.exclude(sweep_after=None).order_by("sweep_after")
    if (campaign := hidden.first()) is None:
        return None
    # One update decides between this and a restore that was only slow.
    if hidden.filter(pk=campaign.pk, sweep_after__lte=given_up_by()).update(sweep_after=LONG_AGO):
        _clear_some(campaign.pk)
    return campaign.sweep_after


def given_up_by() -> datetime:
    """A restore whose `sweep_after` is no later than this is dead.

    A lone server need not wait for one that last saved before the server started.
    """
    return timezone.now() if settings.MANY_PROCESSES else max(timezone.now(), _STARTED + PATIENCE)


@giving_way()
def _clear_some(campaign_id: str) -> bool:
    """Deletes rows for a short while. Returns whether all are gone."""
    until = time.monotonic() + SECONDS_AT_ONCE
    own_row = Campaign.whole_or_not.filter(pk=campaign_id)
    for model, via in _children_first():
        rows, count = model._base_manager.filter(**{via: campaign_id}).order_by(), 2
        while keys := list(rows.values_list("pk", flat=True)[:count]):
            with short_transaction():
                began = time.monotonic()
                own_row.select_for_update().exists()  # Processes that sweep together take turns.
                model._base_manager.filter(pk__in=keys).only("pk").delete()
            # A row may be a few bytes or a whole picture, so the batch is sized by how long it takes.
            quick = time.monotonic() - began < SECONDS_A_BATCH
            count = min(count * 2, MOST_ROWS_A_BATCH) if quick else max(count * 2 // 3, 2)
            if time.monotonic() > until:
                return False
    with short_transaction():
        own_row.delete()
    return True


def _children_first() -> Iterator[tuple[type[Model], str]]:
    """Each model that may hold much of a campaign, with its lookup. The others go with the campaign's row."""
    yield Draft, "campaign"
    yield from ((model, "campaign") for model in piece_models())
    yield from ((section.model, section.via) for section in reversed(sections()) if not section.single)
