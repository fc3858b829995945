"""The Warden's changes to a deadline: moving it, pausing it and resuming it."""

from datetime import timedelta

from django import forms

from campaigns.engine import limits
from campaigns.engine.events import Audience, Event, Viewer
from campaigns.engine.refusal import Refused
from campaigns.table import timing
from campaigns.table.registry import command
from campaigns.table.state import TableState

_LENGTH = f"Give a number of hours from 0.1 to {limits.DEADLINE_HOURS}."
_LEAST_AFTER_PAUSE = timedelta(minutes=5)


class WaitForm(forms.Form):
    wait = forms.CharField()  # the `deadline_for` that the Warden was looking at


class MoveForm(WaitForm):
    hours = forms.FloatField(
        min_value=0.1,
        max_value=limits.DEADLINE_HOURS,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), _LENGTH),
    )
    from_now = forms.BooleanField(required=False)  # and not added to the time that is left


@command("move_deadline", MoveForm)
def move_deadline(state: TableState, viewer: Viewer, form: MoveForm) -> None:
    clock, audience = _find_clock(state, form)
    hours, from_now = form.cleaned_data["hours"], form.cleaned_data["from_now"]
    left = timedelta(hours=hours) + (timedelta() if from_now else timing.time_left(state, clock))
    if left > timedelta(hours=limits.DEADLINE_HOURS):
        raise Refused(f"A deadline can be at most {limits.DEADLINE_HOURS} hours away. Pause it.", "hours")
    timing.set_time_left(state, clock, left, paused=timing.is_paused(clock) and not from_now)
    length = f"{hours:g} {'hour' if hours == 1 else 'hours'}"
    _announce(
        state, audience, f"gives {length} from now" if from_now else f"extends the deadline by {length}"
    )


@command("pause_deadline", WaitForm)
def pause_deadline(state: TableState, viewer: Viewer, form: WaitForm) -> None:
    clock, audience = _find_clock(state, form)
    if not timing.is_paused(clock):
        timing.pause(state, clock)
        _announce(state, audience, "pauses the deadline")


@command("resume_deadline", WaitForm)
def resume_deadline(state: TableState, viewer: Viewer, form: WaitForm) -> None:
    clock, audience = _find_clock(state, form)
    if timing.is_paused(clock):
        timing.set_time_left(
            state, clock, max(timing.time_left(state, clock), _LEAST_AFTER_PAUSE), paused=False
        )
        _announce(state, audience, "resumes the deadline")


def _find_clock(state: TableState, form: WaitForm) -> tuple[timing.AnyClock, Audience]:
    """The clock that the form names, and who may hear of a change to it."""
    for current in state.open_stages():
        if (clock := timing.clock_of(state, current)).deadline_for == form.cleaned_data["wait"]:
            return clock, current.stage.audience
    raise Refused("Too late: that deadline is over.")


def _announce(state: TableState, audience: Audience, what: str) -> None:
    state.say(Event(audience, f"The Warden {what}.", kind="deadline"))
