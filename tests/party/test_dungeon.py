import pytest

from campaigns.engine.sheet_entries import Effect, Item, Span
from campaigns.party.rules.dungeon import turns_of
from campaigns.party.rules.ground import Dropped
from campaigns.party.rules.lights import burning
from tests.party.test_levelling import still_open


def delving(wood, lines="Torch x2", light="Torch"):
    wood.alice.do("add_gear", who=wood.alice.id, lines=lines)
    wood.warden.do("begin_turns")
    wood.alice.do("light", who=wood.alice.id, item=light, on=True)


def turns(wood, count):
    for _ in range(count):
        wood.warden.do("pass_turn")


def rig(wood, turn, face):
    wood.change(lambda state: state.record(f"turn:{turn - 1}").faces.update({"party/wandering/6/0": face}))


def test_nothing_is_shown_until_the_warden_begins(wood, table):
    assert wood.warden.reads("turns") == wood.alice.reads("turns") == ""
    assert "Count dungeon turns" in wood.warden.dialog("time")
    assert "not being counted" in wood.warden.attempt("pass_turn")[""]
    assert "dungeon" not in table.warden.dialog("time")
    assert table.warden.attempt("begin_turns")


def test_a_torch_burns_down_in_everyones_sight_and_goes_out(wood):
    delving(wood)
    turns(wood, 5)
    for person in (wood.warden, wood.bob, wood.screen):
        assert "Alice's Torch 1 /6 A rest is due" in person.reads("turns")
    wood.warden.do("pass_turn", resting=True)
    assert wood.bob.reads("turns") == "Turn 6 · 1 h No torch or lantern is lit."
    assert "Alice's Torch goes out." in wood.bob.reads("log")
    assert wood.piece("Alice").items == (Item("Torch", uses=6, light=True),)
    wood.undo()
    assert "Alice's Torch 1 /6" in wood.bob.reads("turns")


def test_a_light_that_is_put_out_keeps_its_turns_and_one_that_is_dropped_burns_on(wood):
    delving(wood)
    turns(wood, 1)
    wood.alice.do("light", who=wood.alice.id, item="Torch")
    turns(wood, 1)
    assert wood.warden.do("light", who=wood.alice.id, item="Torch", on=True) == "Alice lights Torch: 5 turns."
    wood.alice.do("drop_gear", who=wood.alice.id, item="Torch", count=1, in_hand=True)
    turns(wood, 4)
    assert "Torch on the ground 1 /6" in wood.screen.reads("turns")
    turns(wood, 1)
    assert not wood.board.all(Dropped)


def test_a_lantern_is_kept_when_it_goes_out_and_is_refilled_from_oil(wood):
    delving(wood, "Lantern (1 of 24 turns), Oil of slipperiness, Flask of oil", "Lantern")
    turns(wood, 1)
    lantern = {"who": wood.alice.id, "item": "Lantern"}
    assert "no turns left" in wood.alice.attempt("light", on=True, **lantern)[""]
    assert wood.alice.do("refill", **lantern) == "Alice refills Lantern from Flask of oil: 24 turns."
    wood.alice.do("light", on=True, **lantern)
    turns(wood, 1)
    assert "Alice has no oil" in wood.alice.attempt("refill", **lantern)[""]


def test_the_warden_can_light_what_is_on_no_sheet(wood):
    wood.warden.do("begin_turns")
    wood.warden.do("light_shared", light="Lantern")
    wood.warden.do("light_shared", light="Torch", turns=1)
    turns(wood, 1)
    assert wood.bob.reads("turns") == "Turn 1 · 10 min The party's Lantern 23 /24"
    wood.warden.do("put_out", light=wood.piece("Lantern").id)
    assert "No torch or lantern is lit" in wood.bob.reads("turns")


