import pytest

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.refusal import Refused
from campaigns.party.rules import careers
from tests.party.rules.cast import heard, hero, party


def test_a_condition_lasts_until_it_is_lifted():
    board = careers.afflict(party(), "wren", "floating").board
    with pytest.raises(Refused, match="already"):
        careers.afflict(board, "wren", "Floating")
    outcome = careers.relieve(board, "wren", "floating")
    assert (heard(outcome), outcome.board) == (["Wren is no longer floating."], party())


def test_a_lurkers_condition_is_secret():
    assert heard(careers.afflict(party(hero("Eel", hidden=True)), "eel", "asleep")) == []


def test_the_dead_leave_the_stage_until_raised():
    board = careers.set_alive(party(), "wren", False).board
    assert not board.get("wren", Creature).present
    assert careers.set_alive(board, "wren", True).board == party()


def test_a_successor_takes_over_the_player_and_the_old_sheet_is_kept():
    outcome = careers.retire(party(hero("Hob", player="Sam", xp=90)), "hob", hero("Nib"))
    assert heard(outcome) == ["Hob retires, and Nib joins the party."]
    assert [(character.name, character.player) for character in characters(outcome.board)][3:] == [
        ("Nib", "Sam")
    ]
    assert careers.recall(outcome.board, "hob").board.get("hob", Creature).xp == 90
