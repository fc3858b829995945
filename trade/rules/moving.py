"""Treasure changing hands for no coin: handed over, left behind, used up, given away or seized."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import capitalized, listed
from campaigns.party.rules.xp import earners
from trade.rules.ledger import entry, recorded
from trade.rules.purses import credit
from trade.rules.story import spoken_of
from trade.rules.treasure import (
    PARTY,
    Picks,
    Treasure,
    check_bearer,
    check_reach,
    holder_name,
    named,
    picked,
    restack,
    take_out,
)


class Disposal(StrEnum):
    GIFT = "gift"
    SEIZURE = "seizure"

    def usual_taker(self, board: Board) -> str:
        gift, seizure = ("the Church", "a noble") if earners(board) else ("a contact", "the authorities")
        return gift if self is Disposal.GIFT else seizure


def hand_over(board: Board, viewer: Viewer, picks: Picks, to: str) -> Outcome:
    check_bearer(board, to, "to")
    items, after = _moved(board, viewer, picks, to, None)
    moved = entry(board, "Hand-over", items, source=_sources(board, items), target=holder_name(board, to))
    text = f"{capitalized(named(items))}: from {moved.source} to {moved.target}."
    return Outcome(after, [recorded("loot", text, "treasure", moved)])


def leave(board: Board, viewer: Viewer, picks: Picks, place: Ref) -> Outcome:
    items, after = _moved(board, viewer, picks, PARTY, place)
    left = entry(board, "Left", items, source=_sources(board, items), target=place.name)
    text = f"Left at {place.name}: {named(items)}."
    story = f"The party left {spoken_of(items)} at {place.name}."
    return Outcome(after, [recorded("loot", text, "treasure", left, story=story, pages=[place.key])])


def use_up(board: Board, viewer: Viewer, id: str) -> Outcome:
    """Whoever carries the stack uses up one of it, such as a potion."""
    [item] = picked(board, {id: 1})
    check_reach(board, viewer, [item])
    if item.coin or item.holder == PARTY:
        raise Refused("Only a thing that a character carries can be used up.", "items")
    user = holder_name(board, item.holder)
    used = entry(board, "Used up", [item], source=user)
    text = f"{capitalized(user)} uses up {spoken_of([item])}."
    story = f"{capitalized(user)} used up {spoken_of([item])}."
    return Outcome(take_out(board, [item]), [recorded("loot", text, "treasure", used, story=story)])


def _moved(
    board: Board, viewer: Viewer, picks: Picks, holder: str, place: Ref | None
) -> tuple[list[Treasure], Board]:
    items = [item for item in picked(board, picks) if (item.holder, item.place) != (holder, place)]
    if not items:
        raise Refused("That is where it is already.", "items")
    check_reach(board, viewer, items)
    for item in items:
        board = restack(board, replace(item, holder=holder, place=place))
    return items, board


def _sources(board: Board, items: Iterable[Treasure]) -> str:
    places = (item.place.name if item.place else holder_name(board, item.holder) for item in items)
    return listed(dict.fromkeys(places))


def give_up(
    board: Board, how: Disposal, to: str, picks: Picks, amount: int = 0, payer: str = PARTY
) -> Outcome:
    """Gives away or loses goods, coin from `payer`'s purse, or both, for nothing in return."""
    items = picked(board, picks) if picks or not amount else ()
    after = take_out(board, items)
    after = credit(after, payer, -amount) if amount else after
    source = holder_name(board, payer) if amount else _sources(board, items)
    record = entry(board, how.capitalize(), items, amount, gain=-amount, source=source, target=to)
    things = " and ".join(filter(None, (named(items), record.written)))
    told = " and ".join(filter(None, (spoken_of(items), record.written)))
    if how is Disposal.GIFT:
        text, story = f"Given to {to}: {things}.", f"The party gave {told} to {to}."
    else:
        text, story = f"Seized by {to}: {things}.", f"{capitalized(to)} seized {told}."
    return Outcome(after, [recorded("gift", text, "gifts-and-seizures", record, story=story)])
