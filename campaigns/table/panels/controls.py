"""The Warden's buttons: the next step of the scene, and Undo."""

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.words import listed, short
from campaigns.table.actions.fights import in_fight
from campaigns.table.current_stage import CurrentStage
from campaigns.table.models import Plan, Step
from campaigns.table.panels.scene import running
from campaigns.table.state import TableState
from campaigns.table.undo import last_step, pending_to_undo


def controls(state: TableState, viewer: Viewer) -> object:
    if (current := running(state)) is None:
        return None
    prompts = [prompt for prompt in current.stage.prompts if prompt.awaited]
    missing = list(
        dict.fromkeys(prompt.group or prompt.name for prompt in prompts if not current.slip(prompt))
    )
    statuses: set[str] = {closing.status for closing in current.record.pending}
    return {
        "stage": current.token,
        "scene": current.play.scene.id,
        "state": _button_state(statuses),
        "buttons": current.stage.buttons,
        "advice": "" if statuses or _is_left_to_stand_ins(current) else current.stage.advice,
        "missing": listed(map(short, missing)) if len(missing) <= 3 else f"{len(missing)} slips",
        "all_down": bool(prompts) and not missing,
        "amending": current.locked and bool(prompts),
        "begun": current.play.scene.round > 0,
        "fight": in_fight(state),
        "foeless": not statuses and is_foeless(state, current),
        "won": not statuses and is_won(state, current),
        "dice_wanted": bool(current.record.wanted),
    }


def _button_state(statuses: set[str]) -> str:
    return next((status for status in ("telling", "review", "waiting") if status in statuses), "open")


def _is_left_to_stand_ins(current: CurrentStage) -> bool:
    """Whether stand-ins wrote all of the Warden's own slips, so that advice on writing them is moot."""
    own = [current.slip(prompt) for prompt in current.stage.prompts if not prompt.holders]
    return bool(own) and all(slip and slip.by_stand_in for slip in own)


def _foes(current: CurrentStage) -> list[Creature]:
    return [creature for creature in current.play.board.all(Creature) if creature.side is Side.FOES]


def is_foeless(state: TableState, current: CurrentStage) -> bool:
    """Whether this is a fight that cannot begin, for want of foes."""
    return in_fight(state) and not current.play.scene.round and not _foes(current)


def is_won(state: TableState, current: CurrentStage) -> bool:
    """Whether the fight is between rounds with every foe beaten.

    A hidden foe counts, as it may yet be shown.
    """
    scene = current.play.scene
    left = any(foe.on_stage and not foe.down for foe in _foes(current))
    between_rounds = current.stage.opens_round and scene.round > 0
    return in_fight(state) and between_rounds and bool(scene.labels) and not left


def pace(state: TableState, viewer: Viewer) -> object:
    return state.campaign.pace


def undo(state: TableState, viewer: Viewer) -> object:
    step = last_step(state)
    if (current := running(state)) and (closing := pending_to_undo(current, step)):
        return {"step": current.token, "label": closing.label}
    if step is None:
        return {"step": "", "label": ""}
    whose = " (by a player)" if step.scene == Step.PLAYERS_OWN else ""
    return {"step": step.key, "label": step.label + whose}


def plans(state: TableState, viewer: Viewer) -> object:
    if state.board.scene:
        return None
    return {"plans": list(Plan.objects.filter(campaign=state.campaign).values_list("id", "name"))}
