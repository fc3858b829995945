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
    """Someone who buys treasure. Players may know only the name, place and portrait of one they have met."""

    page: Ref | None = None
    place: Ref | None = None
    met: bool = False
    disposition: Disposition | None = None  # until it is rolled or chosen
    purse: int | None = None  # None never runs out
    refuses: tuple[str, ...] = ()  # words in the names of what they will not buy
    refuses_magic: bool = False
    rates: dict[str, int] = {}  # what haggling won, by a stack's origin
    haggled_in: int | None = None  # the session
    portrait: str = ""  # the key of a picture

    @property
    def pages(self) -> list[str]:
        return [self.page.key] if self.page else []

    def rate(self, item: Treasure) -> int:
        return self.rates.get(item.origin, self.disposition.rate if self.disposition else 0)

    def will_buy(self, item: Treasure) -> bool:
        if self.refuses_magic and item.magical:
            return False
        name = _words(item.name)
        return not any(_words(refused) in name for refused in self.refuses)


def _words(text: str) -> str:
    """Text as word stems, for matching. Padded with spaces, so that "ring" is not found in "herring"."""
    words = (
        re.sub(r"(?<=\w\w)(?:ies|ie|y|es|e|s)$", "", word) for word in re.findall(r"\w+", text.casefold())
    )
    return f" {' '.join(word.rstrip('s') or word for word in words)} "


def put_merchant(board: Board, merchant: Merchant) -> Outcome:
    others = [other for other in board.all(Merchant) if other.id != merchant.id]
    if len(others) >= MOST_MERCHANTS:
        raise Refused(f"A campaign has at most {MOST_MERCHANTS} merchants.", "name")
    if any(other.name.casefold() == merchant.name.casefold() for other in others):
        raise Refused(f"There is a merchant called {merchant.name} already.", "name")
    done = "changed" if board.find(merchant.id, Merchant) else "added"
    return Outcome(board.put(merchant), [Event(WARDEN, f"Merchant {done}: {merchant.name}.")])


def roll_disposition(dice: Dice, modifier: int) -> tuple[Disposition, str]:
    """Rolls a disposition, and returns it with the roll written out."""
    total = dice.total("merchant", "disposition", f"2d6{modifier:+}" if modifier else "2d6", secret=True)
    natural = disposition_for(total.value)
    ruled = dice.judge("merchant", "disposition", natural)
    return ruled, total.sum + ("" if ruled is natural else ", overruled by the Warden")


def set_disposition(board: Board, merchant: Merchant, disposition: Disposition, why: str) -> Outcome:
    """Sets the disposition and drops the haggled rates. This session's haggle stays spent."""
    text = f"{merchant.name} is {disposition} ({why}): {disposition.terms}."
    event = Event(WARDEN, text, "trade#disposition", kind="dealing", data={"merchant": merchant.id})
    return Outcome(board.put(replace(merchant, disposition=disposition, rates={})), [event])


def change_disposition(
    board: Board, id: str, chosen: Disposition | None, reason: str, dice: Dice, modifier: int = 0
) -> Outcome:
    """Sets the chosen disposition, or rolls a new one if none is chosen."""
    merchant = board.get(id, Merchant)
    if merchant.disposition and not reason:
        raise Refused("Say why it changes.", "reason")
    disposition, how = (chosen, "chosen") if chosen else roll_disposition(dice, modifier)
    return set_disposition(board, merchant, disposition, f"{how}; {reason}" if reason else how)


def dismiss(board: Board, merchant: Merchant) -> Outcome:
    if getattr(board.scene, "merchant", "") == merchant.id:
        raise Refused(f"The party is at {merchant.name}'s counter. End that scene first.")
    return Outcome(board.without(merchant.id), [Event(WARDEN, f"Merchant removed: {merchant.name}.")])
