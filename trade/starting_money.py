"""A new character's money goes into a purse of their own."""

from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.table.state import TableState
from trade.coinage import coinage
from trade.rules.purses import receive


def give(state: TableState, board: Board, who: str, amount: int) -> Outcome:
    coins = coinage(state)
    return receive(board.put(coins), who, amount * coins.standard.worth, "starting money")
