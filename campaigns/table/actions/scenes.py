"""Starting a prepared scene, and ending any."""

from django import forms
from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.table.boards import read_board
from campaigns.table.models import Plan
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id


class PlanForm(forms.Form):
    plan = forms.CharField()


@command("start_plan", PlanForm)
def start_plan(state: TableState, viewer: Viewer, form: PlanForm) -> None:
    plan = Plan.objects.filter(campaign=state.campaign, id=form.cleaned_data["plan"]).first()
    if plan is None:
        raise Refused("That scene is no longer prepared.")
    start_prepared(state, plan)


def start_prepared(state: TableState, plan: Plan) -> None:
    prepared = read_board(plan.pieces)
    if (scene := prepared.scene) is None:
        raise Refused("That scene is no longer prepared.")
    refuse_second_scene(state)
    cast = list(prepared.without(scene.id))
    scene = replace(scene, id=new_id(), name=plan.name)
    state.step(f"Start of {plan.name}", Outcome(state.board, then=scene, cast=cast))


def refuse_second_scene(state: TableState) -> None:
    if scene := state.board.scene:
        raise Refused(f"{scene.name} is still running. End it first.")


class SceneForm(forms.Form):
    scene = forms.CharField()


@command("end_scene", SceneForm)
def end_scene(state: TableState, viewer: Viewer, form: SceneForm) -> None:
    if (scene := state.board.scene) is None or scene.id != form.cleaned_data["scene"]:
        raise Refused("That scene is already over.")
    state.step(f"End of {scene.name}", Outcome(state.board, ends=True))
