"""Empties the outbox, outside any transaction. All that is due for one destination goes as one message."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

from django.db.models import F, Min
from django.db.models.functions import Greatest
from django.utils import timezone

from campaigns.engine.words import short
from campaigns.notifications import destinations, discord, webpush
from campaigns.notifications.calling import Message, Result, Status
from campaigns.notifications.models import Audience, Destination, Notification
from campaigns.table.jinja import url

AT_ONCE = 16  # calls in flight, so that a silent service holds up the others for one time-out at most
CLAIM = timedelta(minutes=2)  # if a process dies while it sends, another takes over after this long
RETRIES = tuple(timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 60))
TEXT_LENGTH = 500  # with the title, this fits a push's 3,993 bytes and, escaped, Discord's 2,000 characters


def send_due() -> datetime | None:
    """Sends one batch, and gives the time when the next is due."""
    now = timezone.now()
    waiting = Destination.objects.filter(
        not_before__lte=now, pk__in=Notification.objects.filter(due__lte=now).values("destination")
    )
    batch = []
    for destination in waiting.select_related("campaign__table", "device__seat").order_by("not_before")[
        :AT_ONCE
    ]:
        if not (destination.address and destinations.still_admitted(destination)):
            _turn_off(destination)
        elif _claim(destination, now) and (rows := _due_rows(destination, now)):
            batch.append((destination, rows))
    results = _send_all([(destination, _message(destination, rows, now)) for destination, rows in batch])
    for (destination, rows), result in zip(batch, results, strict=True):
        _record(destination, rows, result)
    soonest = Min(Greatest("due", "destination__not_before"))
    next_due: datetime | None = Notification.objects.aggregate(at=soonest)["at"]
    return next_due


def send_test(destination: Destination) -> Result:
    """Sends a message now, and waits to hear what came of it."""
    if not _claim(destination, timezone.now()):
        return Result(Status.BUSY, "Another message is on its way, or the service has asked for a wait.")
    message = Message(destination.campaign.name, "This is a test. Notifications work.", _table(destination))
    (result,) = _send_all([(destination, message)])
    _record(destination, [], result)
    return result


def _claim(destination: Destination, now: datetime) -> bool:
    """Whether this process may send to it. Of any that race, the one update succeeds for only one."""
    return bool(
        Destination.objects.filter(pk=destination.pk, not_before__lte=now).update(not_before=now + CLAIM)
    )


def _due_rows(destination: Destination, now: datetime) -> list[Notification]:
    """The rows to send. If there are none, the claim is given back."""
    destination.outbox.filter(expires__lte=now).delete()
    if not (rows := list(destination.outbox.filter(due__lte=now))):
        Destination.objects.filter(pk=destination.pk).update(not_before=now)
    return rows


def _table(destination: Destination) -> str:
    return url("console" if destination.audience == Audience.WARDEN else "phone", destination.campaign_id)


def _message(destination: Destination, rows: list[Notification], now: datetime) -> Message:
    campaign = destination.campaign
    return Message(
        title=campaign.name,
        text=short(" ".join(dict.fromkeys(row.text for row in rows)), TEXT_LENGTH),
        path=rows[-1].path or _table(destination),
        deadline=campaign.table.deadline if any(row.timed for row in rows) else None,
        lifetime=int((max(row.expires for row in rows) - now).total_seconds()) + 1,
    )


def _send_all(messages: list[tuple[Destination, Message]]) -> list[Result]:
    """Makes the calls side by side. Their threads never touch the database."""
    with ThreadPoolExecutor(AT_ONCE, thread_name_prefix="notify") as threads:
        calls = [
            threads.submit(discord.send, destination.address, message, destinations.link_origin(destination))
            if destination.audience == Audience.DISCORD
            else threads.submit(webpush.send, destination, message, webpush.signing_key())
            for destination, message in messages
        ]
    return [call.result() for call in calls]


def _record(destination: Destination, rows: list[Notification], result: Result) -> None:
    """Deletes the rows or sets their next try, and only then gives the claim back."""
    now = timezone.now()
    tried = Notification.objects.filter(pk__in=[row.pk for row in rows])
    if result.status is Status.GONE:
        _turn_off(destination)
    elif result.status in (Status.SENT, Status.REFUSED):
        tried.delete()
    elif rows:
        tried.filter(tries__gte=len(RETRIES)).delete()
        tries = min(len(RETRIES) - 1, *(row.tries for row in rows))
        tried.update(tries=F("tries") + 1, due=now if result.wait else now + RETRIES[tries])
    Destination.objects.filter(pk=destination.pk).update(
        failure=result.why, not_before=now + timedelta(seconds=result.wait)
    )


def _turn_off(destination: Destination) -> None:
    # The row stays, to say why, and because a tap may be adding to its outbox at this moment.
    Destination.objects.filter(pk=destination.pk).update(address="", keys={})
    destination.outbox.all().delete()
