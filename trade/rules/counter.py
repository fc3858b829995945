"""The merchant's counter: the goods that lie on it, and what is offered for them."""

from dataclasses import dataclass

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.journal_pieces import Plot
from campaigns.engine.pieces import Board, Scene
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.money import coinage_of
from campaigns.party.rules.xp import earners
from trade.rules.merchants import Merchant
from trade.rules.prices import price_of
from trade.rules.treasure import Picks, Treasure, check_reach, named, picked

OFFER, HAGGLE = "offer", "haggle"
AMBUSH = "ambush"  # the table's command
UNSECURED = "Secure it first, so that it earns its XP."


class Bargain(Scene, frozen=True, kw_only=True, tag="bargain"):
    procedure: str = "haggle"
    merchant: str
    session: int  # the session's first number, which stays the same if sessions are renumbered
    lot: dict[str, int] = {}  # how many of each stack are on the counter
    modifier: int = 0  # to a first meeting's disposition
    speaker: str = ""
    argument: str = ""
    bonus: int = 0  # the Warden's, to the haggle
    faces: tuple[int, ...] = ()  # of the haggle
    haggled: tuple[int, ...] = ()  # the offer before the haggle, and after it
    named_price: int | None = None  # the Warden's, for the lot as it lies
    sales: int = 0
    takings: int = 0


class Ambush(Plot, frozen=True, kw_only=True, tag="ambush"):
    merchant: str  # a name
    amount: int


@dataclass(frozen=True)
class Counter:
    """A bargain together with the current board, from which its lot and prices are worked out."""

    board: Board
    scene: Bargain
    merchant: Merchant

    def obstacle(self, item: Treasure) -> str:
        """Why this cannot be sold here, if it cannot."""
        if item.coin:
            return "It is money already."
        if item.value is None:
            return "It has no value yet."
        if not item.secured and earners(self.board):
            return UNSECURED
        return "" if self.merchant.will_buy(item) else f"{self.merchant.name} will not buy it."

    @property
    def lot(self) -> list[Treasure]:
        """The goods on the counter, less any that have since left the hoard or can no longer be sold."""
        items = (item for item in self.board.all(Treasure) if item.id in self.scene.lot)
        parts = (replace(item, quantity=min(item.quantity, self.scene.lot[item.id])) for item in items)
        return [part for part in parts if not self.obstacle(part)]

    @property
    def value(self) -> int:
        return sum(item.worth for item in self.lot)

    @property
    def fair_price(self) -> int:
        """The price at the merchant's rates, before any that the Warden names."""
        return price_of((item.worth, self.merchant.rate(item)) for item in self.lot)

    @property
    def counts(self) -> dict[str, int]:
        return {item.id: item.quantity for item in self.lot}

    @property
    def named_price(self) -> int | None:
        """The price that the Warden named, or None once any of those goods have left the hoard."""
        return self.scene.named_price if self.counts == self.scene.lot else None

    @property
    def full_price(self) -> int:
        """What the merchant would pay with coin enough."""
        return self.fair_price if self.named_price is None else self.named_price

    @property
    def price(self) -> int:
        """The offer: the full price, or all that the merchant has if that is less."""
        return self.full_price if self.merchant.purse is None else min(self.full_price, self.merchant.purse)

    @property
    def is_all_they_have(self) -> bool:
        return self.price == self.merchant.purse and self.price < self.full_price

    @property
    def no_offer(self) -> str:
        """Why the goods fetch nothing, if so. They go for nothing only when the Warden names that price."""
        if not self.lot or self.price or self.named_price == 0:
            return ""
        reason = "has no coin to pay for" if self.merchant.purse == 0 else "offers nothing for"
        return f"{self.merchant.name} {reason} {named(self.lot)}."

    @property
    def acceptance(self) -> str:
        """The words on the button that sells."""
        return f"Accept {self.write(self.price)}" if self.price else "Hand it over for nothing"

    @property
    def no_haggle(self) -> str:
        """Why there can be no haggle now, if there cannot."""
        if self.merchant.haggled_in is not None and self.merchant.haggled_in >= self.scene.session:
            return f"The party has had this session's haggle with {self.merchant.name}."
        if self.lot and self.merchant.purse == 0:
            return "There is no coin to haggle over."
        if all(item.origin in self.merchant.rates for item in self.lot):
            return (
                "These goods keep the price of their first haggle." if self.lot else "The counter is empty."
            )
        return ""

    def write(self, amount: int) -> str:
        return coinage_of(self.board).write(amount)

    def offer(self) -> list[Event]:
        """The event that announces the offer, if there are goods on the counter."""
        if not self.lot:
            return []
        if self.no_offer:
            return [Event(EVERYONE, self.no_offer, "trade#selling")]
        limit = ", which is all the coin they have" if self.is_all_they_have else ""
        text = f"{self.merchant.name} offers {self.write(self.price)} for {named(self.lot)}{limit}."
        return [Event(EVERYONE, text, "trade#disposition")]


def counter_of(board: Board) -> Counter:
    if not isinstance(scene := board.scene, Bargain):
        raise Refused("That bargain is over.")
    return Counter(board, scene, board.get(scene.merchant, Merchant))


def visit(board: Board, id: str, merchant_id: str, session: int, picks: Picks, modifier: int = 0) -> Outcome:
    """Opens a bargain. A merchant whose disposition is known makes an offer at once."""
    merchant = replace(board.get(merchant_id, Merchant), met=True)
    name = f"Selling to {merchant.name}"
    scene = Bargain(
        id=id, name=name, merchant=merchant.id, session=session, lot=dict(picks), modifier=modifier
    )
    if merchant.disposition:
        scene = replace(scene, stage=OFFER)
    opened = Counter(board.put(merchant), scene, merchant)
    _check_goods(opened, picks)
    return Outcome(opened.board, opened.offer() if merchant.disposition else (), then=scene)


def _check_goods(counter: Counter, picks: Picks) -> None:
    for item in picked(counter.board, picks) if picks else ():
        if obstacle := counter.obstacle(item):
            raise Refused(f"{item.name}: {obstacle}", "items")


def lay_out(board: Board, viewer: Viewer, id: str, count: int) -> Outcome:
    """Sets how many of a stack lie on the counter."""
    counter = counter_of(board)
    if counter.scene.stage == HAGGLE:
        raise Refused("The goods stay as they are until the haggle is rolled.")
    (item,) = picked(board, {id: count or 1})
    check_reach(board, viewer, [item])
    if count:
        _check_goods(counter, {id: count})
    lot = {key: number for key, number in (counter.scene.lot | {id: count}).items() if number}
    named_price = counter.scene.named_price if lot == counter.scene.lot else None
    after = counter_of(board.put(replace(counter.scene, lot=lot, named_price=named_price)))
    events = after.offer() if counter.scene.stage == OFFER else []
    lying = f"On the counter: {named(after.lot) or 'nothing'}."
    return Outcome(after.board, events or [Event(EVERYONE, lying)])


def name_price(board: Board, amount: int) -> Outcome:
    """Sets the offer to the Warden's own amount. The players hear it as any other offer."""
    counter = counter_of(board)
    if counter.scene.stage != OFFER or not counter.lot:
        raise Refused("There is no offer to change.", "amount")
    if counter.merchant.purse is not None and amount > counter.merchant.purse:
        raise Refused(f"{counter.merchant.name} has only {counter.write(counter.merchant.purse)}.", "amount")
    after = counter_of(board.put(replace(counter.scene, lot=counter.counts, named_price=amount)))
    return Outcome(after.board, after.offer())
