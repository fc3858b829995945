"""Finds the member of the party whom a command or a dialog is about."""

from django import forms

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.refusal import Refused
from campaigns.table.state import TableState


def member(state: TableState, who: str) -> Creature:
    creature = state.board.get(who, Creature)
    if creature.side is not Side.PARTY:
        raise Refused("That is for members of the party.")
    return creature


class MemberForm(forms.Form):
    who = forms.CharField()

    def member(self, state: TableState) -> Creature:
        return member(state, self.cleaned_data["who"])
