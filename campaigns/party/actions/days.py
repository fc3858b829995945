"""Letting time pass, and travelling."""

from django import forms

from campaigns.engine import limits
from campaigns.engine.dice import TableDice
from campaigns.engine.events import Viewer
from campaigns.party.fields import CountField
from campaigns.party.plugins import Places
from campaigns.party.rules import clock, travel
from campaigns.party.rules.calendar import LONGEST_MONTH, calendar_where, read_months
from campaigns.table import registry
from campaigns.table.forms import IdsField, NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice

MOST_DAYS = 1_000_000


class DaysForm(forms.Form):
    days = CountField(MOST_DAYS, 1, required=True)


@command("pass_days", DaysForm)
def pass_days(state: TableState, viewer: Viewer, form: DaysForm) -> None:
    state.step("Time passing", clock.pass_days(state.board, form.cleaned_data["days"]))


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


class JourneyForm(forms.Form):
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
        tracker.record_in(travel.set_out(state.board, journey, step_dice(state))),
    )
    return tracker.notice


class HaltForm(forms.Form):
    place = NameField(required=False)


@command("travel_on", HaltForm)
def travel_on(state: TableState, viewer: Viewer, form: HaltForm) -> None:
    state.step("Travelling on", travel.travel_on(state.board, step_dice(state)))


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
