import pytest

from campaigns.engine.refusal import Refused
from campaigns.games.money import BX
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.rules.load import party_speed
from tests.trade.rules.cast import BRAM, SCREEN, WARDEN, WREN, everything, heard, hoard, place, secured
from trade.rules.finding import add_loot, appraise, correct, read_lines
from trade.rules.moving import Disposal, give_up, hand_over, leave
from trade.rules.purses import hand_coin, keep_at, purse, spend, split
from trade.rules.securing import secure
from trade.rules.treasure import Treasure

FIRST = "treasure-1"


def xp(board):
    return [adventurer.xp for adventurer in board.all(Adventurer)]


def test_a_list_with_a_bad_line_names_it():
    with pytest.raises(Refused, match=r"Line 3: “zp” is not a coin.*Line 4: .*negative"):
        read_lines("Cup, 5 gp\n\nPlate, 5 zp\nFork, -1 gp", BX)


def test_value_and_magic_stay_secret_until_appraised():
    found = add_loot(hoard("Rope"), read_lines("Idol, 731 gp, magic, held by Nobody", BX), place)
    assert "731" not in repr(heard(found, WREN))
    assert "magic" not in repr(heard(found, WREN))
    assert "called Nobody" in repr(heard(found, WARDEN))
    assert not heard(correct(found.board, "treasure-2", value=9), WREN)
    assert (
        heard(appraise(found.board, {"treasure-2": 1}), WREN)[0].text == "Appraised: Idol (731 gp, magical)."
    )


def test_securing_gives_xp_once_and_none_for_magic():
    board = secured("3 cups, 15 gp 5 sp each\nWand, 900 gp, magic\n140 sp")
    assert xp(board) == [20, 20, 20]
    assert purse(board).amount == 1400
    with pytest.raises(Refused, match="secured already"):
        secure(board, everything(board))


def test_part_of_a_stack_can_be_secured_and_the_rest_later():
    board = secure(hoard("3 cups, 30 gp each"), {FIRST: 1}, ["wren"]).board
    board = secure(board, everything(board), ["bram"]).board
    assert xp(board) == [30, 60, 0]
    assert [item.label for item in board.all(Treasure)] == ["3 cups"]


def test_what_has_no_value_yet_keeps_its_xp_for_later():
    board = secured("Locked box\nCup, 3 gp")
    assert xp(secure(correct(board, FIRST, value=3000).board, everything(board)).board) == [11, 11, 11]


def test_a_stack_splits_and_joins_again():
    board = hand_over(hoard("3 cups, held by Wren"), WREN, {FIRST: 1}, "bram").board
    assert [(item.holder, item.quantity) for item in board.all(Treasure)] == [("wren", 2), ("bram", 1)]
    board = hand_over(board, BRAM, {"treasure-2": 1}, "wren").board
    assert [(item.holder, item.quantity) for item in board.all(Treasure)] == [("wren", 3)]


@pytest.mark.parametrize(
    ("line", "viewer", "count", "cause"),
    [
        ("3 cups, held by Wren", BRAM, 1, "Wren has it"),
        ("3 cups", SCREEN, 1, "the party has it"),
        ("3 cups, left at the barrow", WREN, 1, "Ask the Warden"),
        ("3 cups", WREN, 4, "from 1 to 3"),
        ("3 cups", WREN, -1, "from 1 to 3"),
    ],
)
def test_a_hand_over_is_refused(line, viewer, count, cause):
    with pytest.raises(Refused, match=cause):
        hand_over(hoard(line), viewer, {FIRST: count}, "moss")


def test_what_is_carried_slows_the_party():
    board = hoard("Bell, weight 700, held by Bram")
    assert party_speed(board) == 20
    assert party_speed(leave(board, BRAM, {FIRST: 1}, place("the barrow")).board) == 40
    rich = secured("1,500 gp")
    assert party_speed(rich) == 30
    assert party_speed(keep_at(rich, WREN, "", place("the inn")).board) == 40


def test_a_split_shows_its_remainder():
    shared = split(secured("100 gp"), ["wren", "bram", "moss"])
    assert [purse(shared.board, owner).amount for owner in ("wren", "bram", "moss", "")] == [3333] * 3 + [1]
    assert "33 gp 3 sp 3 cp each to Wren, Bram and Moss. 1 cp is left over" in shared.events[0].text


def test_a_purse_is_its_owners_and_never_overdrawn():
    board = hand_coin(secured("10 gp"), WREN, "", "wren", 600).board
    with pytest.raises(Refused, match="not your purse"):
        spend(board, BRAM, "wren", 1)
    with pytest.raises(Refused, match="Wren has only 6 gp"):
        spend(board, WREN, "wren", 601)


def test_gifts_and_seizures_bring_no_coin_and_no_xp():
    board = secured("Relic, 300 gp\n30 gp")
    taken = give_up(board, Disposal.SEIZURE, "the baron", {FIRST: 1}, 1000)
    assert (taken.board.all(Treasure), purse(taken.board).amount, xp(taken.board)) == ((), 2000, xp(board))
    assert taken.events[0].data["story"] == "The baron seized the relic and 10 gp."
