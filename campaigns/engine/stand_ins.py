"""What a stand-in player knows, and how its wishes become a whole slip."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.pieces import Board
from campaigns.engine.prompts import Field, Prompt

MARK = "stand-in"

Wishes = Mapping[str, str | Sequence[str]]  # by field; those left out get their defaults


@dataclasses.dataclass(frozen=True)
class Known:
    """All that a stand-in chooses by. It is built up from what its seat may see, so it holds no secret."""

    prompt: Prompt
    board: Board
    answers: Mapping[str, Any] = dataclasses.field(default_factory=dict)  # face-up slips of those on it
    orders: str = ""  # what the Warden told it, in its procedure's own word

    def offered(self, name: str, under: str = "") -> list[str]:
        """The values that can be chosen for a field. With `under`, where it follows that earlier choice."""
        named = (field for field in self.prompt.fields if field.name == name)
        fields = (field for field in named if not under or under in field.when)
        return list(dict.fromkeys(value for field in fields for value in _available(field)))


def marked(name: str) -> str:
    return f"{name} ({MARK})"


def creatures_in_sight(board: Board, own: str) -> Iterator[Creature]:
    """One's own sheet, the party's tracks, and only the names of the foes who stand."""
    for creature in board.all(Creature):
        if creature.id == own:
            yield replace(creature, secret="")
        elif creature.present and (creature.side is Side.PARTY or not creature.down):
            tracks = creature.TRACKS if creature.side is Side.PARTY else ()
            shown = {name: getattr(creature, name) for name in ("id", "name", "side", "npc", *tracks)}
            yield type(creature)(**shown)


def opponents(known: Known, me: Creature) -> list[str]:
    return [other.id for other in known.board.all(Creature) if other.side is not me.side and other.standing]


def weighted(random: Random, weights: Mapping[str, float]) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


def filled_in(prompt: Prompt, wishes: Wishes, random: Random) -> dict[str, Sequence[str]]:
    """The slip as a form would send it. A field with no wish and no default is answered at random."""
    given: dict[str, Sequence[str]] = {}
    for field in prompt.fields:
        if not field.when or set(given.get(field.when[0], ())) & set(field.when[1:]):
            if (wish := wishes.get(field.name)) is None:
                wish = _unwished(field, random)
            given[field.name] = [wish] if isinstance(wish, str) else wish
    return given


def _unwished(field: Field, random: Random) -> Sequence[str]:
    if field.default or not field.required or field.kind in ("flag", "text"):
        return field.default
    values = [str(number) for number in range(1, 7)] if field.kind == "number" else _available(field)
    return [random.choice(values)] if values else []


def _available(field: Field) -> list[str]:
    return [option.value for option in field.options if not option.unavailable]
