"""Closing a stage, by the Warden's primary button or a countdown, and showing reviewed results."""

from django import forms

from campaigns.engine.events import Viewer
from campaigns.engine.prompts import Button
from campaigns.engine.refusal import Refused
from campaigns.table.current_stage import CurrentStage
from campaigns.table.forms import StageForm
from campaigns.table.registry import command
from campaigns.table.resolving import close_stage, run_rules
from campaigns.table.state import TableState


class ButtonForm(StageForm):
    choice = forms.CharField(required=False)


@command("advance", ButtonForm)
def advance(state: TableState, viewer: Viewer, form: ButtonForm) -> None:
    current = state.current_stage(form.cleaned_data["stage"])
    button = next(
        (button for button in current.stage.buttons if button.choice == form.cleaned_data["choice"]), None
    )
    if button is None or current.record.pending:
        raise Refused("That is already under way." if button else "That is no longer a choice.")
    _press(state, current, button)


def _press(state: TableState, current: CurrentStage, button: Button) -> None:
    number = current.play.scene.round
    label = f"{button.label} (round {number})" if number and not current.stage.opens_round else button.label
    close_stage(state, current, label, choice=button.choice)


@command("auto_reveal", StageForm, players=True)
def auto_reveal(state: TableState, viewer: Viewer, form: StageForm) -> None:
    """Reveals if the countdown has ended.

    Every open page sends this when it does, so the server needs no timer that a restart would lose.
    """
    current = state.current_stage(form.cleaned_data["stage"])
    due = current.record.reveal_at
    if not state.campaign.auto_reveal or due is None or state.now.timestamp() < due or current.record.pending:
        raise Refused("Not yet.")
    _press(state, current, current.stage.buttons[0])


@command("show", StageForm)
def show(state: TableState, viewer: Viewer, form: StageForm) -> None:
    """Shows the table the results that the Warden has been reviewing."""
    current = state.current_stage(form.cleaned_data["stage"])
    drafts = [closing for closing in current.record.pending if closing.status == "review"]
    if not drafts:
        raise Refused("There is no draft to show.")
    run_rules(state, current, drafts[0], show=True)
