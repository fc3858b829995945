import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.engine.refusal import Refused
from campaigns.games.money import BX, CREDITS, DOLMENWOOD, LARGEST_AMOUNT, Coin, make_coinage

seeded = settings(derandomize=True, deadline=None, database=None)
OWN = make_coinage([Coin("d", "penny", 1), Coin("£", "pound", 240), Coin("s", "shilling", 12)])


@pytest.mark.parametrize(
    ("text", "copper"),
    [
        ("1,200 gp", 120_000),
        ("1200gp", 120_000),
        ("12 gp 5 sp", 1250),
        ("12.5 GP", 1250),
        ("12,5 gp", 1250),
        ("12gp5sp", 1250),
        ("12 gp, 5 sp and 3 cp", 1253),
        ("12 gold and 5 silver pieces", 1250),
        ("1 200 gp", 120_000),
        ("\ufeff 1\u202f200\u00a0gp. ", 120_000),
        ("1.200,50 gp", 120_050),
        ("1,200.50 gp", 120_050),
        ("1.200.000 cp", 1_200_000),
        ("1'200 g.p.", 120_000),
        ("GP 1,200", 120_000),
        ("１２ gp", 1200),
        (".5 gp", 50),
        ("0.07 gp", 7),
        ("0.500 gp", 50),
        ("1.5k gp", 150_000),
        ("2 pp 1 ep", 1050),
        ("0", 0),
    ],
)
def test_amounts_read_as_meant(text, copper):
    assert BX.read(text) == copper


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-5 gp", "negative"),
        ("−5gp", "negative"),
        ("(5 gp)", "negative"),
        ("5 zp", "“zp” is not a coin"),
        ("12", "which coin"),
        ("12 gp 5", "which coin"),
        ("1.200 gp", "Write 1200 or 1.2"),
        ("1,20,0 gp", "odd places"),
        ("1200,000 gp", "odd places"),
        ("10-20 gp", "more than one"),
        ("10 to 20 gp", "more than one"),
        ("5 gp 6 gp", "twice"),
        ("0.5 cp", "whole number of cp"),
        ("1e9 gp", "not a coin"),
        ("lots", "not an amount"),
        ("", "Give an amount"),
        ("9" * 30 + " gp", "at most"),
        ("9" * 5000, "at most 100 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        BX.read(text)


def test_each_game_has_its_own_coins():
    assert (BX.read("1 pp"), DOLMENWOOD.read("1 pp")) == (500, 1000)
    assert [CREDITS.read(text) for text in ("2.5kcr", "750 credits", "40")] == [2500, 750, 40]
    assert OWN.read("£2") == OWN.read("40 shillings") == 480


def test_a_column_can_give_the_coin_of_a_bare_number():
    assert (BX.read("12.5", BX.standard), BX.read("5 sp", BX.standard)) == (1250, 50)


def test_amounts_are_written_in_everyday_coins():
    assert [BX.write(amount) for amount in (120_057, 0, -50)] == ["1,200 gp 5 sp 7 cp", "0 gp", "−5 sp"]
    assert CREDITS.write(2500) == "2,500 cr"


@pytest.mark.parametrize(
    ("coins", "cause"),
    [
        ([Coin("gp", "gold", 100)], "worth 1"),
        ([Coin("gp", "gold", 100), Coin("GP", "groat", 1)], "Two coins are called gp"),
        ([Coin("2d", "", 1)], "cannot stand"),
        ([Coin("cp", "", 1), Coin("gp", "", 0)], "must be worth"),
    ],
)
def test_coins_that_could_not_be_read_back_are_refused(coins, cause):
    with pytest.raises(Refused, match=cause):
        make_coinage(coins)


@seeded
@given(st.sampled_from([BX, DOLMENWOOD, CREDITS, OWN]), st.integers(0, LARGEST_AMOUNT))
def test_what_is_written_reads_back(coinage, amount):
    text = coinage.write(amount)
    assert {coinage.read(form) for form in (text, text.upper(), text.replace(" ", ""))} == {amount}


@seeded
@given(st.text() | st.text("0123456789 ,.'-kgpsc"))
def test_any_text_is_a_whole_amount_or_is_refused(text):
    with contextlib.suppress(Refused):
        amount = BX.read(text)
        assert type(amount) is int
        assert 0 <= amount <= LARGEST_AMOUNT
