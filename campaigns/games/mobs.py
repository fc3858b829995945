"""Mobs: foes that share a sheet. Also keeps a group's name in step with its foes' names."""

import re
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.dice import TableDice
from campaigns.engine.refusal import Refused, at_field
from campaigns.engine.typed_rolls import read_dice
from campaigns.engine.words import plural, unlabelled
from campaigns.games.old_school.adventurers import RANGES, Adventurer


class Mob(Struct, frozen=True):
    """Foes that differ at most in their hp. `each_hp` is repeated if there are more foes than values."""

    foe: Creature
    count: int = 1
    each_hp: tuple[int, ...] = ()

    @property
    def members(self) -> list[Creature]:
        if not (self.each_hp and isinstance(self.foe, Adventurer)):
            return [self.foe] * self.count
        return [replace(self.foe, max_hp=hp) for hp in islice(cycle(self.each_hp), self.count)]

    def with_hp(self, typed: str) -> Self:
        """Gives each member its hp.

        `typed` is dice to roll for each, or a list of hp, which may add to their number.
        """
        if not typed:
            return self
        if not re.fullmatch(r"[0-9]{1,9}(?:[,; ]+[0-9]{1,9})*[,; ]*", typed):
            return replace(self, each_hp=rolled_hp(typed, self.count))
        each_hp = tuple(map(int, re.findall("[0-9]+", typed)))
        least, most = RANGES["max_hp"]
        if not all(least <= hp <= most for hp in each_hp):
            raise Refused(f"Each has from {least} to {most:,} hp.", "each_hp")
        if len(each_hp) > limits.CREATURES:
            raise Refused(f"A scene holds at most {limits.CREATURES} creatures.", "each_hp")
        return replace(self, each_hp=each_hp, count=max(self.count, len(each_hp)))


def rolled_hp(dice: str, count: int) -> tuple[int, ...]:
    with at_field("each_hp"):
        expression = read_dice(dice)
    least, most = RANGES["max_hp"]
    rolls = (TableDice().total("foe", "hp", expression).value for _ in range(count))
    return tuple(min(max(least, roll), most) for roll in rolls)


def mobs_in(foes: Iterable[Creature]) -> list[Mob]:
    alike: dict[Creature, list[Creature]] = {}
    for foe in (replace(foe, id="") for foe in foes):
        likeness = replace(foe, max_hp=1) if isinstance(foe, Adventurer) and foe.max_hp else foe
        alike.setdefault(likeness, []).append(foe)
    return [as_mob(members) for members in alike.values()]


def as_mob(members: Sequence[Creature]) -> Mob:
    """These foes as a mob. All take the sheet of the first, and keep their own hp."""
    each_hp = tuple(foe.max_hp for foe in members if isinstance(foe, Adventurer) and foe.max_hp)
    return Mob(members[0], len(members), each_hp if len(set(each_hp)) > 1 else ())


def group_after_renaming(group: str, old: str, new: str) -> str:
    """A group that is named for a foe takes its new name, unless that still has the old one in it."""
    old, new = unlabelled(old), unlabelled(new)
    if re.search(rf"\b{re.escape(old)}\b", new, re.IGNORECASE):
        return group
    names = {plural(old).casefold(): plural(new)[: limits.NAME], old.casefold(): new}
    return names.get(group.casefold(), group)


def portrayed_alike(before: Creature, after: Creature, others: Sequence[Creature]) -> list[Creature]:
    """`others`, with the edited foe's new portrait on those of its mob that looked as it did.

    A foe that is renamed as well is being set apart from its mob, and keeps the portrait to itself.
    """
    kind = unlabelled(before.name)
    if not before.transient or after.portrait == before.portrait or unlabelled(after.name) != kind:
        return list(others)

    def follows(foe: Creature) -> bool:
        alike = (foe.band, unlabelled(foe.name), foe.portrait) == (before.band, kind, before.portrait)
        return alike and (foe.hidden or not before.hidden)  # A hidden foe's portrait stays hidden.

    return [replace(foe, portrait=after.portrait) if follows(foe) else foe for foe in others]


def regrouped(before: Creature, after: Creature, others: Sequence[Creature]) -> list[Creature]:
    """The edited foe, and then `others`. Players see a group's name, so it must not keep a dropped one.

    The group stays as it is while another of that name is in sight. If the others of that name are
    hidden, the foe leaves it. If there are none, the whole group is renamed.
    """
    group = group_after_renaming(before.group, before.name, after.name)
    if not before.transient or after.group != before.group or group == before.group:
        return [after, *others]
    kind = unlabelled(before.name)
    namesakes = [foe for foe in others if foe.band == before.band and unlabelled(foe.name) == kind]
    if namesakes:
        return [replace(after, group=group) if all(foe.hidden for foe in namesakes) else after, *others]
    return [replace(foe, group=group) if foe.band == before.band else foe for foe in (after, *others)]
