"""Ways round the seal that must stay shut."""

import pytest

from campaigns.engine.creatures import characters
from campaigns.exports.archive.packing import pack
from campaigns.table.models import Seat
from tests.cast import text_of
from tests.permissions.test_routes import stored_rows
from tests.table import autoplay


def test_viewing_as_a_player_or_acting_for_one_shows_no_slip(fight):
    fight.alice.seal(action="other", text="MARKER")
    viewed, acting = (
        fight.warden.page(f"as/{fight.alice.id}/"),
        fight.warden.dialog("act_for", fight.alice.id),
    )
    assert "aiming at YOU" in viewed
    assert "Carbine" in acting
    assert "MARKER" not in viewed + acting


def test_a_seat_changing_hands_is_announced_and_the_newcomer_sees_no_earlier_slip(fight):
    fight.alice.seal(action="other", text="MARKER")
    newcomer = fight.join("Alice")
    fight.warden.do("hand_over", seat=newcomer.seat, character=newcomer.id)
    assert "Alice is now played from a new phone" in fight.bob.reads("log")
    assert "Sealed before you sat down" in newcomer.reads("prompts")
    assert "MARKER" not in "".join(fight.everything_for(newcomer))


def test_a_second_device_gets_what_the_first_does_and_nobody_elses_slip(fight):
    fight.alice.seal(action="other", text="HERS")
    fight.alice.do("note", text="HER NOTE", secret=True)
    fight.bob.seal(action="other", text="BOB'S MARKER")
    others = (fight.warden, fight.bob, fight.screen)
    before = [person.panels() for person in others]
    laptop = fight.alice.second_device()
    assert [person.panels() for person in others] == before
    assert fight.everything_for(laptop) == fight.everything_for(fight.alice)
    assert "HERS" in laptop.reads("prompts") and "HER NOTE" in laptop.reads("journal")
    assert "MARKER" not in "".join(fight.everything_for(laptop))
    laptop.seal(action="other", text="SECOND THOUGHTS")
    assert "SECOND THOUGHTS" in fight.alice.reads("prompts")
    assert not any("SECOND THOUGHTS" in "".join(fight.everything_for(person)) for person in others)


def test_a_key_is_on_its_own_page_and_nowhere_else(fight, caplog):
    caplog.set_level("DEBUG")
    key = fight.alice.key()
    laptop = fight.alice.second_device(key)
    assert key in laptop.page("key/")
    assert fight.warden.get(f"{laptop.path}key/").status_code == 404
    people = (fight.warden, fight.bob, fight.screen, laptop)
    seen = "".join(text for person in people for text in fight.everything_for(person))
    seen += pack(fight.campaign).decode() + caplog.text
    assert Seat.objects.get(id=laptop.seat).key_digest not in seen
    assert key.replace("-", "") not in (seen + repr(stored_rows())).replace("-", "")


def test_a_neighbour_who_is_handed_a_character_sees_no_earlier_slip(fight):
    fight.alice.seal(action="other", text="MARKER")
    fight.warden.do("hand_over", seat=fight.bob.seat, character=fight.alice.id)
    assert "MARKER" not in "".join(fight.everything_for(fight.bob))


def test_freeing_a_character_does_not_give_their_slip_to_the_warden(fight):
    fight.alice.seal(action="other", text="MARKER")
    fight.warden.do("free_character", seat=fight.alice.seat, character=fight.alice.id)
    assert "Only its players can read it" in fight.warden.reads("prompts")
    assert "MARKER" not in "".join(fight.everything_for(fight.warden))


def test_a_quick_foe_sees_the_slips_only_once_all_else_is_announced_and_locked(table):
    table.start("Warehouse ambush")
    table.edit("Hunter B", quick=True)
    table.advance()
    slow, stage = table.piece("Hunter A").id, table.token
    table.advance()
    assert "Hunter B will see your slip" in table.alice.reads("prompts")
    table.alice.seal(action="other", text="MARKER")
    assert "MARKER" not in table.warden.page()
    table.advance()
    assert "MARKER" in table.warden.reads("revealed")
    assert "face up and locked" in table.bob.reads("log")
    assert [prompt.name for prompt in table.current_stage.stage.prompts] == ["Hunter B"]
    assert table.alice.attempt_seal(action="move")
    assert table.warden.attempt_seal(slow, action="move")
    assert table.warden.attempt_seal(slow, stage=stage, action="move")


def test_players_who_declare_first_are_seen_only_once_locked(table):
    table.house_rules(declares_first="players")
    table.start("Warehouse ambush")
    table.advance()
    table.alice.seal(action="other", text="MARKER")
    assert "MARKER" not in table.warden.page()
    table.advance()
    assert "MARKER" in table.warden.reads("revealed")
    assert "face up and locked" in table.bob.reads("log")
    assert table.alice.attempt_seal(action="move")


def test_review_first_delays_the_results_and_never_the_flip(fight):
    fight.settings(review_first=True)
    fight.alice.seal(action="other", text="MARKER", priority=True)
    fight.rig(fight.alice.id, "priority", 100, 72)
    fight.advance()
    assert "72 against 35" in fight.warden.reads("revealed")
    for person in (fight.alice, fight.bob, fight.screen):
        assert "MARKER" in person.reads("revealed")
        assert "72 against" not in "".join(fight.everything_for(person))
    assert fight.piece("Alice").stress == 2
    fight.warden.do("show", stage=fight.token)
    assert "72 against 35" in fight.bob.reads("revealed")
    assert fight.piece("Alice").stress == 3


