"""Mothership's buttons in the console's left column."""

from campaigns.engine.events import Viewer
from campaigns.games.mothership.spacers import Cover, Spacer
from campaigns.table.state import TableState
from combat.rules.mothership.cover import best_cover
from combat.rules.mothership.round import fight_on


def tools(state: TableState, viewer: Viewer) -> object:
    if state.system.creature is not Spacer:
        return None
    best = best_cover(state.board)
    return {"cover": ("any" if best is Cover.HEAVY else best.value) if fight_on(state.board) else ""}
