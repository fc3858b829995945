"""Accepting an offer, and the ambush that a treacherous merchant then plans."""

from msgspec.structs import replace

from campaigns.engine.events import WARDEN, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from trade.rules.counter import (
    AMBUSH,
    OFFER,
    Ambush,
    Counter,
    counter_of,
)
from trade.rules.ledger import entry, recorded
from trade.rules.prices import Disposition
from trade.rules.purses import credit
from trade.rules.story import sale_story
from trade.rules.treasure import PARTY, named, take_out


def terms(counter: Counter) -> str:
    """A string that identifies the lot and its price, so that nobody accepts an offer unseen."""
    return " ".join(
        [
            str(counter.scene.sales),
            str(counter.price),
            *(f"{item.id}*{item.quantity}" for item in counter.lot),
        ]
    )


def check_terms(counter: Counter, seen: str) -> None:
    if not counter.lot:
        raise Refused("There is nothing on the counter: it has been sold or taken back.")
    if counter.scene.stage != OFFER or seen != terms(counter):
        raise Refused("The offer has changed. Look at it again.")
    if counter.no_offer:
        raise Refused(counter.no_offer)


def sell(board: Board, seen: str) -> Outcome:
    check_terms(counter := counter_of(board), seen)
    merchant, price = counter.merchant, counter.price
    if merchant.purse is not None:
        merchant = replace(merchant, purse=merchant.purse - price)
    scene = replace(counter.scene, lot={}, named_price=None, argument="", faces=())
    scene = replace(scene, sales=scene.sales + 1, takings=scene.takings + price)
    after = credit(take_out(board, counter.lot), PARTY, price).put(merchant, scene)
    # Every sale has one line for the table and one for the Warden, so that no count gives the thugs away.
    truth = f"The true value was {counter.write(counter.value)}."
    if merchant.purse is not None:
        truth += f" {merchant.name} has {counter.write(merchant.purse)} left."
    if merchant.disposition is Disposition.TREACHEROUS and price:
        ambush = _ambush(counter)
        after, truth = after.put(ambush), f"{truth} {ambush.name}, and hires thugs."
    private = Event(WARDEN, truth, "trade#disposition", kind="dealing", data={"merchant": merchant.id})
    return Outcome(after, [_sold(counter, after), private])


def _sold(counter: Counter, after: Board) -> Event:
    name, goods, price = counter.merchant.name, named(counter.lot), counter.write(counter.price)
    return recorded(
        "sale",
        f"Sold to {name} for {price}: {goods}.",
        "selling",
        entry(after, "Sale", counter.lot, counter.price, gain=counter.price, source="the party", target=name),
        tone="good",
        story=sale_story(counter),
        merchant=counter.merchant.id,
        pages=counter.merchant.pages,
    )


def ambushes_of(counter: Counter) -> list[Ambush]:
    return [
        ambush
        for ambush in counter.board.all(Ambush)
        if ambush.id.startswith(f"ambush-{counter.merchant.id}-")
    ]


def _ambush(counter: Counter) -> Ambush:
    """The merchant's open ambush thread with this sale added to it, or else a new thread."""
    merchant = counter.merchant
    earlier = ambushes_of(counter)
    open_one = next((ambush for ambush in earlier if not ambush.closed), None)
    amount = counter.price + (open_one.amount if open_one else 0)
    return Ambush(
        id=open_one.id if open_one else f"ambush-{merchant.id}-{len(earlier) + 1}",
        name=f"{merchant.name} wants {counter.write(amount)} back",
        text=f"{merchant.name} has hired thugs to take back the {counter.write(amount)} paid to the party.",
        about=merchant.page.key if merchant.page else "",
        button="Start the ambush",
        command=AMBUSH,
        merchant=merchant.name,
        amount=amount,
    )
