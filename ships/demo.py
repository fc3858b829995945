"""The demo's two ships, and the chase that is prepared for them."""

from campaigns.engine.creatures import characters
from campaigns.engine.procedure import Outcome
from campaigns.table.boards import write_board
from campaigns.table.models import Plan
from campaigns.table.state import TableState
from campaigns.tokens import new_id
from ships.rules.chase.scene import Chase, Range
from ships.rules.ship import Ship


def fill(state: TableState) -> None:
    crew = tuple(character.id for character in characters(state.board))
    # Stouter than the usual 6, so that a first fight has a second round.
    freighter = Ship(id=new_id(), name="Freighter", speed=37, combat=30, fuel=8, tank=8, hull=10, crew=crew)
    patrol = Ship(id=new_id(), name="Patrol", speed=57, combat=50, fuel=10, tank=10, hull=10)
    state.step("The ships are launched", Outcome(state.board.put(freighter, patrol)))
    chase = Chase(id=new_id(), name="Patrol chase", ships=(freighter.id, patrol.id), range=Range.FIRING)
    Plan.objects.create(campaign=state.campaign, name=chase.name, pieces=write_board([chase]))
