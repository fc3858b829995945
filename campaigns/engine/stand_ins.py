"""What a stand-in player knows, and how its wishes become a whole slip."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from msgspec.structs import replace

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.pieces import Board
from campaigns.engine.prompts import Field, Prompt

MARK = "stand-in"

Wishes = Mapping[str, str | Sequence[str]]  # by field; those left out get their defaults


@dataclass(frozen=True)
class Known:
    """All that a stand-in chooses by. It is built up from what its seat may see, so it holds no secret."""

    prompt: Prompt
    board: Board
    answers: Mapping[str, Any] = field(default_factory=dict)  # the face-up slips of those on that board
    orders: str = ""  # what the Warden told it, in its procedure's own word

    def offered(self, name: str, under: str = "") -> list[str]:
        """The values that can be chosen for a field. With `under`, where it follows that earlier choice."""
        fields = (one for one in self.prompt.fields if one.name == name and (not under or under in one.when))
        return list(dict.fromkeys(value for one in fields for value in _available(one)))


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
    for one in prompt.fields:
        if not one.when or set(given.get(one.when[0], ())) & set(one.when[1:]):
            wish = wishes.get(one.name)
            given[one.name] = (
                _plain(one, random) if wish is None else [wish] if isinstance(wish, str) else wish
            )
    return given


def _plain(one: Field, random: Random) -> Sequence[str]:
    if one.default or not one.required or one.kind in ("flag", "text"):
        return one.default
    values = [str(number) for number in range(1, 7)] if one.kind == "number" else _available(one)
    return [random.choice(values)] if values else []


def _available(one: Field) -> list[str]:
    return [option.value for option in one.options if not option.unavailable]
