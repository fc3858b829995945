"""Who is told what, and when."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.accounts import addresses
from campaigns.journal import reports, sessions
from campaigns.journal.digest import revising
from campaigns.table import deadlines, timing
from campaigns.table.models import Device, Seat, Table
from tests.cast import committing
from tests.notifications.conftest import press
from tests.table import autoplay


def shoot(fight, player):
    weapon = "Carbine" if player is fight.alice else "Rivet gun"
    player.seal(action=f"attack:{weapon}", target=fight.hunter)


def next_round(fight):
    fight.advance()
    fight.advance()


def test_a_move_and_a_reveal_are_each_told_once(fight, subscribe, connect, send):
    phone, channel = subscribe(fight.alice), connect(fight)
    send()
    assert phone.take() == [
        {
            "title": fight.campaign.name,
            "text": "Your move: Alice.",
            "path": fight.alice.path,
            "deadline": None,
        }
    ]
    assert channel.texts() == [rf"**{fight.campaign.name}**: Your move\: Alice and Bob."]
    for player in (fight.bob, fight.alice, fight.alice):
        shoot(fight, player)
    assert send() is None
    assert phone.take() == channel.take() == []
    fight.advance()
    send()
    assert phone.texts() == ["Round 1 is revealed."]
    assert channel.texts() == [f"**{fight.campaign.name}**: Round 1 is revealed."]


def test_all_that_is_due_comes_as_one_message_without_what_has_been_done(fight, subscribe, send):
    phone = subscribe(fight.alice)
    shoot(fight, fight.alice)
    fight.advance()
    next_round(fight)
    send()
    assert phone.texts() == ["Round 1 is revealed. Your move: Alice."]


def test_a_push_and_a_post_lead_to_the_tunnels_new_address(fight, subscribe, connect, send, monkeypatch):
    monkeypatch.setattr(addresses, "_shared_origin", "https://old.example.org")
    phone, channel = subscribe(fight.alice), connect(fight)
    addresses.share_at("https://new.example.org")
    send()
    assert phone.take()[0]["path"] == f"https://new.example.org{fight.alice.path}"
    assert channel.texts()[0].endswith(f"\n<https://new.example.org{fight.alice.path}>")


def test_a_player_at_the_table_has_a_minute_to_move_first(fight, subscribe, send):
    Seat.objects.update(socket="open")
    quick, slow = subscribe(fight.alice), subscribe(fight.bob)
    send(seconds=30)
    shoot(fight, fight.alice)
    assert slow.take() == []
    send(seconds=31)
    assert (quick.texts(), slow.texts()) == ([], ["Your move: Bob."])


def test_the_warden_is_told_once_the_table_has_waited_a_minute(fight, subscribe, send):
    laptop = subscribe(fight.warden)
    send(minutes=2)
    assert laptop.texts() == ["Write a slip for Dr. Imre."]
    fight.advance()
    send()
    assert laptop.take() == []
    send(minutes=1)
    (message,) = laptop.take()
    assert (message["text"], message["path"]) == ("Press “Next round”.", fight.warden.path)


def test_real_dice_and_called_rolls_are_asked_of_their_owner(fight, subscribe, connect, send):
    fight.alice.do("real_dice", characters=fight.alice.id, on=True)
    shoot(fight, fight.alice)
    alice, bob, channel = subscribe(fight.alice), subscribe(fight.bob), connect(fight)
    fight.advance()
    fight.warden.do("call", who=fight.bob.id, stat="fear")
    send()
    assert alice.texts() == ["The table waits for your dice, or a number from your sheet."]
    assert bob.texts() == ["Roll for Bob: Fear save."]
    assert channel.texts() == [f"**{fight.campaign.name}**: Waiting for dice from Alice."]


@pytest.fixture
def by_post(fight):
    fight.settings(by_post=True, deadline_hours=48)
    fight.change(lambda state: None)
    return fight


def test_only_those_who_still_owe_are_reminded_and_the_servers_reveal_is_told(
    by_post, subscribe, connect, send
):
    alice, bob, warden = (subscribe(person) for person in (by_post.alice, by_post.bob, by_post.warden))
    channel, deadline = connect(by_post), Table.objects.get().deadline
    assert send(minutes=1) == deadline - timedelta(hours=6)
    assert [message["deadline"] for message in (*alice.take(), *bob.take())] == [deadline.isoformat()] * 2
    assert f"<t:{int(deadline.timestamp())}:R>" in channel.texts()[0]
    warden.take()
    shoot(by_post, by_post.alice)
    send(hours=42)
    assert (alice.texts(), bob.texts()) == ([], ["The deadline is near. Still to move: Bob."])
    assert r"The deadline is near. Still to move\: Bob." in channel.texts()[0]
    assert warden.texts() == ["The deadline is near. Your slips are not down yet."]
    send(hours=6)
    with committing():
        deadlines.run_due_tables()
    send()
    assert alice.texts() == bob.texts() == warden.texts() == ["Round 1 is revealed."]


def test_a_reminder_follows_its_deadline_and_is_never_sent_after_it(by_post, subscribe, send):
    phone = subscribe(by_post.alice)
    send()
    phone.take()
    by_post.change(lambda state: timing.pause(state, state.table))
    assert send() is None
    by_post.change(lambda state: timing.set_time_left(state, state.table, timedelta(hours=4), paused=False))
    assert abs(send() - (Table.objects.get().deadline - timedelta(hours=1))) < timedelta(seconds=1)
    assert send(hours=5) is None
    assert phone.take() == []


def test_a_report_is_told_when_it_is_first_published(table, subscribe, connect, send):
    phone, warden, channel = subscribe(table.alice), subscribe(table.warden), connect(table)
    with revising(table.id) as state:
        report = reports.end_session(state, sessions.current(table.campaign))
        report.text = "We lived."
    told = []
    for _ in range(2):
        with revising(table.id) as state:
            reports.publish(state, report)
        send()
        told += phone.take()
    (message,) = told
    assert message["text"] == f"The report of session {report.session.number} is published."
    assert "We lived." in table.alice.page(message["path"])
    assert (len(channel.take()), warden.take()) == (1, [])


@pytest.mark.parametrize(
    "leave",
    [
        lambda fight: fight.warden.do("remove_seat", seat=fight.alice.seat),
        lambda fight: fight.warden.do("hand_over", seat=fight.bob.seat, character=fight.alice.id),
        lambda fight: Device.objects.filter(seat=fight.alice.seat).delete(),
        lambda fight: press(fight.alice, "off"),
    ],
    ids=["removed", "handed on", "signed out", "turned off"],
)
def test_a_phone_that_has_left_gets_nothing_more_even_of_what_was_waiting(fight, subscribe, send, leave):
    gone, staying = subscribe(fight.alice), subscribe(fight.bob)
    leave(fight)
    fight.advance()
    send()
    assert (gone.calls, staying.texts()) == (0, ["Round 1 is revealed."])


@pytest.mark.parametrize("how", ["signed out", "new password"])
def test_a_wardens_browser_that_is_signed_out_gets_nothing_more(fight, subscribe, send, how):
    laptop = subscribe(fight.warden)
    if how == "signed out":
        fight.warden.client.logout()
    else:
        fight.user.set_password("another")
        fight.user.save()
    assert send(minutes=2) is None
    assert laptop.calls == 0


def test_a_tap_makes_no_query_for_notifications_unless_some_are_on(fight, subscribe):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            shoot(fight, fight.bob)
        return sum("notifications_" in query["sql"] for query in captured)

    assert queries() == 0
    subscribe(fight.alice)
    assert queries() == 1
    press(fight.alice, "off")
    assert queries() == 0


def test_a_change_that_is_rolled_back_tells_nobody(fight, subscribe, send):
    phone = subscribe(fight.alice)
    shoot(fight, fight.alice)
    with autoplay.what_if(fight):
        fight.advance()
    assert send() is None
    assert phone.calls == 0
