"""Ships from the import box, and their encounters as scenario files."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.engine.events import WARDEN, Event
from campaigns.engine.procedure import Outcome
from campaigns.engine.words import counted, listed
from campaigns.table.live import Live
from campaigns.tokens import new_id
from campaigns.transfer import hooks
from campaigns.transfer.readers.entries import Entry, Kind
from campaigns.transfer.rounds.writing import Format
from campaigns.transfer.updating import differences, updated
from ships.rules import scenario_writers
from ships.rules.chase import scenario as chase
from ships.rules.ship import Ship
from ships.rules.ship_combat import scenario as ship_combat


def _ship(entry: Entry) -> Ship:
    fuel = entry.max_fuel if entry.fuel is None else entry.fuel
    ship = Ship(id=new_id(), name=entry.name, speed=entry.speed, combat=entry.combat, fuel=fuel)
    return replace(ship, tank=entry.max_fuel or 0, hull=entry.hull or ship.hull, hits=entry.hits or 0)


def _add(live: Live, entries: Sequence[Entry]) -> None:
    """The players hear of a ship when they meet it."""
    ships = [_ship(entry) for entry in entries]
    event = Event(WARDEN, f"Among the ships: {listed(ship.name for ship in ships)}.")
    live.step(f"Adding {counted(len(ships), 'ship')}", Outcome(live.board.put(*ships), [event]), aside=True)


def _before_and_after(live: Live, entry: Entry) -> tuple[Ship, Ship]:
    old = next(ship for ship in live.board.all(Ship) if ship.name.casefold() == entry.name.casefold())
    return old, updated(old, _ship(entry), entry)


def _update(live: Live, entries: Sequence[Entry]) -> None:
    pairs = [_before_and_after(live, entry) for entry in entries]
    events = [Event(WARDEN, f"{old.name}: {', '.join(differences(old, new))}.") for old, new in pairs]
    board = live.board.put(*(new for _, new in pairs))
    live.step(f"Updating {counted(len(pairs), 'ship')}", Outcome(board, events))


hooks.stores[Kind.SHIP] = hooks.Store(
    where="among the ships",
    knows=lambda live: hooks.by_name({ship.name for ship in live.board.all(Ship)}),
    add=_add,
    update=_update,
    changes=lambda live, entry: differences(*_before_and_after(live, entry)),
    systems=("mothership",),
)
hooks.formats["chase"] = Format(scenario_writers.write_chase, chase.run)
hooks.formats["ship_combat"] = Format(scenario_writers.write_combat, ship_combat.run)
