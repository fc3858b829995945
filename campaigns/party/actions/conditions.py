"""Giving and lifting conditions, for anyone at the table. A player can change only their own."""

from django import forms
from msgspec.structs import replace

from campaigns.engine.conditions import LONGEST
from campaigns.engine.events import Viewer
from campaigns.engine.notation import Edge
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.engine.typed_conditions import RollNames, looks_unread, read_condition
from campaigns.party.fields import CountField
from campaigns.party.rules import conditions
from campaigns.table.actions.selection import SelectionForm, label_names
from campaigns.table.conditions import given_now, roll_names
from campaigns.table.forms import IdsField, NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState


class ConditionForm(SelectionForm):
    condition = NameField()
    edge = forms.ChoiceField(choices=[(edge.value, edge.name) for edge in Edge], required=False)
    rolls = IdsField(required=False)
    span = forms.ChoiceField(choices=[(span.value, span.name) for span in Span], required=False)
    left = CountField(LONGEST, 1)

    def effect(self, names: RollNames) -> Effect:
        """What was chosen, and else what was typed after the name."""
        data = self.cleaned_data
        effect = read_condition(data["condition"], names)
        if data["edge"]:
            if not names.keys() >= set(data["rolls"]):
                raise Refused("One of those rolls is no longer on the sheet.", "rolls")
            effect = replace(effect, edge=Edge(data["edge"]), rolls=tuple(data["rolls"]))
        if data["span"]:
            if not data["left"]:
                raise Refused(f"Say how many {data['span']}.", "left")
            effect = replace(effect, span=Span(data["span"]), left=data["left"])
        return effect


@command("afflict", ConditionForm, players=True)
def afflict(state: TableState, viewer: Viewer, form: ConditionForm) -> str:
    creatures = form.creatures(state, viewer)
    names = roll_names(state, *creatures)
    effect = form.effect(names)
    given = given_now(state, effect)
    outcome = conditions.afflict(
        state.board, form.cleaned_data["who"], given, names, mid_round=given != effect
    )
    state.step(f"{label_names(creatures)}'s condition", outcome)
    return "That is only a label. For an effect, choose it below the name." if looks_unread(effect) else ""


class ReliefForm(SelectionForm):
    condition = forms.CharField(strip=False)  # not stripped, since it must match the sheet exactly


@command("relieve", ReliefForm, players=True)
def relieve(state: TableState, viewer: Viewer, form: ReliefForm) -> None:
    creatures, data = form.creatures(state, viewer), form.cleaned_data
    outcome = conditions.relieve(state.board, data["who"], data["condition"])
    state.step(f"{label_names(creatures)}'s condition", outcome)
