"""Applies a change of the armoury to the foes in the bestiary and the prepared fights."""

from collections.abc import Callable
from typing import TypeVar

from campaigns.engine.creatures import C
from campaigns.engine.pieces import Board
from campaigns.table.boards import read_board, write_board
from campaigns.table.models import Plan
from campaigns.table.state import TableState
from combat.models import Beast

A = TypeVar("A")  # a game's armoury


def refit_prepared(
    state: TableState,
    before: Board,
    *,
    kind: type[C],
    armoury_of: Callable[[Board], A],
    refit: Callable[[C, A, A], C],
) -> None:
    """They are not on the board, so call this after each change of the armoury and after each undo."""
    if (old := armoury_of(before)) == (new := armoury_of(state.board)):
        return
    for model, field in ((Beast, "sheet"), (Plan, "pieces")):
        rows = model.objects.filter(campaign=state.campaign)
        for id, stored in rows.values_list("id", field):
            board = read_board(stored)
            if (changed := board.put(*(refit(foe, old, new) for foe in board.all(kind)))) != board:
                rows.filter(id=id).update(**{field: write_board(changed)})
