"""What each viewer sees of the hoard, the purses and the counter."""

from collections import defaultdict

from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.engine.words import capitalized, short
from campaigns.party.members import attends, earners, old_school
from campaigns.party.rules.clock import clock
from campaigns.party.rules.load import loads, speed_of
from campaigns.table.panels.scene import running
from campaigns.table.state import TableState
from trade.actions.hoard import PARTY_CHOICE
from trade.coinage import coinage
from trade.rules.bargain_view import wares
from trade.rules.counter import HAGGLE, OFFER, Bargain, counter_of
from trade.rules.merchants import MOST_MERCHANTS, Merchant
from trade.rules.purses import Purse, purse
from trade.rules.securing import can_secure, xp_for
from trade.rules.treasure import PARTY, Treasure, appraisal, bearers, holder_name, may_handle, stack

# Every move sends the tab to every screen, so past `LONG` stacks it lists only the `NEWEST`.
LONG, NEWEST = 40, 12
NEAREST = 12  # merchants on the tab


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
    items: tuple[Item, ...]
    size: int  # how many stacks it has, listed or not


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


def _stacks_by_pile(state: TableState) -> tuple[dict[str, list[Treasure]], dict[str, list[Treasure]]]:
    """What is carried, by holder, and what has been left, by the place's name."""
    holders = (PARTY, *(bearer.id for bearer in bearers(state.board)))
    carried: dict[str, list[Treasure]] = defaultdict(list, {holder: [] for holder in holders})
    left: dict[str, list[Treasure]] = defaultdict(list)
    for item in state.board.all(Treasure):
        (left[item.place.name] if item.place else carried[item.holder]).append(item)
    for held in state.board.all(Purse):
        carried.setdefault(held.owner, [])
    return carried, left


def _loads(state: TableState) -> dict[str, int]:
    return loads(state.board)


def _piles(state: TableState, *, to_warden: bool, whole: bool = False) -> list[Pile]:
    """Unless `whole`, a long hoard lists only its newest stacks, and has no other piles than the party's."""
    board, (carried, left) = state.board, state.once(_stacks_by_pile)
    folded = _is_long(state) and not whole
    newest = board.all(Treasure)[-NEWEST:]
    at_hand = {PARTY, *(bearer.id for bearer in bearers(board))}
    piles = []
    for holder, held in carried.items():
        listed = [item for item in newest if item.holder == holder and not item.place] if folded else held
        if folded and not listed and holder not in at_hand:
            continue
        if (coin := _coin(state, holder)) or held:
            weight = state.once(_loads).get(holder)
            load = f"Load {weight:,}, Speed {speed_of(weight)}" if weight else ""
            items = tuple(_item(state, item, to_warden) for item in listed)
            piles.append(Pile(holder, capitalized(holder_name(board, holder)), coin, load, items, len(held)))
    for name, there in left.items():
        if listed := [item for item in newest if item.place and item.place.name == name] if folded else there:
            items = tuple(_item(state, item, to_warden) for item in listed)
            piles.append(Pile(None, f"Left at {name}", "", "", items, len(there)))
    return piles


def _is_long(state: TableState) -> bool:
    return len(state.board.all(Treasure)) > LONG


def _known_piles(state: TableState) -> list[Pile]:
    return _piles(state, to_warden=False)


def takers(state: TableState) -> list[tuple[str, str]]:
    return [
        *((bearer.id, short(bearer.name)) for bearer in bearers(state.board) if not bearer.dead),
        (PARTY_CHOICE, "The party"),
    ]


def hoard(state: TableState, viewer: Viewer) -> object:
    """The Treasure tab. A phone has none until the party owns something."""
    if not (viewer.is_warden or any((state.board.all(Treasure), state.board.all(Purse)))):
        return None
    piles = _piles(state, to_warden=True) if viewer.is_warden else state.once(_known_piles)
    folded = len(state.board.all(Treasure)) if _is_long(state) else 0
    return _hoard_form(state, viewer, piles, NEAREST) | {"folded": folded}


def whole_hoard(state: TableState, viewer: Viewer, title: str) -> object:
    """Every stack of the pile with this title, or of every pile if there is none such."""
    piles = _piles(state, to_warden=viewer.is_warden, whole=True)
    chosen = [pile for pile in piles if pile.title == title]
    return _hoard_form(state, viewer, chosen or piles, MOST_MERCHANTS)


def _hoard_form(
    state: TableState, viewer: Viewer, piles: list[Pile], most_merchants: int
) -> dict[str, object]:
    if viewer.is_warden:
        return {"piles": piles, "takers": state.once(takers), **_wardens_part(state, most_merchants)}
    mine = (PARTY, *viewer.characters)
    return {
        "piles": sorted(piles, key=lambda pile: pile.holder not in mine),
        "takers": state.once(takers),
        "mine": mine,
    }


def _wardens_part(state: TableState, most_merchants: int) -> dict[str, object]:
    board, coins, here = state.board, coinage(state), clock(state.board).place
    sharers = earners(state)
    # With no XP to earn, all that is left of securing is to put loose money in the purse.
    ready = [item for item in board.all(Treasure) if (sharers or item.coin) and can_secure(item)]
    nearest = sorted(board.all(Merchant), key=lambda merchant: _place_of(merchant) != here)
    return {
        "example": f"3 {'silver cups' if old_school(state) else 'fuel cells'}, 15 {coins.standard.code} each",
        "unsecured": bool(ready),
        "carried": any(not item.place for item in ready),
        "xp": xp_for((item for item in ready if not item.place), coins),
        "earners": sharers,
        "merchants": [
            (merchant.id, short(merchant.name), _place_of(merchant)) for merchant in nearest[:most_merchants]
        ],
        "unlisted_merchants": len(nearest[most_merchants:]),
        "unmet": any(not merchant.disposition for merchant in board.all(Merchant)),
    }


def _place_of(merchant: Merchant) -> str:
    return merchant.place.name if merchant.place else ""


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
