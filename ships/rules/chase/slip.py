"""The fuel slip: what it asks, and what may be written on it."""

from msgspec.structs import replace

from campaigns.engine.pieces import Board
from campaigns.engine.prompts import Field, Option, Prompt
from campaigns.engine.refusal import Refused
from ships.rules.chase.scene import Bid, Chase, Course
from ships.rules.encounter import ship_prompt, target_field
from ships.rules.ship import Ship

FUEL = "fuel"
MOST_BUTTONS = 24


def fuel_prompt(chase: Chase, board: Board, ship: Ship) -> Prompt:
    fleet = chase.wardens_fleet(board)
    in_fleet = ship in fleet
    tanks = [member.fuel for member in (fleet if in_fleet else (ship,))]
    fuel = max(tank or 0 for tank in tanks)
    short = f"it takes {chase.minimum} fuel at this range." if fuel < chase.minimum else ""
    empty = "" if fuel else "the tank is empty."
    # What a bid comes to depends on the tank and the minimum, so a change to either asks for it again.
    courses = (
        Option(
            Course.EVADE.value, "Evade", f"{chase.minimum}+ fuel", short, meaning=f"{chase.minimum} {tanks}"
        ),
        Option(Course.PURSUE.value, "Pursue", "1+ fuel", empty, meaning=f"{tanks}"),
        Option(Course.HOLD.value, "Hold", "No fuel"),
    )
    amount = _fuel_field(chase.minimum, fuel)
    if in_fleet:
        amount = replace(amount, name="up_to", label="Fuel, each", hint="A ship with less burns all it has.")
    fields = [Field("slip", "Course", options=courses, size="small"), amount]
    if len(chase.others(board, ship)) > 1:
        quarry = target_field(chase, board, ship, "quarry", "Quarry")
        options = tuple(replace(option, meaning=option.value) for option in quarry.options)
        fields.append(replace(quarry, options=options, when=("slip", Course.PURSUE.value)))
    return replace(ship_prompt(chase, board, FUEL, ship, *fields), repeatable=in_fleet)


def _fuel_field(minimum: int, tank: int) -> Field:
    when = ("slip", Course.EVADE.value, Course.PURSUE.value)
    hint, if_zero = "It is burnt, win or lose.", "That takes at least 1 fuel. To burn none, choose Hold."
    field = Field("fuel", f"Fuel, of our {tank}", "number", when=when, hint=hint, if_zero=if_zero)
    if tank > MOST_BUTTONS:
        return field
    amounts = (Option(str(n), str(n), "pursuit" if n < minimum else "") for n in range(1, tank + 1))
    return replace(field, kind="one", options=tuple(amounts), size="small")


def check_bid(chase: Chase, board: Board, ship: Ship, bid: Bid) -> None:
    others = [other.id for other in chase.others(board, ship)]
    field, fuel = ("up_to", bid.up_to) if bid.up_to else ("fuel", bid.fuel)
    if fuel < 0:
        raise Refused("Fuel cannot be less than 0.", field)
    if bid.fuel > (ship.fuel or 0):
        raise Refused(f"The tank holds {ship.fuel or 0} fuel, not {bid.fuel}.", "fuel")
    if bid.course is Course.EVADE and fuel < chase.minimum:
        raise Refused(f"Evading at {chase.range} range takes at least {chase.minimum} fuel.", field)
    if bid.quarry == ship.id:
        raise Refused("A ship cannot pursue itself.", "quarry")
    if bid.quarry and bid.quarry not in others:
        raise Refused("The quarry must be another ship in the chase.", "quarry")
    if bid.course is Course.PURSUE and not bid.quarry and len(others) != 1:
        raise Refused("Name the quarry.", "quarry")


def describe_bid(chase: Chase, board: Board, ship: Ship, written: Bid) -> str:
    bid = effective_bid(chase, board, ship, written)
    if bid.course is Course.HOLD:
        return "Hold"
    if bid.course is Course.EVADE:
        return f"Evade, {bid.fuel} fuel"
    quarry = board.find(written.quarry, Ship)
    return f"Pursue{' ' + quarry.name if quarry else ''}, {bid.fuel} fuel"


def effective_bid(chase: Chase, board: Board, ship: Ship, bid: Bid | None) -> Bid:
    """The bid as it counts now.

    It is cut down to what the tank holds, and becomes a Hold if that is too little or the quarry has left.
    """
    if bid is None or bid.course is Course.HOLD:
        return Bid()
    fuel = min(bid.fuel or bid.up_to, ship.fuel or 0)
    if bid.course is Course.EVADE:
        return Bid(Course.EVADE, fuel) if fuel >= chase.minimum else Bid()
    others = [other.id for other in chase.others(board, ship)]
    quarry = bid.quarry or next(iter(others), "")
    return Bid(Course.PURSUE, fuel, quarry) if quarry in others else Bid()