def test_conditions_run_out_by_turns_and_by_days(wood):
    effects = (Effect("Numb", span=Span.TURNS, left=2), Effect("Ill", span=Span.DAYS, left=3))
    wood.edit("Bob", conditions=("Numb", "Ill"), effects=effects)
    wood.warden.do("begin_turns")
    turns(wood, 1)
    assert wood.piece("Bob").conditions == ("Numb", "Ill")
    turns(wood, 1)
    wood.warden.do("pass_days", days=1)
    wood.warden.do("pass_apart", who=wood.bob.id, days=9, lived=1)
    assert wood.piece("Bob").conditions == ("Ill",)
    wood.warden.do("set_out", destination="Mossgate", days=1)
    assert wood.piece("Bob").conditions == ()


@pytest.mark.parametrize("command", ["pass_days", "nights_rest", "set_out"])
def test_a_day_or_a_night_burns_lights_out(wood, command):
    delving(wood, "Torch x2, Lantern (lit), Candle (lit)")
    wood.warden.do(command, days=1, destination="Mossgate")
    torch, lantern, candle = wood.piece("Alice").items
    assert (torch.quantity, torch.used, lantern.used, candle.quantity) == (1, 0, 24, 1)
    assert burning(wood.board) == []


def test_a_night_starts_the_count_again(wood):
    wood.warden.do("begin_turns")
    wood.warden.do("pass_turn")
    wood.warden.do("nights_rest")
    wood.warden.do("pass_turn")
    assert turns_of(wood.board).elapsed == "10 min"


def test_players_learn_nothing_of_the_wandering_check(wood):
    wood.warden.do("begin_turns")
    before = wood.everything_for(wood.bob)[1:], wood.everything_for(wood.screen)[1:]
    wood.warden.do("set_wandering", chance=3, every=1)
    wood.warden.do("set_wandering", chance=5, every=1)
    wood.undo()
    assert (wood.everything_for(wood.bob)[1:], wood.everything_for(wood.screen)[1:]) == before
    rig(wood, 1, 3)
    turns(wood, 1)
    assert "Wandering check, 3 in 6: 3. Something comes!" in wood.warden.reads("turns")
    wood.undo()
    for person in (wood.bob, wood.screen):
        everything = "".join(wood.everything_for(person))
        assert "Turn 1" in everything
        assert not any(word in everything for word in ("andering", "comes!", "secret check"))


def test_the_check_comes_every_second_turn_unless_it_is_off(wood):
    wood.warden.do("begin_turns")
    checked = []
    for turn in range(6):
        if turn == 4:
            wood.warden.do("set_wandering", chance=0, every=2)
        turns(wood, 1)
        checked.append(bool(turns_of(wood.board).result))
    assert checked == [False, True, False, True, False, False]


def test_a_turn_that_is_undone_keeps_its_die_whatever_happens_before_it_is_redone(wood):
    wood.warden.do("begin_turns")
    wood.warden.do("set_wandering", chance=1, every=1)
    for _ in range(6):
        turns(wood, 1)
        first = turns_of(wood.board).result
        wood.undo()
        wood.alice.do("add_gear", who=wood.alice.id, lines="Pebble")
        turns(wood, 1)
        assert turns_of(wood.board).result == first


def test_a_new_delve_starts_at_nought_with_the_same_checks(wood):
    wood.warden.do("begin_turns")
    wood.warden.do("set_wandering", chance=2, every=3)
    wood.warden.do("set_turn", turn=14)
    wood.warden.do("stop_turns")
    assert "after 14 turns: 2 h 20 min" in wood.bob.reads("log")
    assert wood.bob.reads("turns") == ""
    wood.warden.do("begin_turns")
    now = turns_of(wood.board)
    assert (now.turn, now.chance, now.every) == (0, 2, 3)


def test_the_count_carries_over_a_sessions_end_but_not_a_journey(wood):
    delving(wood)
    turns(wood, 2)
    assert "have reached turn 2" in still_open(wood)[0]
    wood.warden.do("set_out", destination="Lankshorn", days=1)
    assert (wood.screen.reads("turns"), still_open(wood)) == ("", [])
    wood.undo()
    assert "Turn 2" in wood.screen.reads("turns")
