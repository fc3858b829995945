"""Keeps a table's deadline, and the countdown to a reveal, in step with its scene."""

from datetime import UTC, datetime, timedelta

from campaigns.engine import limits
from campaigns.table import jobs
from campaigns.table.current_stage import CurrentStage
from campaigns.table.models import Table
from campaigns.table.plugins import ChangeKind
from campaigns.table.state import TableState

JOB = "deadlines"
AUTO_REVEAL_SECONDS = 4
TIME_TO_ANSWER_AGAIN = timedelta(hours=12)


def keep_time(state: TableState) -> None:
    """Gives a new wait its deadline, drops that of a wait that is over, and sets when the server acts."""
    campaign, table = state.campaign, state.table
    timed = state.board.scene and (campaign.by_post or campaign.auto_reveal)
    current = state.current_stage() if timed else None
    wait = _wait(current) if current and campaign.by_post else ""
    if current and wait and wait != table.deadline_for:
        _store(state, deadline_for=wait, due=None)
        set_time_left(state, usual_length(state), paused=_taken_back(current))
    elif not wait:
        _store(state, deadline_for="", deadline=None, seconds_left=None)
    times = (table.deadline, _countdown(state, current) if current else None)
    due = min(filter(None, times), default=None)
    if _store(state, due=due) and due:
        jobs.wake(JOB)


def usual_length(state: TableState) -> timedelta:
    # An archive may hold any number.
    return timedelta(hours=min(max(state.campaign.deadline_hours, 1), limits.DEADLINE_HOURS))


def is_paused(state: TableState) -> bool:
    return state.table.seconds_left is not None


def time_left(state: TableState) -> timedelta:
    if state.table.deadline is None:
        return timedelta(seconds=state.table.seconds_left or 0)
    return max(state.table.deadline - state.now, timedelta())


def set_time_left(state: TableState, left: timedelta, *, paused: bool) -> None:
    if paused:
        _store(state, deadline=None, seconds_left=round(left.total_seconds()))
    else:
        _store(state, deadline=state.now + left, seconds_left=None)


def pause(state: TableState) -> None:
    """Stops the clock, if anything is timed."""
    keep_time(state)
    if state.table.deadline_for:
        set_time_left(state, time_left(state), paused=True)
        keep_time(state)


def allow_time_to_answer_again(state: TableState) -> None:
    """Moves a near deadline back, for a slip that has just been asked for again."""
    least = min(usual_length(state), TIME_TO_ANSWER_AGAIN)
    if state.table.deadline_for and time_left(state) < least:
        set_time_left(state, least, paused=is_paused(state))


def _wait(current: CurrentStage) -> str:
    """Names what the table is waiting for, or is "" if it waits only for the Warden."""
    if pending := current.record.pending:
        return f"{current.token} dice" if any(closing.status == "waiting" for closing in pending) else ""
    sealed = any(prompt.sealed and prompt.awaited for prompt in current.stage.prompts)
    return f"{current.token} slips" if sealed else ""


def _taken_back(current: CurrentStage) -> bool:
    """Whether the Warden has undone this stage's reveal, which the server must not simply do again."""
    record = current.record
    asked_again = any(aside.slip.stage == current.stage.key for aside in record.set_aside.values())
    return current.locked and not record.pending and not asked_again


def _countdown(state: TableState, current: CurrentStage) -> datetime | None:
    """Starts the countdown to a reveal once every slip is down, or else stops it. Gives its end."""
    record = current.record
    prompts = [prompt for prompt in current.stage.prompts if prompt.awaited]
    ready = any(prompt.sealed for prompt in prompts) and all(current.slip(prompt) for prompt in prompts)
    held = is_paused(state) if state.campaign.by_post else current.locked
    if not ready or held or record.pending:
        record.reveal_at = None
        return None
    # With nothing due, a stored time is left from before the scene ended or the setting was switched off.
    if record.reveal_at is None or state.table.due is None:
        record.reveal_at = state.now.timestamp() + AUTO_REVEAL_SECONDS
    return datetime.fromtimestamp(record.reveal_at, UTC)


def _store(state: TableState, **columns: object) -> bool:
    """Writes those of the table's columns that differ, and says whether any did."""
    changed = {name: value for name, value in columns.items() if getattr(state.table, name) != value}
    if not changed:
        return False
    for name, value in changed.items():
        setattr(state.table, name, value)
    Table.objects.filter(pk=state.table.pk).update(**changed)
    if state.change_kind is not ChangeKind.SLIP:
        state.change_kind = None  # The panels that show the time follow only slips.
    return True
