"""Moving a sheet's numbers to a class's next row, without undoing what was typed over."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from msgspec.structs import replace

from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.old_school.adventurers import SAVES, Adventurer, flip_scale, save_names
from campaigns.games.old_school.class_numbers import write_chance, write_slots
from campaigns.games.old_school.classes import MOST_SLOTS, Level


def _moved(own: int | None, old: int | None, new: int, better: Callable[[int, int], int]) -> int:
    """A number keeps its distance from the class's. If that is not known, it never gets worse."""
    if own is None:
        return new
    return better(own, new) if old is None else own + new - old


def _within(least: int, number: int, most: int) -> int:
    return max(least, min(number, most))


def advanced(adventurer: Adventurer, old: Level, new: Level) -> Adventurer:
    """Applies whatever the new row knows."""
    if new.attack is not None:
        bonus = _moved(adventurer.bonus, old.attack, new.attack, max)
        adventurer = replace(adventurer, bonus=_within(-80, bonus, 99))
    if new.saves:
        saves = {
            field: _within(1, _moved(getattr(adventurer, field), was, now, min), 20)
            for field, was, now in zip(SAVES, old.saves or [None] * len(SAVES), new.saves, strict=True)
        }
        adventurer = replace(adventurer, **saves)
    if new.slots is not None:
        adventurer = replace(adventurer, slots=_slots(adventurer.slots, old.slots, new.slots))
    return replace(adventurer, rolls=_rolls(adventurer.rolls, old.rolls, new.rolls))


def _slots(own: tuple[int, ...], old: tuple[int, ...] | None, new: tuple[int, ...]) -> tuple[int, ...]:
    if not own:
        return new
    return tuple(
        _within(0, _moved(has, None if old is None else was, now, max), MOST_SLOTS)
        for has, was, now in zip_longest(own, old or (), new, fillvalue=0)
    )


def _rolls(
    own: tuple[OwnRoll, ...], old: tuple[OwnRoll, ...], new: tuple[OwnRoll, ...]
) -> tuple[OwnRoll, ...]:
    rolls = {roll.name.casefold(): roll for roll in own}
    before = {roll.name.casefold(): roll.target for roll in old}
    has_some = not rolls.keys().isdisjoint(before)
    for roll in new:
        has = rolls.get(key := roll.name.casefold())
        if has is None:
            # One that is missing beside the others was taken off the sheet, and stays off.
            if not (has_some and key in before):
                rolls[key] = roll
        elif roll.target is not None and (has.dice, has.under) == (roll.dice, roll.under):
            target = _moved(has.target, before.get(key), roll.target, max if roll.under else min)
            rolls[key] = replace(has, target=_within(0, target, 999))
    return tuple(rolls.values())


def changes(before: Adventurer, after: Adventurer, game: str, descending: bool = False) -> Iterator[str]:
    """Each number that differs, in words."""
    if after.bonus != before.bonus:
        yield (
            f"THAC0 {flip_scale(after.bonus)} (was {flip_scale(before.bonus)})"
            if descending
            else f"attack {after.bonus:+} (was {before.bonus:+})"
        )
    saves = [
        f"{name} {getattr(after, field)}"
        for field, name in save_names(game).items()
        if getattr(after, field) != getattr(before, field)
    ]
    if saves:
        yield f"saves of {', '.join(saves)}"
    if after.slots != before.slots:
        yield f"spells a day {write_slots(after.slots)} (was {write_slots(before.slots)})"
    if rolls := [f"{roll.name} {write_chance(roll)}" for roll in after.rolls if roll not in before.rolls]:
        yield ", ".join(rolls)
