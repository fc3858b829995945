"""Closing a stage by one of the Warden's buttons, and showing its results at the Warden's pace."""

from django import forms

from campaigns.engine.events import Viewer
from campaigns.engine.prompts import Button
from campaigns.engine.refusal import Refused
from campaigns.models import Pace
from campaigns.table import telling
from campaigns.table.current_stage import CurrentStage
from campaigns.table.forms import StageForm
from campaigns.table.registry import command
from campaigns.table.resolving import close_stage, finish_telling, run_rules
from campaigns.table.state import TableState


class ButtonForm(StageForm):
    choice = forms.CharField(required=False)


@command("advance", ButtonForm)
def advance(state: TableState, viewer: Viewer, form: ButtonForm) -> None:
    current = state.open_stage(form.cleaned_data["stage"])
    button = next(
        (button for button in current.stage.buttons if button.choice == form.cleaned_data["choice"]), None
    )
    if button is None or current.record.pending:
        raise Refused("That is already under way." if button else "That is no longer a choice.")
    press(state, current, button)


def press(state: TableState, current: CurrentStage, button: Button) -> None:
    number = current.play.scene.round
    label = f"{button.label} (round {number})" if number and not current.stage.opens_round else button.label
    close_stage(state, current, label, choice=button.choice)


@command("show", StageForm)
def show(state: TableState, viewer: Viewer, form: StageForm) -> None:
    """Shows the table the results that the Warden has been reviewing."""
    current = state.current_stage(form.cleaned_data["stage"])
    drafts = [closing for closing in current.record.pending if closing.status == "review"]
    if not drafts:
        raise Refused("There is no draft to show.")
    run_rules(state, current, drafts[0], show=True)


class BeatForm(StageForm):
    rest = forms.BooleanField(required=False)


@command("next_beat", BeatForm)
def next_beat(state: TableState, viewer: Viewer, form: BeatForm) -> None:
    """Tells one more beat, or all the rest. The rules then run again, as after any change."""
    current = state.current_stage(form.cleaned_data["stage"])
    if (closing := telling.being_told(state)) is None:
        raise Refused("There is no more to tell.")
    if form.cleaned_data["rest"]:
        finish_telling(state)
    elif telling.lies_face_down(current):
        current.record.turn_over(closing.stage)
    else:
        closing.beats_told += 1


class PaceForm(forms.Form):
    pace = forms.ChoiceField(choices=Pace.choices)


@command("pace", PaceForm)
def set_pace(state: TableState, viewer: Viewer, form: PaceForm) -> None:
    state.campaign.pace = form.cleaned_data["pace"]
    state.campaign.save(update_fields=["pace"])
