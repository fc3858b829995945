"""Keeps a table's deadlines, and the countdown to a reveal, in step with what it asks."""

from datetime import UTC, datetime, timedelta

from campaigns.engine import limits
from campaigns.table import jobs
from campaigns.table.current_stage import CurrentStage
from campaigns.table.models import Table
from campaigns.table.plugins import ChangeKind
from campaigns.table.records import Clock
from campaigns.table.state import TableState

JOB = "deadlines"
AUTO_REVEAL_SECONDS = 4
TIME_TO_ANSWER_AGAIN = timedelta(hours=12)

AnyClock = Table | Clock


def keep_time(state: TableState) -> None:
    """Gives a new wait its deadline, drops that of a wait that is over, and sets when the server acts."""
    timed = state.campaign.by_post or state.campaign.auto_reveal
    stages = state.open_stages() if timed else state.side_stages()
    if not (timed and state.board.scene):
        _stop(state, state.table)
    for current in stages:
        _keep_deadline(state, current)
        _keep_countdown(state, current, timed=timed)
    due = min(filter(None, (due_at(state, current) for current in stages)), default=None)
    if _store(state, state.table, due=due) and due:
        jobs.wake(JOB)


def clock_of(state: TableState, current: CurrentStage) -> AnyClock:
    """Each side scene has its own, so that it moves no other deadline and tells nobody that it is open."""
    return current.record.clock if current.is_side else state.table


def due_at(state: TableState, current: CurrentStage) -> datetime | None:
    """When the server closes this stage by itself."""
    reveal_at = current.record.reveal_at
    countdown = datetime.fromtimestamp(reveal_at, UTC) if reveal_at else None
    return min(filter(None, (clock_of(state, current).deadline, countdown)), default=None)


def _keep_deadline(state: TableState, current: CurrentStage) -> None:
    clock, wait = clock_of(state, current), _wait(current) if state.campaign.by_post else ""
    if not wait:
        _stop(state, clock)
    elif wait != clock.deadline_for:
        _store(state, clock, deadline_for=wait)
        _store(state, state.table, due=None)
        set_time_left(state, clock, usual_length(state), paused=_taken_back(current))


def _stop(state: TableState, clock: AnyClock) -> None:
    _store(state, clock, deadline_for="", deadline=None, seconds_left=None)


def usual_length(state: TableState) -> timedelta:
    # An archive may hold any number.
    return timedelta(hours=min(max(state.campaign.deadline_hours, 1), limits.DEADLINE_HOURS))


def is_paused(clock: AnyClock) -> bool:
    return clock.seconds_left is not None


def time_left(state: TableState, clock: AnyClock) -> timedelta:
    if clock.deadline is None:
        return timedelta(seconds=clock.seconds_left or 0)
    return max(clock.deadline - state.clock, timedelta())


def set_time_left(state: TableState, clock: AnyClock, left: timedelta, *, paused: bool) -> None:
    if paused:
        _store(state, clock, deadline=None, seconds_left=round(left.total_seconds()))
    else:
        _store(state, clock, deadline=state.clock + left, seconds_left=None)


def pause(state: TableState, clock: AnyClock) -> None:
    """Stops the clock, if it is timing anything."""
    keep_time(state)
    if clock.deadline_for:
        set_time_left(state, clock, time_left(state, clock), paused=True)
        keep_time(state)


def allow_time_to_answer_again(state: TableState) -> None:
    """Moves the scene's deadline back if it is near, for a slip that has just been asked for again."""
    clock, least = state.table, min(usual_length(state), TIME_TO_ANSWER_AGAIN)
    if clock.deadline_for and time_left(state, clock) < least:
        set_time_left(state, clock, least, paused=is_paused(clock))


def _wait(current: CurrentStage) -> str:
    """Names what the table is waiting for, or is "" if it waits only for the Warden."""
    if current.record.pending:
        return f"{current.token} dice" if current.record.has_closing("waiting") else ""
    sealed = any(prompt.sealed and prompt.awaited for prompt in current.stage.prompts)
    return f"{current.token} slips" if sealed else ""


def _taken_back(current: CurrentStage) -> bool:
    """Whether the Warden has undone this stage's reveal, which the server must not simply do again."""
    record = current.record
    asked_again = any(aside.slip.stage == current.stage.key for aside in record.set_aside.values())
    return current.locked and not record.pending and not asked_again


def _keep_countdown(state: TableState, current: CurrentStage, *, timed: bool) -> None:
    """Starts the countdown to a reveal once every slip is down, or else stops it."""
    record = current.record
    prompts = [prompt for prompt in current.stage.prompts if prompt.awaited]
    ready = any(prompt.sealed for prompt in prompts) and all(current.slip(prompt) for prompt in prompts)
    held = is_paused(clock_of(state, current)) if state.campaign.by_post else current.locked
    if not (timed and ready) or held or record.pending or current.would_name_a_writer:
        record.reveal_at = None
    # With nothing due, a stored time is left from before the scene ended or the setting was switched off.
    elif record.reveal_at is None or state.table.due is None:
        record.reveal_at = state.clock.timestamp() + AUTO_REVEAL_SECONDS
    else:  # The clock may have been set back since it began.
        record.reveal_at = min(record.reveal_at, state.clock.timestamp() + AUTO_REVEAL_SECONDS)


def _store(state: TableState, clock: AnyClock, **columns: object) -> bool:
    """Writes those of the columns that differ, and says whether any did."""
    changed = {name: value for name, value in columns.items() if getattr(clock, name) != value}
    if not changed:
        return False
    for name, value in changed.items():
        setattr(clock, name, value)
    if isinstance(clock, Table):
        Table.objects.filter(pk=clock.pk).update(**changed)
    if state.change_kind is not ChangeKind.SLIP:
        state.change_kind = None  # The panels that show the time follow only slips.
    return True
