from campaigns.engine.creatures import characters
from campaigns.exports.rounds.history import finished_rounds
from campaigns.imports.previews import Source, start_draft
from campaigns.imports.readers.entries import Doubt, Entry, Kind, Reading
from campaigns.table.actions.fights import fight
from campaigns.table.changing import changing
from campaigns.table.resolving import close_stage
from campaigns.table.state import TableState
from tests.permissions.kit import MARKER, PLAYER, WARDEN, Route


def a_round(campaign):
    with changing(campaign.id) as state:
        state.step("Start", fight(state, state.board, MARKER, []))
        while not finished_rounds(state):
            close_stage(state, state.current_stage(), "On")
    return [campaign.id, finished_rounds(TableState(campaign.id))[0].key]


def a_preview(campaign):
    entry = Entry(name=MARKER, kind=Kind.FOE, notes=MARKER, secret=MARKER, doubts=(Doubt("name", MARKER),))
    return [
        campaign.id,
        start_draft(TableState(campaign.id), Reading((entry,), (MARKER,)), Source(MARKER)).id,
    ]


def a_character(campaign):
    return [campaign.id, characters(TableState(campaign.id).board)[0].id]


ROUTES = {
    "imports:box": Route(WARDEN),
    "imports:preview": Route(WARDEN, a_preview),
    "exports:rounds": Route(WARDEN),
    "exports:scenario": Route(WARDEN, a_round),
    "exports:character": Route(WARDEN | PLAYER, a_character),
}
