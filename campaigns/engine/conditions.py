"""Conditions: giving and lifting them, what they do to a creature's rolls, and how they run out."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.notation import Edge, net_edge
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.engine.words import counted

C = TypeVar("C", bound=Creature)

RULE = "campaigns#conditions"
MOST_CONDITIONS = 20
LONGEST = 9_999  # rounds, turns or days
# The names that many rolls go by, beside their own, with the words for each.
KINDS_OF_ROLL = {"attack": "attacks", "check": "checks", "save": "saves"}


class RollEdge(Struct, frozen=True):
    edge: Edge
    note: str  # to follow the roll's title: " (Dazed [-])", or blank if no condition applies


def effects_of(creature: Creature) -> list[Effect]:
    """Those whose condition is still on the sheet."""
    return [effect for effect in creature.effects if effect.name in creature.conditions]


def give_condition(creature: C, effect: Effect) -> C:
    """A copy with this condition. One of the same name, however it is capitalised, takes the new effect."""
    name = next((had for had in creature.conditions if had.casefold() == effect.name.casefold()), effect.name)
    if name not in creature.conditions and len(creature.conditions) >= MOST_CONDITIONS:
        raise Refused(f"A sheet holds at most {MOST_CONDITIONS} conditions.", "condition")
    effects = [other for other in effects_of(creature) if other.name != name]
    if effect.edge or effect.span:
        effects.append(replace(effect, name=name))
    return replace(creature.with_condition(name), effects=tuple(effects))


def lift_condition(creature: C, name: str) -> C:
    return replace(
        creature,
        conditions=tuple(other for other in creature.conditions if other != name),
        effects=tuple(effect for effect in creature.effects if effect.name != name),
    )


def length_of(effect: Effect) -> str:
    """Such as "2 rounds", or blank for one that lasts until it is lifted."""
    return counted(effect.left, effect.span.removesuffix("s")) if effect.span else ""


def condition_labels(creature: Creature) -> tuple[str, ...]:
    """Each condition in brief, with what is left of it: "Dazed [-], 2 rounds"."""
    if not creature.effects:
        return creature.conditions
    endings = {
        effect.name: effect.edge.mark + (f", {length_of(effect)}" if effect.span else "")
        for effect in creature.effects
    }
    return tuple(name + endings.get(name, "") for name in creature.conditions)


def edge_for(creature: Creature, *names: str, chosen: Edge = Edge.NONE) -> RollEdge:
    """The edge of a roll that goes by any of these names.

    They are the sheet's field, such as "combat" or "save_spell", and one of KINDS_OF_ROLL.
    """
    wanted = {name.casefold() for name in names}
    applying = [
        effect
        for effect in effects_of(creature)
        if effect.edge and (not effect.rolls or wanted & {roll.casefold() for roll in effect.rolls})
    ]
    named = ", ".join(effect.name + effect.edge.mark for effect in applying)
    return RollEdge(net_edge(chosen, *(effect.edge for effect in applying)), f" ({named})" if named else "")


def run_down(
    board: Board,
    span: Span,
    amount: int = 1,
    counts: Callable[[Creature, Effect], bool] = lambda creature, effect: True,
) -> Outcome:
    """Lets that many rounds, turns or days pass, for the conditions that it `counts` for.

    Whatever is counted in shorter spans ends at once.
    """
    spans = list(Span)
    shorter = spans[1 : spans.index(span)]
    events = []
    for creature in board.all(Creature) if amount > 0 else ():
        after = creature
        for effect in (effect for effect in effects_of(creature) if counts(creature, effect)):
            if effect.span in shorter or (effect.span is span and effect.left <= amount):
                after = lift_condition(after, effect.name)
                audience = WARDEN if creature.hidden or creature.retired else EVERYONE
                events.append(Event(audience, f"{creature.name}: {effect.name} has run out.", RULE))
            elif effect.span is span:
                shortened = replace(effect, left=effect.left - amount)
                after = replace(after, effects=tuple(shortened if e == effect else e for e in after.effects))
        if after is not creature:
            board = board.put(after)
    return Outcome(board, events)


def end_rounds(board: Board) -> Outcome:
    """Ends the party's conditions that are counted in rounds, as the end of a scene does."""
    longest = max((effect.left for creature in board.all(Creature) for effect in creature.effects), default=0)
    return run_down(board, Span.ROUNDS, max(1, longest), lambda creature, _: not creature.transient)
