"""The free dice roller, for any roll that no procedure or call asks for."""

from django import forms
from msgspec.structs import replace

from campaigns.engine.dice import TableDice
from campaigns.engine.events import EVERYONE, Event, Viewer, private_to
from campaigns.engine.typed_rolls import TypedRoll
from campaigns.table.forms import NameField, RollField
from campaigns.table.recent_rolls import Recent, remember
from campaigns.table.registry import command
from campaigns.table.state import TableState


class RollForm(forms.Form):
    dice = RollField(error_messages={"required": "Tap a die, or type something like 2d10+1."})
    reason = NameField(required=False)
    secret = forms.BooleanField(required=False)


@command("roll", RollForm, players=True)
def roll(state: TableState, viewer: Viewer, form: RollForm) -> str:
    """A secret roll is heard by the Warden and whoever made it."""
    data = form.cleaned_data
    name = _roller_name(state, viewer)
    typed: TypedRoll = data["dice"]
    dice = TableDice()
    totals = [dice.total(name, "roll", typed.dice) for _ in range(typed.repeats)]
    audience = private_to(*viewer.characters) if data["secret"] else EVERYONE
    reason = f" for {data['reason']}" if data["reason"] else ""
    label = f" ({typed.label})" if typed.label else ""
    purpose = data["reason"] or typed.label
    card = replace(typed.card(totals), who=name, does=purpose or str(typed.dice), about=viewer.characters)
    state.say(Event(audience, f"{name} rolls{reason}{label}: {typed.told(totals)}.", kind="roll", card=card))
    result = typed.told(totals, briefly=True)
    again = {"dice": form.data["dice"], "reason": data["reason"], "secret": "on" if data["secret"] else ""}
    remember(state, viewer, Recent(text=f"{purpose}: {result}" if purpose else result, again=again))
    return f"{result}. {typed.read_as}" if typed.read_as else result


def _roller_name(state: TableState, viewer: Viewer) -> str:
    if characters := state.played_by(viewer):
        return characters[0].name
    return "The Warden" if viewer.is_warden else "A player"
