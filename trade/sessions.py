"""What trade does when a session ends or is reopened."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.games.money import coinage_of
from campaigns.journal import sessions
from campaigns.journal.plugins import Unfinished
from campaigns.models import Campaign
from campaigns.party.rules.xp import earners
from campaigns.table.state import TableState
from trade.rules.counter import Bargain, counter_of
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse, purse
from trade.rules.story import spoken_of
from trade.rules.treasure import Treasure


def unfinished_bargain(bargain: Bargain, state: TableState) -> Unfinished:
    counter = counter_of(state.board)
    unsold = ", and what is on it stays unsold" if counter.lot else ""
    closed = Event(EVERYONE, f"{counter.merchant.name}'s counter closes with the session.")
    return Unfinished(
        f"{counter.merchant.name}'s counter is still open. It closes with the session{unsold}.",
        settle=lambda: state.step(f"End of {bargain.name}", Outcome(state.board, [closed], ends=True)),
    )


def rejoin_session(state: TableState) -> None:
    """Moves later haggles, and any open bargain, into the session that has been reopened."""
    number, board = sessions.first_number(state.campaign), state.board
    for merchant in board.all(Merchant):
        if merchant.haggled_in is not None and merchant.haggled_in > number:
            board = board.put(replace(merchant, haggled_in=number))
    if isinstance(board.scene, Bargain):
        board = board.put(replace(board.scene, session=number))
    if board != state.board:
        state.step("Reopening the session", Outcome(board), aside=True, undoable=False)


def holdings(campaign: Campaign, board: Board) -> Iterator[str]:
    """Sentences for "Previously". The report has named each thing where it was found."""
    carried = [item for item in board.all(Treasure) if not item.place]
    if unsold := [item for item in carried if item.secured or not (earners(board) or item.coin)]:
        yield f"Still to be sold: {spoken_of(unsold)}."
    if earners(board) and (unsafe := [item for item in carried if not item.secured]):
        yield f"Carried, and not yet secured: {spoken_of(unsafe)}."
    if own := sum(held.amount for held in board.all(Purse)) - purse(board).amount:
        yield f"They have {coinage_of(board).write(own)} in purses of their own."


def party_purse(campaign: Campaign, board: Board) -> Iterator[str]:
    if amount := purse(board).amount:
        yield f"The party's purse holds {coinage_of(board).write(amount)}."
