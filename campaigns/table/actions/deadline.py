"""The Warden's changes to a deadline: moving it, pausing it and resuming it."""

from datetime import timedelta

from django import forms

from campaigns.engine import limits
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.refusal import Refused
from campaigns.table import timing
from campaigns.table.registry import command
from campaigns.table.state import TableState

_LENGTH = f"Give a number of hours from 0.1 to {limits.DEADLINE_HOURS}."
_LEAST_AFTER_PAUSE = timedelta(minutes=5)


class WaitForm(forms.Form):
    wait = forms.CharField()  # the `Table.deadline_for` that the Warden was looking at


class MoveForm(WaitForm):
    hours = forms.FloatField(
        min_value=0.1,
        max_value=limits.DEADLINE_HOURS,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), _LENGTH),
    )
    from_now = forms.BooleanField(required=False)  # and not added to the time that is left


@command("move_deadline", MoveForm)
def move_deadline(state: TableState, viewer: Viewer, form: MoveForm) -> None:
    _check_wait(state, form)
    hours, from_now = form.cleaned_data["hours"], form.cleaned_data["from_now"]
    left = timedelta(hours=hours) + (timedelta() if from_now else timing.time_left(state))
    if left > timedelta(hours=limits.DEADLINE_HOURS):
        raise Refused(f"A deadline can be at most {limits.DEADLINE_HOURS} hours away. Pause it.", "hours")
    timing.set_time_left(state, left, paused=timing.is_paused(state) and not from_now)
    length = f"{hours:g} {'hour' if hours == 1 else 'hours'}"
    _announce(state, f"gives {length} from now" if from_now else f"extends the deadline by {length}")


@command("pause_deadline", WaitForm)
def pause_deadline(state: TableState, viewer: Viewer, form: WaitForm) -> None:
    _check_wait(state, form)
    if not timing.is_paused(state):
        timing.pause(state)
        _announce(state, "pauses the deadline")


@command("resume_deadline", WaitForm)
def resume_deadline(state: TableState, viewer: Viewer, form: WaitForm) -> None:
    _check_wait(state, form)
    if timing.is_paused(state):
        timing.set_time_left(state, max(timing.time_left(state), _LEAST_AFTER_PAUSE), paused=False)
        _announce(state, "resumes the deadline")


def _check_wait(state: TableState, form: WaitForm) -> None:
    if form.cleaned_data["wait"] != state.table.deadline_for:
        raise Refused("Too late: that deadline is over.")


def _announce(state: TableState, what: str) -> None:
    state.say(Event(EVERYONE, f"The Warden {what}.", kind="deadline"))
