"""Links merchants and places to their journal pages, and lists trade's facts on those pages."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.games.money import coinage_of
from campaigns.journal import pages
from campaigns.journal.writing.links import Kind
from campaigns.models import Campaign
from campaigns.table.state import TableState
from trade.ledger_queries import dealings
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse
from trade.rules.treasure import Treasure, described


def place(state: TableState, viewer: Viewer, name: str) -> Ref:
    """A link to the place of this name.

    Only the Warden's typing makes a page, and a player's never finds a secret one.
    """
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
    location = pages.refer(campaign, where, Kind.PLACE, secret=secret) if where else None
    name = page.name if page else merchant.name
    return replace(merchant, place=location, page=pages.refer(campaign, name, Kind.PERSON, location, secret))


def follow_renamed_pages(state: TableState) -> None:
    """Copies pages' new names to the pieces that link to them.

    The link to a page that is now secret keeps the name that the players knew.
    """

    @cache
    def current(ref: Ref | None) -> Ref | None:
        page = pages.with_key(state.campaign, ref.key) if ref and ref.key else None
        return Ref(page.key, page.name) if page and not page.secret else ref

    board = state.board
    for piece in state.board:
        if isinstance(piece, Treasure | Purse):
            board = board.put(replace(piece, place=current(piece.place)))
        elif isinstance(piece, Merchant):
            page, taken = current(piece.page), {merchant.name.casefold() for merchant in board.all(Merchant)}
            if page and page != piece.page and page.name.casefold() not in taken:
                piece = replace(piece, name=page.name)
            board = board.put(replace(piece, place=current(piece.place), page=page))
    if board != state.board:
        state.step("A new name among the treasure", Outcome(board), aside=True)


def page_facts(
    campaign: Campaign, board: Board, viewer: Viewer, key: str
) -> Iterator[tuple[str, Sequence[str]]]:
    """What the journal page of a merchant or a place lists: dealings, merchants and treasure left there."""
    merchants = [merchant for merchant in board.all(Merchant) if merchant.met or viewer.is_warden]
    for merchant in merchants:
        if key in merchant.pages and (said := dealings(campaign, viewer, merchant)):
            yield "Dealings", [f"Session {session}: {text}" for session, text in said]
    if names := [merchant.name for merchant in merchants if merchant.place and merchant.place.key == key]:
        yield "Merchants", [f"{listed(names)} will look at treasure here."]
    if left := [item for item in board.all(Treasure) if item.place and item.place.key == key]:
        yield "Left here", [described(item, coinage_of(board), to_warden=viewer.is_warden) for item in left]
