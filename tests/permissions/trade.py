from campaigns.engine.journal_pieces import Ref
from campaigns.games.loot import Loot
from campaigns.table.changing import changing
from tests.permissions.kit import MARKER, PLAYER, WARDEN, Route
from trade.coinage import board_with_coinage
from trade.rules.finding import add_loot
from trade.rules.merchants import Merchant


def stocked(campaign):
    merchant = Merchant(id="sniv", name=MARKER, place=Ref("", MARKER), refuses=(MARKER,), met=True)
    with changing(campaign.id) as state:
        state.step("Finding", add_loot(board_with_coinage(state).put(merchant), [Loot(name=MARKER)], None))
    return [campaign.id]


def a_merchant(campaign):
    return [*stocked(campaign), "sniv"]


ROUTES = {
    "merchants": Route(WARDEN | PLAYER, stocked),
    "merchant": Route(WARDEN | PLAYER, a_merchant),
    "merchant-remove": Route(WARDEN, a_merchant),
    "ledger": Route(WARDEN | PLAYER, stocked),
    "ledger-csv": Route(WARDEN | PLAYER, stocked),
    "coins": Route(WARDEN),
}
