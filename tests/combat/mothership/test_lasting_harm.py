import pytest
from msgspec.structs import replace

from campaigns.engine.notation import Edge
from campaigns.engine.sheet_entries import Effect, OwnRoll, Span
from campaigns.games.calls import Call
from campaigns.games.mothership.offers import Offer
from campaigns.games.mothership.spacers import Spacer
from campaigns.table.boards import read_piece
from tests.cast import text_of
from tests.permissions.kit import MARKER
from tests.site.test_own_tables import paste, stored
from tests.table.test_harm import edit_sheet, rig_next_step

KEYS = ("wound-blunt", "wound-bleeding", "wound-gunshot", "wound-fire", "wound-gore")
HEADER = "d10|Blunt Force|Bleeding|Gunshot|Fire & Explosives|Gore & Massive"
ROWS = "0-4|Bump|Nick|Graze|Singe|Bite\n5-9|Break|Gash|Holed. Bleeding +2. Gain 1 Stress.|Burn|Maul"
COLUMNS = f"{HEADER}\n{ROWS}"


def press(person, command, offer, **data):
    return person.attempt(command, offer=offer.id, roll=offer.name, **data)


def shoot(table, face, harm="gunshot"):
    rig_next_step(table, table.alice.id, "wound", face)
    table.warden.do("hurt", who=table.alice.id, amount=15, harm=harm)
    return table.board.all(Offer)[-1]


def answer(table, person, *faces, purpose="rest", sides=100):
    (call,) = (call for call in table.board.all(Call) if call.who == person.id)
    keys = {f"{person.id}/{purpose}/{sides}/{nth}": face for nth, face in enumerate(faces)}
    table.change(lambda state: state.record(f"call:{call.id}").faces.update(keys))
    person.do("answer_call", calls=call.id)


def test_bleeding_adds_up_shows_ticks_and_stops(fight):
    fight.alice.do("bleed", who=fight.alice.id)
    fight.warden.do("bleed", who=[fight.alice.id, fight.hunter], amount=2)
    assert fight.bob.attempt("stop_bleeding", who=fight.alice.id)
    assert "Alice Bleeding 3" in fight.bob.reads("roster")
    fight.advance()
    assert "Alice takes 3 from Bleeding: Health 12 of 15." in fight.bob.reads("revealed")
    assert "Hunter A takes 1 Wound from Bleeding." in fight.bob.reads("revealed")
    assert "Hunter A: +2" not in "".join(fight.everything_for(fight.bob))
    assert "Bleeding 2" not in "".join(fight.bob.panels().values())
    fight.alice.do("stop_bleeding", who=fight.alice.id)
    assert "no Bleeding" in fight.alice.attempt("stop_bleeding", who=fight.alice.id)["who"]


def test_a_hidden_foe_bleeds_unseen_and_someone_off_stage_not_at_all(fight):
    fight.warden.do("bleed", who=[fight.piece("Rafter drone").id, fight.bob.id])
    fight.edit("Bob", on_stage=False)
    fight.advance()
    assert (fight.piece("Rafter drone").down, fight.piece("Bob").health_lost) == (True, 0)
    assert "drone" not in "".join(fight.everything_for(fight.alice))


def test_real_dice_are_asked_for_a_wound_from_bleeding(fight):
    fight.change(lambda state: state.table.real_dice.append(fight.alice.id))
    fight.edit("Alice", bleeding=1, health_lost=14)
    fight.advance()
    fight.alice.do("faces", stage=fight.token, **{f"{fight.alice.id}/wound/10/0": 7})
    assert "Alice, Wound table (bleeding): 7." in fight.bob.reads("log")


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        ROWS,
        "Wounds\r\n" + COLUMNS.replace("|", "\t").replace("d10", "").replace("Bump", '"Bump\n"'),
        COLUMNS.replace("|", ","),
        f"| {HEADER} |\n|---|---|---|---|---|---|\n| " + ROWS.replace("\n", " |\n| ") + " |",
    ],
    ids=["pipes", "no heading", "spreadsheet", "csv", "markdown"],
)
def test_five_columns_become_five_tables(table, text):
    assert "Saved as 5 tables" in paste(table, "wound", text).content.decode()
    assert {key: rows[0].text for key, rows in stored(table).items()} == dict(
        zip(KEYS, ("Bump", "Nick", "Graze", "Singe", "Bite"), strict=True)
    )


