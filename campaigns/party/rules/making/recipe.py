"""What each game must say about making a character, and the steps that all of them share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Dice, chance
from campaigns.engine.refusal import Refused, at_field
from campaigns.games.armour import equipped
from campaigns.games.gear_lines import read_item
from campaigns.games.old_school.arms import name_key
from campaigns.party.rules.classes import MONEY, C, Classes
from campaigns.party.rules.gear import MOST_WEAPONS
from campaigns.party.rules.making.draft import MOST_MONEY, Draft, Page, Rolled, Throw

S = TypeVar("S", bound=Creature)


@dataclass(frozen=True)
class Arms:
    """The weapons that a new character can take."""

    stock: Sequence[tuple[str, str]]  # each one's name, and what it does
    read: Callable[[str], Any]  # a weapon from its name or its line; may raise Refused

    def stocked(self, line: str) -> str:
        """The armoury's name for it, or blank."""
        return next((name for name, _ in self.stock if name_key(name) == name_key(line)), "")


class Choice(Struct, frozen=True):
    name: str
    effects: tuple[str, ...] = ()


class Recipe(ABC, Generic[S, C]):
    OLD_SCHOOL: bool
    classes: Classes[C]

    def __init__(self, arms: Arms) -> None:
        self.arms = arms

    @abstractmethod
    def scores(self) -> list[Throw]:
        """What is rolled before the class is chosen, without money."""

    @abstractmethod
    def class_choice(self, draft: Draft, calling: C) -> Choice:
        """What the class would do for these scores."""

    def kindred_choices(self) -> list[Choice]:
        return []

    def score_note(self, key: str, value: int) -> str:
        return ""

    def reminder(self, draft: Draft, calling: C) -> str:
        """What the last page says of choices that were passed over."""
        return ""

    def label(self, key: str) -> str:
        return next((throw.label for throw in self.throws() if throw.key == key), key.capitalize())

    def after_class(self, draft: Draft, calling: C, dice: Dice) -> Draft:
        """A hook for what is rolled once the class is known."""
        return draft

    @abstractmethod
    def details(self, draft: Draft, calling: C) -> dict[str, Any]:
        """What the page after the class shows."""

    @abstractmethod
    def with_details(
        self, draft: Draft, calling: C, given: Mapping[str, Any], dice: Dice, *, warden: bool
    ) -> Draft:
        """The Warden is held to no count of picks."""

    @abstractmethod
    def has_details(self, draft: Draft, calling: C) -> bool: ...

    @abstractmethod
    def chosen_at_random(self, draft: Draft, dice: Dice) -> Draft:
        """With a class, and all its details."""

    @abstractmethod
    def sheet(self, draft: Draft, calling: C, character: S) -> S:
        """The character with the draft's numbers, before any gear."""

    @abstractmethod
    def summary(self, character: S) -> tuple[list[tuple[str, object]], list[tuple[str, str]]]:
        """A finished sheet's numbers, and its lists."""

    def throws(self) -> list[Throw]:
        money = Throw(MONEY, self.classes.DICE[MONEY][0], self.classes.dice(MONEY), 0, MOST_MONEY)
        return [*self.scores(), money] if money.dice else self.scores()

    def calling(self, draft: Draft) -> C:
        if (calling := self.classes.named(draft.calling)) is None:
            raise Refused("Choose a class first.")
        return calling

    def offered(self) -> list[C]:
        if not (offered := self.classes.offered()):
            raise Refused("No class is offered. The Warden chooses them under Classes.")
        return offered

    def page(self, draft: Draft) -> Page:
        """The draft's page, or an earlier one if that has something left to do."""
        if draft.page in (Page.REAL_DICE, Page.TYPED):
            return draft.page
        if any(throw.key not in draft.rolled for throw in self.scores()):
            return Page.REAL_DICE if draft.by_hand else Page.TYPED
        if draft.page is Page.CLASS or (calling := self.classes.named(draft.calling)) is None:
            return Page.CLASS
        return draft.page if self.has_details(draft, calling) else Page.DETAILS

    def rolled_afresh(self, draft: Draft, dice: Dice) -> Draft:
        rolled = {throw.key: throw.roll(dice) for throw in self.throws()}
        return replace(draft, rolled=rolled, tries=draft.tries + 1, by_hand=False, page=Page.CLASS)

    def with_numbers(self, draft: Draft, given: Mapping[str, str], dice: Dice) -> Draft:
        """Takes real dice or finished numbers. A blank stays as it was, or is rolled if it never was."""

        def number(throw: Throw) -> Rolled:
            was, text = draft.rolled.get(throw.key), given.get(throw.key, "").strip()
            if not text:
                return was or throw.roll(dice)
            if draft.page is Page.REAL_DICE:
                return throw.thrown(text)
            return was if was and was.value == throw.typed(text).value else throw.typed(text)

        rolled = draft.rolled | {throw.key: number(throw) for throw in self.throws()}
        return replace(draft, rolled=rolled, tries=draft.tries + (rolled != draft.rolled), page=Page.CLASS)

    def with_class(self, draft: Draft, name: str, kindred: str, dice: Dice) -> Draft:
        calling = next((calling for calling in self.offered() if calling.name == name), None)
        if calling is None:
            raise Refused("That class is no longer offered." if name else "Choose a class.", "calling")
        if calling.name != draft.calling:
            draft = replace(draft, stat="", skills=())
        draft = replace(draft, calling=calling.name, kindred=kindred, page=Page.DETAILS)
        return self.after_class(draft, calling, dice)

    def with_gear(self, draft: Draft, weapons: Sequence[str], gear: Sequence[str]) -> Draft:
        """A line of gear that names a weapon of the armoury is that weapon."""
        named = [self.arms.stocked(line) or line for line in weapons]
        named += filter(None, map(self.arms.stocked, gear))
        rest = tuple(line for line in gear if not self.arms.stocked(line))
        return replace(draft, weapons=tuple(dict.fromkeys(named)), gear=rest)

    def at_random(self, draft: Draft, dice: Dice) -> Draft:
        draft = Draft(id=draft.id, name=draft.name, by_warden=draft.by_warden, tries=draft.tries)
        draft = self.chosen_at_random(self.rolled_afresh(draft, dice), dice)
        kit = self.calling(draft).kit
        weapons = [line for line in kit if is_weapon_line(line)]
        draft = self.with_gear(draft, weapons, [line for line in kit if line not in weapons])
        return replace(draft, page=Page.REVIEW, at_random=True)

    def made(self, draft: Draft, character: S) -> S:
        """The finished character. Weapons and gear that they already had are kept."""
        made: Any = self.sheet(draft, self.calling(draft), character)
        weapons = {name_key(weapon.name): weapon for weapon in made.weapons}
        with at_field("other_weapons"):
            taken = [self.arms.read(line) for line in draft.weapons]
            if len({name_key(weapon.name) for weapon in taken}) < len(taken):
                raise Refused("Give each weapon a name of its own.")
            weapons |= {name_key(weapon.name): weapon for weapon in taken}
            if len(weapons) > MOST_WEAPONS:
                raise Refused(f"A sheet holds at most {MOST_WEAPONS} weapons.")
        with at_field("gear"):
            items = [read_item(line, old_school=self.OLD_SCHOOL) for line in draft.gear]
            outfitted: S = equipped(replace(made, weapons=tuple(weapons.values())), items)
        return outfitted


def is_weapon_line(line: str) -> bool:
    """In a class's kit, a line with dice is a weapon."""
    return bool(re.search(r"(?<![^\W\d])d[0-9%]", line, re.IGNORECASE))


T = TypeVar("T")


def some(things: Sequence[T], count: int) -> list[T]:
    """That many, at random and all different."""
    left, taken = list(things), list[T]()
    while left and len(taken) < count:
        taken.append(chance.choice(left))
        left.remove(taken[-1])
    return taken
