"""Death without souls, and retirement."""

from dataclasses import replace

from django import forms

from campaigns.engine.events import Viewer
from campaigns.party.members import MemberForm
from campaigns.party.rules import careers
from campaigns.table.forms import NameField
from campaigns.table.registry import command
from campaigns.table.seating import settled_in
from campaigns.table.state import TableState
from campaigns.tokens import new_id


class LifeForm(MemberForm):
    alive = forms.BooleanField(required=False)


@command("set_alive", LifeForm)
def set_alive(state: TableState, viewer: Viewer, form: LifeForm) -> None:
    character, alive = form.member(state), form.cleaned_data["alive"]
    label = f"Raising {character.name}" if alive else f"{character.name}'s death"
    state.step(label, careers.set_alive(state.board, character.id, alive))


class RetireForm(MemberForm):
    successor = NameField(required=False)


@command("retire", RetireForm)
def retire(state: TableState, viewer: Viewer, form: RetireForm) -> None:
    character, name = form.member(state), form.cleaned_data["successor"]
    successor = state.system.creature(id=new_id(), name=name) if name else None
    outcome = careers.retire(state.board, character.id, successor)
    if successor:
        outcome = replace(outcome, board=settled_in(outcome.board, successor))
    state.step(f"Retiring {character.name}", outcome)
    # The seat keeps the old character as well, so that an undo or a recall finds them their player.
    if successor:
        for seat in state.seats_of(character.id):
            seat.characters.append(successor.id)
            seat.save(update_fields=["characters"])


@command("recall", MemberForm)
def recall(state: TableState, viewer: Viewer, form: MemberForm) -> None:
    character = form.member(state)
    state.step(f"Recalling {character.name}", careers.recall(state.board, character.id))
