"""Starting a fight on the spot, and bringing more foes into one."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits, roster
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import plural
from campaigns.games.mobs import Mob
from campaigns.table import registry
from campaigns.table.actions.scenes import refuse_second_scene
from campaigns.table.registry import command
from campaigns.table.sheet_forms import SheetForm
from campaigns.table.state import TableState
from campaigns.tokens import new_id


def in_fight(state: TableState) -> bool:
    return bool((scene := state.board.scene) and scene.procedure in state.system.fights)


def fight(
    state: TableState, board: Board, name: str, foes: Sequence[Creature], procedure: str = ""
) -> Outcome:
    """The outcome that starts a fight, under the game's usual procedure unless another is named."""
    rules = registry.procedures[procedure or state.system.fights[0]]
    return Outcome(board, then=rules.scene_type(id=new_id(), name=name, procedure=rules.key), cast=foes)


def foe_form(state: TableState, data: Mapping[str, Any] | None = None) -> SheetForm:
    blank = state.system.creature(id="", name="", side=Side.FOES)
    return state.system.foe_form(data, blank, board=state.board, campaign=state.campaign)


class FoesForm(forms.Form):
    """The foe's own fields are read by its game's form."""

    count = forms.IntegerField(
        min_value=1,
        max_value=limits.CREATURES,
        required=False,
        error_messages={"max_value": f"A scene holds at most {limits.CREATURES} creatures."},
    )
    each_hp = forms.CharField(required=False)
    hidden = forms.BooleanField(required=False)

    def foes(self, state: TableState) -> list[Creature]:
        foe = foe_form(state, self.data).edited()
        foe = replace(foe, group=foe.group or foe.name, hidden=self.cleaned_data["hidden"])
        return Mob(foe, self.cleaned_data["count"] or 1).with_hp(self.cleaned_data["each_hp"]).members


def bring_foes(state: TableState, foes: Sequence[Creature], procedure: str = "") -> None:
    """Adds the foes to the running fight, or starts a new one that is named for the first of them."""
    if in_fight(state):
        state.step(f"Adding {foes[0].name}", roster.enter(state.board, foes, new_id))
        return
    refuse_second_scene(state)
    if procedure not in ("", *state.system.fights):
        raise Refused("This game does not fight that way.", "procedure")
    name = "A fight"
    if foes and not (first := foes[0]).hidden:
        several = sum(foe.name == first.name for foe in foes) > 1
        name = f"Fight: {plural(first.name) if several else first.name}"[: limits.NAME]
    state.step(f"Start of {name}", fight(state, state.board, name, foes, procedure))


class FightForm(FoesForm):
    procedure = forms.CharField(required=False)


@command("start_fight", FightForm)
def start_fight(state: TableState, viewer: Viewer, form: FightForm) -> None:
    refuse_second_scene(state)
    foes = form.foes(state) if form.data.get("name", "").strip() else []
    bring_foes(state, foes, form.cleaned_data["procedure"])


@command("add_foes", FoesForm)
def add_foes(state: TableState, viewer: Viewer, form: FoesForm) -> None:
    if not in_fight(state):
        raise Refused("Start a fight first.")
    bring_foes(state, form.foes(state))
