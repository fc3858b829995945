"""Recording a change to the hoard or a purse as a step."""

from campaigns.engine.events import Viewer
from campaigns.engine.procedure import Outcome
from campaigns.table.state import TableState
from trade.rules.counter import Bargain


def step(state: TableState, viewer: Viewer, label: str, outcome: Outcome) -> None:
    """Makes a step, which is an aside if a player makes it outside a bargain.

    That way, passing loot round in a fight does not keep the Warden from undoing a reveal.
    """
    state.step(label, outcome, aside=not viewer.is_warden and not isinstance(state.board.scene, Bargain))
