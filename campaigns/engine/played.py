"""What is needed to write a finished round as a scenario file, whatever its procedure."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from campaigns.engine.conditions import effects_of
from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Die
from campaigns.engine.pieces import Board, Piece, Scene

Table = dict[str, Any]  # a TOML table

_ROLLERS = ("party", "foes", "merchant")


@dataclass(frozen=True, kw_only=True)
class Played:
    """A finished round as it was played."""

    scene: Scene  # as the round opened
    before: Board
    after: Board
    answers: Mapping[str, Any]  # by prompt, in the order in which they were resolved
    dice: tuple[tuple[Die, int], ...]  # with their faces, in the order in which they were used
    boards: tuple[Board, ...]  # as each run of the rules found it
    overruled: bool = False

    @cached_property
    def _names(self) -> dict[str, str]:
        """A unique name for each piece, by id, since a scenario file knows its actors by name alone."""
        names, seen = {}, Counter(_ROLLERS)
        for piece in sorted(self.before, key=lambda piece: not isinstance(piece, Creature)):
            if not isinstance(piece, Scene):
                seen[piece.name] += 1
                names[piece.id] = (
                    piece.name if seen[piece.name] == 1 else f"{piece.name[:70]} #{seen[piece.name]}"
                )
        return names

    def name(self, id: str) -> str:
        return self._names.get(id, id)

    def names(self, ids: Iterable[str]) -> list[str]:
        return [self.name(id) for id in ids]

    def ended(self, piece: Piece) -> Any:
        """The piece as the round left it."""
        return self.after.find(piece.id, type(piece)) or piece


@dataclass(frozen=True, kw_only=True)
class Written:
    """A procedure's part of the scenario file for one round. `expect` holds what happened at the table."""

    actors: list[Table] = field(default_factory=list)
    round: Table = field(default_factory=dict)
    expect: dict[str, Table] = field(default_factory=dict)
    remarks: tuple[str, ...] = ()


Writer = Callable[[Played], Written]


def written_conditions(creature: Creature) -> list[Table]:
    """Those that change a roll."""
    return [
        without_defaults({"name": effect.name, "edge": effect.edge, "rolls": list(effect.rolls)})
        for effect in effects_of(creature)
        if effect.edge
    ]


def without_defaults(values: Table, **defaults: Any) -> Table:
    """Leaves out what is missing or empty, and what the format assumes anyway."""

    def is_needed(key: str, value: Any) -> bool:
        if key in defaults:
            return bool(value != defaults[key])
        return value not in ("", [], {}) and value is not False

    return {key: value for key, value in values.items() if value is not None and is_needed(key, value)}
