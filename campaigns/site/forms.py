"""A campaign's own forms: making it, its settings and its house rules."""

from typing import Any

from django import forms

from campaigns.engine.house_rules import Setting
from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.forms import NameField
from campaigns.table.plugins import Chapter


class NewCampaignForm(forms.Form):
    name = NameField(label="Name", required=False)
    system = forms.ChoiceField(
        label="Game",
        choices=lambda: [(system.key, system.title) for system in registry.systems.values()],
        initial=lambda: next(iter(registry.systems)),
        widget=forms.RadioSelect,
    )


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(label="Name")
    system = forms.ChoiceField(label="Game")

    class Meta:
        model = Campaign
        fields = ["name", "system", "theme", "review_first", "auto_reveal", "locked"]
        labels = {
            "review_first": "Review first: results are my draft until I show them",
            "auto_reveal": "Reveal by itself, a few seconds after the last slip is down",
            "locked": "Lock the table: nobody new can join",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Sheets carry over only between games that keep the same numbers.
        sheet = registry.systems[self.instance.system].creature
        games = [(game.key, game.title) for game in registry.systems.values() if game.creature is sheet]
        self.fields["system"].choices = games  # type: ignore[attr-defined]
        if len(games) == 1:
            self.fields["system"].widget = forms.HiddenInput()


class HouseRulesForm(forms.Form):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.chapters = registry.for_game(Chapter, campaign.system)
        rules = campaign.rules
        for chapter in self.chapters:
            for setting in chapter.settings:
                self.fields[setting.key] = _field(setting, rules[setting])


def _field(setting: Setting, chosen: str) -> forms.ChoiceField:
    widget = forms.RadioSelect if len(setting.choices) <= 3 else forms.Select
    choices = list(setting.choices.items())
    return forms.ChoiceField(
        label=setting.title, choices=choices, initial=chosen, widget=widget, required=False
    )
