"""The background job that acts on each table whose time has come."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from campaigns.engine.events import WARDEN, Event
from campaigns.engine.refusal import Refused
from campaigns.table import timing
from campaigns.table.actions.time_up import act_if_due
from campaigns.table.changing import changing
from campaigns.table.models import Table
from campaigns.table.outages import OUTAGES

logger = logging.getLogger(__name__)

BATCH = 20
RETRY_IF_BUSY = timedelta(seconds=1)
RETRY_IF_UNREACHED = timedelta(seconds=10)
RETRY_IF_FAILED = timedelta(minutes=5)


def run_due_tables() -> datetime | None:
    """Acts on the tables that are due, and gives the time when the next one is."""
    timed = Table.objects.exclude(due=None).order_by("due")
    now, busy = timezone.now(), False
    for campaign_id, due in timed.filter(due__lte=now).values_list("pk", "due")[:BATCH]:
        try:
            busy |= not _claim_and_act(campaign_id)
        except OUTAGES as error:
            # If the whole database is away, putting this table off raises too, and the job rests.
            _put_off(campaign_id, due, RETRY_IF_UNREACHED)
            logger.warning("A table could not be stored at its deadline, and will be tried again: %s", error)
        except Exception:
            logger.exception("A table could not go on at its deadline, and will be tried again.")
            _put_off(campaign_id, due, RETRY_IF_FAILED)
    soonest = timed.values_list("due", flat=True).first()
    return max(soonest, now + RETRY_IF_BUSY) if soonest and busy else soonest


def _put_off(campaign_id: str, due: datetime | None, wait: timedelta) -> None:
    """Moves the table down the queue, unless a change has given it another time meanwhile."""
    Table.objects.filter(pk=campaign_id, due=due).update(due=timezone.now() + wait)


@transaction.atomic
def _claim_and_act(campaign_id: str) -> bool:
    """Gives False if another process has the table, or has already dealt with it."""
    unclaimed = Table.objects.select_for_update(skip_locked=True)
    if not unclaimed.filter(pk=campaign_id, due__lte=timezone.now()).exists():
        return False
    try:
        with changing(campaign_id) as state:
            act_if_due(state)
    except Refused as refusal:
        with changing(campaign_id) as state:
            if not state.campaign.by_post:
                raise
            timing.pause(state, state.table)
            text = f"The round could not go on, so its deadline is paused. {refusal.message}"
            state.say(Event(WARDEN, text, kind="deadline"))
    return True
