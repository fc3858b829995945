"""Journeys: days from load and terrain, and an encounter check for each day and night."""

from itertools import accumulate
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted
from campaigns.games.old_school.spell_slots import rested
from campaigns.party.rules.clock import clock, meals
from campaigns.party.rules.dungeon import after_travel
from campaigns.party.rules.load import SPEEDS, party_speed
from campaigns.party.rules.story_events import story_event

COSTS = {"easy": 2, "rough": 3, "hard": 4}  # travel points a hex
MOST_HEXES = 500  # of each kind of ground
MOST_DAYS = 2_500
CHECKS = "campaigns#encounter-checks"

Hexes = Annotated[int, Meta(ge=0, le=MOST_HEXES)]
Days = Annotated[int, Meta(ge=0, le=MOST_DAYS)]
Count = Annotated[int, Meta(ge=0)]


class Route(Struct, frozen=True):
    easy: Hexes = 0
    rough: Hexes = 0
    hard: Hexes = 0

    @property
    def steps(self) -> list[int]:
        """Each hex's cost."""
        return [cost for ground, cost in COSTS.items() for _ in range(getattr(self, ground))]


class Journey(Piece, frozen=True, kw_only=True, tag="journey"):
    """A journey under way, named for its destination.

    It stays on the board while an encounter holds it up.
    """

    id: str = "journey"
    origin: str = ""
    route: Route = Route()
    fixed_days: Days = 0  # the Warden's figure, in place of the one from load and terrain
    chance: int = 0  # of an encounter, in 6, by day and by night
    days: Count = 0
    points: Count = 0
    night_due: bool = False  # it was stopped by day, and that night is still to come

    @property
    def arrived(self) -> bool:
        return self.days >= self.fixed_days if self.fixed_days else self.points >= sum(self.route.steps)

    @property
    def hexes_crossed(self) -> int:
        steps = self.route.steps
        points = sum(steps) * self.days // self.fixed_days if self.fixed_days else self.points
        return sum(1 for spent in accumulate(steps) if spent <= points)


def journey_on(board: Board) -> Journey | None:
    return next(iter(board.all(Journey)), None)


def party_place(board: Board) -> str:
    """Where the party is. On a journey that is "", unless the Warden has named the place of the halt."""
    place, journey = clock(board).place, journey_on(board)
    return "" if journey and place == journey.origin else place


def days_for(points: int, speed: int) -> int:
    """The days that it takes to cover these travel points.

    A day has Speed/5, and those left over count towards the next hex.
    """
    if not speed:
        raise Refused(
            f"Someone carries more than {SPEEDS[-1][0]:,} coins and cannot walk. "
            "Share the load, or give the days yourself.",
            "days",
        )
    return ceil(points / (speed // 5))


def reckoning(route: Route, speed: int) -> str:
    """A line that shows how a journey's length is worked out."""
    points = sum(route.steps)
    days = counted(days_for(points, speed), "day")
    return f"{points:,} travel points at {speed // 5} a day (Speed {speed}): {days}"


def set_out(board: Board, journey: Journey, dice: Dice) -> Outcome:
    if under_way := journey_on(board):
        raise Refused(f"The party is still on its way to {under_way.name}. Travel on, or end that journey.")
    if not journey.name:
        raise Refused("Say where they are going.", "destination")
    if not journey.fixed_days and not journey.route.steps:
        raise Refused("Give the hexes to cross, or the days it takes.", "days")
    length = (
        counted(journey.fixed_days, "day")
        if journey.fixed_days
        else reckoning(journey.route, party_speed(board))
    )
    start = Event(
        EVERYONE,
        f"The party sets out{_way(journey.origin, 'for', journey.name)}. {length}.",
        "campaigns#journeys",
    )
    outcome = travel_on(board.put(journey, replace(clock(board), encounter_chance=journey.chance)), dice)
    return Outcome(outcome.board, (start, *outcome.events))


def travel_on(board: Board, dice: Dice) -> Outcome:
    """Travels until the party arrives or meets something.

    The load is weighed afresh, since an encounter can change it.
    """
    journey = before = _under_way(board)
    speed = party_speed(board)
    if not journey.fixed_days and not journey.arrived:
        days_for(sum(journey.route.steps), speed)  # refuses if the load is too heavy to move
    faces: list[int] = []
    met = ""
    while not journey.arrived and not met:
        watch = "night" if journey.night_due else "day"
        if watch == "day":
            journey = replace(journey, days=journey.days + 1, points=journey.points + speed // 5)
        journey = replace(journey, night_due=watch == "day")
        if journey.chance:
            faces.append(dice.roll("party", f"{watch} encounter", 6, secret=True))
            met = watch if faces[-1] <= journey.chance else ""
    now = clock(board).later(journey.days - before.days)
    checks: tuple[Event, ...] = (_check_event(faces, journey.chance, bool(met)),) if faces else ()
    slept = rested(board, lambda id: journey.days > before.days)
    board, checks = slept.board, (*checks, *slept.events)
    passed = after_travel(board, journey.days - before.days)
    fed = meals(passed.board, journey.days - before.days)
    passed = Outcome(fed.board, (*passed.events, *fed.events))
    if not met:
        ended = _end(passed.board.put(now), journey, journey.name, len(journey.route.steps))
        return Outcome(ended.board, (*checks, *ended.events, *passed.events))
    when = f"{'Night' if met == 'night' else 'A halt'}, {counted(journey.days, 'day')} into the journey"
    text = f"{when} to {journey.name}. It is {now.today}."
    halt = Event(EVERYONE, text, "campaigns#journeys", kind="halt", data={"towards": journey.name})
    return Outcome(passed.board.put(replace(now, place=""), journey), (*checks, halt, *passed.events))


def stop_short(board: Board, place: str = "") -> Outcome:
    journey = _under_way(board)
    return _end(board, journey, place or f"a halt on the way to {journey.name}", journey.hexes_crossed)


def _under_way(board: Board) -> Journey:
    if (journey := journey_on(board)) is None:
        raise Refused("That journey is over.")
    return journey


def _end(board: Board, journey: Journey, place: str, hexes: int) -> Outcome:
    now = replace(clock(board), place=place)
    length = (f"{counted(hexes, 'hex', 'hexes')} in " if hexes else "") + counted(journey.days, "day")
    way = _way(journey.origin, "to", place)
    event = story_event(
        "journey",
        f"The party has come{way}: {length}. It is {now.today}.",
        f"The party travelled{way}: {length}.",
        "journeys",
        origin=journey.origin,
        destination=place,
        hexes=hexes,
        days=journey.days,
        day=now.day,
        date=now.date,
    )
    return Outcome(board.put(now).without(journey.id), (event,))


def _way(origin: str, towards: str, destination: str) -> str:
    return (f" from {origin}" if origin else "") + f" {towards} {destination}"


def encounter_check(chance: int, dice: Dice) -> Event:
    """Rolls a single encounter check, outside any journey."""
    face = dice.roll("party", "encounter", 6, secret=True)
    return _check_event([face], chance, face <= chance)


def _check_event(faces: list[int], chance: int, met: bool) -> Event:
    title = "Encounter check" if len(faces) == 1 else "Encounter checks, by day and night in turn"
    text = f"{title}, {chance} in 6: {', '.join(map(str, faces))}. {'An encounter!' if met else 'Nothing.'}"
    return Event(WARDEN, text, CHECKS, "bad" if met else "")
