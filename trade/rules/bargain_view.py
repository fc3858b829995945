"""What each viewer sees of a bargain."""

from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.games.money import coinage_of
from trade.rules.counter import HAGGLE, OFFER, UNSECURED, Ambush, Counter
from trade.rules.haggling import speaker_name
from trade.rules.prices import WHOLE
from trade.rules.sale import ambushes_of, terms
from trade.rules.treasure import PARTY, Treasure, appraisal, described, first_few, may_handle, whereabouts


class Ware(Struct, frozen=True, kw_only=True):
    """A stack of treasure that could go on the counter."""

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


class WardenView(Struct, frozen=True, kw_only=True):
    """What only the Warden sees of a bargain."""

    merchant: str
    disposition: str
    value: str
    rates: str
    purse: str
    ambushes: tuple[Ambush, ...]


class BargainView(Struct, frozen=True, kw_only=True):
    merchant: str
    portrait: str
    place: str
    lot: tuple[str, ...]
    offer: str
    no_offer: str
    acceptance: str
    is_all_they_have: bool
    terms: str  # sent back on accepting; empty if this viewer cannot accept
    speaker: str
    argument: str
    no_haggle: str
    takings: str
    warden: WardenView | None


def bargain_view(counter: Counter, viewer: Viewer) -> BargainView:
    scene, lot = counter.scene, counter.lot
    heard = bool(lot) and scene.stage in (OFFER, HAGGLE)
    offered = heard and not counter.no_offer
    coinage = coinage_of(counter.board)
    return BargainView(
        merchant=counter.merchant.name,
        portrait=counter.merchant.portrait,
        place=counter.merchant.place.name if counter.merchant.place else "",
        lot=first_few([described(item, coinage, to_warden=viewer.is_warden) for item in lot]),
        offer=counter.write(counter.price) if offered else "",
        no_offer=counter.no_offer if heard else "",
        acceptance=counter.acceptance if offered else "",
        is_all_they_have=offered and counter.is_all_they_have,
        terms=terms(counter) if offered and scene.stage == OFFER and viewer.characters else "",
        speaker=speaker_name(counter),
        argument=scene.argument,
        no_haggle=counter.no_haggle if offered and not scene.faces else "",
        takings=counter.write(scene.takings) if scene.sales else "",
        warden=_warden_view(counter) if viewer.is_warden else None,
    )


def wares(counter: Counter, viewer: Viewer) -> list[Ware]:
    """What this viewer could put on the counter, or take back."""
    laid = counter.counts
    items = (item for item in counter.board.all(Treasure) if not item.coin)
    in_reach = (
        item for item in items if viewer.is_warden or (not item.place and may_handle(viewer, item.holder))
    )
    found = (_ware(counter, viewer, item, laid.get(item.id, 0)) for item in in_reach)
    return sorted(found, key=lambda ware: bool(ware.obstacle))


def _ware(counter: Counter, viewer: Viewer, item: Treasure, laid: int) -> Ware:
    return Ware(
        id=item.id,
        name=item.name,
        label=item.label,
        quantity=item.quantity,
        laid=laid,
        appraisal=appraisal(item, coinage_of(counter.board)) if item.appraised or viewer.is_warden else "",
        whereabouts=whereabouts(counter.board, item) if item.place or item.holder != PARTY else "",
        # A player learns what a merchant will not touch by offering it.
        obstacle=counter.obstacle(item) if viewer.is_warden else "",
    )


def _warden_view(counter: Counter) -> WardenView:
    merchant = counter.merchant
    rates = sorted({merchant.rate(item) for item in counter.lot} - {0})
    return WardenView(
        merchant=merchant.id,
        disposition=f"{merchant.disposition}: {merchant.disposition.terms}" if merchant.disposition else "",
        value=counter.write(counter.value),
        ambushes=tuple(ambush for ambush in ambushes_of(counter) if not ambush.closed),
        rates=" and ".join(f"{rate * 100 / WHOLE:g}%" for rate in rates)
        if counter.named_price is None
        else "",
        purse="" if merchant.purse is None else counter.write(merchant.purse),
    )
