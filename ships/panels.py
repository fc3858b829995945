"""What the ships' panels and dialogs show to each viewer."""

from campaigns.engine import limits
from campaigns.engine.creatures import characters
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, percent, short, unlabelled
from campaigns.games.mothership.checks import pass_chance
from campaigns.table.forms import form_html
from campaigns.table.panels.people import RosterEntry
from campaigns.table.portraits import board_to_show
from campaigns.table.sheet_forms import Track
from campaigns.table.state import TableState
from ships.actions.encounters import speaks_for
from ships.forms import ShipSheet
from ships.rules.cards import Card, card, cards, in_view
from ships.rules.chase.odds import grid
from ships.rules.chase.scene import SLIPS, Chase, Course
from ships.rules.encounter import Encounter
from ships.rules.ship import Ship, crew_of
from ships.rules.ship_combat.scene import Battle

SYSTEM = "mothership"
GUESSES = range(10, 100, 10)


def _fleet(state: TableState, viewer: Viewer) -> list[Card]:
    board = state.once(board_to_show)
    return [card(board, ship, viewer) for ship in board.all(Ship) if viewer.is_warden or in_view(board, ship)]


def crew_facts(state: TableState) -> object:
    """All that a ship's card reads of the characters, so that a wound does not redraw every ship."""
    return [(member.id, member.name, member.present, member.dead) for member in characters(state.board)]


def between_scenes(state: TableState, viewer: Viewer) -> object:
    """The list of ships that is shown between scenes."""
    if state.board.scene or state.system.key != SYSTEM:
        return None
    ships = _fleet(state, viewer)
    return {"ships": ships} if ships or viewer.is_warden else None


def can_bring_ships(state: TableState) -> bool:
    return state.board.scene is None or isinstance(state.board.scene, Encounter)


def roster(state: TableState, viewer: Viewer) -> object:
    """The ships of the running scene, under the party on the console."""
    if not isinstance(scene := state.board.scene, Encounter):
        return None
    return [_roster_entry(ship) for ship in cards(scene, state.board, viewer)]


def _roster_entry(ship: Card) -> RosterEntry:
    tracks = [Track("Hits", ship.hits, ship.hull, "bad")] if ship.hull else []
    if ship.fuel is not None and ship.tank is not None:
        tracks.append(Track("Fuel", ship.fuel, ship.tank, "warn"))
    hits = counted(ship.hits, "hit") if ship.hits and not ship.hull else ""
    faults = (fault.name + (f" ×{fault.count}" if fault.count > 1 else "") for fault in ship.damage)
    marks = tuple(filter(None, (ship.state, hits, *faults)))
    return RosterEntry(ship.id, ship.label, bool(ship.state), tuple(tracks), marks)


def every_ship(state: TableState, viewer: Viewer, about: str) -> object:
    return _fleet(state, viewer)


def sheet(state: TableState, viewer: Viewer, id: str) -> object:
    """One ship's dialog, with what this viewer may do about it."""
    ship, scene = state.board.find(id, Ship), state.board.scene
    if ship is None or not (viewer.is_warden or in_view(state.board, ship)):
        raise Refused("That ship is no longer here.")
    acting = isinstance(scene, Encounter) and ship in scene.with_arrivals().active(state.board)
    seen = card(state.board, board_to_show(state).get(id, Ship), viewer)
    return {
        "ship": seen,
        "open": seen.public != ship.disclosed,
        "checks": {"speed": _chance(seen.speed), "combat": _chance(seen.combat)},
        "speaks": speaks_for(state, viewer, ship),
        "acting": acting,
        "orders": state.table.stand_ins.get(id, "") if viewer.is_warden else "",
        "in_scene": isinstance(scene, Encounter) and ship in scene.in_sight(state.board),
        "fighting": isinstance(scene, Battle) and ship in scene.active(state.board),
    }


def _chance(stat: int | None) -> str:
    return "not given yet" if stat is None else f"{percent(pass_chance(stat))} to pass"


def editor(state: TableState, viewer: Viewer, id: str) -> object:
    """The form for a ship, or for a new one if `id` is empty."""
    board = state.board
    # The first ship is most likely the party's.
    crew = (
        ()
        if any(crew_of(board, ship) for ship in board.all(Ship))
        else tuple(character.id for character in characters(board) if not character.dead)
    )
    ship = board.get(id, Ship) if id else Ship(id="", name="", crew=crew)
    return {
        "id": ship.id,
        "name": ship.name,
        "fields": form_html(ShipSheet(None, ship, board, state.campaign)),
    }


def ship_picker(state: TableState, viewer: Viewer, about: str) -> object:
    """The ships that could start an encounter, or join the one that is running."""
    scene = state.board.scene
    here = scene.with_arrivals().active(state.board) if isinstance(scene, Encounter) else None
    free = [ship for ship in state.board.all(Ship) if not ship.destroyed and ship not in (here or ())]
    crewed = [ship for ship in free if crew_of(state.board, ship)]
    # Ticked at first: the crewed ships, the newest others to make two, and any that share their names.
    newest = [*crewed, *(ship for ship in reversed(free) if ship not in crewed)][: max(2, len(crewed))]
    kinds = {unlabelled(ship.name) for ship in newest}
    likely = [ship for ship in free if unlabelled(ship.name) in kinds][: limits.SHIPS]
    return {
        "starting": here is None,
        "ships": [(ship.id, short(ship.name), here is None and ship in likely) for ship in free],
    }


def odds(state: TableState, viewer: Viewer, about: str = "") -> object:
    """The table of chances for a chase bid.

    `about` is "OUR-SHIP THEIR-SHIP COURSE SPEED", and what it leaves out is guessed.
    """
    chase = state.board.scene
    if not isinstance(chase, Chase) or chase.stage != SLIPS:
        return None
    our_id, their_id, typed_course, typed_speed = [*about.split(), "", "", "", ""][:4]
    ships = [ship for ship in cards(chase, state.board, viewer) if not ship.state]
    ours = [ship for ship in ships if ship.ours]
    if not ours or len(ships) < 2:
        return None
    us = next((ship for ship in ours if ship.id == our_id), ours[0])
    others = sorted((ship for ship in ships if ship is not us), key=lambda ship: ship.ours)
    them = next((ship for ship in others if ship.id == their_id), others[0])
    usual = Course.PURSUE if viewer.is_warden else Course.EVADE
    course = next((option for option in (Course.EVADE, Course.PURSUE) if option == typed_course), usual)
    speed = next((guess for guess in GUESSES if str(guess) == typed_speed), (us.speed or 0) // 10 * 10)
    return {
        "us": us,
        "them": them,
        "course": course,
        "guess": speed,
        "guesses": list(GUESSES) if them.speed is None else [],
        "ours": [(ship.id, ship.label) for ship in ours],
        "others": [(ship.id, ship.label) for ship in others],
        "grid": grid(chase, course, us, them, speed),
    }


def other_odds(state: TableState, viewer: Viewer, about: str) -> object:
    """`odds` as a dialog, in which the viewer picks the ships and the course."""
    if (view := odds(state, viewer, about)) is None:
        raise Refused("There is no bid to make now.")
    return view