def test_an_undone_reveal_leaves_slips_face_up_and_a_change_is_a_logged_amendment(fight):
    fight.alice.seal(action="other", text="MARKER")
    fight.advance()
    fight.undo()
    assert "MARKER" in fight.bob.reads("revealed")
    assert "Ask the Warden to amend" in fight.alice.attempt_seal(action="move")[""]
    fight.warden.seal(fight.alice.id, action="other", text="Run")
    assert "The Warden amends Alice's slip: Run." in fight.bob.reads("log")


def test_bidding_afresh_takes_a_restart_in_plain_view(fight):
    fight.alice.seal(action="other", text="MARKER")
    stage = fight.token
    fight.advance()
    fight.warden.do("restart", stage=fight.token)
    assert "restarts the round" in fight.bob.reads("log")
    assert (fight.current_stage.record.slips, fight.current_stage.record.faces) == ({}, {})
    fight.advance()
    assert fight.alice.attempt_seal(stage=stage, action="move")
    fight.alice.seal(action="move")


def test_undoing_a_secret_step_is_secret_too(fight):
    before = [person.panels() for person in (fight.alice, fight.screen)]
    fight.warden.do("add_foes", name="Lurker", hidden=True)
    fight.undo()
    assert "Undone: Adding Lurker" in fight.warden.reads("log")
    assert [person.panels() for person in (fight.alice, fight.screen)] == before


@pytest.fixture
def chase(make_table):
    """The demo chase with slips asked for. `ours` is the crew's prompt, and `theirs` the Warden's."""
    table = autoplay.start(make_table, "chase")
    table.advance()
    table.theirs, table.ours = sorted(
        table.current_stage.stage.prompts, key=lambda prompt: bool(prompt.holders)
    )
    table.pen = autoplay.hand(table, table.ours)
    table.mate = next(player for player in table.players if player is not table.pen)
    return table


def test_the_wardens_own_slip_is_locked_before_they_enter_anothers(chase):
    assert "Seal your own first" in chase.warden.attempt_seal(chase.ours.key, slip="E", fuel=3)[""]
    chase.warden.seal(chase.theirs.key, slip="P", fuel=1)
    chase.warden.seal(chase.theirs.key, slip="P", fuel=2)
    chase.warden.seal(chase.ours.key, slip="E", fuel=3)
    assert "locked" in chase.warden.attempt_seal(chase.theirs.key, slip="P", fuel=4)[""]


def test_a_crew_shares_its_slip_and_leanings_and_only_the_pen_seals(chase):
    assert "seals for the crew" in chase.mate.attempt_seal(chase.ours.key, slip="E", fuel=3)[""]
    chase.mate.seal(chase.ours.key, command="suggest", slip="E", fuel=4)
    assert "leans to" in chase.pen.reads("prompts")
    assert "leans to" not in text_of(chase.warden.page(f"as/{chase.mate.id}/"))
    chase.pen.seal(chase.ours.key, slip="E", fuel=3)
    assert chase.current_stage.record.slips[chase.ours.key].text in chase.mate.reads("prompts")


def test_someone_joining_a_crew_sees_no_slip_or_leaning_from_before(chase):
    ship = next(piece for piece in chase.board if chase.pen.id in getattr(piece, "crew", ()))
    chase.edit(ship.name, crew=tuple(member for member in ship.crew if member != chase.mate.id))
    chase.pen.seal(chase.ours.key, command="suggest", slip="E", fuel=4)
    chase.pen.seal(chase.ours.key, slip="E", fuel=3)
    chase.edit(ship.name, crew=tuple(character.id for character in characters(chase.board)))
    seen = chase.mate.reads("prompts")
    assert "Sealed before you sat down" in seen
    assert "leans to" not in seen
    assert chase.current_stage.record.slips[chase.ours.key].text not in seen


def test_chase_slips_stay_down_and_locked_while_real_dice_are_rolled(chase):
    chase.pen.do("real_dice", characters=chase.pen.id, on=True)
    chase.pen.seal(chase.ours.key, slip="E", fuel=3)
    written = chase.current_stage.record.slips[chase.ours.key].text
    chase.advance()
    assert written not in "".join(chase.everything_for(chase.warden))
    assert chase.pen.attempt_seal(chase.ours.key, slip="E", fuel=4)
    assert chase.warden.attempt_seal(chase.theirs.key, slip="P", fuel=4)
    (die,) = chase.current_stage.record.pending[0].wanted
    chase.pen.do("faces", stage=chase.token, **{die.key: "0"})
    assert written in chase.warden.reads("revealed")
    assert chase.current_stage.record.faces[die.key] == 10


def test_the_slip_of_someone_taken_off_stage_is_never_shown(fight):
    fight.alice.seal(action="other", text="MARKER")
    fight.warden.do("on_stage", who=fight.alice.id)
    fight.advance()
    assert "MARKER" not in "".join(fight.everything_for(fight.bob))


def test_an_undisclosed_ships_die_is_shown_to_the_warden_alone(chase):
    chase.warden.seal(chase.theirs.key, slip="P", fuel=1)
    chase.rig(chase.piece("Patrol").id, "chase", 10, 7)
    chase.advance()
    assert "Patrol 7 + 5 Speed makes 12" in chase.warden.reads("revealed")
    assert "Patrol ? + ? Speed makes 12" in chase.pen.reads("revealed")
