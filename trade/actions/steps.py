"""Recording a change to the hoard or a purse as a step."""

from campaigns.engine.events import Viewer
from campaigns.engine.procedure import Outcome
from campaigns.table.state import TableState
from trade.rules.counter import Bargain


def step(state: TableState, viewer: Viewer, label: str, outcome: Outcome) -> None:
    """What players pass round during a fight does not get between the Warden and undoing a reveal."""
    state.step(label, outcome, aside=not viewer.is_warden and not isinstance(state.board.scene, Bargain))
