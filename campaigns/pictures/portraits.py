"""Who may fetch a portrait, and whose portrait a picture is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.words import unlabelled
from campaigns.models import Campaign
from campaigns.pictures.plugins import PictureAccess, PictureUses
from campaigns.table import registry
from campaigns.table.boards import read_board
from campaigns.table.plugins import AfterChange, PictureNames
from campaigns.table.portraits import follow_board, key_of
from campaigns.table.state import TableState


@dataclass(frozen=True)
class Portrayed:
    """A kind of piece that has a `portrait`. The table may fetch it while `is_known` holds of the piece."""

    piece_type: type[Piece]
    is_known: Callable[[Board, Any], bool]


def names(campaign: Campaign) -> dict[str, str]:
    return dict(campaign.pictures.order_by("-id").values_list("key", "name"))


def is_on_show(campaign: Campaign, viewer: Viewer, key: str) -> bool:
    board = TableState(campaign.id).board
    return any(
        key_of(piece) == key and kind.is_known(board, piece)
        for kind in registry.every(Portrayed)
        for piece in board.all(kind.piece_type)
    )


def uses(campaign: Campaign, key: str) -> Iterator[str]:
    board = TableState(campaign.id).board
    for name in dict.fromkeys(unlabelled(piece.name) for piece in board if key_of(piece) == key):
        yield f"the portrait of {name}"
    for plan in campaign.plans.filter(pieces__contains=key):
        if key in map(key_of, read_board(plan.pieces)):
            yield f"a portrait in “{plan.name}”"


PLUGINS = (
    Portrayed(Creature, lambda board, creature: not creature.hidden),
    PictureNames(names),
    PictureAccess(is_on_show),
    PictureUses(uses),
    AfterChange(follow_board),
)
