"""Ships coming into an encounter, and going out of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import roll_call
from ships.rules.encounter import Encounter
from ships.rules.ship import Ship


def check_fleet(ships: Sequence[Ship], already: int = 0) -> None:
    if already + len(ships) > limits.SHIPS:
        raise Refused(f"A scene holds at most {limits.SHIPS} ships.", "ships")
    if wrecks := roll_call(ship.name for ship in ships if ship.destroyed):
        raise Refused(f"Destroyed, and in need of repair first: {wrecks}.", "ships")


def bring_in(scene: Encounter, board: Board, ships: Sequence[Ship]) -> Outcome:
    """Adds ships to the encounter. Once it has begun, they act from the next round."""
    here = scene.with_arrivals().active(board)
    if not (ships := [ship for ship in ships if ship not in here]):
        raise Refused("Tick a ship that is not in the scene, or name a new one.", "ships")
    check_fleet(ships, len(here))
    ids = tuple(ship.id for ship in ships)
    scene = replace(
        scene,
        ships=tuple(id for id in scene.ships if id not in ids),
        arriving=(*scene.arriving, *ids),
        left={id: how for id, how in scene.left.items() if id not in ids},
    )
    when = ", and acting from the next round" if scene.round else ""
    event = Event(EVERYONE, f"Arriving{when}: {roll_call(ship.name for ship in ships)}.")
    return Outcome(board.put(scene if scene.round else scene.with_arrivals()), [event])


def send_off(scene: Encounter, board: Board, ship: Ship) -> Outcome:
    if ship not in scene.with_arrivals().active(board):
        raise Refused(f"{ship.name} is not in the scene.")
    arriving = tuple(id for id in scene.arriving if id != ship.id)
    scene = replace(scene, arriving=arriving, left=scene.left | {ship.id: "gone"})
    return Outcome(board.put(scene), [Event(EVERYONE, f"{ship.name} leaves the scene.")])
