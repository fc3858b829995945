"""Prices that the Warden names, purses that run dry, values that change and stacks that dwindle."""

import pytest
from msgspec.structs import replace

from campaigns.engine.procedure import Play
from campaigns.engine.refusal import Refused
from campaigns.party.rules.xp import PendingXp
from tests.trade.rules.cast import WARDEN, WREN, accept, call_on, haggle, heard, hoard, secured
from trade.rules.bargain import BARGAINING
from trade.rules.bargain_view import bargain_view
from trade.rules.counter import counter_of, lay_out, name_price
from trade.rules.finding import correct, discard
from trade.rules.prices import Haggle, haggled_price
from trade.rules.treasure import Treasure

FIRST = "treasure-1"
RING = "Ring, 1,000 gp"


def buttons(board):
    return [button.label for button in BARGAINING.stage(Play(board.scene, board)).buttons]


@pytest.mark.parametrize(
    ("named", "faces", "desire", "price"),
    [
        (800, (1, 1), 6, 800),
        (800, (2, 2), 6, 840),
        (800, (4, 5), 6, 920),
        (800, (6, 6), 6, 1_000),
        (800, (6, 6), 1, 1_250),
        (2_000, (6, 6), 6, 2_300),
        (300, (4, 5), 6, 345),
    ],
)
def test_a_haggle_raises_the_price_that_the_warden_named(named, faces, desire, price):
    board = name_price(call_on(secured(RING)), named * 100).board
    assert counter_of(haggle(board, *faces, desire=desire).board).price == price * 100


@pytest.mark.parametrize("basis", ["offer", "value"])
@pytest.mark.parametrize("named", [0, 1, 500, 990, 1_000, 5_000])
def test_a_better_haggle_never_gives_a_worse_price(named, basis):
    prices = [named, *(haggled_price(named, 1_000, result, basis) for result in Haggle)]
    assert prices == sorted(prices)


def test_a_named_price_lapses_only_when_the_goods_change():
    board = name_price(call_on(secured(f"{RING}\nPin, 10 gp")), 80_000).board
    assert counter_of(lay_out(board, WARDEN, FIRST, 1).board).price == 80_000
    board = discard(board, {FIRST: 1}).board
    assert counter_of(board).price == 500
    assert counter_of(name_price(board, 700).board).price == 700


@pytest.mark.parametrize(
    ("goods", "purse", "why"),
    [(RING, 0, "Sniv has no coin to pay for Ring."), ("Pin, 1 cp", None, "Sniv offers nothing for Pin.")],
)
def test_an_offer_of_nothing_cannot_be_accepted(goods, purse, why):
    board = call_on(secured(goods, purse=purse))
    seen = bargain_view(counter_of(board), WREN)
    assert (buttons(board), seen.terms, seen.no_offer) == (["Walk away"], "", why)
    with pytest.raises(Refused, match=why):
        accept(board)


def test_the_sessions_haggle_is_not_spent_on_an_empty_purse():
    with pytest.raises(Refused, match="no coin"):
        haggle(call_on(secured(RING, purse=0)), 6, 6)


def test_the_warden_can_let_goods_go_for_nothing():
    board = name_price(call_on(secured(RING, purse=0)), 0).board
    assert buttons(board)[0] == "Hand it over for nothing"
    assert not accept(board).board.all(Treasure)


@pytest.mark.parametrize(
    ("goods", "change", "due"),
    [
        ("4 cups, 100 gp each", {"value": 15_000}, 200),
        ("4 cups, 100 gp each", {"quantity": 5}, 100),
        ("Wand, 300 gp, magic", {"magical": False}, 300),
    ],
)
def test_secured_treasure_that_proves_worth_more_has_xp_due(goods, change, due):
    corrected = correct(secured(goods), FIRST, **change)
    assert [stake.amount for stake in corrected.board.all(PendingXp)] == [due]
    assert f"{due} XP more is due" in heard(corrected, WARDEN)[-1].text
    assert not any("XP" in event.text for event in heard(corrected, WREN))


def test_the_xp_due_follows_the_wardens_changes_of_mind():
    board = correct(secured(RING), FIRST, value=1_500_000).board
    board = correct(board, FIRST, value=150_000).board
    assert [stake.amount for stake in board.all(PendingXp)] == [500]
    lowered = correct(board, FIRST, value=90_000)
    assert not lowered.board.all(PendingXp)
    assert "100 XP too much" in lowered.events[-1].text


def test_xp_goes_unmentioned_for_what_is_unsecured_or_used_up():
    unsecured = correct(hoard(RING), FIRST, value=200_000)
    used_up = correct(secured("4 cups, 100 gp each"), FIRST, quantity=3)
    assert not any("XP" in event.text for event in (*unsecured.events, *used_up.events))


def test_the_last_of_a_stack_keeps_its_count_until_it_is_renamed():
    board = accept(call_on(secured("4 silver cups, 100 gp each"), {FIRST: 3})).board
    assert board.get(FIRST, Treasure).label == "1 of the silver cups"
    assert correct(board, FIRST, name="Silver cup").board.get(FIRST, Treasure).label == "Silver cup"


def test_one_of_a_stack_with_a_singular_name_is_counted_plainly():
    stack = Treasure(id="flasks", origin="flasks", name="Flask of oil", quantity=3)
    assert replace(stack, quantity=1).label == "1 Flask of oil"


def test_a_correction_gives_the_report_new_words_for_the_find():
    (event,) = correct(secured("6 cups, 100 gp each"), FIRST, name="goblets").events
    assert event.data["corrected"] == {FIRST: "six goblets"}
