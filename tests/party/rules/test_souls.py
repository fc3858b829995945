from itertools import product

import pytest

from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.rules import souls
from campaigns.party.rules.doctrine import Fate, Life, Nature, Result, Soul, nature_of, rule_on
from tests.party.rules.cast import heard, hero, party, whispered


def doctrine(nature, alive, soul, fate):
    match fate, alive, soul:
        case "die", True, _:
            return "done", (nature, False, "afterlife" if soul == "present" else soul)
        case "resurrect", False, "afterlife":
            return "done", (nature, True, "present")
        case "resurrect", False, "lost":
            return "ask", (nature, alive, soul)
        case "unravel_death", False, _:
            return "done", (nature, True, soul)
        case "gain_soul", True, _ if nature != "mortal":
            return "done", ("mortal", True, "present")
        case "lose_soul", True, "present":
            return "done", (nature, True, "lost")
    return "fails", (nature, alive, soul)


def test_every_pairing():
    for nature, alive, soul, fate in product(Nature, (True, False), Soul, Fate):
        ruling = rule_on(Life(nature, alive, soul), fate)
        result, life = doctrine(nature, alive, soul, fate)
        assert (ruling.result, ruling.life) == (result, Life(*life))


@pytest.mark.parametrize(
    ("kindred", "nature"),
    [
        ("Human", "mortal"),
        ("breggle", "mortal"),
        ("Mossling", "mortal"),
        ("", "mortal"),
        ("Half-elf", "mortal"),
        (" Elf ", "fairy"),
        ("Frost elves", "fairy"),
        ("GRIMALKIN", "fairy"),
        ("Woodgrue", "demi-fey"),
    ],
)
def test_nature_follows_kindred(kindred, nature):
    assert nature_of(kindred) == nature


def after(board, who, *fates):
    for fate in fates:
        board = souls.befall(board, who, fate).board
    return board


def test_trickery_leaves_no_sign():
    outcome = souls.befall(party(), "wren", Fate.LOSE_SOUL)
    assert heard(outcome) == []
    assert outcome.board.all(Adventurer) == party().all(Adventurer)
    assert "lost soul" in whispered(outcome)[0]


@pytest.mark.parametrize("fates", [(Fate.DIE,), (Fate.GAIN_SOUL,), (Fate.DIE, Fate.UNRAVEL_DEATH)])
def test_the_table_hears_the_same_whatever_the_soul(fates):
    public = []
    for nature, soul in (
        (Nature.MORTAL, Soul.PRESENT),
        (Nature.MORTAL, Soul.LOST),
        (Nature.FAIRY, Soul.NONE),
    ):
        board = after(souls.decree(party(), "wren", nature, soul).board, "wren", *fates[:-1])
        public.append(
            [event for event in souls.befall(board, "wren", fates[-1]).events if event.audience.table]
        )
    assert public[0] == public[1] == public[2] != []


@pytest.mark.parametrize(
    ("works", "result", "soul"), [(None, "ask", "lost"), (False, "fails", "lost"), (True, "done", "present")]
)
def test_the_warden_answers_for_a_lost_soul(works, result, soul):
    outcome = souls.befall(after(party(), "wren", Fate.LOSE_SOUL, Fate.DIE), "wren", Fate.RESURRECT, works)
    life = souls.life_of(outcome.board, outcome.board.get("wren", Adventurer))
    assert (outcome.facts["result"], life) == (result, Life(Nature.MORTAL, bool(works), soul))


def test_the_warden_can_overrule_a_failure_and_the_raised_stand():
    board = after(party(hero("Sloe", kindred="elf", max_hp=5, hp_lost=5)), "sloe", Fate.DIE)
    assert souls.befall(board, "sloe", Fate.RESURRECT).facts["result"] is Result.FAILS
    sloe = souls.befall(board, "sloe", Fate.RESURRECT, works=True).board.get("sloe", Adventurer)
    assert (sloe.standing, sloe.hp, sloe.kindred) == (True, 1, "elf")


def test_what_was_revealed_stays_until_the_next_reveal():
    board = after(souls.reveal(party(), "wren").board, "wren", Fate.LOSE_SOUL)
    assert souls.record_of(board, board.get("wren", Adventurer)).revealed == "mortal, with a soul"
    assert heard(souls.reveal(board, "wren")) == ["The truth is out: Wren is mortal, with a lost soul."]
