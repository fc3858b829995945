"""Commands about stand-ins, and about the phone that a Warden who is alone has on the console."""

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.table import seating, stand_ins
from campaigns.table.registry import command
from campaigns.table.state import TableState


class CharacterForm(forms.Form):
    character = forms.CharField()

    def find(self, state: TableState) -> Creature:
        character = state.board.get(self.cleaned_data["character"], Creature)
        if not character.is_character or character.retired:
            raise Refused(f"{character.name} is not a player's character.")
        return character


@command("stand_in", CharacterForm)
def stand_in(state: TableState, viewer: Viewer, form: CharacterForm) -> None:
    character = form.find(state)
    if any(seat.on_console for seat in state.seats_of(character.id)):
        seating.close_console_phone(state)
    stand_ins.hand_over(state, [character])


@command("end_stand_in", CharacterForm, players=True)
def end_stand_in(state: TableState, viewer: Viewer, form: CharacterForm) -> None:
    if not viewer.acts_for(form.cleaned_data["character"]):
        raise Refused("That is not your character.")
    stand_ins.take_back(state, form.find(state))


@command("open_console_phone", CharacterForm)
def open_console_phone(state: TableState, viewer: Viewer, form: CharacterForm) -> None:
    seating.open_console_phone(state, form.find(state))


@command("close_console_phone", forms.Form)
def close_console_phone(state: TableState, viewer: Viewer, form: forms.Form) -> None:
    seating.close_console_phone(state)
