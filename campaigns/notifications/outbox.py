"""Fills the outbox, inside the transaction of each change to a table.

While a campaign has a destination it has a digest too, so one without makes no query here.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct

from campaigns.notifications import asking
from campaigns.notifications.models import Audience, Destination, Notification
from campaigns.table import jobs
from campaigns.table.jinja import url
from campaigns.table.panels.scene import running
from campaigns.table.plugins import ChangeKind, Request
from campaigns.table.state import TableState

JOB = "outbox"
DIGEST = "notifications"
LIFETIME = timedelta(days=2)
# Someone who may be looking at the table gets this long to answer before they are told.
GRACE = timedelta(minutes=1)
EARLIEST_REMINDER = timedelta(hours=6)


class SealedStage(Struct, frozen=True):
    """The stage in which players are sealing slips, kept so that a later change can tell of its reveal."""

    round_key: str
    stage: str
    round: int


def start_watching(state: TableState) -> None:
    """Call it in the change that adds a destination."""
    if DIGEST not in state.campaign.digests:
        state.campaign.keep_digest(DIGEST, None)


def after_change(state: TableState) -> None:
    if DIGEST not in state.campaign.digests or state.change_kind is ChangeKind.PRESENCE:
        return
    if not (destinations := _destinations(state)):
        del state.campaign.digests[DIGEST]
        state.campaign.save(update_fields=["digests"])
        return
    revealed, added = _note_reveal(state), []
    for destination in destinations:
        # At a live table the Warden has just pressed the button.
        if revealed and (destination.audience != Audience.WARDEN or state.campaign.by_post):
            added.append(_news(state, destination, revealed))
        added += _update_requests(state, destination)
    _add(added)


def report_published(state: TableState, number: int) -> None:
    if DIGEST in state.campaign.digests:
        text, path = f"The report of session {number} is published.", url("report", state.campaign.id, number)
        readers = (reader for reader in _destinations(state) if reader.audience != Audience.WARDEN)
        _add([_news(state, reader, text, path) for reader in readers])


def _add(notifications: list[Notification]) -> None:
    if notifications:
        Notification.objects.bulk_create(notifications)
        jobs.wake(JOB)


def _news(state: TableState, destination: Destination, text: str, path: str = "") -> Notification:
    return Notification(
        destination=destination, text=text, path=path, due=state.clock, expires=state.clock + LIFETIME
    )


def _destinations(state: TableState) -> list[Destination]:
    """Those that are turned on. A seat that has been removed or emptied loses its own here."""
    found = Destination.objects.filter(campaign=state.campaign).exclude(address="").select_related("device")
    seated = {seat.id for seat in state.seats}
    unseated = [
        destination.pk
        for destination in found
        if destination.device and destination.device.seat_id not in seated
    ]
    if unseated:
        Destination.objects.filter(pk__in=unseated).delete()
    return [destination for destination in found if destination.pk not in unseated]


def _note_reveal(state: TableState) -> str:
    """Stores which sealed stage is open. Gives the news if the one before it was revealed."""
    before = msgspec.convert(state.campaign.digests[DIGEST], SealedStage | None)
    if (now := _sealed_stage(state)) == before:
        return ""
    state.campaign.keep_digest(DIGEST, msgspec.to_builtins(now))
    if before is None:
        return ""
    closings = state.record(before.round_key).done
    if not any(closing.stage == before.stage and not closing.prompt for closing in closings):
        return ""
    return f"Round {before.round} is revealed." if before.round else "The slips are revealed."


def _sealed_stage(state: TableState) -> SealedStage | None:
    current = running(state)
    if current and any(
        prompt.sealed and prompt.holders and prompt.awaited for prompt in current.stage.prompts
    ):
        return SealedStage(current.round_key, current.stage.key, current.play.scene.round)
    return None


def _requests(state: TableState, destination: Destination) -> tuple[Iterable[Request], datetime]:
    """What is asked of the destination's audience, and when to tell them of anything new."""
    if destination.audience == Audience.DISCORD:
        return asking.of_table(state), state.clock
    if (device := destination.device) is None:
        return asking.of_warden(state), state.clock + GRACE
    seat = next(seat for seat in state.seats if seat.id == device.seat_id)
    return asking.of_player(state, state.viewer(seat)), state.clock + GRACE if seat.socket else state.clock


def _wanted_rows(state: TableState, destination: Destination) -> dict[str, Notification]:
    """By key, a row for each request that stands, and for its reminder."""
    requests, due = _requests(state, destination)
    rows = []
    for request in requests:
        timed, deadline = bool(request.reminder), request.deadline or state.table.deadline
        if request.text:
            rows.append(
                Notification(key=request.key, text=request.text, timed=timed, due=due, expires=due + LIFETIME)
            )
        if timed and deadline and deadline > state.clock:
            rows.append(
                Notification(
                    key=f"{request.key} by {deadline.timestamp():.0f}",
                    text=f"The deadline is near. {request.reminder}",
                    timed=True,
                    due=deadline - min(EARLIEST_REMINDER, (deadline - state.clock) / 4),
                    expires=deadline,
                )
            )
    for row in rows:
        row.destination = destination
    return {row.key: row for row in rows}


def _update_requests(state: TableState, destination: Destination) -> list[Notification]:
    """Withdraws the requests that have been met, rewords the unsent, and gives the rows of the new ones."""
    rows, told = _wanted_rows(state, destination), destination.told
    if (standing := {key: row.text for key, row in rows.items()}) == told:
        return []
    if met := told.keys() - standing.keys():
        destination.outbox.filter(key__in=met).delete()
    for key in told.keys() & standing.keys():
        if told[key] != standing[key]:
            destination.outbox.filter(key=key).update(text=standing[key])
    destination.told = standing
    destination.save(update_fields=["told"])
    return [row for key, row in rows.items() if key not in told]
