"""Changing every foe that is kept for later, as when the armoury changes."""

from collections.abc import Callable

from campaigns.engine.creatures import C
from campaigns.models import Campaign
from campaigns.table.boards import read_board, write_board
from campaigns.table.models import Plan
from combat.models import Beast


def change_prepared(campaign: Campaign, kind: type[C], change: Callable[[C], C]) -> None:
    """Applies `change` to each creature of that kind in the bestiary and the prepared fights."""
    for model, field in ((Beast, "sheet"), (Plan, "pieces")):
        rows = model.objects.filter(campaign=campaign)
        for id, stored in rows.values_list("id", field):
            board = read_board(stored)
            if (changed := board.put(*map(change, board.all(kind)))) != board:
                rows.filter(id=id).update(**{field: write_board(changed)})
