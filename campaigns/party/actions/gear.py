"""Gear at the table. A player handles their own characters', and the Warden anyone's."""

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused, at_field
from campaigns.games.gear import MOST_OF_ONE, unnumbered
from campaigns.party.fields import CountField
from campaigns.party.gear_forms import ItemForm, read_things
from campaigns.party.members import old_school
from campaigns.party.rules import gear, handing, lights
from campaigns.party.rules.gear_undo import revert_gear
from campaigns.table import registry
from campaigns.table.actions.sheets import WhoForm, own_creature
from campaigns.table.models import Line
from campaigns.table.plugins import UndoLimit
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import take_back
from campaigns.tokens import new_id

_KIND = "gear"
_KINDS = (_KIND, "loot")  # a line about treasure keeps its kind and data, for the ledger and the report
_SEARCHED = 200
MOST_UNDOABLE = 8


def sheet_step(state: TableState, viewer: Viewer, creature: Creature, label: str, outcome: Outcome) -> str:
    """Makes a step that the sheet can undo, and gives its words. Whoever hears of it may read `label`."""
    first, *rest = outcome.events
    first = first if first.kind in _KINDS else replace(first, kind=_KIND, data={})
    marked = replace(first, data=first.data | {"gear_of": creature.id, "by_player": not viewer.is_warden})
    after = outcome.board.get(creature.id, Creature)
    # A player's step stays out of the scene's Undo, unless it moves something that a round may have moved.
    same_weapons = gear.weapons_of(after) == gear.weapons_of(creature)
    same = same_weapons and after.armour_number == creature.armour_number
    state.step(label, Outcome(outcome.board, [marked, *rest]), aside=same and not viewer.is_warden)
    return " ".join(event.text for event in outcome.events if viewer.hears(event.audience))


class HolderForm(WhoForm):
    def holder(self, state: TableState, viewer: Viewer) -> Creature:
        return own_creature(state, viewer, self.cleaned_data["who"])


class AddForm(HolderForm):
    lines = forms.CharField(
        required=False,
        max_length=limits.NOTE,
        error_messages={"max_length": f"A list of gear can have at most {limits.NOTE:,} characters."},
    )
    weighed = forms.BooleanField(required=False)


@command("add_gear", AddForm, players=True)
def add_gear(state: TableState, viewer: Viewer, form: AddForm) -> str:
    creature, data = form.holder(state, viewer), form.cleaned_data
    with at_field("lines"):
        things = read_things(state, data["lines"])
        outcome = gear.add(state.board, creature, things, state.campaign.rules, weighed=data["weighed"])
    words = sheet_step(state, viewer, creature, f"Adding to {creature.name}'s gear", outcome)
    return words if len(things) <= 4 else f"{len(things)} things are added."


class LineForm(HolderForm):
    item = forms.CharField(strip=False, error_messages={"required": "Choose which."})
    on = forms.BooleanField(required=False)
    count = CountField(MOST_OF_ONE, 1)
    in_hand = forms.BooleanField(required=False)
    weapon = forms.BooleanField(required=False)
    to = forms.CharField(required=False)

    @property
    def pick(self) -> handing.Pick:
        data = self.cleaned_data
        return handing.Pick(data["item"], data["weapon"], data["count"], data["in_hand"])


@command("use_gear", LineForm, players=True)
def use_gear(state: TableState, viewer: Viewer, form: LineForm) -> str:
    creature, name = form.holder(state, viewer), form.pick.name
    outcome = gear.use(state.board, creature, name, state.campaign.rules)
    return sheet_step(state, viewer, creature, f"Using {name}", outcome)


@command("cross_off_gear", LineForm, players=True)
def cross_off_gear(state: TableState, viewer: Viewer, form: LineForm) -> str:
    creature, pick = form.holder(state, viewer), form.pick
    outcome = gear.cross_off(state.board, creature, pick.name, pick.count, state.campaign.rules)
    return sheet_step(state, viewer, creature, f"Crossing off {pick.name}", outcome)


@command("wear_gear", LineForm, players=True)
def wear_gear(state: TableState, viewer: Viewer, form: LineForm) -> str:
    creature, name, on = form.holder(state, viewer), form.pick.name, form.cleaned_data["on"]
    outcome = gear.wear(state.board, creature, name, on, state.campaign.rules)
    return sheet_step(state, viewer, creature, f"{'Putting on' if on else 'Taking off'} {name}", outcome)


