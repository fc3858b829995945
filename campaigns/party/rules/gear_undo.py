"""Undoing one change to gear, although a later one has also moved the numbers that gear adds up to."""

from contextlib import suppress

from msgspec.structs import replace

from campaigns.engine.changes import Build, Change, revert
from campaigns.engine.creatures import Creature
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.games import armour
from campaigns.games.old_school.adventurers import Adventurer

_SUMS = frozenset({"ac", "armor", "gear"})


def revert_gear(board: Board, changes: list[Change], build: Build) -> Board:
    with suppress(Refused):
        return revert(board, changes, build)
    after = revert(board, map(_without_sums, changes), build)
    for change in changes:
        if (was := board.find(change.id, Creature)) and (now := after.find(change.id, Creature)):
            after = after.put(_summed_again(was, now, change))
    return after


def _without_sums(change: Change) -> Change:
    if change.before is None or change.after is None:
        return change
    before, after = (
        {key: side[key] for key in side.keys() - _SUMS} for side in (change.before, change.after)
    )
    return replace(change, before=before, after=after)


def _summed_again(was: Creature, now: Creature, change: Change) -> Creature:
    if armour.wears_two_in_one_place(now):
        raise Refused(f"{now.name} has put on something else since. Undo that first.")
    before, after = change.before or {}, change.after or {}
    if isinstance(now, Adventurer) and type(before.get("gear")) is type(after.get("gear")) is int:
        now = replace(now, gear=max(0, now.gear + before["gear"] - after["gear"]))
    if was.armour_number is None or armour.typed_over(was):
        return now
    return now.with_armour_number(armour.armour_given(now, now.carried))
