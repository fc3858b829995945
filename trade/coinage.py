"""Which coins a campaign uses, and reading an amount that was typed in them."""

from campaigns.engine.pieces import Board
from campaigns.engine.refusal import at_field
from campaigns.games.money import BX, CREDITS, DOLMENWOOD, Coinage, coinage_of
from campaigns.table.state import TableState

USUAL_COINS = {"bx": BX, "dolmenwood": DOLMENWOOD, "mothership": CREDITS}


def coinage(state: TableState) -> Coinage:
    return coinage_of(state.board, USUAL_COINS.get(state.campaign.system, BX))


def board_with_coinage(state: TableState) -> Board:
    """The board with the campaign's coins on it, where the rules look for them."""
    return state.board.put(coinage(state))


def read_amount(state: TableState, text: str, field: str = "amount") -> int | None:
    """None if nothing was typed."""
    with at_field(field):
        return coinage(state).read(text) if text else None
