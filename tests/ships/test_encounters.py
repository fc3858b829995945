"""Ship encounters at the live table."""

import random
import re

import pytest

from campaigns.engine import dice
from campaigns.games.calls import Call
from ships.rules.ship import Ship
from tests.journal import kit
from tests.table.autoplay import what_if


def key(table, slip, name):
    return f"{slip}-{table.piece(name).id}"


def open_fire(table, *more):
    ships = [table.piece(name).id for name in ("Freighter", "Patrol", *more)]
    table.warden.do("start_encounter", procedure="ship_combat", ships=ships)
    table.advance()


def to_the_choice(table, ours=64, theirs=21):
    open_fire(table)
    table.alice.seal(key(table, "intent", "Freighter"), intent="escape")
    table.warden.seal(key(table, "intent", "Patrol"), intent="board")
    table.rig(table.piece("Freighter").id, "combat", 100, ours)
    table.rig(table.piece("Patrol").id, "combat", 100, theirs)
    table.advance()


def lean(person, prompt, **fields):
    assert person.attempt_seal(prompt, command="suggest", **fields) == {}


@pytest.fixture
def twice(table, monkeypatch):
    """Gives what `play(table, variant)` returns for each variant, from the same start and the same dice."""

    def run(play, *variants):
        seen = []
        for variant in variants:
            monkeypatch.setattr(dice.chance, "choice", random.Random(1).choice)
            with what_if(table):
                seen.append(play(table, variant))
        return seen

    return run


def test_only_the_crew_learns_of_its_leanings_and_its_second_slip(table, twice):
    rival = table.join("Dr. Imre")
    table.warden.do("save_ship", name="Tug", crew=rival.id)
    to_the_choice(table)

    def play(table, choice):
        lean(table.bob, key(table, "choice", "Freighter"), choice=choice)
        table.alice.seal(key(table, "choice", "Freighter"), choice=choice)
        outside = [table.everything_for(device) for device in (table.warden, table.screen, rival)]
        return outside, table.alice.reads("prompts")

    (outside, crew), (other_outside, other_crew) = twice(play, "damage", "intent")
    assert outside == other_outside
    assert "Bob leans to: Take 3 hits" in crew
    assert "Bob leans to: Let Patrol board us" in other_crew


