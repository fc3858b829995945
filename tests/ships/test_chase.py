from itertools import product

import msgspec
import pytest
from msgspec.structs import replace

from campaigns.engine.dice import TableDice, Wanted
from campaigns.engine.events import Role, Viewer
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.procedure import Play
from campaigns.engine.refusal import Refused
from ships.rules.cards import card
from ships.rules.chase.odds import grid
from ships.rules.chase.procedure import CHASE
from ships.rules.chase.scene import MINIMUM_FUEL, Bid, Chase, Course, Range
from tests.ships.cast import ALICE, BOB, CUTTER, FREIGHTER, PATROL, Game, endings, heard

RUN = {"fuel-freighter": Bid(Course.EVADE, 3), "fuel-patrol": Bid(Course.PURSUE, 2)}
FACES = {"freighter chase": 4, "patrol chase": 6}


def chase(*pieces, **scene):
    scene = Chase(id="s", name="Run", ships=("freighter", "patrol"), range=Range.FIRING, **scene)
    return Game(CHASE, scene, *pieces).press()


def test_a_crew_shares_one_slip_and_the_warden_plays_the_rest():
    stage = chase(replace(FREIGHTER, pen="bob")).stage
    assert [(prompt.holders, prompt.pen) for prompt in stage.prompts] == [(("alice", "bob"), "bob"), ((), "")]
    assert stage.dice_first
    assert "Seal your own slip first" in stage.advice


def test_the_pen_passes_from_someone_off_stage():
    prompt = chase(replace(FREIGHTER, pen="bob"), replace(BOB, on_stage=False)).stage.prompts[0]
    assert (prompt.holders, prompt.pen) == (("alice",), "alice")


def test_the_slip_offers_what_the_tank_allows():
    _, fuel = chase(replace(FREIGHTER, fuel=3)).stage.prompts[0].fields
    assert [(option.value, option.hint) for option in fuel.options] == [
        ("1", "pursuit"),
        ("2", ""),
        ("3", ""),
    ]
    course = chase(replace(FREIGHTER, fuel=1)).stage.prompts[0].fields[0]
    assert [option.label for option in course.options if option.unavailable] == ["Evade"]


def test_a_missing_number_is_asked_for_before_the_slips():
    with pytest.raises(Wanted) as wanted:
        chase(replace(PATROL, fuel=None, speed=None))
    assert [blank.key for blank in wanted.value.blanks] == ["patrol/speed", "patrol/fuel"]


def test_a_chase_needs_two_ships():
    with pytest.raises(Refused, match="two ships"):
        chase(replace(PATROL, hits=6))


@pytest.mark.parametrize("answers", [RUN, {}])
def test_the_same_real_dice_are_asked_for_whatever_the_slips_say(answers):
    with pytest.raises(Wanted) as wanted:
        chase().press(answers, dice=TableDice(by_hand=lambda who: True))
    assert [die.key for die in wanted.value.dice] == ["freighter/chase/10/0", "patrol/chase/10/0"]


def test_a_slip_is_held_to_a_tank_that_was_drained_since():
    game = chase()
    game.put(replace(PATROL, fuel=1), replace(FREIGHTER, fuel=1))
    game.press(RUN, FACES)
    assert (game["patrol"].fuel, game["freighter"].fuel) == (0, 1)
    assert endings(game.events) == ["Patrol reaches Freighter, which does not run: contact."]


def test_contact_leads_to_combat_between_the_ships_that_met():
    game = Game(CHASE, Chase(id="s", name="Run", ships=("freighter", "patrol", "cutter")), CUTTER).press()
    game.press(RUN | {"fuel-patrol": Bid(Course.PURSUE, 2, "freighter")}, FACES)
    assert [button.label for button in game.stage.buttons] == ["To combat", "Talk", "Chase again"]
    assert set(game.press().outcome.then.ships) == {"freighter", "patrol"}


def test_the_warden_can_overrule_the_finish():
    faces = {"freighter/chase/10/0": 4, "patrol/chase/10/0": 6}
    game = chase().press(RUN, dice=TableDice(faces, rulings={"patrol/chase/verdict/0": "escape"}))
    assert endings(game.events) == ["Freighter escapes Patrol: 10 to 13, by the Warden's ruling."]


def test_an_enemys_numbers_change_nothing_that_a_player_is_told():
    def told(patrol, face):
        game = chase(patrol).press(RUN, FACES | {"patrol chase": face})
        return heard(game.events, ALICE), msgspec.json.encode(game.view(ALICE))

    assert told(PATROL, 6) == told(replace(PATROL, speed=31, fuel=4, combat=9, hull=20), 8)
    assert "Patrol has 8 fuel left." in told(replace(PATROL, disclosed=("fuel",)), 6)[0]


def test_rival_crews_keep_their_numbers_from_each_other():
    game = chase(replace(FREIGHTER, crew=("alice",)), replace(PATROL, crew=("bob",))).press(RUN, FACES)
    assert [ship.fuel for ship in game.view(ALICE).ships] == [5, None]
    assert [ship.fuel for ship in game.view(BOB).ships] == [None, 8]
    assert [text for text in heard(game.events, BOB) if "left" in text] == ["Patrol has 8 fuel left."]
    for crew, ship in ((ALICE, "Freighter"), (BOB, "Patrol")):
        lines = heard(game.events, crew)
        assert sum(" fuel = " in text for text in lines) == 2
        assert [text.split("'")[0] for text in lines if "showed" in text] == [ship]


@pytest.mark.parametrize("tie", ["evader", "pursuer"])
def test_the_odds_are_what_the_hundred_rolls_give(tie):
    rules = HouseRules({"chase_tie": tie})
    start = chase(rules=rules)
    freighter, patrol = (card(start.board, ship, Viewer(Role.WARDEN)) for ship in (FREIGHTER, PATROL))
    escapes = sum(
        not chase(rules=rules).press(RUN, {"freighter chase": ours, "patrol chase": theirs}).scene.contacts
        for ours, theirs in product(range(1, 11), repeat=2)
    )
    running = grid(start.scene, Course.EVADE, freighter, patrol, guessed_speed=0)
    hunting = grid(start.scene, Course.PURSUE, patrol, freighter, guessed_speed=0)
    assert dict(running.rows)[3][running.bids.index(2)] == escapes
    assert dict(hunting.rows)[2][hunting.bids.index(3)] == 100 - escapes


def test_the_summary_tells_of_every_run_in_the_past_tense():
    game = chase().press(RUN, FACES).press(button=2).press()
    game.press(RUN, {"freighter chase": 10, "patrol chase": 1})
    assert CHASE.summary(Play(game.scene, game.board), game.events) == (
        "Freighter and Patrol were within firing range. "
        "Freighter ran from Patrol, and was caught. Freighter ran from Patrol, and got away."
    )


def test_the_choice_of_range_gives_this_tables_costs():
    rules = HouseRules({MINIMUM_FUEL[Range.CONTACT].key: "5"})
    advice = Game(CHASE, Chase(id="s", name="Run", rules=rules)).stage.advice
    assert "1 at detection range, 2 at firing range and 5 at contact range" in advice
