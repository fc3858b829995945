"""Letting time pass, and travelling."""

from django import forms

from campaigns.engine import limits
from campaigns.engine.dice import TableDice
from campaigns.engine.events import Viewer
from campaigns.journal.visits import Visit
from campaigns.party.fields import CountField
from campaigns.party.rules import clock, travel
from campaigns.party.rules.calendar import LONGEST_MONTH, calendar_where, read_months
from campaigns.registry import command
from campaigns.table.forms import IdsField, NameField
from campaigns.table.live import Live
from campaigns.table.undo import step_dice

MOST_DAYS = 1_000_000


class DaysForm(forms.Form):
    days = CountField(MOST_DAYS, 1, required=True)


@command("pass_days", DaysForm)
def pass_days(live: Live, viewer: Viewer, form: DaysForm) -> None:
    live.step("Time passing", clock.pass_days(live.board, form.cleaned_data["days"]))


class ApartForm(forms.Form):
    who = IdsField()
    where = NameField(required=False)
    lived = CountField(MOST_DAYS)
    days = CountField(MOST_DAYS)


@command("pass_apart", ApartForm)
def pass_apart(live: Live, viewer: Viewer, form: ApartForm) -> None:
    given = form.cleaned_data
    outcome = clock.pass_apart(
        live.board, given["days"] or 0, given["who"], given["lived"] or 0, given["where"]
    )
    live.step("Time passing", outcome)


class DayForm(forms.Form):
    day = CountField(MOST_DAYS, 1, required=True)


@command("set_day", DayForm)
def set_day(live: Live, viewer: Viewer, form: DayForm) -> None:
    live.step("Setting the date", clock.set_day(live.board, form.cleaned_data["day"]))


class CalendarForm(forms.Form):
    months = forms.CharField(required=False, strip=False, max_length=limits.NOTE)
    day = CountField(LONGEST_MONTH, 1)
    month = NameField(required=False)
    year = CountField(MOST_DAYS)


@command("set_calendar", CalendarForm)
def set_calendar(live: Live, viewer: Viewer, form: CalendarForm) -> None:
    given, calendar = form.cleaned_data, None
    if months := read_months(given["months"]):
        today = clock.clock(live.board).day
        calendar = calendar_where(months, today, given["day"] or 1, given["month"], given["year"])
    live.step("Setting the calendar", clock.set_calendar(live.board, calendar))


class JourneyForm(forms.Form):
    chance = CountField(6)
    origin = NameField(required=False)
    destination = NameField()
    easy, rough, hard = (CountField(travel.MOST_HEXES) for _ in travel.COSTS)
    days = CountField(travel.MOST_DAYS, 1)


@command("set_out", JourneyForm)
def set_out(live: Live, viewer: Viewer, form: JourneyForm) -> str:
    given, visit = form.cleaned_data, Visit(live)
    known = given["origin"] == clock.clock(live.board).place
    journey = travel.Journey(
        name=visit.place(given["destination"]),
        origin=given["origin"] if known else visit.place(given["origin"]),
        route=travel.Route(*(given[ground] or 0 for ground in travel.COSTS)),
        fixed_days=given["days"] or 0,
        chance=given["chance"] or 0,
    )
    live.step(
        f"The journey to {journey.name}", visit.noted(travel.set_out(live.board, journey, step_dice(live)))
    )
    return visit.notice


class HaltForm(forms.Form):
    place = NameField(required=False)


@command("travel_on", HaltForm)
def travel_on(live: Live, viewer: Viewer, form: HaltForm) -> None:
    live.step("Travelling on", travel.travel_on(live.board, step_dice(live)))


@command("stop_short", HaltForm)
def stop_short(live: Live, viewer: Viewer, form: HaltForm) -> str:
    visit = Visit(live)
    outcome = travel.stop_short(live.board, visit.place(form.cleaned_data["place"]))
    live.step("Ending the journey", visit.noted(outcome))
    return visit.notice


class CheckForm(forms.Form):
    chance = CountField(6, 1, required=True)


@command("encounter_check", CheckForm)
def encounter_check(live: Live, viewer: Viewer, form: CheckForm) -> str:
    event = travel.encounter_check(form.cleaned_data["chance"], TableDice())
    live.say(event)
    return event.text
