"""Bringing treasure to safety, which is when it earns XP."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from campaigns.engine.events import WARDEN, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.money import Coinage, coinage_of
from campaigns.party.rules.xp import PendingXp, award, earners
from trade.rules.ledger import entry, recorded
from trade.rules.purses import credit
from trade.rules.treasure import PARTY, Picks, Treasure, named, picked, restack, take_out

XP_DUE = "xp_due"  # the kind of an event


def can_secure(item: Treasure) -> bool:
    """Whether the item is ready to be secured. One with no value yet waits, or its XP would be lost."""
    return not item.secured and (item.value is not None or item.magical)


def xp_for(items: Iterable[Treasure], coinage: Coinage) -> int:
    return sum(item.worth for item in items if not item.magical) // coinage.standard.worth


def secure(board: Board, picks: Picks, recipients: Collection[str] | None = None, game: str = "") -> Outcome:
    """Secures treasure, banks its coin and awards its XP.

    With no `recipients`, those present share the XP; with an empty list, none is given.
    """
    chosen = picked(board, picks)
    items = [item for item in chosen if can_secure(item)]
    waiting = [item for item in chosen if item.value is None and not item.secured and not item.magical]
    wait = f"No value yet, so not secured: {named(waiting)}. Give it a value first."
    if not items:
        raise Refused(wait if waiting else "That is secured already, and has earned its XP.", "items")
    after, banked = board, sum(item.worth for item in items if item.coin)
    for item in items:
        after = take_out(after, [item]) if item.coin else restack(after, replace(item, secured=True))
    after = credit(after, PARTY, banked) if banked else after
    secured = entry(board, "Secured", items, banked, gain=banked, target="the party")
    text = f"Secured: {named(items)}."
    if banked:
        text += f" {secured.written} goes into the party's purse."
    events = [recorded("loot", text, "securing", secured, tone="good")]
    if waiting:
        events.append(Event(WARDEN, wait, "trade#securing"))
    xp = xp_for(items, coinage_of(board))
    if xp and earners(board) and (recipients is None or recipients):
        awarded = award(after, xp, "treasure secured", recipients, game)
        return Outcome(awarded.board, [*events, *awarded.events])
    return Outcome(after, events)


def revalue(board: Board, old: Treasure, new: Treasure) -> Outcome:
    """Works out the XP that a correction adds to secured treasure, for the Warden to award or skip."""
    coinage = coinage_of(board)
    kept = replace(old, quantity=min(old.quantity, new.quantity))  # what is used up has still earned its XP
    gain = xp_for([new], coinage) - xp_for([kept], coinage)
    if not (gain and old.secured and earners(board)):
        return Outcome(board)
    id = f"xp-{new.id}"
    waiting = board.find(id, PendingXp)
    due = gain + (waiting.amount if waiting else 0)
    board = board.without(id)
    if due > 0:
        board = board.put(PendingXp(id=id, name=named([new]), amount=due, reason="treasure secured"))
        text = (
            f"{due:,} XP more is due for {named([new])}. Award or skip it on the Scene tab, between scenes."
        )
    elif due < 0:
        text = f"Securing {named([new])} earned {-due:,} XP too much. It stays unless you edit the sheets."
    else:
        text = f"No more XP is due for {named([new])}."
    return Outcome(board, [Event(WARDEN, text, "trade#securing", kind=XP_DUE)])
