"""The old-school panels and dialogs."""

from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spell_slots import spell_named
from campaigns.table import registry
from campaigns.table.state import TableState
from combat.rules.old_school.castable import most_targets
from combat.rules.old_school.rout import known_morale, may_rout
from combat.rules.old_school.skirmish import Skirmish, band_name, fight_on
from combat.rules.speed_dice.actions import Action
from combat.rules.speed_dice.orders import CountScene, can_aim, orders_of, rulings_of
from combat.rules.speed_dice.slips import written


def fighting(state: TableState) -> bool:
    return isinstance(state.board.scene, Skirmish)


def cramped(state: TableState, viewer: Viewer) -> object:
    """The "cramped" notice. A phone has little room, so it shows only to a player with a Giant weapon."""
    if not (isinstance(scene := state.board.scene, Skirmish) and scene.cramped):
        return None
    played = [character for character in state.played_by(viewer) if isinstance(character, Adventurer)]
    has_giant = any(weapon.giant for character in played for weapon in character.weapons)
    return True if has_giant or not played else None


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
    current, fighter = state.current_stage(), state.board.get(who, Adventurer)
    if (order := orders_of(current.play).get(who)) is None:
        raise Refused(f"{fighter.name} is not on the count now.")
    others = [other for other in state.board.all(Adventurer) if other.standing and other.id != who]
    if spell := spell_named(fighter, order.slip.spell):
        others = [other for other in state.board.all(Adventurer) if other.present]
    targets = [other for other in others if can_aim(order)]
    return {
        "stage": current.token,
        "id": who,
        "name": fighter.name,
        "doing": written(state.board, who, order.slip),
        "interrupted": who in rulings_of(current.play).interrupted,
        "opponents": [(other.id, other.name) for other in targets if other.side is not fighter.side],
        "allies": [(other.id, other.name) for other in targets if other.side is fighter.side],
        "named": order.slip.named or order.slip.spell_targets,
        "several": most_targets(spell) != 1 if spell else order.action is Action.CLEAVE,
        "bracing": order.action is Action.BRACE,
    }
