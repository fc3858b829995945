"""What the party carries, and how fast that lets it walk."""

from collections import Counter
from collections.abc import Mapping

from campaigns.engine.creatures import Side
from campaigns.engine.pieces import Board, Piece
from campaigns.games.gear import weight_of
from campaigns.games.old_school.adventurers import Adventurer

SPEEDS = ((400, 40), (600, 30), (800, 20), (1_600, 10))  # the most coins for each Speed
SHARED = ""


class Cargo(Piece, frozen=True, kw_only=True):
    """Any piece with a weight."""

    def load(self) -> Mapping[str, int]:
        """Its weight in coins, by the id of whoever holds it. SHARED is the whole party's to carry."""
        raise NotImplementedError


def walkers(board: Board) -> tuple[Adventurer, ...]:
    return tuple(walker for walker in board.all(Adventurer) if walker.side is Side.PARTY and walker.present)


def gear_weight(adventurer: Adventurer) -> int:
    """The gear that is listed, and the weight that the sheet gives for the rest."""
    return adventurer.gear + weight_of(adventurer.items)


def cargo_weights(board: Board) -> Counter[str]:
    held: Counter[str] = Counter()
    for cargo in board.all(Cargo):
        for holder, weight in cargo.load().items():
            held[holder] += weight
    return held


def loads(board: Board) -> dict[str, int]:
    """Each walker's gear and cargo. What is shared goes to the least laden."""
    if not (walking := walkers(board)):
        return {}
    held = cargo_weights(board)
    own = {walker.id: gear_weight(walker) + held[walker.id] for walker in walking}
    return _spread(own, held[SHARED])


def _spread(own: dict[str, int], shared: int) -> dict[str, int]:
    """Adds the shared weight to the lightest loads, making them as equal as it can."""
    bearers = sorted(own, key=own.__getitem__)
    while bearers:
        level, odd = divmod(shared + sum(own[id] for id in bearers), len(bearers))
        if own[bearers[-1]] <= level or len(bearers) == 1:
            return own | {id: level + 1 if index < odd else level for index, id in enumerate(bearers)}
        bearers.pop()
    return own


def speed_of(coins: int) -> int:
    """The Speed of someone who carries this weight, or 0 if it is too heavy to move."""
    return next((speed for most, speed in SPEEDS if coins <= most), 0)


def party_speed(board: Board) -> int:
    return speed_of(max(loads(board).values(), default=0))
