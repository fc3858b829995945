"""Conditions on a sheet, and in the dialogs that give and lift them."""

from campaigns.engine.conditions import effects_of, length_of
from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.engine.typed_conditions import effect_words
from campaigns.engine.words import roll_call
from campaigns.table.actions.sheets import own_creature
from campaigns.table.conditions import roll_names
from campaigns.table.state import TableState


def _held(state: TableState, *creatures: Creature) -> list[tuple[str, str, list[str]]]:
    """Each condition's name, what it does, and the ids of those who have it so."""
    names = roll_names(state, *creatures)
    held: dict[Effect, list[str]] = {}
    for creature in creatures:
        effects = {effect.name: effect for effect in effects_of(creature)}
        for name in creature.conditions:
            held.setdefault(effects.get(name, Effect(name)), []).append(creature.id)

    def words(effect: Effect) -> str:
        does = effect_words(Effect(effect.name, effect.edge, effect.rolls), names)
        return ", ".join(filter(None, (does, effect.span and f"{length_of(effect)} left")))

    return [(effect.name, words(effect), ids) for effect, ids in held.items()]


def sheet_part(state: TableState, creature: Creature) -> object:
    return _held(state, creature) if creature.conditions else None


def editor(state: TableState, *creatures: Creature) -> object:
    return {
        "ids": [creature.id for creature in creatures],
        "held": _held(state, *creatures),
        "rolls": list(roll_names(state, *creatures).items()),
        "spans": [span.value for span in Span if span],
    }


def dialog(state: TableState, viewer: Viewer, about: str) -> object:
    creatures = [own_creature(state, viewer, who) for who in dict.fromkeys(about.split())]
    if not creatures:
        raise Refused("Tick someone first.")
    return {
        "name": roll_call(creature.name for creature in creatures),
        "conditions": editor(state, *creatures),
    }