def test_columns_go_by_their_headings_and_a_fault_names_its_column(table):
    paste(table, "wound-fire", "d10|Severity|Gore|Fire\n0-9|Grave|Maul|Burn")
    assert {key: rows[0].text for key, rows in stored(table).items()} == {
        "wound-gore": "Maul (Grave)",
        "wound-fire": "Burn (Grave)",
    }
    page = paste(table, "wound", COLUMNS.replace("Gash", "")).content.decode()
    assert "Bleeding: Line 3 has a roll and no result." in text_of(page)


@pytest.mark.parametrize(
    ("shared", "harm", "told"),
    [
        ("Ouch", "gunshot", "(gunshot): 4. Holed"),
        ("Ouch", "fire", "(fire): 4. Ouch"),
        ("Ouch", "", "table: 4. Ouch"),
        ("Blunt: Bump; Fire: Burn; Gore: Maul", "fire", "(fire): 4. Burn"),
    ],
)
def test_the_type_picks_its_table_and_the_one_table_serves_for_the_rest(table, shared, harm, told):
    paste(table, "wound", f"0-9 {shared}")
    paste(table, "wound-gunshot", "0-9 Holed")
    assert shoot(table, 4, harm).row == told.rpartition(" ")[2]
    assert told in table.bob.reads("log")


def test_real_dice_keep_the_type_and_edge_of_damage_from_the_sheet(table):
    paste(table, "wound", COLUMNS)
    table.change(lambda state: state.table.real_dice.append(table.alice.id))
    table.alice.do("hurt", who=table.alice.id, amount=15, harm="fire [-]")
    (call,) = table.board.all(Call)
    dice = {f"{call.id}/{table.alice.id}/wound/10/{nth}": face for nth, face in enumerate((8, 0))}
    table.alice.do("answer_call", calls=call.id, **dice)
    assert "Wound table (fire): 0 (of 8 and 0 [-]). Singe" in table.bob.reads("log")
    assert "Singe" in table.alice.reads("offers")
    assert table.alice.attempt("hurt", who=table.alice.id, amount=1, harm="acid")["harm"]


def test_a_wound_typed_on_the_sheet_is_asked_for_its_type(table):
    paste(table, "wound", COLUMNS)
    rig_next_step(table, table.alice.id, "wound", 6)
    assert edit_sheet(table.alice, table.alice.id, wounds=1) == {}
    assert "Which table?" in table.alice.reads("offers")
    assert press(table.alice, "type_wound", table.board.all(Offer)[0], type="gunshot") == {}
    assert "+2 Bleeding" in table.alice.reads("offers")


def test_a_rows_effects_are_offered_once_each_and_never_forced(table):
    paste(table, "wound", COLUMNS)
    offer = shoot(table, 7)
    assert (table.piece("Alice").bleeding, table.bob.reads("offers")) == (0, "")
    assert press(table.bob, "take_offer", offer, effect="+2 Bleeding")
    assert press(table.alice, "take_offer", offer, effect="+2 Bleeding") == {}
    assert "already" in press(table.warden, "take_offer", offer, effect="+2 Bleeding")[""]
    assert press(table.warden, "take_offer", offer, effect="Holed") == {}
    assert press(table.warden, "drop_offer", offer) == {}
    alice = table.piece("Alice")
    assert (alice.bleeding, alice.stress, alice.conditions, table.board.all(Offer)) == (2, 2, ("Holed",), ())
    table.undo()
    assert "+1 Stress" in table.alice.reads("offers")


def test_a_panic_row_gives_a_timed_condition_and_only_the_warden_stresses_the_others(table):
    paste(table, "panic", f"1-20 Shakes. [-] on Combat for 3 rounds. Nearby crew gain 2 Stress. {MARKER}")
    table.edit("Alice", stress=20)
    table.warden.do("call", who=table.alice.id, stat="panic")
    answer(table, table.alice)
    (offer,) = table.board.all(Offer)
    assert "<img src=x" not in table.alice.panels()["offers"]
    assert press(table.alice, "take_offer", offer, effect="+2 Stress for the others")
    assert press(table.alice, "take_offer", offer, effect="Shakes [-] on Combat, 3 rounds") == {}
    assert table.alice.reads("offers") == ""
    assert press(table.warden, "take_offer", offer, effect="+2 Stress for the others") == {}
    assert table.piece("Alice").effects == (Effect("Shakes", Edge.DISADVANTAGE, ("combat",), Span.ROUNDS, 3),)
    assert [table.piece(name).stress for name in ("Bob", "Dr. Imre")] == [4, 4]


