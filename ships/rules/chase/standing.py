"""How a chase stands once the dice have landed, while the fuel is still a secret."""

from collections.abc import Mapping

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.result_cards import Face, FirstThrow, Standing
from campaigns.engine.words import roll_call, short
from ships.rules.chase.scene import Chase
from ships.rules.ship import Ship, known_numbers


def before_fuel(chase: Chase, board: Board, faces: Mapping[str, int], viewer: Viewer) -> Standing:
    """Every ship's sum is shown, whatever it wrote. Beside it, a face would betray a secret Speed."""
    ships = sorted(
        (ship for ship in board.all(Ship) if ship.id in faces), key=lambda ship: not viewer.plays(*ship.crew)
    )
    sums = {ship: faces[ship.id] + chase.speeds.get(ship.id, ship.speed or 0) // 10 for ship in ships}
    throws = tuple(
        FirstThrow(short(ship.name), Face(10, faces[ship.id]), f"+ {total - faces[ship.id]} Speed", total)
        if "speed" in known_numbers(board, ship, viewer)
        else FirstThrow(short(ship.name), None, "+ ? Speed", total)
        for ship, total in sums.items()
    )
    return Standing(throws, _who_leads(sums) if len(sums) > 1 else "")


def _who_leads(sums: Mapping[Ship, int]) -> str:
    """The leader is measured against the best of the other side, since a fleet does not race itself."""
    first, *rest = sorted(sums, key=lambda ship: (-sums[ship], ship.name))
    rival = next((ship for ship in rest if ship.crew != first.crew), rest[0])
    if lead := sums[first] - sums[rival]:
        behind = f" of {short(rival.name)}" if len(rest) > 1 else ""
        return f"Before fuel, {short(first.name)} is {lead} ahead{behind}."
    return f"Before fuel, {roll_call((short(first.name), short(rival.name)))} are level."
