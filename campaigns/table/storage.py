"""Loads a campaign's board from the rows of each app's models, and saves what a change made different."""

import threading
from collections import defaultdict

import msgspec
from cachetools import LRUCache

from campaigns.engine.pieces import Board, Piece
from campaigns.table import queries
from campaigns.table.boards import read_board, write_board
from campaigns.table.models import Table, new_stamp
from campaigns.table.piece_models import PieceModel, piece_models

_CACHED_PIECES = 30_000

# Each campaign's latest board, with the stamp that its table had then. Loading one takes a query a model.
_cache: LRUCache[str, tuple[str, Board]] = LRUCache(_CACHED_PIECES, lambda entry: len(entry[1]) + 1)
_cache_lock = threading.Lock()


def load(campaign_id: str, *, lock: bool = False) -> tuple[Table, Board] | None:
    """The table's row and its board, from the cache if that is current. None if there is no such table."""
    while table := queries.table_of(campaign_id, lock=lock):
        with _cache_lock:
            stamp, board = _cache.get(campaign_id, ("", Board()))
        if stamp == table.stamp:
            return table, board
        board = read_rows(table)
        # Without the lock, a change may have been committed between one model's rows and the next.
        if lock or Table.objects.filter(pk=campaign_id, stamp=table.stamp).exists():
            return table, _remember(table, board)
    return None


def read_rows(table: Table) -> Board:
    """The board as the database has it, whatever is cached."""
    fields = msgspec.json.decode(table.small_pieces)
    for model in piece_models():
        stored = model.objects.filter(campaign=table.pk).order_by("id").values(*model.columns())
        fields += map(model.fields_of, stored)
    places = {key: place for place, key in enumerate(msgspec.json.decode(table.order))}
    fields.sort(key=lambda piece: places.get(piece["id"], len(places)))
    return read_board(msgspec.json.encode(fields))


def save(table: Table, before: Board, after: Board) -> Board:
    """Writes the table's row and the pieces that differ, under the caller's lock. Returns the new board."""
    changed = [piece for piece in after.not_on(before) if _differs(piece, before.find(piece.id, Piece))]
    if not changed and after.ids == before.ids:
        queries.save_table(table, with_board=False)
        return before
    # Read back before it is cached, so that the cache holds exactly what the rows would give.
    as_stored = read_board(write_board(changed))
    gone = [piece for piece in before.not_on(after) if after.find(piece.id, Piece) is None]
    replaced = [old for piece in changed if (old := before.find(piece.id, Piece))]
    written, displaced = _by_model(list(as_stored)), _by_model(gone + replaced)
    for model in piece_models():
        if keys := {piece.id for piece in displaced[model]} - {piece.id for piece in written[model]}:
            queries.delete_pieces(model, table.pk, sorted(keys))
        if values := [model.row_of(msgspec.to_builtins(piece)) for piece in written[model]]:
            queries.upsert_pieces(model, table.pk, values)
    if written[None] or displaced[None]:
        small = {*read_board(table.small_pieces).ids, *as_stored.ids}
        table.small_pieces = write_board(
            piece for piece in after if piece.id in small and _model_of(piece) is None
        )
    table.order, table.stamp = msgspec.json.encode(after.ids).decode(), new_stamp()
    queries.save_table(table, with_board=True)
    stored = before.put(*as_stored)
    if stored.ids != after.ids:
        stored = Board(stored.get(key, Piece) for key in after.ids)
    return _remember(table, stored)


def _differs(piece: Piece, old: Piece | None) -> bool:
    # By their JSON, since dictionaries are equal whatever their order, and a piece's order is kept.
    return piece is not old and msgspec.json.encode(piece) != msgspec.json.encode(old)


def _model_of(piece: Piece) -> type[PieceModel] | None:
    """None for a small piece, such as the clock, which is kept on the table's own row."""
    return next((model for model in piece_models() if model.holds(piece)), None)


def _by_model(pieces: list[Piece]) -> defaultdict[type[PieceModel] | None, list[Piece]]:
    grouped: defaultdict[type[PieceModel] | None, list[Piece]] = defaultdict(list)
    for piece in pieces:
        grouped[_model_of(piece)].append(piece)
    return grouped


def _remember(table: Table, board: Board) -> Board:
    if len(board) < _CACHED_PIECES:
        with _cache_lock:
            _cache[table.pk] = table.stamp, board
    return board
