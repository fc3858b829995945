"""What each viewer sees of a bargain."""

from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.games.money import coinage_of
from trade.rules.counter import HAGGLE, OFFER, UNSECURED, Ambush, Counter, ambushes_of, terms
from trade.rules.haggling import speaker_name
from trade.rules.prices import WHOLE
from trade.rules.treasure import PARTY, Treasure, appraisal, described, first_few, may_handle, whereabouts


class Ware(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    label: str
    quantity: int
    laid: int  # how many lie on the counter
    appraisal: str
    whereabouts: str
    obstacle: str

    @property
    def unsecured(self) -> bool:
        return self.obstacle == UNSECURED


class Books(Struct, frozen=True, kw_only=True):
    """The Warden's side of the counter."""

    merchant: str
    disposition: str
    value: str
    rates: str
    purse: str
    ambushes: tuple[Ambush, ...]


class Stall(Struct, frozen=True, kw_only=True):
    merchant: str
    place: str
    lot: tuple[str, ...]
    offer: str
    no_offer: str
    acceptance: str
    is_all_they_have: bool
    terms: str  # for whoever may accept
    speaker: str
    argument: str
    faces: tuple[int, ...]
    no_haggle: str
    takings: str
    books: Books | None


def stall(at: Counter, viewer: Viewer) -> Stall:
    scene, lot = at.scene, at.lot
    heard = bool(lot) and scene.stage in (OFFER, HAGGLE)
    offered = heard and not at.no_offer
    coinage = coinage_of(at.board)
    return Stall(
        merchant=at.merchant.name,
        place=at.merchant.place.name if at.merchant.place else "",
        lot=first_few([described(item, coinage, to_warden=viewer.is_warden) for item in lot]),
        offer=at.write(at.price) if offered else "",
        no_offer=at.no_offer if heard else "",
        acceptance=at.acceptance if offered else "",
        is_all_they_have=offered and at.is_all_they_have,
        terms=terms(at) if offered and scene.stage == OFFER and viewer.characters else "",
        speaker=speaker_name(at),
        argument=scene.argument,
        faces=scene.faces,
        no_haggle=at.no_haggle if offered else "",
        takings=at.write(scene.takings) if scene.sales else "",
        books=_books(at) if viewer.is_warden else None,
    )


def wares(at: Counter, viewer: Viewer) -> list[Ware]:
    """What this viewer could put on the counter, or take back."""
    laid = at.counts
    items = (item for item in at.board.all(Treasure) if not item.coin)
    in_reach = (
        one for one in items if viewer.is_warden or (not one.place and may_handle(viewer, one.holder))
    )
    found = (_ware(at, viewer, item, laid.get(item.id, 0)) for item in in_reach)
    return sorted(found, key=lambda ware: bool(ware.obstacle))


def _ware(at: Counter, viewer: Viewer, item: Treasure, laid: int) -> Ware:
    return Ware(
        id=item.id,
        name=item.name,
        label=item.label,
        quantity=item.quantity,
        laid=laid,
        appraisal=appraisal(item, coinage_of(at.board)) if item.appraised or viewer.is_warden else "",
        whereabouts=whereabouts(at.board, item) if item.place or item.holder != PARTY else "",
        # A player learns what a merchant will not touch by offering it.
        obstacle=at.obstacle(item) if viewer.is_warden else "",
    )


def _books(at: Counter) -> Books:
    merchant = at.merchant
    rates = sorted({merchant.rate(item) for item in at.lot} - {0})
    return Books(
        merchant=merchant.id,
        disposition=f"{merchant.disposition}: {merchant.disposition.terms}" if merchant.disposition else "",
        value=at.write(at.value),
        ambushes=tuple(one for one in ambushes_of(at) if not one.closed),
        rates=" and ".join(f"{rate * 100 / WHOLE:g}%" for rate in rates) if at.named_price is None else "",
        purse="" if merchant.purse is None else at.write(merchant.purse),
    )