def test_a_waiting_panic_recalls_the_trauma_response_and_reads_a_table_pasted_meanwhile(table):
    table.edit("Alice", stress=20, trauma="Those nearby make a Fear save")
    table.warden.do("call", who=table.alice.id, stat="panic")
    answer(table, table.alice)
    assert "Those nearby make a Fear save" in table.warden.reads("offers")
    assert "/tables/panic/" in table.warden.panels()["offers"]
    assert "/tables/" not in table.alice.panels()["offers"]
    paste(table, "panic", "1-20 Nosebleed. Bleeding +1.")
    assert "/tables/" not in table.warden.panels()["offers"]
    assert press(table.alice, "take_offer", table.board.all(Offer)[0], effect="+1 Bleeding") == {}
    assert table.piece("Alice").bleeding == 1


def test_a_waiting_wound_reads_its_types_column_of_a_table_pasted_meanwhile(table):
    shoot(table, 7)
    paste(table, "wound", COLUMNS)
    assert "+2 Bleeding" in table.alice.reads("offers")


def test_with_no_pasted_row_the_plain_buttons_lapse_at_the_next_round(fight):
    shoot(fight, 7)
    fight.warden.do("hurt", who=fight.hunter, amount=1)
    fight.advance()
    assert "+1 Stress +1 Bleeding A condition" in fight.alice.reads("offers")
    assert "Hunter" not in fight.warden.reads("offers")
    fight.advance()
    assert fight.board.all(Offer) == ()


def wounded_by_bleeding(fight):
    """Plays a round that ends in a Wound for Alice, whose row is "Gash. Bleeding +3"."""
    paste(fight, "wound", "0-4 Nick. Bleeding +1\n5-9 Gash. Bleeding +3")
    fight.advance()
    fight.edit("Alice", bleeding=1, health_lost=14)
    fight.change(lambda state: state.table.real_dice.append(fight.alice.id))
    while fight.piece("Alice").wounds == 0:
        if "Roll your dice" in fight.alice.reads("wanted"):
            fight.alice.do("faces", stage=fight.token, **{f"{fight.alice.id}/wound/10/0": 7})
        else:
            fight.advance()
    (offer,) = fight.board.all(Offer)
    return offer


def test_an_amended_wound_does_not_keep_what_its_old_row_added(fight):
    assert press(fight.alice, "take_offer", wounded_by_bleeding(fight), effect="+3 Bleeding") == {}
    amendment = {"stage": fight.token, f"{fight.alice.id}/wound/10/0": 2}
    assert "Undo back to it first" in fight.warden.attempt("amend", **amendment)[""]
    fight.undo()
    fight.warden.do("amend", **amendment)
    assert (fight.piece("Alice").bleeding, fight.board.all(Offer)[0].row) == (1, "Nick. Bleeding +1")


def test_a_row_waits_until_it_is_answered_and_then_its_bare_name_lapses(fight):
    offer = wounded_by_bleeding(fight)
    assert "for Alice" in fight.warden.reads("offers_ahead")
    fight.advance()
    assert (fight.board.all(Offer), fight.warden.reads("offers_ahead")) == ((offer,), "")
    assert press(fight.alice, "take_offer", offer, effect="+3 Bleeding") == {}
    assert "Tap to add: Gash" in fight.alice.reads("offers")
    fight.warden.do("end_scene", scene=fight.board.scene.id)
    assert fight.board.all(Offer) == ()


def test_the_end_of_a_fight_says_that_bleeding_is_now_the_wardens(fight):
    fight.warden.do("bleed", who=[fight.alice.id, fight.hunter])
    fight.warden.do("end_scene", scene=fight.board.scene.id)
    assert "Still bleeding: Alice. Outside a fight, that damage is left" in fight.bob.reads("log")
    fight.warden.do("set_alive", who=fight.alice.id)
    assert "Bleeding" not in fight.bob.reads("roster")


def test_a_foes_row_is_the_wardens_and_offers_no_stress(fight):
    paste(fight, "wound", "0-9 Take it badly: Bleeding +2, gain 1 Stress")
    fight.warden.do("hurt", who=fight.hunter, amount=1)
    assert [effect.label for effect in fight.board.all(Offer)[0].effects] == ["+2 Bleeding"]
    assert "badly" not in "".join(fight.everything_for(fight.alice))


def test_minimum_stress_holds_by_every_route(table):
    table.edit("Bob", minimum_stress=0)
    assert edit_sheet(table.alice, table.alice.id, minimum_stress=4) == {}
    assert table.piece("Alice").stress == 4
    assert "minimum, 4" in table.alice.attempt("stress", who=table.alice.id, by=-1)[""]
    assert "minimum, 4" in edit_sheet(table.warden, table.alice.id, stress=3)["stress"]
    table.warden.do("stress_all", who=[table.alice.id, table.bob.id], amount="−5")
    assert [table.piece(name).stress for name in ("Alice", "Bob")] == [4, 0]
    assert edit_sheet(table.alice, table.alice.id, minimum_stress=1, stress=1) == {}
    stored_low = {"kind": "spacer", "id": "a", "name": "A", "stress": 0, "minimum_stress": 999}
    assert read_piece(stored_low).stress == 20


