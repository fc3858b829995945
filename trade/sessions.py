"""What the end of a session means for a bargain, and for the one haggle."""

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.procedure import Outcome
from campaigns.journal import sessions
from campaigns.journal.plugins import Unfinished
from campaigns.table.state import TableState
from trade.rules.counter import Bargain, counter
from trade.rules.merchants import Merchant


def open_bargain(bargain: Bargain, state: TableState) -> Unfinished:
    at = counter(state.board)
    unsold = ", and what is on it stays unsold" if at.lot else ""
    closed = Event(EVERYONE, f"{at.merchant.name}'s counter closes with the session.")
    return Unfinished(
        f"{at.merchant.name}'s counter is still open. It closes with the session{unsold}.",
        settle=lambda: state.step(f"End of {bargain.name}", Outcome(state.board, [closed], ends=True)),
    )


def rejoin_session(state: TableState) -> None:
    """A haggle since the ending that was taken back belongs to the reopened session."""
    number, board = sessions.first_number(state.campaign), state.board
    for merchant in board.all(Merchant):
        if merchant.haggled_in is not None and merchant.haggled_in > number:
            board = board.put(replace(merchant, haggled_in=number))
    if isinstance(board.scene, Bargain):
        board = board.put(replace(board.scene, session=number))
    if board != state.board:
        step = state.step("Reopening the session", Outcome(board), aside=True)
        step.undoable = False
        step.save(update_fields=["undoable"])
