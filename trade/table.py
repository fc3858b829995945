"""What trade's commands and pages share: the campaign's coins, its places, and taking a step."""

from functools import cache

from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.money import BX, CREDITS, DOLMENWOOD, Coinage, coinage_of
from campaigns.journal import pages
from campaigns.journal.writing.links import Kind
from campaigns.table.state import TableState
from trade.rules.counter import Bargain
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse
from trade.rules.treasure import Treasure

USUAL_COINS = {"bx": BX, "dolmenwood": DOLMENWOOD, "mothership": CREDITS}


def coinage(state: TableState) -> Coinage:
    return coinage_of(state.board, USUAL_COINS.get(state.campaign.system, BX))


def coined(state: TableState) -> Board:
    """The board with the campaign's coins on it, where the rules look for them."""
    return state.board.put(coinage(state))


def read_amount(state: TableState, text: str, field: str = "amount") -> int | None:
    """None if nothing was typed."""
    try:
        return coinage(state).read(text) if text else None
    except Refused as refusal:
        raise Refused(refusal.message, field) from None


def place(state: TableState, viewer: Viewer, name: str) -> Ref:
    """A player's typing makes no page, so it cannot stumble on a secret one."""
    if not name:
        raise Refused("Say where.", "place")
    if viewer.is_warden:
        return pages.refer(state.campaign, name, Kind.PLACE)
    page = pages.named(state.campaign, name, secrets=False)
    return Ref(page.key, page.name) if page else Ref("", name)


def with_pages(state: TableState, merchant: Merchant, where: str) -> Merchant:
    """Ties a merchant and their place to the journal. New pages are secret until the party has met them."""
    campaign, secret = state.campaign, not merchant.met
    page = pages.with_key(campaign, merchant.page.key) if merchant.page else None
    at = pages.refer(campaign, where, Kind.PLACE, secret=secret) if where else None
    name = page.name if page else merchant.name
    return replace(merchant, place=at, page=pages.refer(campaign, name, Kind.PERSON, at, secret))


def follow_pages(state: TableState) -> None:
    """Takes up the journal's new names. A page that has been made secret keeps the name that was known."""

    @cache
    def now(ref: Ref | None) -> Ref | None:
        page = pages.with_key(state.campaign, ref.key) if ref and ref.key else None
        return Ref(page.key, page.name) if page and not page.secret else ref

    board = state.board
    for piece in state.board:
        if isinstance(piece, Treasure | Purse):
            board = board.put(replace(piece, place=now(piece.place)))
        elif isinstance(piece, Merchant):
            page, taken = now(piece.page), {one.name.casefold() for one in board.all(Merchant)}
            if page and page != piece.page and page.name.casefold() not in taken:
                piece = replace(piece, name=page.name)
            board = board.put(replace(piece, place=now(piece.place), page=page))
    if board != state.board:
        state.step("A new name in the hoard", Outcome(board), aside=True)


def step(state: TableState, viewer: Viewer, label: str, outcome: Outcome) -> None:
    """What players pass round during a fight does not get between the Warden and undoing a reveal."""
    state.step(label, outcome, aside=not viewer.is_warden and not isinstance(state.board.scene, Bargain))
