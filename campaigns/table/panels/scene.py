"""The running scene's heading, and its procedure's own view."""

from dataclasses import replace

from msgspec import structs

from campaigns.engine.events import Viewer
from campaigns.table import registry
from campaigns.table.current_stage import CurrentStage
from campaigns.table.plugins import SceneTemplate
from campaigns.table.portraits import board_to_show
from campaigns.table.state import TableState


def _current_stage(state: TableState) -> CurrentStage | None:
    return state.current_stage() if state.board.scene else None


def running(state: TableState) -> CurrentStage | None:
    """The present stage, or None between scenes. It is worked out once for all viewers."""
    return state.once(_current_stage)


def heading(state: TableState, viewer: Viewer) -> object:
    if (current := running(state)) is None:
        return None
    scene = current.play.scene
    return {"name": scene.name, "round": scene.round, "title": _title(current)}


def _title(current: CurrentStage) -> str:
    closing = next((closing for closing in current.record.pending if not closing.prompt), None)
    if closing is None:
        return current.stage.title
    if closing.status == "telling":
        return "The reveal"
    if closing.wanted:
        return "The dice are out"
    return "One moment" if closing.blanks else "The dice are in"


def procedure_view(state: TableState, viewer: Viewer) -> object:
    current = running(state)
    scene_template = registry.by_key(SceneTemplate).get(current.procedure.key) if current else None
    if current is None or scene_template is None:
        return None
    play = current.play
    if (board := state.once(board_to_show)) is not state.board:
        play = replace(play, board=board)
    if current.stage.opens_round:
        # What it shows is the round to come, which takes up changed house rules.
        play = replace(play, scene=structs.replace(play.scene, rules=state.campaign.rules))
    view = current.procedure.view(play, viewer)
    return (
        None if view is None else {"template": scene_template.template, "scene": view, "stage": current.token}
    )
