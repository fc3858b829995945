import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.engine.creatures import Side
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.rules import xp
from tests.party.rules.cast import heard, hero, party

PORTER = hero("Hob", retainer=True, npc=True)


def earned(outcome):
    return {earner.name: earner.xp for earner in outcome.board.all(Adventurer) if earner.xp}


def test_a_retainer_is_a_whole_head_and_keeps_half():
    outcome = xp.award(party(PORTER), 1000, "the barrow")
    assert earned(outcome) == {"Wren": 250, "Osric": 250, "Tansy": 250, "Hob": 125}
    assert heard(outcome) == [
        "1,000 XP for the barrow: 250 each to Wren, Osric and Tansy; 125 to Hob. "
        "The rest is lost: 125 to a retainer's half share."
    ]


def test_the_log_names_what_rounding_takes():
    assert heard(xp.award(party(), 100, "")) == [
        "100 XP: 33 each to Wren, Osric and Tansy. The rest is lost: 1 to rounding down."
    ]


@settings(derandomize=True, max_examples=60)
@given(st.integers(1, 10**7), st.lists(st.booleans(), min_size=1, max_size=9))
def test_no_share_is_more_than_an_even_one(amount, retainers):
    board = Board(hero(f"H{n}", retainer=retainer) for n, retainer in enumerate(retainers))
    for earner in xp.award(board, amount, "").board:
        heads = len(retainers) * (2 if earner.retainer else 1)
        assert earner.xp * heads <= amount < (earner.xp + 1) * heads


def test_only_those_present_share_by_default():
    board = party(
        hero("Away", on_stage=False),
        hero("Dead", dead=True),
        hero("Old", retired=True),
        hero("Ally", npc=True),
        hero("Goblin", side=Side.FOES),
    )
    assert earned(xp.award(board, 30, "")) == {"Wren": 10, "Osric": 10, "Tansy": 10}
    assert earned(xp.award(board, 30, "", ["away", "wren", "goblin"])) == {"Wren": 15, "Away": 15}


@pytest.mark.parametrize(("amount", "who"), [(0, None), (-5, None), (10, [])])
def test_an_empty_award_is_refused(amount, who):
    with pytest.raises(Refused):
        xp.award(party(), amount, "", who)


@pytest.mark.parametrize(("amount", "flagged"), [(1199, False), (1200, True), (1201, True)])
def test_a_threshold_is_flagged_when_reached(amount, flagged):
    outcome = xp.award(Board([hero("Wren", calling="Thief")]), amount, "")
    assert ("threshold" in [event.kind for event in outcome.events]) is flagged


def test_a_threshold_is_flagged_once_and_the_sheets_own_comes_first():
    first = xp.award(Board([hero("Wren", calling="knight", next_level=10)]), 10, "")
    assert heard(first)[1] == "Wren has 10 XP, and level 2 takes 10."
    assert len(xp.award(first.board, 10, "").events) == 1


def test_each_fight_leaves_its_own_stake_without_its_lurkers():
    foes = [
        hero("Goblin 1", xp=10),
        hero("Goblin 2", xp=10),
        hero("Chief", xp=25),
        hero("Eel", xp=9, hidden=True),
    ]
    board = xp.add_pending(xp.add_pending(xp.add_pending(party(), foes), foes[:1]), [hero("Rat")])
    assert [(pending.name, pending.amount) for pending in board.all(xp.PendingXp)] == [
        ("2 Goblins and Chief", 45),
        ("Goblin 1", 10),
    ]


def test_a_large_party_is_counted_unless_someone_is_left_out():
    board = party(*(hero(f"Porter {letter}") for letter in "ABCDE"))
    assert heard(xp.award(board, 80, "")) == ["80 XP: 10 each to all 8 of the party."]
    (line,) = heard(xp.award(board, 70, "", [earner.id for earner in xp.earners(board)[1:]]))
    assert line.startswith("70 XP: 10 each to Osric, Tansy, Porter A")
