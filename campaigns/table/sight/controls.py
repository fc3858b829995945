"""The Warden's buttons: always the next step, and the way back."""

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.words import listed, short
from campaigns.table.actions.fights import in_fight
from campaigns.table.closings import AUTO_REVEAL_SECONDS
from campaigns.table.live import Live, Moment
from campaigns.table.models import Plan, Step
from campaigns.table.sight.scene import running
from campaigns.table.undo import last_step, unresolved_since


def controls(live: Live, viewer: Viewer) -> object:
    if (moment := running(live)) is None:
        return None
    prompts = [prompt for prompt in moment.stage.prompts if prompt.awaited]
    missing = list(
        dict.fromkeys(prompt.group or prompt.name for prompt in prompts if not moment.slip(prompt))
    )
    statuses = {closing.status for closing in moment.record.pending}
    fight = in_fight(live)
    return {
        "stage": moment.token,
        "scene": moment.play.scene.id,
        "state": "review" if "review" in statuses else "waiting" if statuses else "open",
        "buttons": moment.stage.buttons,
        "advice": "" if statuses else moment.stage.advice,
        "missing": listed(map(short, missing)) if len(missing) <= 3 else f"{len(missing)} slips",
        "all_down": bool(prompts) and not missing,
        "amending": moment.locked and bool(prompts),
        "begun": moment.play.scene.round > 0,
        "fight": fight,
        "foeless": fight and not statuses and not moment.play.scene.round and not _foes(moment),
        "won": fight and not statuses and _won(moment),
        "dice_wanted": any(closing.wanted for closing in moment.record.pending),
    }


def _foes(moment: Moment) -> list[Creature]:
    return [one for one in moment.play.board.all(Creature) if one.side is Side.FOES]


def _won(moment: Moment) -> bool:
    """Between rounds, with foes met and none left. One in hiding may yet be shown."""
    scene = moment.play.scene
    left = any(one.on_stage and not one.down for one in _foes(moment))
    return moment.stage.opens_round and scene.round > 0 and bool(scene.labels) and not left


def countdown(live: Live, viewer: Viewer) -> object:
    moment = running(live)
    if moment is None or moment.record.reveal_at is None or not live.campaign.auto_reveal:
        return None
    return {"stage": moment.token, "seconds": AUTO_REVEAL_SECONDS}


def undo(live: Live, viewer: Viewer) -> object:
    step = last_step(live)
    if (moment := running(live)) and (closing := unresolved_since(moment, step)):
        return {"step": moment.token, "label": closing.label}
    if step is None:
        return {"step": "", "label": ""}
    whose = " (by a player)" if step.scene == Step.PLAYERS_OWN else ""
    return {"step": step.key, "label": step.label + whose}


def plans(live: Live, viewer: Viewer) -> object:
    if live.board.scene:
        return None
    return {"plans": list(Plan.objects.filter(campaign=live.campaign).values_list("id", "name"))}
