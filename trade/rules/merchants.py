"""Merchants, and what they remember from one visit to the next."""

import re

from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import WARDEN, Event
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from trade.rules.prices import Disposition, disposition_for
from trade.rules.treasure import Treasure

MOST_MERCHANTS = 100


class Merchant(Piece, frozen=True, kw_only=True, tag="merchant"):
    """Players may know the name and place of one they have met. All the rest is the Warden's."""

    page: Ref | None = None
    place: Ref | None = None
    met: bool = False
    disposition: Disposition | None = None  # until it is rolled or chosen
    purse: int | None = None  # None never runs out
    refuses: tuple[str, ...] = ()  # words in the names of what they will not buy
    refuses_magic: bool = False
    rates: dict[str, int] = {}  # what haggling won, by a stack's origin
    haggled_in: int | None = None  # the session

    @property
    def pages(self) -> list[str]:
        return [self.page.key] if self.page else []

    def rate(self, item: Treasure) -> int:
        return self.rates.get(item.origin, self.disposition.rate if self.disposition else 0)

    def will_buy(self, item: Treasure) -> bool:
        name = _words(item.name)
        return not (self.refuses_magic and item.magical) and not any(
            _words(no) in name for no in self.refuses
        )


def _words(text: str) -> str:
    """Loosely singular, and padded so that "ring" is not found in "herring"."""
    words = (
        re.sub(r"(?<=\w\w)(?:ies|ie|y|es|e|s)$", "", word) for word in re.findall(r"\w+", text.casefold())
    )
    return f" {' '.join(word.rstrip('s') or word for word in words)} "


def put_merchant(board: Board, merchant: Merchant) -> Outcome:
    others = [one for one in board.all(Merchant) if one.id != merchant.id]
    if len(others) >= MOST_MERCHANTS:
        raise Refused(f"A campaign has at most {MOST_MERCHANTS} merchants.", "name")
    if any(one.name.casefold() == merchant.name.casefold() for one in others):
        raise Refused(f"There is a merchant called {merchant.name} already.", "name")
    done = "changed" if board.find(merchant.id, Merchant) else "added"
    return Outcome(board.put(merchant), [Event(WARDEN, f"Merchant {done}: {merchant.name}.")])


def roll_disposition(dice: Dice, modifier: int) -> tuple[Disposition, str]:
    """The disposition, and its sum."""
    total = dice.total("merchant", "disposition", f"2d6{modifier:+}" if modifier else "2d6", secret=True)
    natural = disposition_for(total.value)
    ruled = dice.judge("merchant", "disposition", natural)
    return ruled, total.sum + ("" if ruled is natural else ", overruled by the Warden")


def set_disposition(board: Board, merchant: Merchant, disposition: Disposition, why: str) -> Outcome:
    """A new disposition forgets the haggled rates, but not that this session's haggle is spent."""
    text = f"{merchant.name} is {disposition} ({why}): {disposition.terms}."
    event = Event(WARDEN, text, "trade#disposition", kind="dealing", data={"merchant": merchant.id})
    return Outcome(board.put(replace(merchant, disposition=disposition, rates={})), [event])


def change_disposition(
    board: Board, id: str, chosen: Disposition | None, reason: str, dice: Dice, modifier: int = 0
) -> Outcome:
    """With none chosen, it is rolled afresh."""
    merchant = board.get(id, Merchant)
    if merchant.disposition and not reason:
        raise Refused("Say why it changes.", "reason")
    disposition, how = (chosen, "chosen") if chosen else roll_disposition(dice, modifier)
    return set_disposition(board, merchant, disposition, f"{how}; {reason}" if reason else how)


def dismiss(board: Board, merchant: Merchant) -> Outcome:
    if getattr(board.scene, "merchant", "") == merchant.id:
        raise Refused(f"The party is at {merchant.name}'s counter. End that scene first.")
    return Outcome(board.without(merchant.id), [Event(WARDEN, f"Merchant removed: {merchant.name}.")])
