"""A ship, who is aboard, and who may know its numbers."""

from msgspec.structs import replace

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import EVERYONE, Audience, Event, Tone, Viewer, half_secret, private_to
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.result_cards import ResultCard

NUMBERS = ("speed", "combat", "fuel", "hull")
USUAL_HULL = 6


class Ship(Piece, frozen=True, kw_only=True, tag="ship"):
    """A number that nobody has given yet is None."""

    GUESSES = {"speed": 30, "combat": 30, "fuel": 10}

    speed: int | None = None
    combat: int | None = None
    fuel: int | None = None
    tank: int = 0  # the most fuel it holds; 0 if nobody has said
    hull: int = USUAL_HULL
    hits: int = 0
    damage: tuple[str, ...] = ()  # Megadamage results, until they are repaired
    crew: tuple[str, ...] = ()
    pen: str = ""  # the crew member who seals its slips
    disclosed: tuple[str, ...] = ()  # those of NUMBERS that the Warden has made public
    portrait: str = ""  # the key of a picture

    @property
    def destroyed(self) -> bool:
        return self.hits >= self.hull

    @property
    def capacity(self) -> int:
        return max(self.tank, self.fuel or 0)

    def burn(self, fuel: int) -> "Ship":
        return replace(self, fuel=max(0, (self.fuel or 0) - fuel), tank=self.capacity)


def crew_of(board: Board, ship: Ship) -> tuple[Creature, ...]:
    if not ship.crew:
        return ()
    return tuple(
        character for character in characters(board) if character.id in ship.crew and not character.dead
    )


def crew_on_stage(board: Board, ship: Ship) -> tuple[Creature, ...]:
    """The crew who are on stage. They share the ship's slip and its Stress."""
    return tuple(member for member in crew_of(board, ship) if member.present)


def holders(board: Board, ship: Ship) -> tuple[str, ...]:
    """The ids of the characters who share the ship's slip."""
    return tuple(member.id for member in crew_on_stage(board, ship))


def pen_holder(board: Board, ship: Ship) -> str:
    """The id of the character who seals the ship's slips, or "" if the Warden plays it."""
    crew = holders(board, ship)
    return ship.pen if ship.pen in crew else next(iter(crew), "")


def public_numbers(board: Board, ship: Ship) -> tuple[str, ...]:
    """Which of the ship's numbers everyone may see.

    That is all of them for the only ship with a crew, and otherwise those that the Warden has disclosed.
    """
    crewed = [other.id for other in board.all(Ship) if other.crew and crew_of(board, other)]
    return NUMBERS if crewed == [ship.id] else ship.disclosed


def known_numbers(board: Board, ship: Ship, viewer: Viewer) -> tuple[str, ...]:
    return NUMBERS if viewer.acts_for(*ship.crew) else public_numbers(board, ship)


def insiders(ship: Ship) -> Audience:
    """The Warden and the ship's crew."""
    return private_to(*ship.crew)


def who_knows_number(board: Board, ship: Ship, number: str) -> Audience:
    return EVERYONE if number in public_numbers(board, ship) else insiders(ship)


def number_events(
    board: Board,
    ship: Ship,
    number: str,
    *,
    full: str,
    public: str,
    rule: str = "",
    tone: Tone = "",
    card: ResultCard,
    full_card: ResultCard | None = None,
) -> tuple[Event, ...]:
    """Events for a fact whose `full` wording gives away one of the ship's numbers.

    If that number is secret, only the Warden gets `full`. The crew get `public` like everyone else and find
    the number on their card, since both lines would read as the thing happening twice.
    """
    if number in public_numbers(board, ship):
        return (Event(EVERYONE, full, rule, tone, card=full_card or card),)
    return half_secret(public, full, rule, tone, card=card, full_card=full_card)


def as_seen_from_outside(ship: Ship) -> Ship:
    """The ship with only its disclosed numbers. An unknown hull is taken to have some left."""
    shown = {number: getattr(ship, number) for number in ship.disclosed if number in NUMBERS}
    outside = Ship(id=ship.id, name=ship.name, hits=ship.hits, hull=ship.hits + USUAL_HULL, crew=ship.crew)
    return replace(outside, **shown)
