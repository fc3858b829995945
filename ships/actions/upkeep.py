"""Commands that add, edit, repair and roll for one ship."""

import re

from msgspec.structs import replace

from campaigns.engine.dice import Die, ScriptedDice
from campaigns.engine.events import Event, Viewer
from campaigns.engine.notation import Edge
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused, at_field
from campaigns.engine.words import roll_call
from campaigns.games.mothership.checks import roll_check
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice
from campaigns.tokens import new_id
from ships.forms import CheckForm, DiscloseForm, RefuelForm, RepairForm, SavingForm, ShipForm, ShipSheet
from ships.rules import upkeep
from ships.rules.cards import in_view
from ships.rules.checks import after_ship_check
from ships.rules.encounter import Encounter
from ships.rules.megadamage import MEGADAMAGE, take_hits
from ships.rules.ship import Ship, holders, insiders


@command("save_ship", SavingForm)
def save_ship(state: TableState, viewer: Viewer, form: SavingForm) -> None:
    id = form.cleaned_data["ship"]
    ship = state.board.get(id, Ship) if id else Ship(id=new_id(), name="")
    sheet = ShipSheet(form.data, ship, state.board, state.campaign)
    ships = [_with_default_pen(state, edited) for edited in sheet.edited()]
    outcome = upkeep.add_ships(state.board, ships) if len(ships) > 1 else upkeep.put_ship(state.board, *ships)
    if outcome.events:
        state.step(f"{'Editing' if id else 'Adding'} {roll_call(saved.name for saved in ships)}", outcome)


def _with_default_pen(state: TableState, ship: Ship) -> Ship:
    """Gives the pen to the first of the crew who has a phone, unless one of the crew holds it."""
    seated = (id for id in holders(state.board, ship) if state.players_of(id))
    return ship if ship.pen in ship.crew else replace(ship, pen=next(seated, ""))


@command("scrap_ship", ShipForm)
def scrap_ship(state: TableState, viewer: Viewer, form: ShipForm) -> None:
    ship, scene = form.find(state.board), state.board.scene
    if isinstance(scene, Encounter) and ship in scene.in_sight(state.board):
        raise Refused(f"{ship.name} is in this scene. Remove it once the scene is over.")
    event = Event(upkeep.who_knows_ship(state.board, ship), f"{ship.name} is struck from the register.")
    state.step(f"Removing {ship.name}", Outcome(state.board.without(ship.id), [event]))


@command("refuel", RefuelForm)
def refuel(state: TableState, viewer: Viewer, form: RefuelForm) -> str:
    ship = form.find(state.board)
    return _step_with_notice(
        state, f"Refuelling {ship.name}", upkeep.refuel(state.board, ship, form.cleaned_data["amount"])
    )


@command("repair_hit", ShipForm)
def repair_hit(state: TableState, viewer: Viewer, form: ShipForm) -> str:
    ship = form.find(state.board)
    return _step_with_notice(state, f"Repairing {ship.name}", upkeep.repair_hit(state.board, ship))


@command("repair_damage", RepairForm)
def repair_damage(state: TableState, viewer: Viewer, form: RepairForm) -> str:
    ship = form.find(state.board)
    return _step_with_notice(
        state, f"Repairing {ship.name}", upkeep.repair_damage(state.board, ship, form.cleaned_data["damage"])
    )


@command("overhaul", ShipForm)
def overhaul(state: TableState, viewer: Viewer, form: ShipForm) -> str:
    ship = form.find(state.board)
    return _step_with_notice(state, f"Overhauling {ship.name}", upkeep.overhaul(state.board, ship))


@command("disclose", DiscloseForm)
def disclose(state: TableState, viewer: Viewer, form: DiscloseForm) -> None:
    ship = form.find(state.board)
    outcome = upkeep.disclose(state.board, ship, form.cleaned_data["numbers"])
    if outcome.events:
        state.step(f"Disclosing {ship.name}", outcome)


@command("hit_ship", ShipForm)
def hit_ship(state: TableState, viewer: Viewer, form: ShipForm) -> str:
    ship = form.find(state.board)
    hit, events = take_hits(state.board, ship, 1, step_dice(state), state.campaign.rules, MEGADAMAGE.rule)
    return _step_with_notice(
        state, f"A hit on {ship.name}", _secret_if_unknown(state, ship, Outcome(state.board.put(hit), events))
    )


@command("ship_check", CheckForm)
def ship_check(state: TableState, viewer: Viewer, form: CheckForm) -> str:
    data, ship = form.cleaned_data, form.find(state.board)
    stat, edge, given = data["stat"], Edge(data["edge"]), data["target"]
    on_sheet = None if stat == "other" else getattr(ship, stat)
    if (target := on_sheet if given is None else given) is None:
        raise Refused("That number is not on the ship's sheet. Give it here.", "target")
    if stat != "other" and on_sheet is None:
        ship = replace(ship, **{stat: given})
    faces = _real_faces(data["faces"], 2 if edge else 1)
    dice = ScriptedDice({f"{ship.id} check": faces}) if faces else step_dice(state)
    check = roll_check(dice, ship.id, "check", target, data["bonus"] or 0, edge)
    title = "check" if stat == "other" else f"{stat.capitalize()} check"
    title += f" ({data['reason']})" if data["reason"] else ""
    # A number that is not on the sheet is as secret as the ship's Combat.
    number = "speed" if stat == "speed" else "combat"
    outcome = after_ship_check(state.board.put(ship), ship, title, number, check, new_id())
    return _step_with_notice(state, f"{ship.name}'s {title}", _secret_if_unknown(state, ship, outcome))


def _real_faces(typed: str, wanted: int) -> list[int]:
    faces = re.findall(r"[^\s,]+", typed)
    if faces and len(faces) != wanted:
        raise Refused("Give both rolls, as in 12 64." if wanted == 2 else "Give one roll, as in 64.", "faces")
    with at_field("faces"):
        return [Die("", "check", 100, low=0).read(face) for face in faces]


def _secret_if_unknown(state: TableState, ship: Ship, outcome: Outcome) -> Outcome:
    """Keeps the events from the players if they do not know of the ship."""
    if in_view(state.board, ship):
        return outcome
    events = [
        replace(event, audience=insiders(ship), twin=False)
        for event in outcome.events
        if event.audience.warden
    ]
    return Outcome(outcome.board, events)


def _step_with_notice(state: TableState, label: str, outcome: Outcome) -> str:
    """Makes the step and returns its text as a notice, since the open dialog hides the log."""
    state.step(label, outcome)
    return " ".join(event.text for event in outcome.events if event.audience.warden)
