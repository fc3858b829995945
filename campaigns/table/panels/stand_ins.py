"""What stand-ins add to the screens: a player's way back, and the phone on the console."""

from campaigns.engine.events import Viewer
from campaigns.table.access import CONSOLE_PHONE
from campaigns.table.state import TableState


def own_stand_ins(state: TableState, viewer: Viewer) -> object:
    if not state.table.stand_ins:
        return None
    return [(own.id, own.name) for own in state.played_by(viewer) if own.id in state.table.stand_ins] or None


def console_phone(state: TableState, viewer: Viewer) -> object:
    if (seat := next((seat for seat in state.seats if seat.on_console), None)) is None:
        return None
    names = [character.name for character in state.characters_of(seat)]
    return {"key": state.campaign.id + CONSOLE_PHONE, "seat": seat.id, "names": names}
