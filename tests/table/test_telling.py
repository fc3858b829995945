"""Results that the Warden tells beat by beat."""

from random import Random

import pytest

from campaigns.table import registry
from campaigns.table.telling import RevealInTheWay, told_events
from tests.cast import text_of
from tests.table import autoplay

_EACH_ACTS_AT_ONCE = {"morale", "by_hand", "haggle"}


@pytest.fixture
def shot(make_table):
    """Alice goes first and misses. Hunter A then gives her a Wound, and the slips have just turned over."""
    table = make_table(demo="mothership")
    table.settings(pace="by_beat")
    table.start("Warehouse ambush")
    table.advance()
    hunter, alice = table.piece("Hunter A"), table.piece("Alice")
    table.edit("Alice", armor=0)
    table.warden.seal(hunter.id, action=f"attack:{hunter.weapons[0].name}", target=alice.id)
    table.advance()
    table.alice.seal(action=f"attack:{alice.weapons[0].name}", target=hunter.id, priority=True)
    table.rig(alice.id, "priority", 100, 12)
    table.rig(alice.id, "attack", 100, 81)
    table.rig(hunter.id, "attack", 100, 3)
    table.rig(hunter.id, "damage", 10, 9, 9)
    table.advance()
    return table


def next_beat(table, **data):
    table.warden.do("next_beat", stage=table.token, **data)


def telling(table):
    pending = table.current_stage.record.pending if table.board.scene else []
    return next((closing for closing in pending if closing.status == "telling"), None)


def test_the_slips_then_each_beat_and_a_wound_by_itself(shot):
    assert "Try for Priority" in shot.bob.reads("revealed")
    for first_words in (
        "Speed check for Priority",
        "attack on Hunter A",
        "attack on Alice",
        "Alice takes 18",
    ):
        assert first_words not in str(shot.everything_for(shot.alice))
        assert shot.piece("Alice").wounds == 0
        next_beat(shot)
        assert first_words in shot.alice.reads("revealed")
    assert (shot.piece("Alice").wounds, telling(shot)) == (1, None)
    assert "Next round" in shot.warden.reads("controls")


def test_the_rest_can_be_shown_at_once(shot):
    next_beat(shot, rest=True)
    assert shot.piece("Alice").wounds == 1
    assert shot.warden.attempt("next_beat", stage=shot.token) == {"": "There is no more to tell."}


def test_a_change_of_pace_tells_the_rest(shot):
    shot.warden.do("pace", pace="dramatic")
    assert shot.piece("Alice").wounds == 1


def test_undo_takes_back_a_half_told_round_and_keeps_its_dice(shot):
    next_beat(shot)
    shot.undo()
    assert "Speed check" not in shot.bob.reads("revealed")
    shot.advance()
    assert "12 against 35" in shot.bob.reads("revealed")


def test_ending_the_scene_tells_the_rest_first(shot):
    shot.warden.do("end_scene", scene=shot.board.scene.id)
    assert (shot.board.scene, shot.piece("Alice").wounds) == (None, 1)


def test_the_wardens_change_comes_after_what_it_would_rewrite(shot):
    next_beat(shot)
    shot.warden.do("hurt", who=shot.bob.id, amount=1)
    assert telling(shot)
    shot.warden.do("hurt", who=shot.alice.id, amount=99)
    assert "Alice, attack on Hunter A: 81" in shot.bob.reads("revealed")
    assert shot.piece("Alice").down


def test_a_player_cannot_rewrite_a_roll_that_they_have_seen(shot):
    next_beat(shot)
    with pytest.raises(RevealInTheWay):
        shot.edit("Alice", speed=5)
    assert "12 against 35" in shot.bob.reads("revealed")


def test_by_post_nobody_is_there_to_go_on(shot):
    shot.undo()
    shot.settings(by_post=True)
    shot.advance()
    assert shot.piece("Alice").wounds == 1


def test_a_reviewed_draft_is_then_told_by_beat(shot):
    shot.undo()
    shot.settings(review_first=True)
    shot.advance()
    assert "Alice takes 18" in shot.warden.reads("revealed")
    shot.warden.do("show", stage=shot.token)
    assert "Speed check" in shot.bob.reads("revealed")
    assert "attack on" not in shot.bob.reads("revealed")


@pytest.mark.parametrize("key", sorted(set(registry.procedures) - _EACH_ACTS_AT_ONCE))
def test_a_later_beat_reaches_no_player_before_its_time(make_table, key):

    table, random, withheld = autoplay.start(make_table, key), Random(key), 0
    table.settings(pace="by_beat")
    for _ in range(5):
        if table.board.scene is None:
            break
        for person, prompt, given in autoplay.plan_stage(table, random):
            person.attempt_seal(prompt.key, **given)
        table.advance()
        if table.board.scene and not telling(table):
            autoplay.supply_numbers(table)
        while closing := telling(table):
            earlier = {event.text for event in told_events(closing)}
            earlier |= set(table.campaign.lines.values_list("text", flat=True))
            to_come = {event.text for event in closing.events if event.card} - earlier
            to_come = {text for text in to_come if "marker" not in text}  # a slip's own words are face up
            seen = text_of(" ".join(table.alice.panels().values()) + " ".join(table.screen.panels().values()))
            assert [text for text in to_come if text in seen] == []
            withheld += len(to_come)
            next_beat(table)
    assert withheld
