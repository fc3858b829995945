"""What each answer from a service leads to, and what the page says of it."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections
from django.utils import timezone

from campaigns.notifications import calling, sending
from campaigns.notifications.models import Destination, Notification
from config.bench.processes import PACKAGES
from tests.cast import text_of
from tests.notifications.conftest import page_of, press
from tests.notifications.services import SILENCE, WEBHOOK


@pytest.fixture(params=["push", "discord"])
def inbox(request, fight, subscribe, connect):
    """A destination of each kind, with one message due."""
    if request.param == "push":
        inbox, person = subscribe(fight.alice), fight.alice
    else:
        inbox, person = connect(fight), fight.warden
    inbox.test = lambda: press(person, "test", service=request.param)
    inbox.page = lambda: text_of(person.page(page_of(person)))
    return inbox


@pytest.mark.parametrize("status", [404, 410])
def test_an_address_that_is_gone_is_never_used_again(fight, inbox, send, status):
    inbox.answers = [(status, {}, "")]
    send()
    fight.advance()
    assert send(hours=1) is None
    assert "nothing to test" in inbox.test()
    assert inbox.calls == 1
    assert f"no longer knows this address ({status})" in inbox.page()
    assert Destination.objects.get().address == ""


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [({"Retry-After": "90"}, "", 90), ({}, '{"retry_after": 20.5}', 20.5), ({"Retry-After": "soon"}, "", 60)],
)
def test_a_wait_that_is_asked_for_is_kept_by_the_test_button_too(inbox, send, headers, body, seconds):
    inbox.answers = [(429, headers, body)]
    send()
    send(seconds=seconds - 10)
    assert "asked for a wait" in inbox.test()
    assert inbox.calls == 1
    send(seconds=10)
    assert len(inbox.take()) == 1
    assert "failed" not in inbox.page()


def test_a_redirect_is_not_followed(inbox, services, send):
    elsewhere = services.new_browser()
    inbox.answers = [(307, {"Location": elsewhere.subscription["endpoint"]}, "")]
    assert send() is None
    assert (inbox.calls, elsewhere.calls) == (1, 0)
    assert "answered with a redirect" in inbox.page()


def test_a_failing_service_is_tried_five_times_with_growing_rests(inbox, send):
    inbox.answers = [(503, {}, "")] * 9
    rests, due = [], send()
    while due:
        rests.append(round((due - timezone.now()) / timedelta(seconds=30)) / 2)
        due = send(minutes=rests[-1])
    assert (rests, inbox.calls) == ([0.5, 2, 10, 60], 5)


def test_the_test_button_says_what_came_of_it(inbox, monkeypatch):
    assert "took the test" in inbox.test()
    assert "This is a test." in inbox.texts()[0]
    inbox.answers = [(403, {}, ""), SILENCE]
    assert "refused the message (403)" in inbox.test()
    monkeypatch.setattr(calling, "TIMEOUT", 0.05)
    assert "did not answer within 0.05 seconds" in inbox.test()


@pytest.mark.django_db(transaction=True)
def test_a_silent_service_holds_up_no_tap_and_no_second_sender_repeats_it(fight, subscribe, services, send):
    silent, other = subscribe(fight.alice), subscribe(fight.bob)
    silent.answers = [SILENCE]

    def first_sender():
        sending.send_due()
        connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(first_sender)
        assert services.silent.wait(30)
        assert other.arrivals.get(timeout=30)["text"] == "Your move: Bob."
        fight.bob.seal(action="attack:Rivet gun", target=fight.hunter)
        send()
        assert not first.done()
        services.released.set()
        first.result()
    assert (silent.calls, other.calls) == (1, 1)
    send(seconds=30)
    assert silent.texts() == ["Your move: Alice."]


def test_the_longest_message_fits(fight, inbox, send):
    for letter in "*\x01😀":
        fight.settings(name=letter * 80)
        Destination.objects.get().outbox.create(
            text=letter * 5000, due=timezone.now(), expires=timezone.now() + timedelta(hours=1)
        )
        send()
    assert len(inbox.take()) == 3


def test_an_address_off_the_list_is_neither_stored_nor_called(fight, services, subscribe, send):
    good = services.new_browser().subscription
    assert "does not call" in press(fight.alice, "on", **good | {"endpoint": "https://push.example.org/a"})
    for bad in ({"p256dh": "A" * 87}, {"auth": "abc"}, {"auth": "é"}, {"p256dh": ""}):
        assert "keys could not be read" in press(fight.alice, "on", **good | bad)
    typed = {"action": "on", "service": "discord", "webhook": "https://discord.com/channels/1/2"}
    refused = fight.warden.client.post(page_of(fight.warden), typed).content.decode()
    assert "not a Discord webhook" in refused
    assert typed["webhook"] in refused
    assert fight.alice.client.post(page_of(fight.alice), typed | {"webhook": WEBHOOK}).status_code == 404
    assert not Destination.objects.exists()

    subscribe(fight.alice)
    Destination.objects.update(address="https://push.example.org/a")
    send()
    assert "known push service" in Destination.objects.get().failure
    assert not Notification.objects.exists()


def test_turning_on_twice_leaves_one_destination(fight, connect, send):
    connect(fight)
    channel = connect(fight)
    send()
    assert channel.calls == 1


def test_starting_up_imports_no_http_client(tmp_path):
    code = (
        "import sys; from config.bootstrap import load_django; load_django(sys.argv[1]); import config.urls; "
        "print({'pywebpush', 'py_vapid', 'aiohttp', 'requests'} & set(sys.modules))"
    )
    started = subprocess.run([sys.executable, "-c", code, tmp_path], cwd=PACKAGES, capture_output=True)
    assert started.stdout.strip() == b"set()"
