"""The Warden's count of dungeon turns."""

from django import forms

from campaigns.engine.dice import TableDice
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.kit import usual_item
from campaigns.party.fields import CountField
from campaigns.party.members import old_school
from campaigns.party.rules import dungeon, lights
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id

MOST_TURNS = 99_999


@command("begin_turns", forms.Form)
def begin_turns(state: TableState, viewer: Viewer, form: forms.Form) -> None:
    if not old_school(state):
        raise Refused("Dungeon turns are for B/X and Dolmenwood.")
    state.step("Counting turns", dungeon.begin(state.board))


@command("stop_turns", forms.Form)
def stop_turns(state: TableState, viewer: Viewer, form: forms.Form) -> None:
    state.step("Ending the count of turns", dungeon.stop(state.board))


class TurnForm(forms.Form):
    resting = forms.BooleanField(required=False)


@command("pass_turn", TurnForm)
def pass_turn(state: TableState, viewer: Viewer, form: TurnForm) -> str:
    turns = dungeon.counted_turns(state.board)
    # The die is kept under the turn, so it is the same after an undo whatever else has happened since.
    dice = TableDice(state.record(f"turn:{turns.ever}").faces)
    outcome = dungeon.pass_turn(state.board, dice, resting=form.cleaned_data["resting"])
    state.step(f"Turn {turns.turn + 1:,}", outcome)
    return dungeon.turns_of(state.board).result if state.board.scene else ""


class ChecksForm(forms.Form):
    every = CountField(144, 1)
    chance = CountField(6)


@command("set_wandering", ChecksForm)
def set_wandering(state: TableState, viewer: Viewer, form: ChecksForm) -> str:
    data = form.cleaned_data
    outcome = dungeon.set_checks(state.board, data["every"] or 1, data["chance"] or 0)
    state.step("Setting the wandering checks", outcome)
    return outcome.events[0].text


class CountForm(forms.Form):
    turn = CountField(MOST_TURNS, required=True)


@command("set_turn", CountForm)
def set_turn(state: TableState, viewer: Viewer, form: CountForm) -> None:
    state.step("Correcting the count of turns", dungeon.set_turn(state.board, form.cleaned_data["turn"]))


class SharedLightForm(forms.Form):
    light = forms.ChoiceField(choices=[(name, name) for name in ("Torch", "Lantern")])
    turns = CountField(999, 1)


@command("light_shared", SharedLightForm)
def light_shared(state: TableState, viewer: Viewer, form: SharedLightForm) -> None:
    dungeon.counted_turns(state.board)
    name, turns = form.cleaned_data["light"], form.cleaned_data["turns"]
    state.step(f"Lighting {name}", lights.light_shared(state.board, usual_item(name), new_id(), turns))


class LooseLightForm(forms.Form):
    light = forms.CharField()


@command("put_out", LooseLightForm)
def put_out(state: TableState, viewer: Viewer, form: LooseLightForm) -> None:
    state.step("Putting out a light", lights.put_out_loose(state.board, form.cleaned_data["light"]))
