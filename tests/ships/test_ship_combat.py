from pathlib import Path

import msgspec
from msgspec.structs import replace

from campaigns.engine.dice import ScriptedDice
from campaigns.engine.house_rules import HouseRules, Row
from campaigns.engine.procedure import Play
from campaigns.engine.roll_tables import read_rows
from campaigns.games.calls import Call
from ships.rules.megadamage import MEGADAMAGE, take_hits
from ships.rules.ship_combat.ending import give_up
from ships.rules.ship_combat.procedure import SHIP_COMBAT
from ships.rules.ship_combat.scene import Battle, Choice, Intent, Order
from tests.ships.cast import ALICE, BOB, CUTTER, PATROL, Game, heard

INTENTS = {"intent-freighter": Order(Intent.ESCAPE), "intent-patrol": Order(Intent.BOARD)}
CHECKS = {"freighter combat": 64, "patrol combat": 21}
DAMAGE = {"freighter megadamage": [1] * 9, "patrol megadamage": [8] * 9}
GIVE_WAY = Order(choice=Choice.INTENT)


def battle(*pieces, **scene):
    scene = Battle(**{"id": "s", "name": "Fight", "ships": ("freighter", "patrol")} | scene)
    return Game(SHIP_COMBAT, scene, *pieces)


def at_the_choice(*pieces, checks=CHECKS):
    return battle(*pieces).press(faces=DAMAGE).press(INTENTS, checks)


def three_at_the_choice():
    intents = {
        "intent-freighter": Order(Intent.ESCAPE, attack=("patrol", "cutter")),
        "intent-patrol": Order(Intent.BOARD, attack=("freighter",)),
        "intent-cutter": Order(Intent.DUMP, attack=("freighter",)),
    }
    game = battle(CUTTER, ships=("freighter", "patrol", "cutter")).press()
    return game.press(intents, {"freighter combat": [12, 64], "patrol combat": 21, "cutter combat": 11})


def buttons(game):
    return [button.label for button in game.stage.buttons]


def test_the_two_buttons_spell_out_what_follows():
    (field,) = at_the_choice().stage.prompts[0].fields
    assert [option.label for option in field.options] == ["Take 3 hits (4 of 6 in all)", "Let them board us"]
    assert "next round's 2 hits destroy us" in field.options[0].hint
    (field,) = at_the_choice(checks={"freighter combat": 88, "patrol combat": 22}).stage.prompts[0].fields
    assert field.options[0].hint == "This destroys the ship."


def test_each_attacker_can_be_conceded_to_separately():
    _, each = three_at_the_choice().stage.prompts[0].fields
    assert [(option.label, option.hint) for option in each.options] == [
        ("Let Patrol board us", "It deals 1 hit"),
        ("Let Cutter make us dump cargo", "It deals 2 hits"),
    ]


def test_when_both_stand_firm_there_is_a_lull_with_the_next_hits_looming():
    game = at_the_choice().press()
    assert (game["freighter"].hits, game["patrol"].hits) == (4, 2)
    assert (buttons(game), game.view(ALICE).looming) == (["Next round: 2 hits each"], 2)


def test_boarding_offers_a_fight_with_the_same_crew():
    game = at_the_choice().press({"choice-freighter": GIVE_WAY})
    assert buttons(game) == ["Continue as a fight", "End the combat", "Another round"]
    assert game.press().outcome.then.procedure == "mothership"
    assert (game["alice"].stress, game["alice"].on_stage) == (3, True)
    summary = SHIP_COMBAT.summary(Play(game.scene, game.board), game.events)
    assert summary == "Freighter and Patrol fought for 1 round. Patrol boarded Freighter."


def test_when_both_concede_the_escape_is_suggested_whatever_the_roster_order():
    swapped = {"intent-freighter": Order(Intent.BOARD), "intent-patrol": Order(Intent.ESCAPE)}
    game = (
        battle()
        .press()
        .press(swapped, CHECKS)
        .press({"choice-freighter": GIVE_WAY, "choice-patrol": GIVE_WAY})
    )
    assert buttons(game) == ["Patrol gets away from Freighter", "Freighter boards Patrol", "Both", "Neither"]
    assert game.press().scene.left == {"patrol": "escaped"}
    assert buttons(game) == ["End the combat"]


