"""Taking on retainers and allies."""

from django import forms

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.table.forms import NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id
from combat.old_school.commands import require_old_school


class HireForm(forms.Form):
    name = NameField()
    role = forms.ChoiceField(choices=[("retainer", "Retainer"), ("ally", "Ally")])


@command("hire", HireForm)
def hire(state: TableState, viewer: Viewer, form: HireForm) -> str:
    require_old_school(state)
    name, retainer = form.cleaned_data["name"], form.cleaned_data["role"] == "retainer"
    others = [other for other in state.board.all(Creature) if not other.retired]
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refused(f"There is already someone called {name}.", "name")
    if sum(other.on_stage for other in others) >= limits.CREATURES:
        raise Refused(f"A scene holds at most {limits.CREATURES} creatures.", "name")
    recruit = Adventurer(id=new_id(), name=name, npc=True, retainer=retainer)
    role = "a retainer" if retainer else "an ally"
    story = {"story": f"{name} joined the party as {role}."}
    event = Event(EVERYONE, f"{name} joins the party as {role}.", kind="story", data=story)
    state.step(f"{name} joining", Outcome(state.board.put(recruit), [event]))
    return f"Press Edit beside {name} to fill in the sheet."
