"""A campaign's own forms: making it, its settings and its house rules."""

from typing import Any

from django import forms

from campaigns.engine import limits
from campaigns.engine.house_rules import Setting
from campaigns.models import Campaign, MissingSlip, Pace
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
    game_title = NameField(
        label="Your own name for the game",
        required=False,
        help_text="For a mix of games, or a hack. Reports use it. Its classes are chosen under Classes.",
    )
    pace = forms.ChoiceField(label="Pace of a reveal", choices=Pace.choices, required=False)
    deadline_hours = forms.IntegerField(
        label="Hours for each sealed stage", min_value=1, max_value=limits.DEADLINE_HOURS, required=False
    )
    missing_slip = forms.ChoiceField(
        label="When time is up, a missing slip does",
        choices=MissingSlip.choices,
        widget=forms.RadioSelect,
        required=False,
    )

    BY_POST = ("by_post", "deadline_hours", "missing_slip")  # the page keeps these in a fold

    class Meta:
        model = Campaign
        fields = ["name", "system", "game_title", "theme", "pace", "review_first", "auto_reveal", "locked"]
        fields += ["by_post", "deadline_hours", "missing_slip"]
        labels = {
            "review_first": "Review first: results are my draft until I show them",
            "auto_reveal": "Reveal by itself, a few seconds after the last slip is down",
            "locked": "Lock the table: nobody new can join",
            "by_post": "Give slips a deadline, and reveal when all are down or the time is up",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # Sheets carry over only between games that keep the same numbers.
        sheet = registry.systems[self.instance.system].creature
        games = [(game.key, game.title) for game in registry.systems.values() if game.creature is sheet]
        self.fields["system"].choices = games  # type: ignore[attr-defined]
        if len(games) == 1:
            self.fields["system"].widget = forms.HiddenInput()

    def clean_pace(self) -> str:
        return str(self.cleaned_data["pace"] or self.instance.pace)

    def clean_deadline_hours(self) -> int:
        return int(self.cleaned_data["deadline_hours"] or self.instance.deadline_hours)

    def clean_missing_slip(self) -> str:
        return str(self.cleaned_data["missing_slip"] or self.instance.missing_slip)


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
