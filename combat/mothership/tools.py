"""Mothership's buttons in the console's left column."""

from campaigns.engine.events import Viewer
from campaigns.games.mothership.spacers import Spacer
from campaigns.table.state import TableState
from combat.rules.mothership.cover import BEST_COVER, best_cover
from combat.rules.mothership.round import fight_on


def tools(state: TableState, viewer: Viewer) -> object:
    if state.system.creature is not Spacer:
        return None
    return {"cover": BEST_COVER[best_cover(state.board)].lower() if fight_on(state.board) else ""}
