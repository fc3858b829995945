"""Ships from the import box."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.events import WARDEN, Event
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, listed
from campaigns.imports import plugins
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.imports.updating import differences, updated
from campaigns.table.state import TableState
from campaigns.tokens import new_id
from ships.rules.ship import Ship

MOST_SHIPS = 200  # Every tap at the table looks at each.


def _ship(entry: Entry) -> Ship:
    fuel = entry.max_fuel if entry.fuel is None else entry.fuel
    ship = Ship(id=new_id(), name=entry.name, speed=entry.speed, combat=entry.combat, fuel=fuel)
    return replace(ship, tank=entry.max_fuel or 0, hull=entry.hull or ship.hull, hits=entry.hits or 0)


def _add(state: TableState, entries: Sequence[Entry]) -> None:
    """Adds the ships and tells only the Warden. The players hear of a ship when they meet it."""
    if len(state.board.all(Ship)) + len(entries) > MOST_SHIPS:
        raise Refused(f"An import can bring a campaign up to {MOST_SHIPS} ships. Untick some.")
    ships = [_ship(entry) for entry in entries]
    event = Event(WARDEN, f"Among the ships: {listed(ship.name for ship in ships)}.")
    state.step(f"Adding {counted(len(ships), 'ship')}", Outcome(state.board.put(*ships), [event]), aside=True)


def _before_and_after(state: TableState, entry: Entry) -> tuple[Ship, Ship]:
    old = next(ship for ship in state.board.all(Ship) if ship.name.casefold() == entry.name.casefold())
    return old, updated(old, _ship(entry), entry)


def _update(state: TableState, entries: Sequence[Entry]) -> None:
    pairs = [_before_and_after(state, entry) for entry in entries]
    events = [Event(WARDEN, f"{old.name}: {', '.join(differences(old, new))}.") for old, new in pairs]
    board = state.board.put(*(new for _, new in pairs))
    state.step(f"Updating {counted(len(pairs), 'ship')}", Outcome(board, events))


SHIPS = plugins.Store(
    kind=Kind.SHIP,
    where="among the ships",
    duplicate_test=lambda state: plugins.has_name_among({ship.name for ship in state.board.all(Ship)}),
    add=_add,
    update=_update,
    changes=lambda state, entry: differences(*_before_and_after(state, entry)),
    systems=("mothership",),
)
