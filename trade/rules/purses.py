"""Coin: the party's purse, each character's own, and what moves between them."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import capitalized, listed
from campaigns.games.money import Coinage, coinage_of
from campaigns.party.rules.load import Cargo
from trade.rules.ledger import entry, recorded
from trade.rules.treasure import PARTY, bearers, check_bearer, holder_name, may_handle


class Purse(Cargo, frozen=True, kw_only=True, tag="purse"):
    owner: str = PARTY
    amount: int = 0
    weight: int = 0
    place: Ref | None = None  # where it is kept, if it is not carried

    def load(self) -> Mapping[str, int]:
        return {} if self.place else {self.owner: self.weight}


def purse(board: Board, owner: str = PARTY) -> Purse:
    id = f"purse-{owner}" if owner else "purse"
    return board.find(id, Purse) or Purse(id=id, name=f"{holder_name(board, owner)}'s purse", owner=owner)


def _weight(amount: int, coinage: Coinage) -> int:
    """The amount's weight, as the fewest everyday coins. Money with no small change weighs nothing."""
    count = 0
    for coin in coinage.coins:
        if coin.everyday:
            coins, amount = divmod(amount, coin.worth)
            count += coins
    return count if coinage.standard.worth > 1 else 0


def credit(board: Board, owner: str, amount: int) -> Board:
    """Adds to a purse, or with a negative amount takes from it."""
    held, coinage = purse(board, owner), coinage_of(board)
    if (total := held.amount + amount) < 0:
        whose = capitalized(holder_name(board, owner))
        raise Refused(f"{whose} has only {coinage.write(held.amount)}.", "amount")
    return board.put(replace(held, amount=total, weight=_weight(total, coinage)))


def _withdraw(board: Board, viewer: Viewer, owner: str, amount: int) -> Board:
    if not may_handle(viewer, owner):
        raise Refused("That is not your purse.", "source")
    return credit(board, owner, -_positive(amount))


def _positive(amount: int) -> int:
    if amount < 1:
        raise Refused("Give an amount above nothing.", "amount")
    return amount


def _because(reason: str) -> str:
    return f": {reason.rstrip('.')}." if reason else "."


def hand_coin(board: Board, viewer: Viewer, source: str, target: str, amount: int) -> Outcome:
    check_bearer(board, target, "target")
    if source == target:
        raise Refused("Choose a different purse to put it in.", "target")
    after = credit(_withdraw(board, viewer, source, amount), target, amount)
    giver, taker = holder_name(board, source), holder_name(board, target)
    moved = entry(board, "Hand-over", amount=amount, source=giver, target=taker)
    return Outcome(
        after, [recorded("coin", f"{moved.written} passes from {giver} to {taker}.", "coin", moved)]
    )


def spend(board: Board, viewer: Viewer, source: str, amount: int, reason: str = "") -> Outcome:
    after = _withdraw(board, viewer, source, amount)
    spent = entry(board, "Spent", amount=amount, gain=-amount, source=holder_name(board, source), note=reason)
    text = f"{capitalized(spent.source)} spends {spent.written}{_because(reason)}"
    return Outcome(after, [recorded("coin", text, "coin", spent)])


def receive(board: Board, target: str, amount: int, reason: str = "") -> Outcome:
    """Adds wages, starting money or a reward. That was never treasure, so it earns no XP."""
    check_bearer(board, target, "target")
    taker = holder_name(board, target)
    income = entry(board, "Income", amount=_positive(amount), gain=amount, target=taker, note=reason)
    text = f"{capitalized(taker)} receives {income.written}{_because(reason)}"
    return Outcome(credit(board, target, amount), [recorded("coin", text, "coin", income)])


def split(board: Board, among: Collection[str], amount: int | None = None) -> Outcome:
    """Even shares out of the party's purse, of all that is in it unless an amount is given."""
    coinage = coinage_of(board)
    sharers = [bearer for bearer in bearers(board) if bearer.id in among]
    if not sharers:
        raise Refused("Tick at least one character to share it.", "who")
    amount = purse(board).amount if amount is None else amount
    share, remainder = divmod(amount, len(sharers))
    if share < 1:
        raise Refused(f"{coinage.write(amount)} is too little to split {len(sharers)} ways.", "amount")
    # All of it is drawn first, so that a purse holding less than the amount refuses.
    after = credit(credit(board, PARTY, -amount), PARTY, remainder)
    for sharer in sharers:
        after = credit(after, sharer.id, share)
    names = listed(sharer.name for sharer in sharers)
    text = f"{coinage.write(amount)} is split: {coinage.write(share)} each to {names}."
    if remainder:
        text += f" {coinage.write(remainder)} is left over, and stays in the party's purse."
    else:
        text += " Nothing is left over."
    shares = (
        entry(board, "Split", amount=share, source="the party", target=sharer.name) for sharer in sharers
    )
    return Outcome(after, [recorded("coin", text, "coin", *shares)])


def keep_at(board: Board, viewer: Viewer, owner: str, place: Ref | None) -> Outcome:
    """Leaves a purse at a place, where it weighs nothing. With no place, it is carried again."""
    if not may_handle(viewer, owner):
        raise Refused("That is not your purse.", "source")
    check_bearer(board, owner, "source")
    where = f"kept at {place.name}" if place else "carried again"
    text = f"{capitalized(holder_name(board, owner))}'s purse is {where}."
    return Outcome(board.put(replace(purse(board, owner), place=place)), [recorded("coin", text, "coin")])


def set_coinage(board: Board, coinage: Coinage) -> Outcome:
    """Changes the campaign's coins. Every amount stays the same number of the smallest coin."""
    board = board.put(coinage)
    for held in board.all(Purse):
        board = credit(board, held.owner, 0)  # weighs it again
    small = coinage.coins[-1].code
    rates = listed(f"1 {coin.code} is {coin.worth:,} {small}" for coin in coinage.coins[:-1])
    return Outcome(board, [recorded("coin", f"The coins change: {rates or f'only {small}'}.", "coin")])
