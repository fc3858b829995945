from itertools import product

import pytest
from msgspec.structs import replace

from campaigns.engine.dice import ScriptedDice, TableDice, Wanted
from campaigns.engine.procedure import Play
from campaigns.engine.refusal import Refused
from campaigns.games.mothership.spacers import Spacer
from tests.trade.rules.cast import (
    BRAM,
    SCREEN,
    WARDEN,
    WREN,
    accept,
    call_on,
    haggle,
    heard,
    hoard,
    secured,
)
from trade.rules.bargain import BARGAINING, CALL, ROLL, HaggleCall
from trade.rules.counter import Ambush, counter_of, lay_out, name_price
from trade.rules.merchants import Merchant, change_disposition
from trade.rules.moving import Disposal, give_up, hand_over
from trade.rules.prices import Disposition
from trade.rules.purses import purse
from trade.rules.sale import sell, terms
from trade.rules.treasure import Treasure

CUPS, RING = "treasure-1", "treasure-2"
GOODS = "4 cups, 100 gp each\nRing, 1,000 gp"


def price(board):
    return counter_of(board).price


def test_a_sale_moves_goods_and_coin_and_gives_no_xp():
    before = call_on(secured(GOODS, purse=90_000), {CUPS: 3})
    after = accept(before).board
    assert [item.label for item in after.all(Treasure)] == ["1 of the cups", "Ring"]
    assert (purse(after).amount, after.get("sniv", Merchant).purse) == (15_000, 75_000)
    assert list(after)[:3] == list(before)[:3]


def test_a_lot_is_rounded_down_once():
    assert price(call_on(secured("Pin, 1 cp\nBead, 1 cp\nNail, 1 cp"))) == 1


def test_treasure_is_secured_before_it_is_sold_unless_the_game_has_no_xp():
    board = hoard(GOODS)
    with pytest.raises(Refused, match="Secure it first"):
        call_on(board)
    crew = board.without("wren", "bram", "moss").put(Spacer(id="ada", name="Ada"))
    assert price(call_on(crew)) == 70_000


@pytest.mark.parametrize(
    ("name", "bought"),
    [
        ("Gold Rings", False),
        ("Smoked herring", True),
        ("Ruby", False),
        ("Holy symbol", False),
        ("Holy cup", True),
    ],
)
def test_what_a_merchant_will_not_buy(name, bought):
    merchant = Merchant(id="m", name="M", refuses=("ring", "rubies", "holy symbols"))
    assert merchant.will_buy(Treasure(id="t", origin="t", name=name)) is bought


def test_magic_can_be_refused():
    with pytest.raises(Refused, match="Sniv will not buy it"):
        call_on(secured("Wand, 100 gp, magic", refuses_magic=True))


def test_a_merchant_offers_no_more_than_they_have():
    board = call_on(secured(GOODS, purse=500))
    assert "5 gp for 4 cups and Ring, which is all the coin they have" in counter_of(board).offer()[0].text
    assert accept(board).board.get("sniv", Merchant).purse == 0


def test_the_wardens_price_stands_until_the_lot_changes():
    board = name_price(call_on(secured(GOODS)), 123).board
    assert price(board) == 123
    assert price(lay_out(board, WARDEN, CUPS, 0).board) == 50_000


def test_leaving_and_coming_back_gives_no_second_haggle():
    board = haggle(call_on(secured(GOODS), {CUPS: 4}), 3, 4).board
    again = call_on(board, {CUPS: 1, RING: 1})
    assert price(again) == 5_500 + 50_000
    assert not BARGAINING.stage(Play(again.scene, again)).prompts
    with pytest.raises(Refused, match="this session's haggle"):
        haggle(again, 6, 6)


def test_next_session_only_new_goods_can_be_haggled_over():
    board = haggle(call_on(secured(GOODS), {CUPS: 1}), 3, 4).board
    board = hand_over(board, WARDEN, {CUPS: 2}, "bram").board
    with pytest.raises(Refused, match="first haggle"):
        haggle(call_on(board, {"treasure-3": 2}, session=2), 6, 6)
    assert price(haggle(call_on(board, session=2), 6, 6).board) == 4 * 5_500 + 100_000


def test_a_new_disposition_needs_a_reason_and_forgets_the_rates():
    board = haggle(call_on(secured(GOODS), {RING: 1}), 3, 4).board
    dice = ScriptedDice({"merchant disposition": [6, 6]})
    with pytest.raises(Refused, match="Say why"):
        change_disposition(board, "sniv", None, "", dice)
    changed = change_disposition(board, "sniv", None, "saved his goat", dice)
    assert price(changed.board) == 75_000
    assert "saved his goat" in heard(changed, WARDEN)[0].text
    assert not heard(changed, WREN)
    assert counter_of(changed.board).no_haggle


