"""Stress and Bleeding by hand, and the Warden's call for a rest."""

from collections.abc import Callable, Iterable, Sequence

from django import forms

from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.notation import Edge
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.games.calls import Call
from campaigns.games.mothership import lasting
from campaigns.games.mothership.spacers import MAX_STRESS, MOST_BLEEDING, REST, Spacer
from campaigns.table.actions.selection import SelectionForm, label_names
from campaigns.table.actions.sheets import WhoForm, own_creature
from campaigns.table.forms import DiceField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice
from campaigns.tokens import new_id

_PLACES = {Edge.ADVANTAGE: "in comfort", Edge.NONE: "", Edge.DISADVANTAGE: "in danger"}


def own_spacer(state: TableState, viewer: Viewer, who: str) -> Spacer:
    return state.board.get(own_creature(state, viewer, who).id, Spacer)


class SpacersForm(SelectionForm):
    def spacers(self, state: TableState, viewer: Viewer) -> list[Spacer]:
        return [state.board.get(creature.id, Spacer) for creature in self.creatures(state, viewer)]

    def characters(self, state: TableState, viewer: Viewer) -> list[Spacer]:
        spacers = self.spacers(state, viewer)
        if not all(spacer.is_character for spacer in spacers):
            raise Refused("Only characters have Stress.", "who")
        return spacers


def _change_each(
    state: TableState, label: str, spacers: Iterable[Spacer], change: Callable[[Spacer], lasting.Changed]
) -> None:
    changed = [change(spacer) for spacer in spacers]
    board = state.board.put(*(after for after, _ in changed))
    state.step(label, Outcome(board, [event for _, events in changed for event in events]))


def _rolled(state: TableState, amount: str, most: int) -> tuple[int, str]:
    """An amount, rolled once for all, and the sum of its dice if it has any."""
    total = step_dice(state).total("warden", "amount", amount)
    if "d" in amount:
        return min(max(-most, total.value), most), f" ({total.sum})"
    if not 0 < abs(total.value) <= most:
        raise Refused(f"Give from 1 to {most}, or dice such as 1d5. A minus takes it away.", "amount")
    return total.value, ""


class StressForm(WhoForm):
    by = forms.TypedChoiceField(choices=[(1, "more"), (-1, "less")], coerce=int)


@command("stress", StressForm, players=True)
def stress(state: TableState, viewer: Viewer, form: StressForm) -> None:
    spacer, by = own_spacer(state, viewer, form.cleaned_data["who"]), form.cleaned_data["by"]
    if not spacer.is_character:
        raise Refused("Only characters have Stress.")
    if by < 0 and spacer.stress <= spacer.least_stress:
        raise Refused(f"{spacer.name}'s Stress is at its minimum, {spacer.least_stress}.")
    _change_each(state, f"{spacer.name}'s Stress", [spacer], lambda spacer: lasting.add_stress(spacer, by))


class CrewStressForm(SpacersForm):
    amount = DiceField(error_messages={"required": "How much? Give a number, or dice such as 1d5."})


@command("stress_all", CrewStressForm)
def stress_all(state: TableState, viewer: Viewer, form: CrewStressForm) -> None:
    crew = form.characters(state, viewer)
    amount, working = _rolled(state, form.cleaned_data["amount"], MAX_STRESS)
    label = f"Stress for {label_names(crew)}"
    _change_each(state, label, crew, lambda spacer: lasting.add_stress(spacer, amount, working))


class RestForm(SpacersForm):
    comfort = forms.BooleanField(required=False)
    danger = forms.BooleanField(required=False)

    @property
    def edge(self) -> Edge:
        if self.cleaned_data["comfort"] == self.cleaned_data["danger"]:
            return Edge.NONE
        return Edge.ADVANTAGE if self.cleaned_data["comfort"] else Edge.DISADVANTAGE


@command("call_rest", RestForm)
def call_rest(state: TableState, viewer: Viewer, form: RestForm) -> None:
    """Calls for rest saves, in place of any that they have yet to roll."""
    crew, edge = form.characters(state, viewer), form.edge
    ids, place = [spacer.id for spacer in crew], _PLACES[edge]
    earlier = [call.id for call in state.board.all(Call) if call.stat == REST and call.who in ids]
    calls = [Call(id=new_id(), name="Rest save", who=id, stat=REST, edge=edge, reason=place) for id in ids]
    where = f" {place}{edge.mark}" if place else ""
    text = f"The Warden calls a rest{where}, for {listed(spacer.name for spacer in crew)}."
    board = state.board.without(*earlier).put(*calls)
    state.step("Call for a rest", Outcome(board, [Event(EVERYONE, text, lasting.REST)]))


class BleedForm(SpacersForm):
    amount = DiceField(required=False)  # 1, if it is left empty


def _bleeders(spacers: Sequence[Spacer]) -> list[Spacer]:
    if bleeding := [spacer for spacer in spacers if spacer.bleeding]:
        return bleeding
    raise Refused("There is no Bleeding to stop.", "who")


@command("bleed", BleedForm, players=True)
def bleed(state: TableState, viewer: Viewer, form: BleedForm) -> None:
    spacers = form.spacers(state, viewer)
    amount, working = _rolled(state, form.cleaned_data["amount"] or "1", MOST_BLEEDING)
    spacers = spacers if amount > 0 else _bleeders(spacers)
    label = f"Bleeding ({label_names(spacers)})"
    _change_each(state, label, spacers, lambda spacer: lasting.add_bleeding(spacer, amount, working))


@command("stop_bleeding", SpacersForm, players=True)
def stop_bleeding(state: TableState, viewer: Viewer, form: SpacersForm) -> None:
    spacers = _bleeders(form.spacers(state, viewer))
    label = f"Stopping the Bleeding ({label_names(spacers)})"
    _change_each(state, label, spacers, lambda spacer: lasting.add_bleeding(spacer, -spacer.bleeding))
