"""The story's date, and where the party is."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, listed
from campaigns.games.old_school.spell_slots import rested
from campaigns.party.rules import rations
from campaigns.party.rules.calendar import Calendar
from campaigns.party.rules.dungeon import after_days
from campaigns.party.rules.story_events import story_event


class Clock(Piece, frozen=True, kw_only=True, tag="clock"):
    id: str = "clock"
    name: str = "The date"
    day: int = 1
    calendar: Calendar | None = None
    place: str = ""
    encounter_chance: int = 0  # in 6; the last journey's is the default for the next
    missed: dict[str, int] = {}  # by character's id: how many days they are behind the world
    eats_rations: bool = False
    night_healing: str = ""  # a number or dice; the last rest's is the default for the next
    healed_on: int = 0  # the day of the last rest that healed

    @property
    def date(self) -> str:
        return self.calendar.words(self.day) if self.calendar else f"Day {self.day:,}"

    @property
    def today(self) -> str:
        """The date as it is written inside a sentence."""
        return self.date if self.calendar else self.date.lower()

    def later(self, days: int) -> "Clock":
        return replace(self, day=self.day + days)


def clock(board: Board) -> Clock:
    return next(iter(board.all(Clock)), Clock())


def pass_days(board: Board, days: int) -> Outcome:
    if days < 1:
        raise Refused("At least one day has to pass.", "days")
    now = clock(board).later(days)
    text = f"{_passing(days).capitalize()}. It is {now.today}."
    event = time_event(text, f"{_span(days).capitalize()} passed.", days, now, for_everyone=True)
    lived = live_through(board.put(now), days)
    return Outcome(lived.board, (event, *lived.events))


def live_through(board: Board, days: int) -> Outcome:
    """What whole days do besides moving the date: to spells, lights, conditions and rations."""
    slept = rested(board)
    aged = after_days(slept.board, days)
    fed = meals(aged.board, days)
    return Outcome(fed.board, (*slept.events, *aged.events, *fed.events))


def meals(board: Board, days: int) -> Outcome:
    return rations.eat(board, days) if clock(board).eats_rations else Outcome(board)


def pass_apart(board: Board, days: int, who: Collection[str], lived: int, where: str = "") -> Outcome:
    """`days` pass in the world while `who` live through `lived`. Either is 0 for less than a day."""
    apart = [
        creature
        for creature in board.all(Creature)
        if creature.id in who and not creature.hidden and not creature.transient
    ]
    if not apart:
        raise Refused("Tick those for whom time runs differently.", "who")
    if days < 0 or lived < 0:
        raise Refused("Time does not run backwards here. Correct the day instead.", "days")
    if days == lived:
        raise Refused("That is the same time for everyone. Let the days pass instead.", "lived")
    now = clock(board).later(days)
    missed = now.missed | {creature.id: now.missed.get(creature.id, 0) + days - lived for creature in apart}
    now = replace(now, missed={id: gap for id, gap in missed.items() if gap})
    them = listed(creature.name for creature in apart) + (f", in {where}," if where else "")
    text = f"For {them} {_passing(lived)}. Outside, {_passing(days)}. It is {now.today}."
    story = f"For {them} {_span(lived)} went by, while {_span(days)} passed outside."
    slept = rested(board.put(now), lambda id: bool(lived if id in who else days))
    ids = {creature.id for creature in apart}
    inside = after_days(slept.board, lived, ids)
    outside = after_days(inside.board, days, set(board.ids) - ids)
    return Outcome(
        outside.board, (time_event(text, story, days, now), *slept.events, *inside.events, *outside.events)
    )


def _span(days: int) -> str:
    return {0: "less than a day", 1: "a day"}.get(days, counted(days, "day"))


def _passing(days: int) -> str:
    return f"{_span(days)} {'pass' if days > 1 else 'passes'}"


def time_event(text: str, story: str, days: int, now: Clock, **data: Any) -> Event:
    return story_event("time", text, story, "time", days=days, day=now.day, date=now.date, **data)


def set_day(board: Board, day: int) -> Outcome:
    """Corrects the day. The log does not say that any time has passed."""
    if day < 1:
        raise Refused("Days are counted from 1.", "day")
    return _with_date_set(board, replace(clock(board), day=day))


def set_calendar(board: Board, calendar: Calendar | None) -> Outcome:
    return _with_date_set(board, replace(clock(board), calendar=calendar))


def _with_date_set(board: Board, now: Clock) -> Outcome:
    return Outcome(board.put(now), (Event(EVERYONE, f"The Warden sets the date: it is {now.today}."),))


def move_to(board: Board, place: str) -> Outcome:
    if not place:
        raise Refused("Name the place.", "place")
    event = story_event("place", f"The party is at {place}.", f"The party came to {place}.", place=place)
    return Outcome(board.put(replace(clock(board), place=place)), (event,))
