"""A sheet to play from: a player's own in a panel, and any of the party's in the Warden's dialog."""

from msgspec import Struct

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.table import registry
from campaigns.table.panels.people import roster_entry
from campaigns.table.plugins import SheetPart
from campaigns.table.portraits import portrait
from campaigns.table.state import TableState

_SECOND_COLUMN = 20  # from this order on


class SheetView(Struct, frozen=True):
    id: str
    name: str
    notes: str
    portrait: str
    parts: list[tuple[str, object]]  # each one's template and view, starting with the game's own numbers
    tools: list[tuple[str, object]]
    beside: int  # the place of the first part that a wide dialog puts in its second column


def sheet_view(state: TableState, creature: Creature) -> SheetView:
    parts = sorted(registry.for_game(SheetPart, state.system.key), key=lambda part: part.order)
    views = [(part, view) for part in parts if (view := part.build(state, creature)) is not None]
    numbers = state.system.sheet_template, state.system.sheet(state, creature)
    shown = [numbers, *((part.template, view) for part, view in views if not part.among_tools)]
    tools = [(part.template, view) for part, view in views if part.among_tools]
    beside = 1 + sum(part.order < _SECOND_COLUMN for part, _ in views if not part.among_tools)
    picture = portrait(state.campaign, creature)
    return SheetView(creature.id, creature.name, creature.notes, picture, shown, tools, beside)


def by_hand(state: TableState, creature: Creature) -> object:
    return {"id": creature.id, "harms": state.system.harms}


def own_sheets(state: TableState, viewer: Viewer) -> object:
    return {"sheets": [sheet_view(state, character) for character in state.played_by(viewer)]}


def play_dialog(state: TableState, viewer: Viewer, who: str) -> object:
    creature = state.board.get(who, Creature)
    if creature.transient:
        raise Refused("That is for members of the party. A foe's sheet opens with Edit.")
    return {"sheet": sheet_view(state, creature), "vitals": roster_entry(state, creature, numbers=False)}
