"""The difference between two boards, kept field by field so that an undo leaves unrelated changes alone."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec import Struct

from campaigns.engine.pieces import Board, Piece
from campaigns.engine.refusal import Refused

Fields = dict[str, Any]

# A sheet's lists of named entries. A change to one entry is not in the way of a change to another.
_LISTS = frozenset({"conditions", "effects", "items", "rolls", "spells", "weapons", "skills"})


class Change(Struct, frozen=True):
    """How one piece changed: the fields that differ, before and after.

    A side that has `kind` is the whole piece. A side is None if the piece was not on the board.
    """

    id: str
    name: str
    before: Fields | None
    after: Fields | None
    place: int = 0  # its index in the roster, if it left the board


Build = Callable[[Fields], Piece]
Reverting = Callable[[Board, list[Change], Build], Board]


def _fields(piece: Piece) -> Fields:
    fields: Fields = msgspec.json.decode(msgspec.json.encode(piece))
    return fields


def _differing(old: Piece, new: Piece) -> tuple[Fields, Fields]:
    # Only what was replaced is encoded: a great fight's scene is long, and changes at every act.
    keys = [key for key in old.__struct_fields__ if getattr(old, key) is not getattr(new, key)]
    was, now = msgspec.json.decode(
        msgspec.json.encode([{key: getattr(piece, key) for key in keys} for piece in (old, new)])
    )
    keys = [key for key in keys if was[key] != now[key]]
    return {key: was[key] for key in keys}, {key: now[key] for key in keys}


def difference(before: Board, after: Board) -> list[Change]:
    changes = []
    for old in before.not_on(after):
        new = after.find(old.id, Piece)
        if new is None:
            changes.append(Change(old.id, old.name, _fields(old), None, before.ids.index(old.id)))
        elif new != old:
            was, now = _differing(old, new) if type(new) is type(old) else (_fields(old), _fields(new))
            changes.append(Change(old.id, new.name, was, now))
    added = (new for new in after.not_on(before) if before.find(new.id, Piece) is None)
    return changes + [Change(new.id, new.name, None, _fields(new)) for new in added]


def revert(board: Board, changes: Iterable[Change], build: Build) -> Board:
    """The board without these changes. Refuses if any of the same fields has changed again since."""
    pieces = {piece.id: piece for piece in board}
    returning = []
    for change in changes:
        now = _fields(pieces[change.id]) if change.id in pieces else None
        if not _unchanged_since(now, change.after, build):
            pieces[change.id] = _around_later_changes(now, change, build)
        elif change.before is None:
            del pieces[change.id]
        elif now is None:
            returning.append((change.place, build(change.before)))
        else:
            pieces[change.id] = build(change.before if "kind" in change.before else now | change.before)
    roster = list(pieces.values())
    for place, piece in returning:
        roster.insert(place, piece)
    return Board(roster)


def _unchanged_since(now: Fields | None, left: Fields | None, build: Build) -> bool:
    """Whether the piece's fields are still as the step left them."""
    if now is None or left is None:
        return now is left
    if all(now.get(key) == value for key, value in left.items()):
        return True
    # A step from an earlier release lacks the fields that have since been added inside its values.
    try:
        return _fields(build(now | left)) == now
    except msgspec.ValidationError:
        return False


def _around_later_changes(now: Fields | None, change: Change, build: Build) -> Piece:
    """The piece without this change, if what came later touched only tallies and other entries of lists."""
    in_the_way = Refused(f"A later change to {change.name} is in the way. Undo that, or edit by hand.")
    if now is None or change.before is None or change.after is None or "kind" in change.before:
        raise in_the_way
    try:
        was, left = _fields(build(now | change.before)), _fields(build(now | change.after))
    except msgspec.ValidationError:
        raise in_the_way from None
    restored, tallies = {}, build(now).TALLIES
    for key in change.after.keys() & now.keys():
        if now[key] == left[key]:
            restored[key] = was[key]
        elif key in tallies:
            restored[key] = min(max(0, now[key] - left[key] + was[key]), tallies[key])
        elif _are_apart(key, (was[key], left[key]), (left[key], now[key])):
            restored[key] = _with_entries_back(now[key], was[key], left[key])
        else:
            raise in_the_way
    return build(now | restored)


def collide(earlier: Change, later: Change) -> bool:
    """Whether the later change is in the way of undoing the earlier one."""
    if earlier.id != later.id:
        return False
    if earlier.after is None or later.after is None:
        return True
    return any(
        not (earlier.before and later.before and key in earlier.before and key in later.before)
        or not _are_apart(
            key, (earlier.before[key], earlier.after[key]), (later.before[key], later.after[key])
        )
        for key in earlier.after.keys() & later.after.keys()
    )


def _are_apart(key: str, first: tuple[Any, Any], second: tuple[Any, Any]) -> bool:
    """Whether two changes to a field, each given as before and after, touch different entries of a list."""
    if key not in _LISTS or any(len(_by_name(side)) < len(side) for side in (*first, *second)):
        return False
    return bool(touched := _touched(*first)) and touched.isdisjoint(_touched(*second))


def _by_name(entries: list[Any]) -> dict[str, Any]:
    return {entry if isinstance(entry, str) else entry["name"]: entry for entry in entries}


def _touched(before: list[Any], after: list[Any]) -> set[str]:
    old, new = _by_name(before), _by_name(after)
    return {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}


def _with_entries_back(now: list[Any], was: list[Any], left: list[Any]) -> list[Any]:
    touched = _touched(was, left)
    entries = [entry for name, entry in _by_name(now).items() if name not in touched]
    for place, (name, entry) in enumerate(_by_name(was).items()):
        if name in touched:
            entries.insert(place, entry)
    return entries
