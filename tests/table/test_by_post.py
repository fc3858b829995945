"""Deadlines: what the server does by itself, and how the Warden steers it."""

from datetime import timedelta
from random import Random

import pytest
from django.db import OperationalError
from django.urls import reverse
from django.utils import timezone

from campaigns.engine.creatures import Creature
from campaigns.engine.refusal import Refused
from campaigns.exports.archive.packing import pack
from campaigns.exports.archive.restoring import restore
from campaigns.models import Campaign
from campaigns.table import deadlines, registry
from campaigns.table.models import Line, Step, Table
from ships.rules.ship import Ship
from tests.cast import committing
from tests.table import autoplay

HOUR = timedelta(hours=1)


class Clock:
    """Time that moves only when a test says so. The server's job runs each time that it has."""

    def __init__(self):
        self.now = timezone.now().replace(microsecond=0)

    def passes(self, **length):
        self.now += timedelta(**length)
        with committing():
            return deadlines.run_due_tables()


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def post(clock, fight):
    """The fight, by post, with ten hours for the slips."""
    save_settings(fight, by_post="on", deadline_hours=10)
    return fight


def save_settings(table, **fields):
    fields |= {"name": "Test", "system": table.campaign.system, "theme": table.campaign.theme}
    with committing():
        return table.warden.client.post(reverse("settings", args=[table.id]), fields)


def row(table):
    return Table.objects.get(pk=table.id)


def reveals(table):
    return Step.objects.filter(campaign=table.id, label__startswith="Reveal").count()


def steer(table, command, **data):
    return table.warden.attempt(f"{command}_deadline", wait=row(table).deadline_for, **data)


def seal_all(table):
    table.alice.seal(action="other", text="Bar the door")
    table.bob.seal(action="move")
    table.warden.seal(table.piece("Dr. Imre").id, action="move")


def test_the_countdown_takes_the_deadlines_place_for_all_but_the_warden(post):
    seal_all(post)
    for person in (post.alice, post.screen):
        assert "Turning them over" in person.reads("countdown")
        assert person.pushes()[-1]["deadline"] == ""
    assert "Pause" in post.warden.reads("deadline")


def test_the_server_reveals_once_when_the_time_is_up(post, clock):
    due = clock.now + 10 * HOUR
    post.alice.seal(action="other", text="Bar the door")
    for person in (post.warden, post.alice, post.screen):
        assert f'datetime="{due.isoformat()}"' in person.pushes()[-1]["deadline"]
    assert "Pause" not in post.alice.reads("deadline")
    assert (clock.passes(hours=10, seconds=-1), reveals(post)) == (due, 0)
    assert post.bob.attempt("auto_reveal", stage=post.token) == {"": "Not yet."}
    assert (clock.passes(seconds=1), reveals(post)) == (None, 1)
    assert "Bar the door" in post.screen.pushes()[-1]["revealed"]
    assert "Time is up. No slip from Bob and Dr. Imre." in post.bob.reads("log")
    assert (clock.passes(days=9), reveals(post), post.alice.panels()["deadline"]) == (None, 1, "")


@pytest.mark.parametrize("setting", ["by_post", "auto_reveal"])
def test_the_server_reveals_when_every_slip_is_down_but_not_again_after_an_undo(fight, clock, setting):
    save_settings(fight, **{setting: "on"})
    seal_all(fight)
    assert bool(fight.warden.panels()["deadline"]) == (setting == "by_post")
    assert clock.passes(seconds=3) and not reveals(fight)
    clock.passes(seconds=1)
    assert "Time is up" not in fight.alice.reads("log")
    fight.undo()
    assert (clock.passes(days=9), reveals(fight), fight.current_stage.stage.key) == (None, 1, "party")


def test_a_missing_slip_can_do_the_same_again(post, clock):
    save_settings(post, by_post="on", missing_slip="same")
    post.alice.seal(action="other", text="Bar the door")
    clock.passes(hours=10)
    post.advance()
    post.advance()
    clock.passes(hours=10)
    assert "Time is up. The same again for Alice. No slip from Bob and Dr. Imre." in post.bob.reads("log")
    assert post.current_stage.record.slips[post.alice.id].values["text"] == "Bar the door"


def test_the_warden_extends_pauses_and_shortens(post, clock):
    assert steer(post, "move", hours=2) == {}
    assert row(post).deadline == clock.now + 12 * HOUR
    for hours in ("soon", "nan", 0, 1e9, 719):
        assert "720" in steer(post, "move", hours=hours)["hours"]
    clock.passes(hours=5)
    assert steer(post, "pause") == steer(post, "pause") == {}
    assert "paused, with 7 hours left" in post.alice.reads("deadline")
    seal_all(post)
    assert (clock.passes(days=9), reveals(post)) == (None, 0)
    assert steer(post, "resume") == {}
    assert row(post).deadline == clock.now + 7 * HOUR
    assert steer(post, "move", hours=0.5, from_now=True) == {}
    assert row(post).deadline == clock.now + HOUR / 2
    wait = row(post).deadline_for
    assert post.alice.attempt("pause_deadline", wait=wait) == {"": "That cannot be done from here."}
    clock.passes(seconds=4)
    assert post.warden.attempt("pause_deadline", wait=wait) == {"": "Too late: that deadline is over."}


