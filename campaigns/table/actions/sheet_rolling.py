"""A roll made by a tap on a sheet. It is a call that is answered as it is made."""

import re

from django import forms
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.games.calls import Call, takes_skill
from campaigns.games.sheet_rolls import skills_of
from campaigns.table.actions.calling import TermsForm, find_roll, own_call, roll_calls, take_numbers
from campaigns.table.recent_rolls import Recent, all_recent, remember
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import take_back
from campaigns.tokens import new_id

_AFTER_A_SUM = re.compile(r"(?<=[\d)]\.) (?=[A-Z])")  # where the outcome starts a line of its own
_REPEATED = ("who", "check", "skill", "edge", "modifier", "magic")


def own_roller(state: TableState, viewer: Viewer, who: str) -> Creature:
    if not viewer.acts_for(who):
        raise Refused("You can roll only for your own character.")
    return state.board.get(who, Creature)


class SheetRollForm(TermsForm):
    """Its other fields are named for any real dice and missing number."""

    who = forms.CharField()
    check = forms.CharField(strip=False, error_messages={"required": "Choose what to roll."})
    skill = forms.CharField(strip=False, required=False)
    call = forms.CharField(required=False)  # a call for this same roll, which it then answers
    roll = forms.BooleanField(required=False)  # the app rolls, even for someone who uses real dice


@command("roll_sheet", SheetRollForm, players=True)
def roll_sheet(state: TableState, viewer: Viewer, form: SheetRollForm) -> str:
    data = form.cleaned_data
    roller = own_roller(state, viewer, data["who"])
    roll = find_roll(state, roller, data["check"])
    if data["call"]:
        call = own_call(state, viewer, data["call"])
        if (call.who, call.name) != (roller.id, roll.title):
            raise Refused("That is not the check that was called for.")
    else:
        call = roll.call(id=_call_id(state, roller, roll.key), who=roller.id, own=True, **form.terms())
    bonus = _skill_bonus(call, roller, data["skill"])
    if bonus:
        call = replace(call, reason=", ".join(filter(None, (call.reason, data["skill"]))))
    take_numbers(state, viewer, call, form, str)
    step, events = roll_calls(state, [(call, bonus)])
    heard = [event for event in events if viewer.hears(event.audience)]
    text = " ".join(event.text for event in heard)
    again = {name: form.data[name] for name in _REPEATED if form.data.get(name)}
    own = call.id if call.own else ""
    remember(state, viewer, Recent(text=text, again=again, step=step.key, call=own, rule=heard[0].rule))
    return _AFTER_A_SUM.sub("\n", text)


def _call_id(state: TableState, roller: Creature, key: str) -> str:
    """A new id, unless this roll was taken back. Then it is that one's, so that the same dice come up."""
    undone = (roll for roll in all_recent(state) if roll.undone and roll.call and roll.who == roller.id)
    ids = (roll.call for roll in undone if roll.again["check"] == key)
    return next((id for id in ids if not state.board.find(id, Call)), "") or new_id()


def _skill_bonus(call: Call, roller: Creature, name: str) -> int:
    if not name or not takes_skill(call):
        return 0
    if (skill := next((skill for skill in skills_of(roller) if skill.name == name), None)) is None:
        raise Refused(f"That skill is no longer on {roller.name}'s sheet.", "skill")
    return skill.bonus


class TakeBackForm(forms.Form):
    step = forms.CharField()


@command("take_back_roll", TakeBackForm, players=True)
def take_back_roll(state: TableState, viewer: Viewer, form: TakeBackForm) -> None:
    """Undoes a roll from a sheet, which the Warden's Undo passes over if a player made it."""
    key = form.cleaned_data["step"]
    roll = next((roll for roll in all_recent(state) if roll.step == key and roll.call), None)
    step = roll and state.campaign.steps.filter(key=key, undoable=True).first()
    if not roll or not step or not viewer.acts_for(roll.who):
        raise Refused("That roll can no longer be taken back.")
    take_back(state, step)
