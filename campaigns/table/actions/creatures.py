"""Moving creatures on and off the stage by hand."""

from django import forms
from msgspec.structs import replace

from campaigns.engine import roster
from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.stories.deeds import Deed, actor, noting
from campaigns.engine.words import roll_call
from campaigns.table.actions.selection import SelectionForm, change_each, label_names
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id


class OnStageForm(SelectionForm):
    on = forms.BooleanField(required=False)


@command("on_stage", OnStageForm)
def on_stage(state: TableState, viewer: Viewer, form: OnStageForm) -> None:
    on = form.cleaned_data["on"]
    words = "taking part again" if on else "sitting out"
    change_each(state, form.creatures(state, viewer), lambda creature: creature.staged(on), words)


def _foes(state: TableState, viewer: Viewer, form: SelectionForm) -> list[Creature]:
    if foes := [creature for creature in form.creatures(state, viewer) if creature.transient]:
        return foes
    raise Refused("That is for foes. A character can sit out.", "who")


@command("hide", SelectionForm)
def hide(state: TableState, viewer: Viewer, form: SelectionForm) -> None:
    foes = _foes(state, viewer, form)
    change_each(state, foes, lambda foe: replace(foe, hidden=True), "out of sight")


@command("unhide", SelectionForm)
def unhide(state: TableState, viewer: Viewer, form: SelectionForm) -> None:
    if not (foes := [foe for foe in _foes(state, viewer, form) if foe.hidden]):
        raise Refused("None of those is hidden.", "who")
    state.step(f"Showing {label_names(foes)}", roster.show(state.board, foes, new_id))


@command("act_now", SelectionForm)
def act_now(state: TableState, viewer: Viewer, form: SelectionForm) -> None:
    foes = _foes(state, viewer, form)
    if (scene := state.board.scene) and not scene.takes_latecomers:
        raise Refused("It is too late to join this round, so they act in the next.", "who")
    change_each(state, foes, lambda foe: replace(foe, from_round=0), "acting from this round")


@command("remove_foes", SelectionForm)
def remove_foes(state: TableState, viewer: Viewer, form: SelectionForm) -> None:
    foes = _foes(state, viewer, form)
    seen = roll_call(foe.name for foe in foes if not foe.hidden)
    event = (
        Event(EVERYONE, f"{seen}: gone from the scene.")
        if seen
        else Event(WARDEN, f"Removed: {label_names(foes)}.")
    )
    event = noting(event, *(Deed("gone", actor(foe)) for foe in foes if not foe.hidden))
    state.step(f"Removing {label_names(foes)}", Outcome(roster.remove(state.board, foes), [event]))
