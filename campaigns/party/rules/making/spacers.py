"""Making a Mothership character."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from campaigns.engine.dice import Dice, chance
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted
from campaigns.games.mothership.class_lines import write_adjustments, write_picks
from campaigns.games.mothership.classes import TIERS, Picks, SpacerClass
from campaigns.games.mothership.spacers import SAVES, STATS, Skill, Spacer
from campaigns.party.rules.classes import SpacerClasses
from campaigns.party.rules.making.draft import Draft, Throw
from campaigns.party.rules.making.recipe import Arms, Choice, Recipe, some

HEALTH = "max_health"


def _adjusted(draft: Draft, calling: SpacerClass, field: str) -> int:
    chosen = calling.one_stat if field == draft.stat else 0
    return max(0, min(draft.rolled[field].value + calling.adjustments.get(field, 0) + chosen, 999))


class SpacerRecipe(Recipe[Spacer, SpacerClass]):
    OLD_SCHOOL = False
    classes: SpacerClasses

    def __init__(self, classes: SpacerClasses, arms: Arms) -> None:
        super().__init__(arms)
        self.classes = classes

    def scores(self) -> list[Throw]:
        dice = self.classes.dice
        return [
            *(Throw(stat, stat.capitalize(), dice("stats"), 0, 999) for stat in STATS),
            *(Throw(save, save.capitalize(), dice("saves"), 0, 999) for save in SAVES),
            Throw(HEALTH, "Health", dice("health"), 1, 999),
        ]

    def class_choice(self, draft: Draft, calling: SpacerClass) -> Choice:
        effects = (
            write_adjustments(calling),
            counted(calling.wounds, "Wound"),
            calling.skills and f"Has {', '.join(calling.skills)}",
            write_picks(calling.picks) and f"Picks {write_picks(calling.picks)}",
        )
        return Choice(calling.name, tuple(str(effect) for effect in effects if effect))

    def _pickable(self, calling: SpacerClass, bonus: int) -> list[str]:
        had = {self.classes.skill(name) for name in calling.skills}
        return [skill.name for skill in self.classes.skills if skill.bonus == bonus and skill not in had]

    def _picked(self, calling: SpacerClass, names: Sequence[str]) -> Picks:
        trained, expert, master = (len({*names} & {*self._pickable(calling, bonus)}) for bonus in TIERS)
        return trained, expert, master

    def reminder(self, draft: Draft, calling: SpacerClass) -> str:
        picked = self._picked(calling, draft.skills)
        left = [(picks[0] - picked[0], picks[1] - picked[1], picks[2] - picked[2]) for picks in calling.picks]
        if (0, 0, 0) in left or not (words := write_picks([picks for picks in left if min(picks) >= 0])):
            return ""
        return f"Skills still to pick: {words}. Go back for them, or add them to the sheet later."

    def details(self, draft: Draft, calling: SpacerClass) -> dict[str, Any]:
        unchosen = replace(draft, stat="")
        return {
            "one_stat": calling.one_stat,
            "stats": [
                (
                    stat,
                    _adjusted(unchosen, calling, stat),
                    _adjusted(replace(draft, stat=stat), calling, stat),
                )
                for stat in STATS
            ],
            "stat": draft.stat,
            "has": calling.skills,
            "picks": write_picks(calling.picks),
            "tiers": [
                (tier, bonus, self._pickable(calling, bonus))
                for place, (bonus, tier) in reversed(list(enumerate(TIERS.items())))
                if any(picks[place] for picks in calling.picks)
            ],
            "skills": draft.skills,
            "trauma": draft.trauma,
        }

    def with_details(
        self, draft: Draft, calling: SpacerClass, given: Mapping[str, Any], dice: Dice, *, warden: bool
    ) -> Draft:
        if calling.one_stat and given["stat"] not in STATS:
            raise Refused(f"Choose the stat that gets {calling.one_stat:+}.", "stat")
        pickable = {name for bonus in TIERS for name in self._pickable(calling, bonus)}
        if unknown := [name for name in given["skills"] if name not in pickable]:
            raise Refused(f"{unknown[0][:80]} is not a skill that can be picked.", "skills")
        picked = self._picked(calling, given["skills"])
        allowed = any(all(map(int.__le__, picked, picks)) for picks in (*calling.picks, (0, 0, 0)))
        if not (allowed or warden):
            may = write_picks(calling.picks) or "none"
            raise Refused(f"You have ticked {write_picks([picked])}. This class picks {may}.", "skills")
        stat = given["stat"] if calling.one_stat else ""
        return replace(draft, stat=stat, skills=tuple(given["skills"]), trauma=given["trauma"])

    def has_details(self, draft: Draft, calling: SpacerClass) -> bool:
        return bool(draft.stat or not calling.one_stat)

    def chosen_at_random(self, draft: Draft, dice: Dice) -> Draft:
        calling = chance.choice(self.offered())
        picks = chance.choice(calling.picks or [(0, 0, 0)])
        tiers = zip(TIERS, picks, strict=True)
        skills = (name for bonus, count in tiers for name in some(self._pickable(calling, bonus), count))
        stat = chance.choice(STATS) if calling.one_stat else ""
        return replace(draft, calling=calling.name, stat=stat, skills=tuple(skills))

    def sheet(self, draft: Draft, calling: SpacerClass, character: Spacer) -> Spacer:
        skills: dict[str, Skill] = {skill.name.casefold(): skill for skill in character.skills}
        skills |= {name.casefold(): self.classes.skill(name) for name in (*calling.skills, *draft.skills)}
        least = self.classes.book.stress
        # Stress that was gained before the sheet was made is kept.
        gained = max(0, character.stress - Spacer(id="", name="").stress)
        made = replace(
            character,
            **{field: _adjusted(draft, calling, field) for field in (*STATS, *SAVES)},
            calling=calling.name,
            max_wounds=calling.wounds,
            wounds=min(character.wounds, calling.wounds),
            minimum_stress=least,
            stress=max(least, character.stress) if gained else least,
            skills=tuple(skills.values()),
            trauma=draft.trauma or character.trauma,
        )
        return made.given(HEALTH, max(1, min(draft.rolled[HEALTH].value, 999)))

    def summary(self, character: Spacer) -> tuple[list[tuple[str, object]], list[tuple[str, str]]]:
        numbers: list[tuple[str, object]] = [
            *((field.capitalize(), getattr(character, field)) for field in (*STATS, *SAVES)),
            ("Health", character.max_health),
            ("Armour", character.armor),
        ]
        return numbers, [
            ("Max Wounds", str(character.max_wounds)),
            ("Skills", ", ".join(f"{skill.name} +{skill.bonus}" for skill in character.skills)),
            ("Trauma response", character.trauma),
        ]
