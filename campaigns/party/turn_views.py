"""Dungeon turns as each screen shows them. Only the Warden's views hold the wandering check."""

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.party.gear_views import row
from campaigns.party.rules import dungeon, lights
from campaigns.party.rules.gear import item_of
from campaigns.table.state import TableState


def _public(state: TableState) -> dict[str, object] | None:
    if not (turns := dungeon.turns_of(state.board)).counting:
        return None
    return {
        "turn": turns.turn,
        "elapsed": turns.elapsed,
        "rest": turns.rest_due,
        "lights": lights.burning(state.board),
    }


def between_scenes(state: TableState, viewer: Viewer) -> object:
    if state.board.scene or (public := state.once(_public)) is None:
        return None
    if not viewer.is_warden:
        return public
    turns = dungeon.turns_of(state.board)
    checking = turns.chance > 0 and turns.unchecked + 1 >= turns.every
    return public | {"result": turns.result, "met": turns.met, "checking": checking}


def in_scene(state: TableState, viewer: Viewer) -> object:
    """In a fight only the lights matter, and they keep out of the way of the slips."""
    public = state.once(_public) if state.board.scene else None
    return public and {"lights": public["lights"]}


def settings(state: TableState, viewer: Viewer, about: str) -> object:
    turns = dungeon.counted_turns(state.board)
    return {
        "turn": turns.turn,
        "every": turns.every,
        "chance": turns.chance,
        "carried": [
            (creature.id, creature.name, row(state, creature, item_of(creature, item.name)))
            for creature in state.board.all(Creature)
            if not creature.retired
            for item in creature.items
            if item.light
        ],
        "loose": lights.loose(state.board),
    }
