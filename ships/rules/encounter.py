"""What a chase and a combat share: the ships in the scene, and the one slip that each has."""

from collections.abc import Hashable, Iterable
from typing import Self, TypeVar

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board, Scene
from campaigns.engine.procedure import A, Play, Procedure
from campaigns.engine.prompts import Field, Option, Prompt
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.stand_ins import Known, creatures_in_sight
from campaigns.engine.stories.deeds import Actor
from campaigns.engine.words import names_by_value, roll_call, short
from ships.rules.ship import Ship, as_seen_from_outside, holders, pen_holder

FLEET = "Fleet"


class Encounter(Scene, frozen=True, kw_only=True, tag="ship_encounter"):
    ships: tuple[str, ...] = ()
    arriving: tuple[str, ...] = ()  # in sight, and acting from the next round
    left: dict[str, str] = {}  # how each went: "escaped", "gave up"

    def in_sight(self, board: Board) -> tuple[Ship, ...]:
        """Every ship of the scene, including those arriving, gone or destroyed."""
        return tuple(ship for ship in board.all(Ship) if ship.id in (*self.ships, *self.arriving))

    def active(self, board: Board) -> tuple[Ship, ...]:
        """The ships that can act now, in roster order."""
        return tuple(
            ship
            for ship in board.all(Ship)
            if ship.id in self.ships and ship.id not in self.left and not ship.destroyed
        )

    def others(self, board: Board, ship: Ship) -> tuple[Ship, ...]:
        return tuple(other for other in self.active(board) if other.id != ship.id)

    def wardens_fleet(self, board: Board) -> tuple[Ship, ...]:
        """The Warden's ships, if they share one form.

        With only two ships in the scene there is no fleet, since they are each other's enemy.
        """
        ships = self.active(board)
        own = tuple(ship for ship in ships if not holders(board, ship))
        return own if len(own) > 1 and len(ships) > 2 else ()

    def with_arrivals(self) -> Self:
        return replace(self, ships=(*self.ships, *self.arriving), arriving=())


E = TypeVar("E", bound=Encounter)
K = TypeVar("K", bound=Hashable)


class ShipProcedure(Procedure[E, A]):
    def known(self, play: Play[E, A], prompt: Prompt) -> Known:
        """A stand-in knows its own ship. Of any other, even the party's, it knows what was disclosed."""
        ships = (
            ship if ship.id == prompt.who else as_seen_from_outside(ship)
            for ship in play.scene.active(play.board)
        )
        return Known(prompt, Board((play.scene, *ships, *creatures_in_sight(play.board, ""))))

    def roller(self, play: Play[E, A], who: str) -> str:
        ship = play.board.find(who, Ship)
        pen = pen_holder(play.board, ship) if ship else ""
        return pen or who


def turning_point(text: str, story: str, rule: str, card: ResultCard) -> Event:
    """An event that the scene's summary repeats. `story` is its text in the past tense."""
    return Event(EVERYONE, text, rule, "grave", data={"turning_point": story}, card=card)


def vessel(ship: Ship, *, low: bool = False) -> Actor:
    return Actor(ship.id, ship.name, bool(ship.crew), low)


def turning_points(history: Iterable[Event]) -> list[str]:
    return list(
        dict.fromkeys(event.data["turning_point"] for event in history if "turning_point" in event.data)
    )


def ships_by_fact(facts: Iterable[tuple[Ship, K]]) -> list[tuple[str, bool, K]]:
    """Each fact once, with the ships that it is true of ("Drone 1–3") and whether they are several."""
    names = names_by_value((short(ship.name), fact) for ship, fact in facts)
    return [(roll_call(those), len(those) > 1, fact) for fact, those in names.items()]


def slip_key(slip: str, ship: Ship) -> str:
    return f"{slip}-{ship.id}"


def ship_of(board: Board, prompt: Prompt) -> Ship:
    return board.get(prompt.key.partition("-")[2], Ship)


def ship_prompt(scene: Encounter, board: Board, slip: str, ship: Ship, *fields: Field) -> Prompt:
    """A ship's prompt. Ships of the fleet that are asked the very same fields share one form."""
    return Prompt(
        key=slip_key(slip, ship),
        name=ship.name,
        who=ship.id,
        fields=fields,
        holders=holders(board, ship),
        pen=pen_holder(board, ship),
        group=FLEET if ship in scene.wardens_fleet(board) else "",
    )


def enemies(scene: Encounter, board: Board, ship: Ship) -> tuple[Ship, ...]:
    """The ships that this one is likeliest to attack: the Warden's for a crew, and crews for the Warden's."""
    return tuple(
        other
        for other in scene.others(board, ship)
        if bool(holders(board, other)) != bool(holders(board, ship))
    )


def target_field(scene: Encounter, board: Board, ship: Ship, name: str, label: str) -> Field:
    """A choice of target, with the likeliest preselected.

    A fleet's list includes its own ships, so that the field is the same for all of them.
    """
    likely, in_fleet = enemies(scene, board, ship), ship in scene.wardens_fleet(board)
    rest = scene.active(board) if in_fleet else scene.others(board, ship)
    options = tuple(Option(other.id, other.name) for other in dict.fromkeys((*likely, *rest)))
    default = tuple(other.id for other in likely[:1])
    return Field(name, label, options=options, default=default, folded=in_fleet and len(likely) == 1)


def seal_first_advice(prompts: tuple[Prompt, ...]) -> str:
    """Advice for a Warden who plays against a crew."""
    if {bool(prompt.holders) for prompt in prompts} == {True, False}:
        return "Seal your own slip first: you are about to overhear the crew."
    return ""