def test_a_restart_or_a_slip_asked_for_again_gets_more_time(post, clock):
    post.alice.seal(action="attack:Boarding axe", target=post.hunter)
    clock.passes(hours=9)
    post.edit("Alice", weapons=())
    assert "Asked again" in post.alice.reads("log")
    assert row(post).deadline == clock.now + 10 * HOUR
    clock.passes(hours=9)
    post.warden.do("restart", stage=post.token)
    assert row(post).due is None
    post.advance()
    assert row(post).deadline == clock.now + 10 * HOUR


@pytest.mark.parametrize("how", ["the scene ends", "it goes live"])
def test_a_countdown_stops_and_starts_afresh(post, clock, how):
    seal_all(post)
    ends = how == "the scene ends"
    post.warden.do("end_scene", scene=post.board.scene.id) if ends else save_settings(post)
    assert (clock.passes(days=9), reveals(post)) == (None, 0)
    assert [post.alice.panels()[panel] for panel in ("deadline", "countdown")] == ["", ""]
    post.undo() if ends else save_settings(post, by_post="on")
    assert (row(post).due, row(post).deadline) == (clock.now + timedelta(seconds=4), clock.now + 10 * HOUR)


def test_real_dice_and_a_missing_number_get_a_deadline_of_their_own(post, clock):
    Table.objects.filter(pk=post.id).update(real_dice=[post.alice.id])
    post.edit("Bob", combat=None)
    post.alice.seal(action="attack:Boarding axe", target=post.hunter)
    post.bob.seal(action=f"attack:{post.piece('Bob').weapons[0].name}", target=post.hunter)
    assert clock.passes(hours=10) == clock.now + 10 * HOUR
    assert "Dice are due" in post.screen.reads("deadline")
    assert (clock.passes(hours=10), reveals(post), post.piece("Bob").combat) == (None, 1, 30)
    assert "a guess" in post.bob.reads("log") and "a guess" not in post.alice.reads("log")


@pytest.mark.parametrize(
    "kind", [Ship, *dict.fromkeys(system.creature for system in registry.systems.values())], ids=str
)
def test_every_number_that_can_be_missing_has_a_guess(kind):
    blank = kind(id="a", name="A")
    missing = {field for field in kind.__struct_fields__ if getattr(blank, field) is None}
    never_asked_for = {"next_level", "shield", *Creature.__struct_fields__}
    assert missing - never_asked_for <= set(kind.GUESSES)


def test_results_wait_for_a_warden_who_reviews_first(post, clock):
    post.settings(review_first=True)
    assert clock.passes(hours=10) is clock.passes(days=9) is None
    assert (reveals(post), post.current_stage.record.pending[0].status) == (0, "review")
    assert "The Warden is looking over the results" in post.alice.reads("revealed")


def test_a_restored_campaign_is_paused(post, clock):
    archive = pack(Campaign.objects.get(id=post.id))
    owner = type(post.user).objects.create_user("another")
    restored = restore(archive, owner).campaign
    clock.passes(days=9)
    assert (restored.by_post, restored.deadline_hours, reveals(post), reveals(restored)) == (True, 10, 1, 0)
    assert row(restored).seconds_left == 36_000


@pytest.mark.parametrize("fault", [KeyError("fault"), OperationalError("full"), Refused("No way.")], ids=repr)
def test_a_failing_table_neither_blocks_the_others_nor_spins(post, make_table, clock, monkeypatch, fault):
    clock.passes(hours=1)
    other = make_table(demo="mothership")
    save_settings(other, by_post="on", deadline_hours=10)
    other.start("Warehouse ambush")
    other.advance()
    other.advance()
    act = deadlines.act_if_due

    def fail_at_the_first(state):
        act(state)
        if state.campaign.id == post.id:
            raise fault

    monkeypatch.setattr(deadlines, "act_if_due", fail_at_the_first)
    again = clock.passes(hours=10)
    assert (reveals(post), reveals(other)) == (0, 1)
    if isinstance(fault, Refused):
        assert again is None and "paused. No way." in post.warden.reads("log")
    else:
        assert again == clock.now + timedelta(seconds=300 if isinstance(fault, KeyError) else 10)


@pytest.mark.parametrize("key", registry.procedures)
def test_every_sealed_stage_of_every_procedure_is_revealed_by_its_deadline(make_table, clock, key):
    table, random, sealed_stages = autoplay.start(make_table, key), Random(key), 0
    save_settings(table, by_post="on", missing_slip="same")
    Table.objects.filter(pk=table.id).update(real_dice=[player.id for player in table.players])
    for _ in range(8):
        if table.board.scene is None:
            break
        current = table.current_stage
        sealed = any(prompt.sealed and prompt.awaited for prompt in current.stage.prompts)
        assert bool(row(table).deadline) == sealed
        sealed_stages += sealed
        for person, prompt, given in autoplay.plan_stage(table, random)[:-1]:
            person.attempt_seal(prompt.key, **given)
        clock.passes(hours=48) if sealed else table.advance()
        if table.board.scene and table.current_stage.record.pending:
            clock.passes(hours=48)
        assert table.board.scene is None or not table.current_stage.record.pending
        assert not sealed or table.board.scene is None or table.token != current.token
    assert Line.objects.filter(campaign=table.id, text__regex=r"^Time is up\. (No|The same)").count() == (
        sealed_stages
    )