@command("follow_gear", HolderForm, players=True)
def follow_gear(state: TableState, viewer: Viewer, form: HolderForm) -> str:
    creature = form.holder(state, viewer)
    outcome = gear.follow_gear(state.board, creature, state.campaign.rules)
    if outcome.board == state.board:
        return ""
    return sheet_step(state, viewer, creature, f"Setting {creature.name}'s armour", outcome)


@command("change_gear", ItemForm, players=True)
def change_gear(state: TableState, viewer: Viewer, form: ItemForm) -> str:
    creature = own_creature(state, viewer, form.cleaned_data["who"])
    old = gear.item_of(creature, form.cleaned_data["item"])
    if (new := form.edited(old, old_school=old_school(state))) == old:
        return ""
    outcome = gear.change(state.board, creature, old, new, state.campaign.rules)
    return sheet_step(state, viewer, creature, f"Changing {old.name}", outcome)


@command("hand_gear", LineForm, players=True)
def hand_gear(state: TableState, viewer: Viewer, form: LineForm) -> str:
    creature, pick = form.holder(state, viewer), form.pick
    outcome = handing.hand_over(state.board, creature, pick, form.cleaned_data["to"], state.campaign.rules)
    return sheet_step(state, viewer, creature, f"Handing over {unnumbered(pick.name)}", outcome)


@command("drop_gear", LineForm, players=True)
def drop_gear(state: TableState, viewer: Viewer, form: LineForm) -> str:
    creature, pick = form.holder(state, viewer), form.pick
    outcome = handing.drop(state.board, creature, pick, new_id(), state.campaign.rules)
    return sheet_step(state, viewer, creature, f"Dropping {unnumbered(pick.name)}", outcome)


class DroppedForm(forms.Form):
    dropped = forms.CharField()


class PickUpForm(HolderForm, DroppedForm):
    pass


@command("pick_up_gear", PickUpForm, players=True)
def pick_up_gear(state: TableState, viewer: Viewer, form: PickUpForm) -> str:
    creature = form.holder(state, viewer)
    outcome = handing.pick_up(state.board, creature, form.cleaned_data["dropped"], anywhere=viewer.is_warden)
    return sheet_step(state, viewer, creature, f"What {creature.name} picked up", outcome)


@command("clear_ground", DroppedForm)
def clear_ground(state: TableState, viewer: Viewer, form: DroppedForm) -> None:
    state.step("Clearing the ground", handing.clear_away(state.board, form.cleaned_data["dropped"]))


@command("light", LineForm, players=True)
def light(state: TableState, viewer: Viewer, form: LineForm) -> str:
    creature, name, on = form.holder(state, viewer), form.pick.name, form.cleaned_data["on"]
    outcome = lights.light(state.board, creature, name, on)
    return sheet_step(
        state, viewer, creature, f"{'Lighting' if on else 'Putting out'} {unnumbered(name)}", outcome
    )


@command("refill", LineForm, players=True)
def refill(state: TableState, viewer: Viewer, form: LineForm) -> str:
    creature, name = form.holder(state, viewer), form.pick.name
    return sheet_step(
        state, viewer, creature, f"Refilling {name}", lights.refill(state.board, creature, name)
    )


def undoable_lines(state: TableState, viewer: Viewer, creature: Creature) -> list[Line]:
    """The latest changes to gear or spells, newest first. A player cannot undo the Warden's."""
    lines = Line.objects.filter(campaign=state.campaign, kind__in=_KINDS, undone=False, step__undoable=True)
    theirs = [
        line
        for line in lines.select_related("step").order_by("-id")[:_SEARCHED]
        if line.data.get("gear_of") == creature.id
        and (viewer.is_warden or (line.data.get("by_player") and viewer.hears(line.audience)))
    ]
    return [
        line
        for line in theirs[:MOST_UNDOABLE]
        if not any(limit.excludes(state.campaign, line.created) for limit in registry.every(UndoLimit))
    ]


class UndoForm(HolderForm):
    step = forms.CharField()


@command("undo_gear", UndoForm, players=True)
def undo_gear(state: TableState, viewer: Viewer, form: UndoForm) -> str:
    steps = (line.step for line in undoable_lines(state, viewer, form.holder(state, viewer)))
    if (
        step := next((step for step in steps if step and step.key == form.cleaned_data["step"]), None)
    ) is None:
        raise Refused("That can no longer be undone.")
    take_back(state, step, reverting=revert_gear)
    return f"Undone: {step.label}."
