"""Portraits as the table knows them: a piece's `portrait` is the key of a picture.

An undo or a prepared fight can bring back the key of a picture that was deleted. So the campaign's row
says which of the board's portraits exist, and a panel needs no query to leave the others out.
"""

from msgspec.structs import replace

from campaigns.engine.pieces import Board, Piece
from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.plugins import PictureNames
from campaigns.table.state import TableState

DIGEST = "portraits"


def key_of(piece: Piece) -> str:
    """The piece's stored portrait, or "" if it has none or is not of a kind that can."""
    return getattr(piece, "portrait", "")


def _portrayed(board: Board) -> list[Piece]:
    kinds = (kind for kind in board.types if "portrait" in kind.__struct_fields__)
    return [piece for kind in kinds for piece in board.all(kind) if key_of(piece)]


def portrait(campaign: Campaign, piece: Piece) -> str:
    """The key of the picture to show for a piece of the board, or "" if there is none."""
    key = key_of(piece)
    return key if key and campaign.digests.get(DIGEST, {}).get(key) else ""


def board_to_show(state: TableState) -> Board:
    """The board without the portraits whose pictures are gone, for the rules to make views of."""
    gone = [piece for piece in _portrayed(state.board) if not portrait(state.campaign, piece)]
    return state.board.put(*(replace(piece, portrait="") for piece in gone)) if gone else state.board


def follow_board(state: TableState) -> None:
    """Looks the portraits up again, if they are not those that were looked up last."""
    if set(map(key_of, _portrayed(state.board))) != state.campaign.digests.get(DIGEST, {}).keys():
        look_up(state)


def look_up(state: TableState) -> None:
    """Notes which of the board's portraits exist. Call it after deleting a picture."""
    existing = registry.only(PictureNames).find(state.campaign)
    state.campaign.keep_digest(DIGEST, {key: key in existing for key in map(key_of, state.board) if key})
