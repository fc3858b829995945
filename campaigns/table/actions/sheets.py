"""Editing a sheet by hand, which is a step like any other."""

from django import forms
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event, Viewer
from campaigns.engine.mobs import regrouped
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.spacers import Spacer, gain_stress
from campaigns.engine.words import listed
from campaigns.party.sheets import SheetForm
from campaigns.registry import command
from campaigns.table.actions.chosen import falls
from campaigns.table.live import Live


def _own(live: Live, viewer: Viewer, who: str) -> Creature:
    if not (viewer.is_warden or viewer.plays(who)):
        raise Refused("You can change only your own character.")
    return live.board.get(who, Creature)


def sheet_form(live: Live, viewer: Viewer, who: str, sent: forms.Form | None = None) -> SheetForm:
    creature = _own(live, viewer, who)
    kind = live.system.foe_form if creature.transient else live.system.sheet_form
    return kind(sent.data if sent else None, creature, warden=viewer.is_warden, board=live.board)


class WhoForm(forms.Form):
    who = forms.CharField()


@command("edit_sheet", WhoForm, players=True)
def edit_sheet(live: Live, viewer: Viewer, sent: WhoForm) -> None:
    form = sheet_form(live, viewer, sent.cleaned_data["who"], sent)
    before, after = form.creature, form.edited()
    if after == before:
        return
    if after.name != before.name and any(
        one.name.casefold() == after.name.casefold()
        and one.id != after.id
        and one.labelled
        and not one.retired
        for one in live.board.all(Creature)
        if viewer.is_warden or not one.transient
    ):
        raise Refused(f"There is already someone called {after.name}.", "name")
    owner = WARDEN if before.transient else Audience(warden=True, table=False, characters=(before.id,))
    events = [
        Event(audience, f"{before.name}'s sheet: {', '.join(_changed(form, name) for name in names)}.")
        for audience, secret in ((owner, False), (WARDEN, True))
        if (names := [name for name in form.changed_data if (name in form.WARDENS_OWN) == secret])
    ]
    if knock_on := _knock_on(live, form, after):
        events.append(Event(owner, f"{after.name} is at {knock_on}."))
    events += falls([(before, after)], WARDEN if before.hidden else EVERYONE)
    # A player's edit stays out of the scene's Undo, unless it moves something that the scene may have moved.
    aside = not viewer.is_warden and live.system.vitals(live, before) == live.system.vitals(live, after)
    others = [creature for creature in live.board.all(Creature) if creature.id != after.id]
    board = live.board.put(*regrouped(before, after, others))
    outcome = live.system.after_harm(live, Outcome(board, events))
    live.step(f"Editing {before.name}'s sheet", outcome, aside=aside)


def _knock_on(live: Live, form: SheetForm, after: Creature) -> str:
    """The tracks that the rules moved to a number that nobody typed, as when Health 0 becomes a Wound."""
    was = {track.label: track.value for track in live.system.vitals(live, form.creature).tracks}
    typed = {form.fields[name].label: form.cleaned_data[name] for name in form.changed_data}
    return listed(
        f"{track.label} {track.value} of {track.most}"
        for track in live.system.vitals(live, after).tracks
        if track.label in was and track.value != (was | typed)[track.label]
    )


def _changed(form: SheetForm, name: str) -> str:
    label, was, now = form.fields[name].label, form.initial[name], form.cleaned_data[name]
    if isinstance(now, bool):
        return f"{'' if now else 'not '}{str(label).partition(':')[0].lower()}"
    if isinstance(now, int):
        return f"{label} {now}" + ("" if was is None else f" (was {was})")
    return f"{label} changed"


class StressForm(WhoForm):
    by = forms.TypedChoiceField(choices=[(1, "more"), (-1, "less")], coerce=int)


@command("stress", StressForm, players=True)
def stress(live: Live, viewer: Viewer, form: StressForm) -> None:
    spacer = live.board.get(_own(live, viewer, form.cleaned_data["who"]).id, Spacer)
    if not spacer.is_character:
        raise Refused("Only characters have Stress.")
    after, words = gain_stress(spacer)
    if form.cleaned_data["by"] < 0:
        after, words = replace(spacer, stress=max(0, spacer.stress - 1)), "-1 Stress"
    event = Event(EVERYONE, f"{spacer.name}: {words}, now {after.stress}.", "mothership#stress")
    live.step(f"{spacer.name}'s Stress", Outcome(live.board.put(after), [event]))
