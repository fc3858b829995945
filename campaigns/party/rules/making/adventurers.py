"""Making an old-school character."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from campaigns.engine.dice import Dice, chance
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.refusal import Refused, at_field
from campaigns.engine.words import counted
from campaigns.games.armour import armour_given
from campaigns.games.old_school.adventurers import (
    ABILITIES,
    SAVES,
    Adventurer,
    descends,
    flip_scale,
    modifier_of,
    save_names,
    shown_ac,
)
from campaigns.games.old_school.class_numbers import write_chance
from campaigns.games.old_school.classes import SHORT, AdventurerClass
from campaigns.games.old_school.spell_lines import read_spells
from campaigns.party.rules.classes import AdventurerClasses
from campaigns.party.rules.doctrine import Nature, nature_of
from campaigns.party.rules.levels import Gain, with_constitution
from campaigns.party.rules.making.draft import Draft, Throw
from campaigns.party.rules.making.recipe import Arms, Choice, Recipe

ALIGNMENTS = ("Lawful", "Neutral", "Chaotic")
HIT_POINTS = "hit points"  # the key of a number that was typed over the roll
_TYPED_HP = Throw(HIT_POINTS, "Hit points", "", 1, 9999)


def _hit_die(calling: AdventurerClass) -> Throw | None:
    """Each size of die is rolled once, so that a change of class and back is no second try."""
    return Throw(f"hit die d{calling.die}", "Hit Die", f"1d{calling.die}", 1, 999) if calling.die else None


def _scored(draft: Draft) -> Adventurer:
    scores: dict[str, Any] = {ability: min(draft.rolled[ability].value, 99) for ability in ABILITIES}
    return Adventurer(id="", name="", **scores)


class AdventurerRecipe(Recipe[Adventurer, AdventurerClass]):
    OLD_SCHOOL = True
    classes: AdventurerClasses

    def __init__(self, classes: AdventurerClasses, arms: Arms, rules: HouseRules) -> None:
        super().__init__(arms)
        self.classes, self.rules = classes, rules

    def scores(self) -> list[Throw]:
        return [Throw(ability, short, self.classes.dice("scores"), 1, 99) for ability, short in SHORT.items()]

    def score_note(self, key: str, value: int) -> str:
        modifier = modifier_of(value)
        return f"{modifier:+}" if key in SHORT and modifier else ""

    def _attack(self, bonus: int) -> tuple[str, object]:
        return ("THAC0", flip_scale(bonus)) if descends(self.rules) else ("Attack", f"{bonus:+}")

    def class_choice(self, draft: Draft, calling: AdventurerClass) -> Choice:
        scored, first = _scored(draft), calling.at(1)
        primes = ", ".join(f"{SHORT[prime]} {getattr(scored, prime)}" for prime in calling.primes)
        percent = calling.prime_percent(scored) if self.classes.book.prime_xp else 0
        casts_from = next((row.level for row in calling.levels if row.slots), 0)
        spells = counted(sum(first.slots), "spell") if first.slots else f"spells at level {casts_from}"
        lines = (
            {
                f"d{calling.die} hp": calling.die,
                "{} {}".format(*self._attack(first.attack or 0)): first.attack,
                spells: casts_from,
                counted(len(first.rolls), "skill"): first.rolls,
                primes + (f": {percent:+}% XP" if percent else ""): primes,
            },
            {
                f"Saves {' '.join(map(str, first.saves))}": first.saves,
                f"level 2 at {calling.at(2).xp or 0:,}": calling.at(2).xp,
            },
        )
        return Choice(calling.name, tuple(" · ".join(filter(line.get, line)) for line in lines))

    def kindred_choices(self) -> list[Choice]:
        choices = []
        for kindred in self.classes.kindreds:
            nature, percent = nature_of(kindred.name), kindred.xp_percent if self.classes.book.prime_xp else 0
            words = f"{nature}, no soul" if nature is not Nature.MORTAL else str(nature)
            choices.append(Choice(kindred.name, (words + (f", {percent:+}% XP" if percent else ""),)))
        return choices

    def after_class(self, draft: Draft, calling: AdventurerClass, dice: Dice) -> Draft:
        kindreds = [kindred.name for kindred in self.classes.kindreds]
        if kindreds and not calling.kindred and draft.kindred not in kindreds:
            raise Refused("Choose a kindred.", "kindred")
        draft = replace(draft, kindred=calling.kindred or (draft.kindred if kindreds else ""))
        return draft if draft.by_hand else self._with_hit_die(draft, calling, dice)

    def _with_hit_die(self, draft: Draft, calling: AdventurerClass, dice: Dice) -> Draft:
        if (throw := _hit_die(calling)) is None or throw.key in draft.rolled:
            return draft
        return replace(draft, rolled=draft.rolled | {throw.key: throw.roll(dice)})

    def label(self, key: str) -> str:
        return "Hit Die" if key.startswith("hit die") else super().label(key)

    def _rolled_hp(self, draft: Draft, calling: AdventurerClass) -> Gain | None:
        if (throw := _hit_die(calling)) is None or (rolled := draft.rolled.get(throw.key)) is None:
            return None
        return with_constitution(_scored(draft), rolled.value, rolled.sum)

    def _hp(self, draft: Draft, calling: AdventurerClass) -> int | None:
        if typed := draft.rolled.get(HIT_POINTS):
            return max(1, min(typed.value, _TYPED_HP.most))
        rolled = self._rolled_hp(draft, calling)
        return rolled.hp if rolled else None

    def details(self, draft: Draft, calling: AdventurerClass) -> dict[str, Any]:
        typed = draft.rolled.get(HIT_POINTS)
        return {
            "die": calling.die,
            "hp": self._rolled_hp(draft, calling),
            "typed_hp": typed.value if typed else "",
            "casts": any(calling.at(1).slots or ()),
            "spells": draft.spells,
            "alignments": ALIGNMENTS,
            "alignment": draft.alignment,
        }

    def with_details(
        self, draft: Draft, calling: AdventurerClass, given: Mapping[str, Any], dice: Dice, *, warden: bool
    ) -> Draft:
        rolled = {key: roll for key, roll in draft.rolled.items() if key != HIT_POINTS}
        throw = _hit_die(calling)
        with at_field("face"):
            if throw and given["face"] and throw.key not in rolled:
                rolled[throw.key] = throw.thrown(given["face"])
        if given["hp"]:
            rolled[HIT_POINTS] = replace(_TYPED_HP, key="hp").typed(given["hp"])
        elif throw is None:
            raise Refused("This class has no Hit Die yet, so give the hit points.", "hp")
        with at_field("spells"):
            read_spells(given["spells"])
        draft = replace(draft, rolled=rolled, spells=given["spells"], alignment=given["alignment"])
        return draft if given["hp"] else self._with_hit_die(draft, calling, dice)

    def has_details(self, draft: Draft, calling: AdventurerClass) -> bool:
        return self._hp(draft, calling) is not None

    def chosen_at_random(self, draft: Draft, dice: Dice) -> Draft:
        """One of the classes that the scores suit best."""
        scored = _scored(draft)

        def fit(calling: AdventurerClass) -> int:
            return min((getattr(scored, prime) for prime in calling.primes), default=10)

        offered = self.offered()
        best = max(map(fit, offered))
        calling = chance.choice([calling for calling in offered if fit(calling) >= best - 2])
        kindred = chance.choice(self.classes.kindreds).name if self.classes.kindreds else ""
        return self.with_class(draft, calling.name, kindred, dice)

    def sheet(self, draft: Draft, calling: AdventurerClass, character: Adventurer) -> Adventurer:
        first, scored = calling.at(1), _scored(draft)
        had = {roll.name for roll in character.rolls}
        known = {spell.name.casefold() for spell in character.spells}
        spells = read_spells(draft.spells) if first.slots else ()
        made = replace(
            character,
            **{ability: getattr(scored, ability) for ability in ABILITIES},
            **dict(zip(SAVES, first.saves, strict=False)),
            calling=calling.name,
            # "Elf" is said once. Its nature comes from the class.
            kindred="" if draft.kindred == calling.name else draft.kindred,
            alignment=draft.alignment or character.alignment,
            level=1,
            hd=1,
            max_hp=self._hp(draft, calling),
            bonus=first.attack or 0,
            # A sheet with no slots at all could cast without limit.
            slots=first.slots or ((0,) if calling.casts else ()),
            spells=(*character.spells, *(spell for spell in spells if spell.name.casefold() not in known)),
            rolls=(*character.rolls, *(roll for roll in first.rolls if roll.name not in had)),
        )
        return replace(made, ac=armour_given(made, made.carried)).hurt(0)

    def summary(self, character: Adventurer) -> tuple[list[tuple[str, object]], list[tuple[str, str]]]:
        scores = ((short, getattr(character, ability)) for ability, short in SHORT.items())
        saves = ((name, getattr(character, field)) for field, name in save_names(self.classes.game).items())
        bonuses = self.classes.xp_bonuses(character)
        unnamed = "none named yet; add them on the sheet" if any(character.slots) else ""
        numbers: list[tuple[str, object]] = [
            ("Hp", character.max_hp),
            ("AC", shown_ac(character.ac or 0, self.rules)),
            self._attack(character.bonus),
            *scores,
        ]
        return numbers, [
            ("Saves", ", ".join(f"{name} {save}" for name, save in saves if save)),
            ("Skills", ", ".join(f"{roll.name} {write_chance(roll)}" for roll in character.rolls)),
            ("Spells", ", ".join(spell.name for spell in character.spells) or unnamed),
            ("XP", " ".join(f"{bonus.percent:+}% ({bonus.why})" for bonus in bonuses)),
        ]
