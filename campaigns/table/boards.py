"""Boards and pieces to and from JSON."""

import re
from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from campaigns.engine.pieces import Board, Piece
from campaigns.table import registry
from campaigns.table.plugins import PieceTypes

# The backslashes before an escape must come in pairs.
_NUL = re.compile(rb"(?<!\\)((?:\\\\)*)\\u0000")


@cache
def any_piece() -> Any:
    """The union of every type that a board may hold."""
    types: list[type[Piece]] = [kind for added in registry.every(PieceTypes) for kind in added.types]
    types += [system.creature for system in registry.systems.values()]
    types += [procedure.scene_type for procedure in registry.procedures.values()]
    return reduce(or_, types)


@cache
def _decoder() -> msgspec.json.Decoder[Any]:
    piece: Any = any_piece()
    return msgspec.json.Decoder(list[piece])


def read_board(text: str | bytes) -> Board:
    return Board(_decoder().decode(text))


def write_board(pieces: Iterable[Piece]) -> str:
    return without_nul(msgspec.json.encode(list(pieces))).decode()


def without_nul(json: bytes) -> bytes:
    """Replaces each escaped NUL, which no PostgreSQL column can hold."""
    return _NUL.sub(rb"\1\\ufffd", json) if b"\\u0000" in json else json


def read_piece(fields: dict[str, Any]) -> Piece:
    return next(iter(read_board(msgspec.json.encode([fields]))))
