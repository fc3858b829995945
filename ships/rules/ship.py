"""A ship, who is aboard, and who may know its numbers."""

from msgspec.structs import replace

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import EVERYONE, Audience, Event, Tone, Viewer, half_secret
from campaigns.engine.pieces import Board, Piece

NUMBERS = ("speed", "combat", "fuel", "hull")
USUAL_HULL = 6


class Ship(Piece, frozen=True, kw_only=True, tag="ship"):
    """A number that nobody has given yet is None."""

    speed: int | None = None
    combat: int | None = None
    fuel: int | None = None
    tank: int = 0  # the most fuel it holds; 0 if nobody has said
    hull: int = USUAL_HULL
    hits: int = 0
    damage: tuple[str, ...] = ()  # Megadamage results, until they are repaired
    crew: tuple[str, ...] = ()
    pen: str = ""
    disclosed: tuple[str, ...] = ()  # of NUMBERS

    @property
    def destroyed(self) -> bool:
        return self.hits >= self.hull

    @property
    def capacity(self) -> int:
        return max(self.tank, self.fuel or 0)

    def burn(self, fuel: int) -> "Ship":
        return replace(self, fuel=max(0, (self.fuel or 0) - fuel), tank=self.capacity)


def crew_of(board: Board, ship: Ship) -> tuple[Creature, ...]:
    return tuple(one for one in characters(board) if one.id in ship.crew and not one.dead)


def crew_on_stage(board: Board, ship: Ship) -> tuple[Creature, ...]:
    """The crew who are on stage. They share the ship's slip and its Stress."""
    return tuple(one for one in crew_of(board, ship) if one.present)


def holders(board: Board, ship: Ship) -> tuple[str, ...]:
    return tuple(one.id for one in crew_on_stage(board, ship))


def pen_holder(board: Board, ship: Ship) -> str:
    """Empty for a ship that the Warden plays."""
    crew = holders(board, ship)
    return ship.pen if ship.pen in crew else next(iter(crew), "")


def public_numbers(board: Board, ship: Ship) -> tuple[str, ...]:
    """The party's one ship has no secrets from the table. Once there are two crews, each keeps its own."""
    crewed = [one.id for one in board.all(Ship) if one.crew and crew_of(board, one)]
    return NUMBERS if crewed == [ship.id] else ship.disclosed


def known_numbers(board: Board, ship: Ship, viewer: Viewer) -> tuple[str, ...]:
    return NUMBERS if viewer.is_warden or viewer.plays(*ship.crew) else public_numbers(board, ship)


def insiders(ship: Ship) -> Audience:
    return Audience(warden=True, table=False, characters=ship.crew)


def who_knows_number(board: Board, ship: Ship, number: str) -> Audience:
    return EVERYONE if number in public_numbers(board, ship) else insiders(ship)


def number_events(
    board: Board, ship: Ship, number: str, *, full: str, public: str, rule: str = "", tone: Tone = ""
) -> tuple[Event, ...]:
    """A fact whose full wording gives away one of the ship's numbers.

    A crew with rivals hears what the table hears, and has its numbers on its card: both lines would read
    as the thing happening twice.
    """
    if number in public_numbers(board, ship):
        return (Event(EVERYONE, full, rule, tone),)
    return half_secret(public, full, rule, tone)