def test_no_phone_can_tell_two_enemies_apart(twice):
    def play(table, numbers):
        table.edit("Patrol", **numbers)
        patrol, seen = table.piece("Patrol"), []
        table.start("Patrol chase")
        table.advance()
        seen += [table.alice.dialog("ship_odds"), table.alice.dialog("ship_sheet", patrol.id)]
        table.warden.seal(f"fuel-{patrol.id}", slip="P", fuel=2)
        table.alice.seal(key(table, "fuel", "Freighter"), slip="E", fuel=2)
        table.rig(patrol.id, "chase", 10, 13 - patrol.speed // 10)
        table.rig(table.piece("Freighter").id, "chase", 10, 1)
        for _ in ("reveal", "to combat", "open fire"):
            table.advance()
        table.warden.do("refuel", ship=patrol.id, amount=1)
        table.warden.seal(f"intent-{patrol.id}", intent="board")
        table.rig(patrol.id, "combat", 100, 21)
        table.advance()
        table.advance()
        return seen, table.everything_for(table.alice), table.everything_for(table.screen)

    first, other = twice(play, {}, {"speed": 88, "combat": 77, "fuel": 3, "tank": 40, "hull": 4})
    assert first == other


def test_opening_hits_that_are_told_by_the_beat_are_not_told_again_when_the_round_begins(table):
    table.settings(pace="by_beat")
    table.edit("Patrol", hull=1)
    open_fire(table)
    told = re.findall(r'<li id="([^"]+)" data-beat', table.screen.panels()["revealed"])
    assert told
    assert "destroyed" not in table.screen.page().lower()
    table.warden.do("next_beat", stage=table.token)
    *earlier, _ = re.findall(r'<li id="([^"]+)" data-beat', table.screen.panels()["revealed"])
    assert earlier == told
    assert "Patrol is destroyed." in table.screen.reads("revealed")


def test_undoing_the_second_reveal_restores_the_ships_and_keeps_slips_and_dice(table):
    to_the_choice(table)
    before = table.board
    lean(table.bob, key(table, "choice", "Freighter"), choice="intent")
    table.alice.seal(key(table, "choice", "Freighter"), choice="damage")
    table.advance()
    after = table.board
    assert len(table.piece("Freighter").damage) == 4
    table.undo()
    assert table.board == before
    assert "Take 3 hits" in table.screen.reads("revealed")
    assert "leans" not in table.warden.page() + table.screen.page()
    assert "Too late" in table.alice.attempt_seal(key(table, "choice", "Freighter"), choice="intent")[""]
    table.advance()
    assert table.board == after


def test_a_critical_failure_puts_a_panic_check_on_every_phone_and_undo_takes_it_off(table):
    to_the_choice(table, ours=88)
    for phone in (table.alice, table.bob):
        assert "Panic check" in phone.pushes()[-1]["calls"]
    assert table.piece("Bob").stress == 3
    table.undo()
    assert (table.board.all(Call), table.piece("Bob").stress) == ((), 2)


def test_an_illegal_bid_is_refused_beside_its_field_and_the_earlier_slip_stands(table, freighter):
    table.start("Patrol chase")
    table.advance()
    table.alice.seal(f"fuel-{freighter}", slip="E", fuel=3)
    assert table.alice.attempt_seal(f"fuel-{freighter}", slip="E", fuel=1) == {
        "slip-fuel": "Evading at firing range takes at least 2 fuel."
    }
    assert "slip-fuel" in table.alice.attempt_seal(f"fuel-{freighter}", slip="P", fuel=9)
    table.advance()
    assert table.piece("Freighter").fuel == 5


def test_coming_back_asks_the_pen_for_a_slip_and_the_crew_for_a_suggestion(table):
    to_the_choice(table)
    assert "Write a slip for Freighter." in table.alice.page("missed/")
    assert "You can suggest a move for Freighter." in table.bob.page("missed/")


def test_the_pen_is_passed_by_its_holder(table, freighter):
    to_the_choice(table)
    assert "whoever seals" in table.bob.attempt("pass_pen", ship=freighter, to=table.bob.id)[""]
    assert "seals for the crew" in table.bob.attempt_seal(f"choice-{freighter}", choice="damage")[""]
    table.alice.do("pass_pen", ship=freighter, to=table.bob.id)
    table.bob.seal(f"choice-{freighter}", choice="damage")
    assert "seals for the crew" in table.alice.attempt_seal(f"choice-{freighter}", choice="intent")[""]
    assert "Bob now seals for the crew" in table.screen.reads("latest")


def test_joining_a_crew_is_announced_and_shows_no_earlier_slip(table, freighter, patrol):
    to_the_choice(table)
    table.warden.seal(f"choice-{patrol}", choice="intent")
    table.warden.do(
        "save_ship", ship=patrol, name="Patrol", speed=57, combat=50, hull=10, hits=1, crew=table.bob.id
    )
    assert "Joining the crew of Patrol: Bob." in table.alice.reads("log")
    assert "cannot read it" in table.bob.reads("prompts")
    assert "Let Freighter escape" not in table.bob.page()
    assert table.bob.id not in table.piece("Freighter").crew


def test_only_the_pen_gives_up_and_the_warden_can_undo_it(table, freighter, patrol):
    to_the_choice(table)
    assert table.bob.attempt("give_up", ship=freighter) == table.alice.attempt("give_up", ship=patrol) != {}
    table.alice.do("give_up", ship=freighter)
    assert table.current_stage.stage.title == "It is over"
    table.undo()
    assert table.current_stage.stage.title == "Who gives way?"


def test_a_crew_cannot_give_up_between_the_flip_and_its_result(table, freighter):
    to_the_choice(table)
    table.settings(review_first=True)
    table.advance()
    assert "Wait" in table.alice.attempt("give_up", ship=freighter)[""]


def test_a_late_ship_from_a_name_alone_and_conceding_to_one_of_two(table, freighter, patrol):
    to_the_choice(table)
    table.warden.do("bring_ships", name="Cutter")
    cutter = table.piece("Cutter").id
    assert "Cutter arriving" in table.alice.reads("scene")
    table.advance()
    table.advance()
    table.alice.seal(f"intent-{freighter}", intent="escape", attack=[patrol, cutter])
    table.warden.seal(f"intent-{patrol}", intent="board", attack=freighter)
    table.warden.seal(f"intent-{cutter}", intent="other", text="<b>tow</b> them", attack=freighter)
    table.rig(freighter, "combat", 100, 10, 12)
    table.rig(patrol, "combat", 100, 21)
    table.rig(cutter, "combat", 100, 22)
    table.advance()
    table.warden.do("faces", stage=table.token, **{f"{cutter}/combat": 40})
    table.alice.seal(f"choice-{freighter}", choice="some", concede=cutter)
    assert "<b>tow" not in table.alice.page()
    table.advance()
    assert table.board.scene.granted == ((cutter, freighter),)
    assert table.piece("Freighter").hits == 1 + 3 + 2 + 1


def test_a_ship_can_be_taken_out_and_brought_back(table, patrol):
    open_fire(table)
    table.warden.do("send_ship_off", ship=patrol)
    assert table.current_stage.stage.title == "It is over"
    table.warden.do("bring_ships", ships=patrol)
    table.advance()
    assert table.piece("Patrol").hits == 3


def test_the_fleet_is_checked_when_an_encounter_starts(table, freighter, patrol):
    def start(*ships):
        return table.warden.attempt("start_encounter", procedure="chase", ships=ships)["ships"]

    assert "two ships" in start(freighter)
    table.put(*(Ship(id=f"s{n}", name=f"Drone {n}") for n in range(11)))
    assert "at most 12" in start(freighter, patrol, *(f"s{n}" for n in range(11)))
    table.edit("Patrol", hits=10)
    assert "repair first: Patrol" in start(freighter, patrol)


def test_the_odds_follow_a_guess_until_the_speed_is_disclosed(table, freighter, patrol):
    table.start("Patrol chase")
    table.advance()
    guessed = table.alice.dialog("ship_odds", f"{freighter} {patrol} E 50")
    assert "if their Speed is in the 50s" in guessed
    table.warden.do("disclose", ship=patrol, numbers="speed")
    known = table.alice.dialog("ship_odds")
    assert "if its Speed" not in known
    assert known.partition("<table")[2] == guessed.partition("<table")[2] != ""


def test_the_crew_of_another_ship_sits_out_a_boarding(table):
    table.warden.do("save_ship", name="Tug", crew=table.piece("Dr. Imre").id)
    to_the_choice(table)
    table.alice.seal(key(table, "choice", "Freighter"), choice="intent")
    table.advance()
    table.advance("fight")
    assert [table.piece(name).on_stage for name in ("Alice", "Dr. Imre")] == [True, False]
    assert "sitting out the boarding: Dr. Imre" in table.alice.reads("log")
    table.warden.do("end_scene", scene=table.board.scene.id)
    assert table.piece("Dr. Imre").on_stage


def test_among_many_ships_a_crew_sees_its_own_and_the_rest_fold_away(table):
    for name in ("Tug", "Barge"):
        table.warden.do("save_ship", name=name)
    open_fire(table, "Tug", "Barge")
    near, far = table.alice.reads("scene").split("3 more ships")
    assert ("Freighter" in near, "Tug" in near, "Tug" in far) == (True, False, True)
    assert "more ships" not in table.screen.reads("scene")


def test_the_report_tells_of_a_crew_and_its_ship_in_the_past_tense(table):
    table.edit("Freighter", hits=2, damage=("Fire below: it spreads.",))
    kit.take_notes(table.warden, "@ Bay 9", "met Okoro")
    open_fire(table)
    table.warden.do("give_up", ship=table.piece("Patrol").id)
    table.advance()
    text = kit.end(table).text
    assert "party" not in text
    for words in ("The crew: ", "The crew met Okoro.", "Patrol gave up.", "We left the crew at"):
        assert words in text
    assert "The Freighter still needs repairs for three hits (fire below" in text
    assert "Patrol still needs" not in text
