"""Damage and healing by hand."""

from django import forms

from campaigns.engine.dice import Total
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.table.actions.selection import SelectionForm, change_each
from campaigns.table.forms import DiceField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice

_MOST = 9999


class AmountForm(SelectionForm):
    amount = DiceField(error_messages={"required": "How much? Give a number, or dice such as 2d6."})

    def rolled(self, state: TableState) -> Total:
        """The amount, rolled once for all who are ticked."""
        total = step_dice(state).total("warden", "amount", text := self.cleaned_data["amount"])
        if "d" in text:
            value = min(max(0, total.value), _MOST)
            return total if value == total.value else Total(value, f"{total.sum}, so {value}")
        if not 1 <= total.value <= _MOST:
            raise Refused(f"Give from 1 to {_MOST:,}. Use the other button to reverse it.", "amount")
        return total


class HurtForm(AmountForm):
    harm = forms.CharField(required=False)


@command("hurt", HurtForm, players=True)
def hurt(state: TableState, viewer: Viewer, form: HurtForm) -> None:
    if (harm := form.cleaned_data["harm"]) not in ("", *state.system.harms):
        raise Refused("This game has no such type of damage.", "harm")
    amount = form.rolled(state)
    words = f"{amount.sum} damage" + (f" ({harm})" if harm else "")
    change_each(
        state, form.creatures(state, viewer), lambda creature: creature.hurt(amount.value), words, harm
    )


@command("heal", AmountForm, players=True)
def heal(state: TableState, viewer: Viewer, form: AmountForm) -> None:
    amount = form.rolled(state)
    creatures = form.creatures(state, viewer)
    change_each(state, creatures, lambda creature: creature.healed(amount.value), f"healed {amount.sum}")