def test_stress_for_everyone_is_one_roll_and_one_undo(table):
    crew = [spacer.id for spacer in table.board.all(Spacer)]
    table.warden.do("stress_all", who=crew, amount="1d5")
    (stress,) = {spacer.stress for spacer in table.board.all(Spacer)}
    assert stress > 2
    table.undo()
    assert {spacer.stress for spacer in table.board.all(Spacer)} == {2}
    assert "from 1 to 20" in table.warden.attempt("stress_all", who=crew, amount=21)["amount"]


@pytest.mark.parametrize(
    ("place", "faces", "stress"),
    [
        ({}, [23], 6),
        ({}, [19], 2),
        ({}, [20], 9),
        ({}, [24], 10),
        ({"comfort": True}, [71, 14], 5),
        ({"danger": True}, [71, 14], 10),
    ],
)
def test_a_rest_save_is_against_the_lowest_save_and_removes_its_units(table, place, faces, stress):
    table.edit("Alice", stress=9, minimum_stress=2)
    table.warden.do("call_rest", who=table.alice.id, danger=True)
    table.warden.do("call_rest", who=table.alice.id, **place)
    assert "Under 24" in table.alice.reads("calls")
    answer(table, table.alice, *faces)
    assert table.piece("Alice").stress == stress


def test_a_condition_can_name_the_rest_save_which_the_sheet_answers(table):
    table.alice.do("afflict", who=table.alice.id, condition="Nightmares [-] on rest saves")
    assert "Rest 24" not in table.alice.reads("sheet")
    table.warden.do("call_rest", who=table.alice.id)
    assert "Rest 24 called" in table.alice.reads("sheet")
    table.alice.do("roll_sheet", who=table.alice.id, check="rest", call=table.board.all(Call)[0].id)
    assert "Alice, Rest save (Nightmares [-]):" in table.bob.reads("log")


def test_a_foe_has_no_rest_save_and_an_own_roll_of_that_name_keeps_its_button(fight):
    assert "Only characters" in fight.warden.attempt("call", who=fight.hunter, stat="rest")["who"]
    fight.edit("Alice", rolls=(OwnRoll("Rest", "1d6", 4),))
    assert "Rest 4+ on d6" in fight.alice.reads("sheet")


def test_a_rest_asks_for_a_missing_save_and_takes_real_dice(table):
    table.put(replace(table.piece("Alice"), body=None, stress=9))
    table.change(lambda state: state.table.real_dice.append(table.alice.id))
    table.warden.do("call_rest", who=table.alice.id)
    (call,) = table.board.all(Call)
    mine = f"{call.id}/{table.alice.id}"
    table.alice.do("answer_call", calls=call.id, **{f"{mine}/body": 18, f"{mine}/rest/100/0": 17})
    assert "Rest save: 17 against 18" in table.bob.reads("log")
    assert table.piece("Alice").stress == 2


def test_a_condition_changes_a_called_panic_check_and_its_odds(table):
    table.edit("Alice", stress=10, conditions=("Calm",), effects=(Effect("Calm", Edge.ADVANTAGE),))
    table.warden.do("call", who=table.alice.id, stat="panic")
    assert "25% to panic" in table.alice.reads("calls")
    answer(table, table.alice, 2, 15, purpose="panic", sides=20)
    assert "Panic check (Calm [+]): 15 (of 2 and 15 [+]) against Stress 10. Holds" in table.bob.reads("log")


def test_a_panic_check_that_holds_leaves_the_others_results_in_view(table):
    table.edit("Alice", stress=20)
    table.edit("Bob", stress=0, minimum_stress=0)
    table.warden.do("call", who=[table.alice.id, table.bob.id], stat="panic")
    answer(table, table.alice)
    answer(table, table.bob)
    assert "Bob Panic check Holds" in table.warden.reads("latest")
    assert "Alice Panic check Panic" in table.warden.reads("latest")


def test_the_death_save_waits_where_the_warden_decides(table):
    rig_next_step(table, table.alice.id, "death", 7)
    table.warden.do("hurt", who=table.alice.id, amount=99)
    assert "death save: 7" in table.warden.dialog("character", table.alice.id)
    assert "death save" not in "".join(table.everything_for(table.alice))
    table.warden.do("heal", who=table.alice.id, amount=1)
    assert "death save" not in table.warden.dialog("character", table.alice.id)
