"""The old-school panels and dialogs."""

from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.panels import old_school
from campaigns.table import registry
from campaigns.table.state import TableState
from combat.rules.old_school.rout import known_morale, may_rout
from combat.rules.old_school.skirmish import Skirmish, band_name, fight_on
from combat.rules.speed_dice.actions import Action
from combat.rules.speed_dice.orders import CountScene, can_aim, orders_of, rulings_of
from combat.rules.speed_dice.slips import written


def tools(state: TableState, viewer: Viewer) -> object:
    return {"fighting": isinstance(state.board.scene, Skirmish)} if old_school(state) else None


def cramped(state: TableState, viewer: Viewer) -> object:
    """A phone has little room, so it says so only to someone with a Giant weapon."""
    if not (isinstance(scene := state.board.scene, Skirmish) and scene.cramped):
        return None
    played = [one for one in state.played_by(viewer) if isinstance(one, Adventurer)]
    return True if not played or any(weapon.giant for one in played for weapon in one.weapons) else None


def options_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    scene = fight_on(state.board, Skirmish)
    return {
        "stage": state.current_stage().token,
        "procedure": scene.procedure,
        "procedures": [(key, registry.procedures[key].title) for key in state.system.fights],
        "between_rounds": scene.between_rounds,
        "cramped": scene.cramped,
    }


def rout_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    fight_on(state.board, Skirmish)
    bands = may_rout(state.board).items()
    return {
        "stage": state.current_stage().token,
        "bands": [(key, band_name(members), known_morale(members)) for key, members in bands],
    }


def order_dialog(state: TableState, viewer: Viewer, who: str) -> object:
    """What the Warden can do to one entry on the count track."""
    fight_on(state.board, CountScene)
    current, one = state.current_stage(), state.board.get(who, Adventurer)
    if (order := orders_of(current.play).get(who)) is None:
        raise Refused(f"{one.name} is not on the count now.")
    others = [other for other in state.board.all(Adventurer) if other.standing and other.id != who]
    targets = [other for other in others if can_aim(order)]
    return {
        "stage": current.token,
        "id": who,
        "name": one.name,
        "doing": written(state.board, who, order.slip),
        "interrupted": who in rulings_of(current.play).interrupted,
        "opponents": [(other.id, other.name) for other in targets if other.side is not one.side],
        "allies": [(other.id, other.name) for other in targets if other.side is one.side],
        "named": order.slip.named,
        "several": order.action is Action.CLEAVE,
        "bracing": order.action is Action.BRACE,
    }
