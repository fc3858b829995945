"""The Warden's overrides: undo, restarting a round, and a ruling in their own words."""

from itertools import count

from django import forms

from campaigns.engine import limits
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.table.forms import StageForm
from campaigns.table.records import RoundRecord
from campaigns.table.registry import command
from campaigns.table.state import TableState, round_key
from campaigns.table.undo import last_step, pending_to_undo, take_back_all, take_back_tap


class UndoForm(forms.Form):
    step = forms.CharField()  # a step's key, or the token of a stage that is closed and not yet resolved


@command("undo", UndoForm)
def undo(state: TableState, viewer: Viewer, form: UndoForm) -> None:
    state.undoing = True
    named, step = form.cleaned_data["step"], last_step(state)
    current = state.current_stage() if state.board.scene else None
    if current and named == current.token and (closing := pending_to_undo(current, step)):
        closing.status = "undone"
        if not closing.prompt:
            current.record.turn_over(closing.stage)
        state.say(Event(EVERYONE, f"Undone: {closing.label}.", kind="undo"))
    elif step and step.key == named:
        take_back_tap(state, step)
    else:
        raise Refused("That is no longer the latest step, so nothing was undone.")


@command("restart", StageForm)
def restart(state: TableState, viewer: Viewer, form: StageForm) -> None:
    current = state.current_stage(form.cleaned_data["stage"])
    keys = [closing.step for closing in reversed(current.record.done)]
    steps = {step.key: step for step in state.campaign.steps.filter(key__in=keys)}
    take_back_all(state, [steps[key] for key in keys])
    # Rounds that were played after this one and undone go with it.
    for ahead in count():
        record = state.record(key := round_key(current.play.scene, back=-ahead))
        if ahead and not (record.slips or record.closings):
            break
        state.replace_record(key, RoundRecord(attempt=record.attempt + 1))
    state.say(
        Event(EVERYONE, "The Warden restarts the round, with new slips and new dice.", kind="amendment")
    )


class RulingForm(forms.Form):
    text = forms.CharField(max_length=limits.NOTE, error_messages={"required": "Say what happens."})


@command("rule", RulingForm)
def rule(state: TableState, viewer: Viewer, form: RulingForm) -> None:
    event = Event(EVERYONE, f"The Warden rules: {form.cleaned_data['text']}", tone="grave")
    state.step("The Warden's ruling", Outcome(state.board, [event]))
