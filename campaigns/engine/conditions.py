"""What a creature's conditions do to its rolls, and how they run out."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.notation import Edge, net_edge
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.sheet_entries import Effect, Span


class RollEdge(Struct, frozen=True):
    edge: Edge
    note: str  # to follow the roll's title: " (Dazed [-])", or blank if no condition applies


def effects_of(creature: Creature) -> list[Effect]:
    """Those whose condition is still on the sheet."""
    return [effect for effect in creature.effects if effect.name in creature.conditions]


def edge_for(creature: Creature, *names: str, chosen: Edge = Edge.NONE) -> RollEdge:
    """The edge of a roll that goes by any of these names, such as "attack" and "combat"."""
    wanted = {name.casefold() for name in names}
    applying = [
        effect
        for effect in effects_of(creature)
        if effect.edge and (not effect.rolls or wanted & {roll.casefold() for roll in effect.rolls})
    ]
    named = ", ".join(effect.name + effect.edge.mark for effect in applying)
    return RollEdge(net_edge(chosen, *(effect.edge for effect in applying)), f" ({named})" if named else "")


def run_down(board: Board, span: Span, amount: int = 1) -> Outcome:
    """Lets that many rounds, turns or days pass. Whatever is counted in shorter spans ends at once."""
    spans = list(Span)
    shorter = spans[1 : spans.index(span)]
    events = []
    for creature in board.all(Creature):
        effects = effects_of(creature)
        ended = [e.name for e in effects if e.span in shorter or (e.span is span and e.left <= amount)]
        left = (replace(e, left=e.left - amount) if e.span is span else e for e in effects)
        kept = tuple(effect for effect in left if effect.name not in ended)
        if kept != tuple(effects):
            conditions = tuple(name for name in creature.conditions if name not in ended)
            board = board.put(replace(creature, conditions=conditions, effects=kept))
        audience = WARDEN if creature.hidden else EVERYONE
        events += [Event(audience, f"{creature.name}: {name} has run out.") for name in ended]
    return Outcome(board, events)
