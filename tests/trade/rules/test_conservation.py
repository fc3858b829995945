import contextlib
from collections import Counter

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.engine.changes import difference, revert
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from tests.trade.rules.cast import WARDEN, accept, call_on, haggle, place, secured
from trade.rules.counter import Ambush, Bargain
from trade.rules.ledger import entries_of
from trade.rules.merchants import Merchant
from trade.rules.moving import Disposal, give_up, hand_over, leave, use_up
from trade.rules.prices import Disposition
from trade.rules.purses import Purse, hand_coin, split
from trade.rules.treasure import StackNumbering, Treasure

OWNERS = ["", "wren", "bram", "moss"]
GOODS = {"cups": 7, "Ring": 1, "beads": 40}
PARTY_COIN, MERCHANT_COIN = 10_007, 60_000
number = st.integers(0, 10_000)
moves = st.sampled_from(
    ["sell", "haggle", "split", "hand", "pay", "leave", "give", "use", "undo", "undo any"]
)


def play(board, move, a, b):
    items = board.all(Treasure)
    item = items[a % len(items)] if items else None
    picks = {item.id: 1 + b % item.quantity} if item else {}
    return {
        "sell": lambda: accept(call_on(board, picks)),
        "haggle": lambda: haggle(call_on(board, picks, session=a), 1 + a % 6, 1 + b % 6, desire=1),
        "split": lambda: split(board, OWNERS[1 : 2 + a % 3], b or None),
        "hand": lambda: hand_over(board, WARDEN, picks, OWNERS[(a + b) % 4]),
        "pay": lambda: hand_coin(board, WARDEN, OWNERS[a % 4], OWNERS[b % 4], b),
        "leave": lambda: leave(board, WARDEN, picks, place("the inn")),
        "give": lambda: give_up(board, Disposal.GIFT, "the Church", picks, b % 50),
        "use": lambda: use_up(board, WARDEN, item.id if item else ""),
    }[move]()


def build(fields):
    return msgspec.convert(
        fields, Treasure | Purse | Merchant | Bargain | Ambush | StackNumbering | Adventurer
    )


def check(board, steps):
    entries = [entry for _, events in steps for event in events for entry in entries_of(event.data)]
    gone = [entry for entry in entries if entry.what in ("Sale", "Gift", "Used up")]
    goods = Counter()
    for count, name in [(item.quantity, item.name) for item in board.all(Treasure)] + [
        pair for entry in gone for pair in entry.goods
    ]:
        assert count > 0
        goods[name.removeprefix("1 of the ")] += count
    assert goods == GOODS
    purses = [held.amount for held in board.all(Purse)]
    merchant = board.get("sniv", Merchant).purse
    given_away = sum(entry.amount for entry in gone if entry.what == "Gift")
    assert min([*purses, merchant]) >= 0
    assert sum(purses) + merchant + given_away == PARTY_COIN + MERCHANT_COIN
    assert sum(purses) == PARTY_COIN + sum(entry.gain for entry in entries)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.sampled_from(Disposition), st.lists(st.tuples(moves, number, number), min_size=8, max_size=30))
def test_goods_and_coin_are_conserved(disposition, run):
    lines = "7 cups, 333 cp each\nRing, 999 gp\n40 beads, 3 cp each\n10,007 cp"
    board, steps = secured(lines, disposition, purse=MERCHANT_COIN), []
    for move, a, b in run:
        with contextlib.suppress(Refused):
            if not move.startswith("undo"):
                outcome = play(board, move, a, b)
                steps.append((difference(board, outcome.board), outcome.events))
                board = outcome.board
            elif steps:
                which = a % len(steps) if move == "undo any" else -1
                board = revert(board, steps[which][0], build)
                del steps[which]
        check(board, steps)
