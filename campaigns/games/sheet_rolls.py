"""The rolls that a sheet offers, to its player's tap and to the Warden's call alike."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.notation import Edge, parse
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.calls import PANIC, Call, DiceCall
from campaigns.games.mothership.spacers import REST, SAVES, STATS, Skill, Spacer, check_title
from campaigns.games.old_school.adventurers import ABILITIES, Adventurer, save_names

MOST_ROLLS = 30  # of a sheet's own
LONGEST_DICE = 40  # characters, in a sheet's own roll
_AGAINST_MAGIC = ("save_ray", "save_spell")  # the saves that are, unless someone says otherwise


class Group(StrEnum):
    """Where a roll stands on the sheet."""

    STATS = "stats"
    SAVES = "saves"
    SKILLS = "skills"
    UNLISTED = "unlisted"  # can be called for, and has a button only then


class SheetRoll(Struct, frozen=True):
    key: str  # the sheet's field, or else its name in lower case
    label: str
    title: str
    group: Group
    stat: str = ""  # the field that holds the number to beat
    dice: str = ""  # blank for Mothership's own checks
    target: int | None = None  # that number, if no field holds it
    under: bool = False
    adds: str = ""  # the ability whose modifier is added

    @property
    def is_save(self) -> bool:
        """Whether it is an old-school save, which may be against magic."""
        return self.stat.startswith("save_")

    @property
    def against_magic(self) -> bool:
        return self.stat in _AGAINST_MAGIC

    @property
    def modifiers(self) -> tuple[int, ...]:
        """Those that are offered with a tap, to suit the size of the dice."""
        if not self.dice:
            return ()
        size = sum(term.count * term.sides for term in parse(self.dice).terms)
        steps = (1, 2) if size < 12 else (1, 2, 4) if size < 100 else (5, 10, 20)
        return (*(-step for step in reversed(steps)), 0, *steps)

    def call(
        self, *, edge: Edge = Edge.NONE, modifier: int = 0, magic: bool | None = None, **fields: Any
    ) -> Call:
        """A call for this roll. `fields` are the call's own, such as `id` and `who`."""
        if not self.dice:
            return Call(
                name=self.title, stat=self.stat, edge=Edge.NONE if self.stat == PANIC else edge, **fields
            )
        resists = self.is_save and (self.against_magic if magic is None else magic)
        return DiceCall(
            name=self.title,
            stat=self.stat,
            edge=edge,
            dice=self.dice,
            target=self.target,
            under=self.under,
            modifier=modifier,
            adds="wisdom" if resists else self.adds,
            **fields,
        )


def _own(roll: OwnRoll) -> SheetRoll:
    key, title = roll.name.casefold(), f"{roll.name} roll"
    return SheetRoll(key, roll.name, title, Group.SKILLS, "", roll.dice, roll.target, roll.under)


def _can_be_rolled(roll: OwnRoll) -> bool:
    """An archive may hold any text as dice. Such a roll has no button until it is mended."""
    try:
        return len(str(parse(roll.dice))) <= LONGEST_DICE
    except Refused:
        return False


def _with_own(usual: Iterable[SheetRoll], creature: Creature) -> dict[str, SheetRoll]:
    """The rolls by key. One of the sheet's own takes the place of the usual roll of that name."""
    rolls = {roll.key: roll for roll in usual}
    by_name = {name.casefold(): roll for roll in rolls.values() for name in (roll.key, roll.label)}
    own = [_own(roll) for roll in creature.rolls if _can_be_rolled(roll)]
    if "listen" in rolls and all(roll.key != "listen" for roll in own):
        by_name["hear noise"] = rolls["listen"]  # as a B/X thief's table calls it
    for roll in own:
        if replaced := by_name.get(roll.key):
            group = roll.group if replaced.group is Group.UNLISTED else replaced.group
            roll = replace(roll, key=replaced.key, title=replaced.title, group=group)
        rolls[roll.key] = roll
    return rolls


_MOTHERSHIP = (
    *(SheetRoll(stat, stat.capitalize(), check_title(stat), Group.STATS, stat) for stat in STATS),
    *(SheetRoll(save, save.capitalize(), check_title(save), Group.SAVES, save) for save in SAVES),
    SheetRoll("instinct", "Instinct", check_title("instinct"), Group.UNLISTED, "instinct"),
    SheetRoll(PANIC, "Panic", "Panic check", Group.SAVES, PANIC),
    SheetRoll(REST, "Rest", "Rest save", Group.UNLISTED, REST),
)


def mothership_rolls(spacer: Spacer) -> dict[str, SheetRoll]:
    rolls = _with_own(_MOTHERSHIP, spacer)
    if not spacer.is_character:
        rolls["instinct"] = replace(rolls["instinct"], group=Group.SAVES)
        rolls[PANIC] = replace(rolls[PANIC], group=Group.UNLISTED)
    return rolls


@cache
def _old_school(game: str) -> tuple[SheetRoll, ...]:
    dolmenwood = game == "dolmenwood"

    def ability(field: str) -> SheetRoll:
        roll = SheetRoll(field, field[:3].upper(), f"{field.capitalize()} check", Group.STATS)
        if dolmenwood:
            return replace(roll, dice="1d6", target=4, adds=field)
        return replace(roll, dice="1d20", stat=field, under=True)

    saves = (
        SheetRoll(field, name, f"{name} save", Group.SAVES, field, "1d20")
        for field, name in save_names(game).items()
    )
    skills = (
        [OwnRoll(name, "1d6", 6) for name in ("Listen", "Search", "Survival")]
        if dolmenwood
        else [OwnRoll(name, "1d6", 1, under=True) for name in ("Listen", "Search")]
    )
    return (*saves, *map(ability, ABILITIES), *map(_own, skills))


def old_school_rolls(game: str, adventurer: Adventurer) -> dict[str, SheetRoll]:
    return _with_own(_old_school(game), adventurer)


def skills_of(creature: Creature) -> tuple[Skill, ...]:
    """The skills that add to a stat. An old-school skill is a roll of its own."""
    return creature.skills if isinstance(creature, Spacer) else ()


def casts_spells(creature: Creature) -> bool:
    return isinstance(creature, Adventurer) and bool(creature.spells)
