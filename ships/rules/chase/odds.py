"""The exact chance of winning a chase, worked out from cards so that it can give no secret away."""

from msgspec import Struct

from ships.rules.cards import Card
from ships.rules.chase.scene import Chase, Course

MOST_ROWS = 24
UNKNOWN_TANK = 10


class Grid(Struct, frozen=True):
    bids: tuple[int, ...]  # theirs
    rows: tuple[tuple[int, tuple[int, ...]], ...]  # our fuel, then our percentage against each bid


def win_percent(lead: int, wins_ties: bool) -> int:
    """Of the hundred ways two d10s can fall, how many win for a ship that is `lead` ahead before them."""
    margin = lead if wins_ties else lead - 1
    # Each of our faces beats their faces up to `ours + margin`.
    return sum(min(10, max(0, ours + margin)) for ours in range(1, 11))


def grid(chase: Chase, course: Course, us: Card, them: Card, guessed_speed: int) -> Grid:
    """`guessed_speed` stands in for a Speed that the viewer does not know."""
    evading = course is Course.EVADE
    our_least, their_least = (chase.minimum, 1) if evading else (1, chase.minimum)
    lead = (us.speed or 0) // 10 - (guessed_speed if them.speed is None else them.speed) // 10
    wins_ties = evading == chase.ties_escape
    bids = _amounts(their_least, UNKNOWN_TANK if them.fuel is None else them.fuel)
    rows = tuple(
        (fuel, tuple(win_percent(lead + fuel - bid, wins_ties) for bid in bids))
        for fuel in _amounts(our_least, us.fuel or 0)
    )
    return Grid(bids, rows)


def _amounts(least: int, most: int) -> tuple[int, ...]:
    return tuple(range(least, min(most, MOST_ROWS) + 1))
