"""The difference between two boards, kept field by field so that an undo leaves unrelated changes alone."""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec import Struct

from campaigns.engine.pieces import Board, Piece
from campaigns.engine.refusal import Refused

Fields = dict[str, Any]


class Change(Struct, frozen=True):
    """How one piece changed: the fields that differ, before and after.

    A side that has `kind` is the whole piece. A side is None if the piece was not on the board.
    """

    id: str
    name: str
    before: Fields | None
    after: Fields | None
    place: int = 0  # its index in the roster, if it left the board


def _fields(piece: Piece) -> Fields:
    fields: Fields = msgspec.json.decode(msgspec.json.encode(piece))
    return fields


def difference(before: Board, after: Board) -> list[Change]:
    changes = []
    for place, old in enumerate(before):
        new = after.find(old.id, Piece)
        if new is None:
            changes.append(Change(old.id, old.name, _fields(old), None, place))
        elif new is not old and new != old:
            was, now = _fields(old), _fields(new)
            if type(new) is type(old):
                keys = [key for key in was if was[key] != now[key]]
                was, now = {key: was[key] for key in keys}, {key: now[key] for key in keys}
            changes.append(Change(old.id, new.name, was, now))
    added = (new for new in after if before.find(new.id, Piece) is None)
    return changes + [Change(new.id, new.name, None, _fields(new)) for new in added]


def revert(board: Board, changes: Iterable[Change], build: Callable[[Fields], Piece]) -> Board:
    """The board without these changes. Refuses if any of the same fields has changed again since."""
    pieces = {piece.id: piece for piece in board}
    returning = []
    for change in changes:
        now = _fields(pieces[change.id]) if change.id in pieces else None
        if not _unchanged_since(now, change.after, build):
            raise Refused(f"A later change to {change.name} is in the way. Undo that, or edit by hand.")
        if change.before is None:
            del pieces[change.id]
        elif now is None:
            returning.append((change.place, build(change.before)))
        else:
            pieces[change.id] = build(change.before if "kind" in change.before else now | change.before)
    roster = list(pieces.values())
    for place, piece in returning:
        roster.insert(place, piece)
    return Board(roster)


def _unchanged_since(now: Fields | None, left: Fields | None, build: Callable[[Fields], Piece]) -> bool:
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