def test_the_same_ring_cannot_be_sold_twice():
    board = call_on(secured(GOODS), {RING: 1})
    seen = terms(counter_of(board))
    with pytest.raises(Refused, match="has been sold"):
        sell(sell(board, seen).board, seen)
    with pytest.raises(Refused, match="has been sold"):
        sell(give_up(board, Disposal.GIFT, "the Church", {RING: 1}).board, seen)
    with pytest.raises(Refused, match="offer has changed"):
        sell(lay_out(board, BRAM, CUPS, 1).board, seen)


def test_a_player_lays_out_only_what_they_can_reach():
    board = call_on(secured("Ring, 10 gp, held by Wren"), {})
    with pytest.raises(Refused, match="Wren has it"):
        lay_out(board, BRAM, "treasure-1", 1)
    assert price(lay_out(board, WREN, "treasure-1", 1).board) == 500


def test_the_speaker_throws_both_real_dice_at_once():
    board = call_on(secured(GOODS), {RING: 1})
    call = {CALL: HaggleCall(bonus=2, roller="bram")}
    board = BARGAINING.act(Play(board.scene, board, call), CALL, TableDice()).board
    play = Play(board.scene, board, {ROLL: HaggleCall()})
    assert BARGAINING.roller(play, "party") == "bram"
    with pytest.raises(Wanted) as wanted:
        BARGAINING.act(play, ROLL, TableDice(by_hand=lambda who: True))
    faces = {die.key: 4 for die in wanted.value.dice}
    assert price(BARGAINING.act(play, ROLL, TableDice(faces)).board) == 57_500


def test_players_hear_the_dice_and_the_offer_but_not_the_sum():
    rolled = haggle(call_on(secured(GOODS, Disposition.GENEROUS), {RING: 1}), 4, 5, bonus=1, desire=1)
    assert [event.text for event in heard(rolled, WREN)] == [
        "The party haggles with Sniv: 2d6 (4, 5). The offer goes from 750 gp to 1,250 gp."
    ]
    assert "= 12: full value" in heard(rolled, WARDEN)[0].text


def test_one_who_hires_thugs_seems_an_ordinary_merchant():
    def seen(disposition, faces, viewer):
        rolled = haggle(call_on(secured(GOODS, disposition)), *faces)
        sold = accept(rolled.board)
        views = [
            BARGAINING.view(Play(outcome.board.scene, outcome.board), viewer) for outcome in (rolled, sold)
        ]
        return views, heard(rolled, viewer), heard(sold, viewer), len(sold.events)

    for faces, viewer in product(product(range(1, 7), repeat=2), (WREN, SCREEN)):
        assert seen(Disposition.TREACHEROUS, faces, viewer) == seen(Disposition.FAIR, faces, viewer)


def test_one_thread_holds_all_that_the_thugs_are_to_recover():
    board = accept(call_on(secured(GOODS, Disposition.TREACHEROUS), {RING: 1})).board
    board = accept(call_on(board, {CUPS: 1})).board
    (ambush,) = board.all(Ambush)
    assert ambush.name == "Sniv wants 550 gp back"
    board = accept(call_on(board.put(replace(ambush, closed=True)))).board
    assert [ambush.amount for ambush in board.all(Ambush)] == [55_000, 15_000]


@pytest.mark.parametrize(
    ("faces", "word"),
    [
        ((1, 1), "Unmoved"),
        ((1, 3), "Grudging"),
        ((3, 4), "Swayed"),
        ((5, 5), "Persuaded"),
        ((6, 6), "Won over"),
    ],
)
def test_a_haggles_card_has_its_dice_and_the_merchants_reaction(faces, word):
    (event,) = heard(haggle(call_on(secured(GOODS)), *faces), SCREEN)
    assert tuple(face.shown for face in event.card.throws[0].faces) == faces
    assert event.card.outcome == word
    assert event.text.endswith(event.card.note)


def test_a_haggles_card_keeps_the_modifiers_for_the_warden():
    fair = haggle(call_on(secured(GOODS)), 3, 4)
    friendly = haggle(call_on(secured(GOODS, Disposition.FRIENDLY)), 3, 4)
    assert heard(fair, WREN) == heard(friendly, WREN)
    assert heard(friendly, WARDEN)[0].card.throws[0].value == 8


def test_a_merchant_who_cannot_pay_more_is_out_of_coin():
    (event,) = heard(haggle(call_on(secured(GOODS, purse=70_000)), 6, 6), SCREEN)
    assert event.card.outcome == "Out of coin"
