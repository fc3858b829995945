"""Raising and lowering Stress by hand."""

from django import forms
from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.mothership.spacers import Spacer, gain_stress
from campaigns.table.actions.sheets import WhoForm, own_creature
from campaigns.table.registry import command
from campaigns.table.state import TableState


class StressForm(WhoForm):
    by = forms.TypedChoiceField(choices=[(1, "more"), (-1, "less")], coerce=int)


@command("stress", StressForm, players=True)
def stress(state: TableState, viewer: Viewer, form: StressForm) -> None:
    spacer = state.board.get(own_creature(state, viewer, form.cleaned_data["who"]).id, Spacer)
    if not spacer.is_character:
        raise Refused("Only characters have Stress.")
    after, words = gain_stress(spacer)
    if form.cleaned_data["by"] < 0:
        after, words = replace(spacer, stress=max(0, spacer.stress - 1)), "-1 Stress"
    event = Event(EVERYONE, f"{spacer.name}: {words}, now {after.stress}.", "mothership#stress")
    state.step(f"{spacer.name}'s Stress", Outcome(state.board.put(after), [event]))