def test_an_escape_needs_every_enemy_to_give_way():
    game = three_at_the_choice()
    game.put(replace(game["freighter"], hull=9))
    assert game.press({"choice-patrol": GIVE_WAY}).scene.left == {}
    game = three_at_the_choice()
    game.put(replace(game["freighter"], hull=9))
    game.press({"choice-patrol": GIVE_WAY, "choice-cutter": GIVE_WAY})
    assert game.scene.left == {"freighter": "escaped"}
    assert buttons(game)[0] == "End the combat"


def test_giving_up_ends_it_in_the_middle_of_a_round():
    game = at_the_choice()
    game.board = give_up(game.scene, game.board, game["freighter"]).board
    assert (buttons(game), game.stage.prompts) == (["End the combat"], ())


def test_a_late_ship_acts_from_the_next_round():
    game = at_the_choice(CUTTER)
    game.put(replace(game.scene, arriving=("cutter",)))
    assert [prompt.name for prompt in game.stage.prompts] == ["Freighter", "Patrol"]
    game.press({"choice-freighter": GIVE_WAY}).press(button=2).press()
    assert [prompt.name for prompt in game.stage.prompts] == ["Freighter", "Patrol", "Cutter"]
    assert game["cutter"].hits == 2


def test_a_critical_failure_reaches_only_the_crew_on_stage():
    game = at_the_choice(replace(BOB, on_stage=False), checks={"freighter combat": 88})
    assert (game["alice"].stress, game["bob"].stress) == (3, 2)
    assert [(call.who, call.stat) for call in game.board.all(Call)] == [("alice", "panic")]


def test_every_hit_leaves_named_damage_from_the_wardens_own_table():
    game = battle(rules=HouseRules(tables={"megadamage": (Row(1, 10, "Gremlins: everywhere"),)}))
    game.press(faces=DAMAGE).press(INTENTS, CHECKS).press()
    assert "Freighter, Megadamage 1. Gremlins: everywhere" in heard(game.events, ALICE)
    assert [(damage.name, damage.count) for damage in game.view(ALICE).sides[0].ship.damage] == [
        ("Gremlins", 4)
    ]


def test_the_same_damage_twice_at_once_is_told_once():
    game = battle()
    dice = ScriptedDice({"freighter megadamage": [4, 9, 4]})
    _, events = take_hits(game.board, game["freighter"], 3, dice, HouseRules(), "")
    assert [event.text.split(".")[0] for event in events[1:]] == [
        "Freighter, Megadamage 4 ×2",
        "Freighter, Megadamage 9",
    ]


def test_the_rule_page_prints_the_stand_in_that_is_rolled():
    page = (Path(__file__).parents[2] / "docs/rules/ships.md").read_text("utf-8")
    table = page[page.index("| d10 |") : page.index("## Repairs")]
    assert read_rows(table, 10) == MEGADAMAGE.stand_in


def test_the_odds_of_a_check_are_shown_only_for_a_known_stat():
    ours, theirs = battle().press().view(ALICE).sides
    assert [chance.percent for chance in ours.odds] == ["3%", "27%", "63%", "7%"]
    assert theirs.odds == ()
    assert battle(replace(PATROL, disclosed=("combat",))).press().view(ALICE).sides[1].odds


def test_an_enemys_numbers_change_nothing_that_a_player_is_told():
    def told(patrol):
        game, views = battle(patrol), []
        for answers in (None, INTENTS, None):
            game.press(answers, CHECKS | DAMAGE)
            views.append(msgspec.json.encode((game.view(ALICE), game.stage.prompts[:1], game.stage.title)))
        return heard(game.events, ALICE), views

    assert told(PATROL) == told(replace(PATROL, speed=1, fuel=2, combat=77, hull=3))
