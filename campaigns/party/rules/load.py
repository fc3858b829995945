"""What the party carries, and how fast that lets it walk."""

from collections import Counter
from collections.abc import Mapping

from campaigns.engine.creatures import Side
from campaigns.engine.pieces import Board, Piece
from campaigns.games.old_school.adventurers import Adventurer

SPEEDS = ((400, 40), (600, 30), (800, 20), (1_600, 10))  # the most coins for each Speed
SHARED = ""


class Cargo(Piece, frozen=True, kw_only=True):
    """Any piece with a weight."""

    def load(self) -> Mapping[str, int]:
        """Its weight in coins, by the id of whoever holds it. SHARED is the whole party's to carry."""
        raise NotImplementedError


def walkers(board: Board) -> tuple[Adventurer, ...]:
    return tuple(one for one in board.all(Adventurer) if one.side is Side.PARTY and one.present)


def loads(board: Board) -> dict[str, int]:
    """Each walker's gear and cargo. What is shared goes to the least laden."""
    held: Counter[str] = Counter()
    for cargo in board.all(Cargo):
        held.update(cargo.load())
    own = {one.id: one.gear + held[one.id] for one in walkers(board)}
    return _evened(own, held[SHARED])


def _evened(own: dict[str, int], shared: int) -> dict[str, int]:
    bearers = sorted(own, key=own.__getitem__)
    while bearers:
        level, odd = divmod(shared + sum(own[id] for id in bearers), len(bearers))
        if own[bearers[-1]] <= level or len(bearers) == 1:
            return own | {id: level + (place < odd) for place, id in enumerate(bearers)}
        bearers.pop()
    return own


def speed_of(coins: int) -> int:
    """0 for a load too heavy to move."""
    return next((speed for most, speed in SPEEDS if coins <= most), 0)


def party_speed(board: Board) -> int:
    return speed_of(max(loads(board).values(), default=0))
