"""An actor's `conditions` in a scenario file, for a fighter or a ship's crew."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.notation import Edge
from campaigns.engine.scenario import Strict
from campaigns.engine.sheet_entries import Effect
from campaigns.games.mothership.spacers import Spacer


class Condition(Strict, frozen=True):
    name: str
    edge: Edge = Edge.NONE
    rolls: tuple[str, ...] = ()


def with_conditions(spacer: Spacer, conditions: Sequence[Condition]) -> Spacer:
    effects = {given.name: Effect(given.name, given.edge, given.rolls) for given in conditions}
    return replace(spacer, conditions=tuple(effects), effects=tuple(effects.values()))
