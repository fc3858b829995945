"""Letting time pass, resting for the night, and travelling."""

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.dice import TableDice
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.party.fields import CountField
from campaigns.party.members import old_school
from campaigns.party.plugins import Places
from campaigns.party.rules import clock, night, travel
from campaigns.party.rules.calendar import LONGEST_MONTH, calendar_where, read_months
from campaigns.table import registry
from campaigns.table.forms import DiceField, IdsField, NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice

MOST_DAYS = 1_000_000


class RationsForm(forms.Form):
    rations = forms.NullBooleanField()

    def board(self, state: TableState) -> Board:
        """The board with the tick remembered. A form that has no tick leaves it as it was."""
        if (ticked := self.cleaned_data["rations"]) is None:
            return state.board
        return state.board.put(replace(clock.clock(state.board), eats_rations=ticked))


class DaysForm(RationsForm):
    days = CountField(MOST_DAYS, 1, required=True)


@command("pass_days", DaysForm)
def pass_days(state: TableState, viewer: Viewer, form: DaysForm) -> None:
    state.step("Time passing", clock.pass_days(form.board(state), form.cleaned_data["days"]))


class RestForm(RationsForm):
    healing = DiceField(required=False)
    tonight = forms.IntegerField(required=False)  # the day on which the form was opened


@command("nights_rest", RestForm)
def nights_rest(state: TableState, viewer: Viewer, form: RestForm) -> None:
    if not old_school(state):
        raise Refused("A night's rest is for B/X and Dolmenwood.")
    now, data = clock.clock(state.board), form.cleaned_data
    if (data["tonight"] or now.day) < now.day:
        raise Refused(f"That night has passed, and it is {now.today}. Open Time again for the next.")
    healing = data["healing"] if "healing" in form.data else now.night_healing
    state.step("A night's rest", night.rest(form.board(state), healing, step_dice(state)))


class ApartForm(forms.Form):
    who = IdsField()
    where = NameField(required=False)
    lived = CountField(MOST_DAYS)
    days = CountField(MOST_DAYS)


@command("pass_apart", ApartForm)
def pass_apart(state: TableState, viewer: Viewer, form: ApartForm) -> None:
    data = form.cleaned_data
    outcome = clock.pass_apart(state.board, data["days"] or 0, data["who"], data["lived"] or 0, data["where"])
    state.step("Time passing", outcome)


class DayForm(forms.Form):
    day = CountField(MOST_DAYS, 1, required=True)


@command("set_day", DayForm)
def set_day(state: TableState, viewer: Viewer, form: DayForm) -> None:
    state.step("Setting the date", clock.set_day(state.board, form.cleaned_data["day"]))


class CalendarForm(forms.Form):
    months = forms.CharField(required=False, strip=False, max_length=limits.NOTE)
    day = CountField(LONGEST_MONTH, 1)
    month = NameField(required=False)
    year = CountField(MOST_DAYS)


@command("set_calendar", CalendarForm)
def set_calendar(state: TableState, viewer: Viewer, form: CalendarForm) -> None:
    data, calendar = form.cleaned_data, None
    if months := read_months(data["months"]):
        today = clock.clock(state.board).day
        calendar = calendar_where(months, today, data["day"] or 1, data["month"], data["year"])
    state.step("Setting the calendar", clock.set_calendar(state.board, calendar))


class JourneyForm(RationsForm):
    chance = CountField(6)
    origin = NameField(required=False)
    destination = NameField()
    easy, rough, hard = (CountField(travel.MOST_HEXES) for _ in travel.COSTS)
    days = CountField(travel.MOST_DAYS, 1)


@command("set_out", JourneyForm)
def set_out(state: TableState, viewer: Viewer, form: JourneyForm) -> str:
    data, tracker = form.cleaned_data, registry.only(Places).tracker(state)
    known = data["origin"] == clock.clock(state.board).place
    journey = travel.Journey(
        name=tracker.place(data["destination"]),
        origin=data["origin"] if known else tracker.place(data["origin"]),
        route=travel.Route(*(data[ground] or 0 for ground in travel.COSTS)),
        fixed_days=data["days"] or 0,
        chance=data["chance"] or 0,
    )
    state.step(
        f"The journey to {journey.name}",
        tracker.record_in(travel.set_out(form.board(state), journey, step_dice(state))),
    )
    return tracker.notice


class HaltForm(RationsForm):
    place = NameField(required=False)


@command("travel_on", HaltForm)
def travel_on(state: TableState, viewer: Viewer, form: HaltForm) -> None:
    state.step("Travelling on", travel.travel_on(form.board(state), step_dice(state)))


@command("stop_short", HaltForm)
def stop_short(state: TableState, viewer: Viewer, form: HaltForm) -> str:
    tracker = registry.only(Places).tracker(state)
    outcome = travel.stop_short(state.board, tracker.place(form.cleaned_data["place"]))
    state.step("Ending the journey", tracker.record_in(outcome))
    return tracker.notice


class CheckForm(forms.Form):
    chance = CountField(6, 1, required=True)


@command("encounter_check", CheckForm)
def encounter_check(state: TableState, viewer: Viewer, form: CheckForm) -> str:
    event = travel.encounter_check(form.cleaned_data["chance"], TableDice())
    state.say(event)
    return event.text
