"""Adding, changing and removing the rolls that a sheet names for itself."""

from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.sheet_rolls import LONGEST_DICE, MOST_ROLLS
from campaigns.table.actions.sheets import WhoForm, own_creature
from campaigns.table.forms import DiceField, NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState


class TargetField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        """Takes 87% as 87."""
        return super().to_python((value or "").strip().removesuffix("%").strip())


class RemovalForm(WhoForm):
    was = forms.CharField(strip=False, required=False)  # its name until now; blank for a new one


class OwnRollForm(RemovalForm):
    name = NameField()
    dice = DiceField(
        max_length=LONGEST_DICE,
        error_messages={
            "required": "Say which dice, such as d6 or d100.",
            "max_length": f"These dice can have at most {LONGEST_DICE} characters.",
        },
    )
    target = TargetField(min_value=-9999, max_value=9999, required=False)
    under = forms.BooleanField(required=False)


def described(roll: OwnRoll) -> str:
    needing = "" if roll.target is None else f", needing {roll.target} or {'less' if roll.under else 'more'}"
    return roll.dice + needing


@command("save_own_roll", OwnRollForm, players=True)
def save_own_roll(state: TableState, viewer: Viewer, form: OwnRollForm) -> None:
    data = form.cleaned_data
    creature = own_creature(state, viewer, data["who"])
    roll, was = OwnRoll(data["name"], data["dice"], data["target"], data["under"]), data["was"]
    if any(other.name.casefold() == roll.name.casefold() for other in creature.rolls if other.name != was):
        raise Refused(f"There is already a roll called {roll.name}. Change that one.", "name")
    rolls = [roll if other.name == was else other for other in creature.rolls]
    if roll not in rolls:
        if len(rolls) >= MOST_ROLLS:
            raise Refused(f"A sheet holds at most {MOST_ROLLS} rolls of its own.", "name")
        rolls.append(roll)
    _write(state, viewer, creature, rolls, f"{roll.name} is {described(roll)}")


@command("remove_own_roll", RemovalForm, players=True)
def remove_own_roll(state: TableState, viewer: Viewer, form: RemovalForm) -> None:
    creature, was = own_creature(state, viewer, form.cleaned_data["who"]), form.cleaned_data["was"]
    rolls = [roll for roll in creature.rolls if roll.name != was]
    if len(rolls) == len(creature.rolls):
        raise Refused("That roll is no longer on the sheet.")
    _write(state, viewer, creature, rolls, f"its own {was} roll is removed")


def _write(state: TableState, viewer: Viewer, creature: Creature, rolls: list[OwnRoll], words: str) -> None:
    if tuple(rolls) != creature.rolls:
        event = Event(creature.owner, f"{creature.name}'s sheet: {words}.", "rolls#own-rolls")
        outcome = Outcome(state.board.put(replace(creature, rolls=tuple(rolls))), [event])
        state.step(f"Editing {creature.name}'s rolls", outcome, aside=not viewer.is_warden)
