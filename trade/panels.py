"""What each viewer sees of the hoard, the purses and the counter."""

from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.engine.words import short
from campaigns.party.panels import attends, earners, old_school
from campaigns.party.rules.clock import clock
from campaigns.party.rules.load import loads, speed_of
from campaigns.table.panels.scene import running
from campaigns.table.state import TableState
from trade.actions.hoard import PARTY_CHOICE
from trade.coinage import coinage
from trade.rules.bargain_view import wares
from trade.rules.counter import HAGGLE, OFFER, Bargain, counter_of
from trade.rules.ledger import capitalized
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse, purse
from trade.rules.securing import can_secure, xp_for
from trade.rules.treasure import PARTY, Treasure, appraisal, bearers, holder_name, may_handle, stack


class Item(Struct, frozen=True):
    id: str
    label: str
    quantity: int
    facts: str
    coin: bool


class Pile(Struct, frozen=True):
    """What one character carries, or the party shares, or lies at one place."""

    holder: str | None  # None at a place
    title: str
    coin: str
    load: str
    items: list[Item]


def _item(state: TableState, item: Treasure, to_warden: bool) -> Item:
    secret = to_warden and not item.appraised and (item.value is not None or item.magical)
    facts = (
        appraisal(item, coinage(state)) if item.appraised or to_warden else "not appraised",
        "not appraised" if secret else "",
        f"weight\u00a0{item.weight * item.quantity:,}" if item.weight else "",
        "secured" if item.secured and old_school(state) else "",
        item.notes if item.coin and to_warden else "",  # coin has no Edit dialog to show its notes in
    )
    return Item(item.id, item.label, item.quantity, " · ".join(filter(None, facts)), item.coin)


def _coin(state: TableState, holder: str) -> str:
    held = purse(state.board, holder)
    kept = f", kept at {held.place.name}" if held.place else ""
    return coinage(state).write(held.amount) + kept if held.amount or holder == PARTY else ""


def _piles(state: TableState, to_warden: bool) -> list[Pile]:
    board = state.board
    items, weights = board.all(Treasure), loads(board)
    carried = [item for item in items if not item.place]
    holders = [PARTY, *(bearer.id for bearer in bearers(board)), *(item.holder for item in carried)]
    piles = []
    for holder in dict.fromkeys([*holders, *(held.owner for held in board.all(Purse))]):
        theirs = [_item(state, item, to_warden) for item in carried if item.holder == holder]
        load = f"Load {weight:,}, Speed {speed_of(weight)}" if (weight := weights.get(holder)) else ""
        if (coin := _coin(state, holder)) or theirs:
            piles.append(Pile(holder, capitalized(holder_name(board, holder)), coin, load, theirs))
    for name in dict.fromkeys(item.place.name for item in items if item.place):
        there = [_item(state, item, to_warden) for item in items if item.place and item.place.name == name]
        piles.append(Pile(None, f"Left at {name}", "", "", there))
    return piles


def _known_piles(state: TableState) -> list[Pile]:
    return _piles(state, to_warden=False)


def takers(state: TableState) -> list[tuple[str, str]]:
    return [
        *((bearer.id, short(bearer.name)) for bearer in bearers(state.board) if not bearer.dead),
        (PARTY_CHOICE, "The party"),
    ]


def hoard(state: TableState, viewer: Viewer) -> object:
    """The Treasure tab. A phone has none until the party owns something."""
    if viewer.is_warden:
        return {"piles": _piles(state, to_warden=True), "takers": state.once(takers), **_wardens_part(state)}
    if not state.once(_owns_anything):
        return None
    mine = (PARTY, *viewer.characters)
    return {
        "piles": sorted(state.once(_known_piles), key=lambda pile: pile.holder not in mine),
        "takers": state.once(takers),
        "mine": mine,
    }


def _owns_anything(state: TableState) -> bool:
    return any(isinstance(piece, Treasure | Purse) for piece in state.board)


def _wardens_part(state: TableState) -> dict[str, object]:
    board, coins, here = state.board, coinage(state), clock(state.board).place
    sharers = earners(state)
    # With no XP to earn, all that is left of securing is to put loose money in the purse.
    ready = [item for item in board.all(Treasure) if can_secure(item) and (sharers or item.coin)]
    merchants = [
        (merchant.id, short(merchant.name), merchant.place.name if merchant.place else "")
        for merchant in board.all(Merchant)
    ]
    return {
        "example": f"3 {'silver cups' if old_school(state) else 'fuel cells'}, 15 {coins.standard.code} each",
        "unsecured": bool(ready),
        "carried": any(not item.place for item in ready),
        "xp": xp_for((item for item in ready if not item.place), coins),
        "earners": sharers,
        "merchants": sorted(merchants, key=lambda row: row[2] != here),
        "unmet": any(not merchant.disposition for merchant in board.all(Merchant)),
    }


def at_counter(state: TableState, viewer: Viewer) -> object:
    """The controls beside a bargain: choosing the goods, arguing, and naming a price."""
    if (
        not isinstance(state.board.scene, Bargain)
        or not (current := running(state))
        or current.record.pending
    ):
        return None
    counter = counter_of(state.board)
    if counter.scene.stage == HAGGLE:
        return None
    can_argue = counter.scene.stage == OFFER and not counter.no_haggle
    return {
        "stage": current.token,
        "wares": wares(counter, viewer),
        "example": f"120 {coinage(state).standard.code}",
        "offered": counter.scene.stage == OFFER and bool(counter.lot),
        "speakers": [
            (character.id, character.name)
            for character in state.played_by(viewer)
            if can_argue and character.standing
        ],
        "earners": [id for id, *_, present in earners(state) if present] if viewer.is_warden else [],
        "splittable": bool(counter.scene.sales and purse(state.board).amount),
    }


def item_editor(state: TableState, viewer: Viewer, id: str) -> object:
    item = stack(state.board, id)
    return {"item": item, "value": "" if item.value is None else coinage(state).write(item.value)}


def coin_forms(state: TableState, viewer: Viewer, argument: str) -> object:
    board, coins = state.board, coinage(state)
    owners = dict.fromkeys([*viewer.characters, PARTY, *(held.owner for held in board.all(Purse))])
    sources = [
        (
            owner or PARTY_CHOICE,
            capitalized(holder_name(board, owner)),
            coins.write(purse(board, owner).amount),
        )
        for owner in owners
        if may_handle(viewer, owner) and (owner == PARTY or purse(board, owner).amount)
    ]
    living = [bearer for bearer in bearers(board) if not bearer.dead]
    return {
        "sources": sources,
        "takers": takers(state),
        "sharers": [
            (bearer.id, short(bearer.name), bearer.is_character and attends(state, bearer))
            for bearer in living
        ],
        "purse": coins.write(purse(board).amount),
        "example": f"12 {coins.standard.code}",
    }
