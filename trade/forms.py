"""The forms of the merchants' pages and the coins page."""

from typing import Any

from django import forms
from django.utils.html import format_html

from campaigns.games.money import MOST_COINS, Coin
from campaigns.models import Campaign
from campaigns.table.forms import NameField
from campaigns.table.sheet_forms import PortraitField
from trade.actions.selling import LARGEST_MODIFIER
from trade.rules.prices import Disposition

_SHORT_TEXT = 400


class MerchantForm(forms.Form):
    name = NameField()
    place = NameField(required=False, widget=forms.TextInput({"list": "places"}))
    # Only what was changed is saved, so an open page cannot refill a purse that a sale has emptied.
    purse = forms.CharField(
        required=False, show_hidden_initial=True, help_text="Leave it empty for one that never runs out."
    )
    refuses = forms.CharField(
        label="Will not buy",
        required=False,
        max_length=_SHORT_TEXT,
        help_text="Words from the names of things, with commas between: sword, holy symbol.",
    )
    refuses_magic = forms.BooleanField(label="Will not buy anything magical", required=False)

    def __init__(self, data: Any, campaign: Campaign, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["portrait"] = PortraitField(campaign)
        self.order_fields(["name", "portrait"])

    def clean_refuses(self) -> tuple[str, ...]:
        words = (" ".join(word.split()) for word in self.cleaned_data["refuses"].replace(";", ",").split(","))
        return tuple(dict.fromkeys(filter(None, words)))


def _explained(disposition: Disposition) -> str:
    return format_html("{}<small>{}</small>", disposition.capitalize(), disposition.terms)


class DispositionForm(forms.Form):
    disposition = forms.ChoiceField(
        choices=[("roll", "Roll it"), *((choice.value, _explained(choice)) for choice in Disposition)],
        initial="roll",
        widget=forms.RadioSelect,
    )
    modifier = forms.IntegerField(
        label="Roll bonus", min_value=-LARGEST_MODIFIER, max_value=LARGEST_MODIFIER, required=False
    )
    reason = forms.CharField(label="Why", max_length=_SHORT_TEXT, required=False)

    @property
    def chosen(self) -> Disposition | None:
        word = self.cleaned_data["disposition"]
        return None if word == "roll" else Disposition(word)


class CoinForm(forms.Form):
    code = forms.CharField(label="Short name", max_length=12, required=False)
    name = NameField(label="Long name", required=False)
    worth = forms.IntegerField(min_value=1, required=False)
    everyday = forms.BooleanField(label="Write amounts in it", required=False)

    def clean(self) -> dict[str, Any] | None:
        if (
            self.cleaned_data.get("code")
            and not self.cleaned_data.get("worth")
            and "worth" not in self.errors
        ):
            self.add_error("worth", "Say how many of the smallest coin it is worth.")
        return self.cleaned_data

    @property
    def coin(self) -> Coin | None:
        return Coin(**self.cleaned_data) if self.cleaned_data.get("code") else None


CoinsForm = forms.formset_factory(CoinForm, extra=2, max_num=MOST_COINS, absolute_max=MOST_COINS)
