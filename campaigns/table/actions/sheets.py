"""Editing a sheet by hand, which is a step like any other."""

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed, plain_name
from campaigns.games.mobs import portrayed_alike, regrouped
from campaigns.table.actions.selection import down_events
from campaigns.table.conditions import with_typed_conditions
from campaigns.table.registry import command
from campaigns.table.sheet_forms import SheetForm
from campaigns.table.state import TableState


def own_creature(state: TableState, viewer: Viewer, who: str) -> Creature:
    if not viewer.acts_for(who):
        raise Refused("You can change only your own character.")
    return state.board.get(who, Creature)


def sheet_form(state: TableState, viewer: Viewer, who: str, sent: forms.Form | None = None) -> SheetForm:
    creature = own_creature(state, viewer, who)
    kind = state.system.foe_form if creature.transient else state.system.sheet_form
    data = sent.data if sent else None
    return kind(data, creature, warden=viewer.is_warden, board=state.board, campaign=state.campaign)


class WhoForm(forms.Form):
    who = forms.CharField()


@command("edit_sheet", WhoForm, players=True)
def edit_sheet(state: TableState, viewer: Viewer, sent: WhoForm) -> None:
    form = sheet_form(state, viewer, sent.cleaned_data["who"], sent)
    before, after = form.creature, with_typed_conditions(state, form.creature, form.edited())
    if after == before:
        return
    if after.name != before.name and _name_is_taken(state, viewer, after):
        raise Refused(f"There is already someone called {after.name}.", "name")
    owner = before.owner
    events = [
        Event(audience, f"{before.name}'s sheet: {_describe_changes(form, names)}.")
        for audience, secret in ((owner, False), (WARDEN, True))
        if (names := [name for name in form.changed_data if (name in form.WARDENS_OWN) == secret])
    ]
    if side_effects := _side_effects(state, form, after):
        events.append(Event(owner, f"{after.name} is at {side_effects}."))
    events += down_events([(before, after)], WARDEN if before.hidden else EVERYONE)
    # A player's edit stays out of the scene's Undo, unless it moves something that the scene may have moved.
    aside = not viewer.is_warden and state.system.vitals(state, before) == state.system.vitals(state, after)
    aside &= before.effects == after.effects
    others = [creature for creature in state.board.all(Creature) if creature.id != after.id]
    board = state.board.put(*regrouped(before, after, portrayed_alike(before, after, others)))
    outcome = state.system.after_harm(state, Outcome(board, events))
    state.step(f"Editing {before.name}'s sheet", outcome, aside=aside)


def _name_is_taken(state: TableState, viewer: Viewer, renamed: Creature) -> bool:
    """A player's name is not checked against foes, since a refusal could betray a hidden one."""
    return any(
        plain_name(other.name) == plain_name(renamed.name)
        and other.id != renamed.id
        and other.labelled
        and not other.retired
        for other in state.board.all(Creature)
        if viewer.is_warden or not other.transient
    )


def _side_effects(state: TableState, form: SheetForm, after: Creature) -> str:
    """The tracks that the rules moved to a number that nobody typed, as when Health 0 becomes a Wound."""
    was = {track.label: track.value for track in state.system.vitals(state, form.creature).tracks}
    typed = {form.fields[name].label: form.cleaned_data[name] for name in form.changed_data}
    return listed(
        f"{track.label} {track.value} of {track.most}"
        for track in state.system.vitals(state, after).tracks
        if track.label in was and track.value != (was | typed)[track.label]
    )


def _describe_changes(form: SheetForm, names: list[str]) -> str:
    return ", ".join(_describe_change(form, name) for name in names)


def _describe_change(form: SheetForm, name: str) -> str:
    label, was, now = form.fields[name].label, form.initial[name], form.cleaned_data[name]
    if isinstance(now, bool):
        return f"{'' if now else 'not '}{str(label).partition(':')[0].lower()}"
    if isinstance(now, int):
        return f"{label} {now}" + ("" if was is None else f" (was {was})")
    return f"{label} changed"
