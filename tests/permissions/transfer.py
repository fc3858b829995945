from campaigns.engine.creatures import characters
from campaigns.table.actions.fights import fight
from campaigns.table.changing import changing
from campaigns.table.closings import close
from campaigns.table.live import Live
from campaigns.transfer.previews import Source, start_draft
from campaigns.transfer.readers.entries import Doubt, Entry, Kind, Reading
from campaigns.transfer.rounds.history import finished_rounds
from tests.permissions.kit import MARKER, PLAYER, WARDEN, Route


def a_round(campaign):
    with changing(campaign.id) as live:
        live.step("Start", fight(live, live.board, MARKER, []))
        while not finished_rounds(live):
            close(live, live.moment(), "On")
    return [campaign.id, finished_rounds(Live(campaign.id))[0].key]


def a_preview(campaign):
    entry = Entry(name=MARKER, kind=Kind.FOE, notes=MARKER, secret=MARKER, doubts=(Doubt("name", MARKER),))
    return [campaign.id, start_draft(Live(campaign.id), Reading((entry,), (MARKER,)), Source(MARKER)).id]


def a_character(campaign):
    return [campaign.id, characters(Live(campaign.id).board)[0].id]


ROUTES = {
    "transfer:box": Route(WARDEN),
    "transfer:preview": Route(WARDEN, a_preview),
    "transfer:rounds": Route(WARDEN),
    "transfer:scenario": Route(WARDEN, a_round),
    "transfer:character": Route(WARDEN | PLAYER, a_character),
}
