"""The forms of the prepared fights' pages."""

from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.games.mobs import Mob
from campaigns.games.mothership.spacers import Cover
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.forms import NameField
from campaigns.table.sheet_forms import offer
from combat.prep import bestiary
from combat.prep.fights import Fight, Row, foes_in
from combat.rules.mothership.cover import BEST_COVER
from combat.rules.mothership.round import MothershipRound
from combat.rules.old_school.skirmish import Skirmish


def how_many(least: int = 1, **options: Any) -> forms.IntegerField:
    too_many = {"max_value": f"A scene holds at most {limits.CREATURES} creatures."}
    return forms.IntegerField(
        label="How many",
        min_value=least,
        max_value=limits.CREATURES,
        required=False,
        error_messages=too_many,
        **options,
    )


class NewFightForm(forms.Form):
    name = NameField(label="Name of the fight", help_text="Players see it once the fight starts.")


class FightForm(NewFightForm):
    """All of a fight's page, so that whichever button is pressed, nothing typed is lost."""

    procedure = forms.ChoiceField(label="Who goes first is settled by", widget=forms.RadioSelect)
    cramped = forms.BooleanField(label="Cramped: Giant weapons have disadvantage", required=False)
    cover = forms.ChoiceField(
        label="Cover that the party can take",
        choices=[(cover.value, words) for cover, words in BEST_COVER.items()],
        required=False,
        widget=forms.RadioSelect,
    )
    beast = forms.ChoiceField(label="From the bestiary", required=False)
    count = how_many(widget=forms.NumberInput({"placeholder": "Usual"}))

    def __init__(self, data: Any, campaign: Campaign, fight: Fight) -> None:
        initial = {"name": fight.plan.name, "procedure": fight.procedure.key, "cramped": fight.cramped}
        super().__init__(data, initial=initial | {"cover": fight.cover.value})
        self.campaign, self.fight = campaign, fight
        procedures = registry.systems[campaign.system].fights
        offer(self.fields["procedure"], [(key, registry.procedures[key].title) for key in procedures])
        offer(self.fields["beast"], [("", "Choose a foe"), *bestiary.choices(campaign)])
        if len(procedures) == 1:
            del self.fields["procedure"]
        if not issubclass(fight.procedure.scene_type, Skirmish):
            del self.fields["cramped"]
        if not isinstance(fight.procedure, MothershipRound):
            del self.fields["cover"]
        for row in fight.rows:
            self.fields[f"count-{row.key}"] = how_many(0, initial=row.count)
            self.fields[f"hidden-{row.key}"] = forms.BooleanField(
                label="Hidden", required=False, initial=row.foe.hidden
            )

    def edited_row(self, row: Row) -> Row:
        """The row with its count and tick as posted. One added from another tab is left alone."""
        if (count := self.cleaned_data[f"count-{row.key}"]) is None:
            return row
        return replace(row, foe=replace(row.foe, hidden=self.cleaned_data[f"hidden-{row.key}"]), count=count)

    def save(self) -> None:
        data, fight = self.cleaned_data, self.fight
        foes: list[Creature] = foes_in([self.edited_row(row) for row in fight.rows])
        if data["beast"]:
            foes += bestiary.copies(self.campaign, data["beast"], data["count"]).members
        fight.plan.name = data["name"]
        procedure = registry.procedures[data.get("procedure", fight.procedure.key)]
        cover = Cover(data.get("cover") or fight.cover)
        replace(fight, procedure=procedure, cramped=data.get("cramped", False), cover=cover).save(foes)


class MobForm(forms.Form):
    """How many of a foe there are, and the hp of each. It is shown under the foe's sheet."""

    count = how_many()
    each_hp = forms.CharField(
        label="Hp of each",
        help_text="In place of Max hp: a list such as 3, 4, 2, or dice to roll for each, such as 1d8.",
        required=False,
    )

    def __init__(self, data: Any, old: Mob) -> None:
        super().__init__(data, initial={"count": old.count, "each_hp": ", ".join(map(str, old.each_hp))})
        self.old = old
        if not isinstance(old.foe, Adventurer):
            del self.fields["each_hp"]

    def mob(self, foe: Creature) -> Mob:
        """The mob as edited. A new Max hp applies to every member, unless their list changed too."""
        mob, typed = Mob(foe, self.cleaned_data["count"] or 1), self.cleaned_data.get("each_hp", "")
        if "each_hp" in self.changed_data:
            return mob.with_hp(typed)
        same_hp = getattr(foe, "max_hp", None) == getattr(self.old.foe, "max_hp", None)
        return replace(mob, each_hp=self.old.each_hp) if same_hp else mob


class FightMobForm(MobForm):
    keep = forms.BooleanField(label="Keep it in the bestiary too", required=False)
