"""Commands that start a ship encounter, and change who takes part in it."""

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import roll_call
from campaigns.table import registry
from campaigns.table.actions.scenes import refuse_second_scene
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id
from ships.forms import EncounterForm, FleetForm, PenForm, ShipForm
from ships.rules import arrivals, upkeep
from ships.rules.encounter import Encounter
from ships.rules.ship import Ship, holders, pen_holder
from ships.rules.ship_combat import ending
from ships.rules.ship_combat.scene import Battle

_LONGEST_TITLE = 40


def speaks_for(state: TableState, viewer: Viewer, ship: Ship) -> bool:
    """Whether the viewer may act for the ship.

    The Warden and the pen holder may, and so may any of the crew if that holder has no phone.
    """
    pen = pen_holder(state.board, ship)
    return (
        viewer.is_warden
        or viewer.plays(pen)
        or (viewer.plays(*holders(state.board, ship)) and not state.players_of(pen))
    )


def _ship_spoken_for(state: TableState, viewer: Viewer, form: ShipForm) -> Ship:
    ship = state.board.find(form.cleaned_data["ship"], Ship)
    if ship is None or not speaks_for(state, viewer, ship):
        raise Refused("Only whoever seals for that ship's crew can do that.")
    return ship


def _chosen(board: Board, form: FleetForm) -> tuple[Board, list[Ship]]:
    """The ticked ships, and a new one if a name was typed, with the board that holds them."""
    ships = [board.get(id, Ship) for id in form.cleaned_data["ships"]]
    if name := form.cleaned_data["name"]:
        ships.append(Ship(id=new_id(), name=name))
        board = upkeep.put_ship(board, ships[-1]).board
    return board, ships


def _encounter(state: TableState) -> Encounter:
    if not isinstance(scene := state.board.scene, Encounter):
        raise Refused("No ship encounter is running.")
    return scene


@command("start_encounter", EncounterForm)
def start_encounter(state: TableState, viewer: Viewer, form: EncounterForm) -> None:
    refuse_second_scene(state)
    board, ships = _chosen(state.board, form)
    if len(ships) < 2:
        raise Refused("It takes two ships. Tick another, or name a new one.", "ships")
    arrivals.check_fleet(ships)
    procedure = registry.procedures[form.cleaned_data["procedure"]]
    if len(name := roll_call(ship.name for ship in ships)) > _LONGEST_TITLE:
        name = procedure.title
    scene = procedure.scene_type(id=new_id(), name=name, ships=tuple(ship.id for ship in ships))
    state.step(f"Start of {name}", Outcome(board, then=scene))


@command("bring_ships", FleetForm)
def bring_ships(state: TableState, viewer: Viewer, form: FleetForm) -> None:
    state.step("An arrival", arrivals.bring_in(_encounter(state), *_chosen(state.board, form)))


@command("send_ship_off", ShipForm)
def send_ship_off(state: TableState, viewer: Viewer, form: ShipForm) -> None:
    ship = form.find(state.board)
    state.step(f"{ship.name} leaving", arrivals.send_off(_encounter(state), state.board, ship))


@command("give_up", ShipForm, players=True)
def give_up(state: TableState, viewer: Viewer, form: ShipForm) -> None:
    ship = _ship_spoken_for(state, viewer, form)
    if not isinstance(battle := state.board.scene, Battle):
        raise Refused("There is no combat to give up.")
    # Otherwise a crew that has seen the slips could give up before the result is applied.
    if state.current_stage().record.pending:
        raise Refused("Wait until the dice are in and the result is shown.")
    state.step(f"{ship.name} giving up", ending.give_up(battle, state.board, ship))


@command("pass_pen", PenForm, players=True)
def pass_pen(state: TableState, viewer: Viewer, form: PenForm) -> None:
    outcome = upkeep.pass_pen(state.board, _ship_spoken_for(state, viewer, form), form.cleaned_data["to"])
    state.step("Who seals for the crew", outcome, aside=not viewer.is_warden)
