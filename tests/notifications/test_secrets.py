"""A notification tells no more than its reader's screen, and no address gets out."""

import logging
import re
from random import Random

import pytest
import requests
from django.urls import reverse
from requests.adapters import HTTPAdapter

from campaigns.notifications.models import SigningKey
from campaigns.table import registry
from tests.cast import text_of
from tests.notifications.conftest import page_of, press
from tests.table import autoplay

OUR_WORDS = re.compile(
    r"\*\*.*?\*\*: |Your move:|Waiting for a player\.|Round \d+ is revealed\.|The slips are revealed\."
)


def sent(send, inboxes):
    send(minutes=2)
    return [inbox.texts() for inbox in inboxes]


@pytest.mark.parametrize("key", registry.procedures)
def test_no_notification_depends_on_a_slip_or_names_what_its_reader_cannot_see(
    make_table, subscribe, connect, send, key
):
    table, random = autoplay.start(make_table, key), Random(key)
    readers = {connect(table): table.screen, **{subscribe(player): player for player in table.players}}
    inboxes = [*readers, subscribe(table.warden)]
    for current in autoplay.stages(table, random, 4):
        owed = [prompt for prompt in current.stage.prompts if not (prompt.optional or current.slip(prompt))]
        for texts, reader in zip(sent(send, inboxes), readers.values(), strict=False):
            assert texts or not any(reader.id in prompt.holders for prompt in owed)
            for text in texts:
                screen = text_of(" ".join(reader.panels().values()))
                names = re.split(r", | and ", OUR_WORDS.sub("", text.replace("\\", "")).strip(" ."))
                assert [name for name in names if name not in screen] == []
        sealed = [prompt for prompt in current.stage.prompts if prompt.sealed and not prompt.at_once]
        for prompt in {bool(prompt.holders): prompt for prompt in reversed(sealed)}.values():
            received = []
            for given in autoplay.legal_answers(current, prompt, random, 2):
                with autoplay.what_if(table):
                    autoplay.hand(table, prompt).seal(prompt.key, **given)
                    received.append(sent(send, inboxes))
            assert received[0] == received[-1]


def test_results_under_review_and_secret_changes_are_told_to_nobody_else(fight, subscribe, connect, send):
    fight.settings(review_first=True)
    fight.alice.seal(action="attack:Carbine", target=fight.hunter)
    inboxes = [subscribe(fight.alice), connect(fight), subscribe(fight.warden)]
    sent(send, inboxes)
    fight.warden.do("hide", who=fight.other_hunter)
    fight.advance()
    assert sent(send, inboxes) == [[], [], ["Show the table the results."]]
    fight.warden.do("show", stage=fight.token)
    assert sent(send, inboxes)[0] == ["Round 1 is revealed."]


def test_an_amendment_made_in_secret_tells_nothing_again(fight, subscribe, connect, send):
    inboxes = [subscribe(fight.alice), connect(fight)]
    fight.edit("Alice", wounds=1, health_lost=14)
    fight.rig(fight.hunter, "attack", 100, 12)
    fight.rig(fight.hunter, "damage", 10, 4, 5)
    fight.rig(fight.alice.id, "death", 10, 3)
    fight.advance()
    assert all(sent(send, inboxes))
    fight.warden.do("amend", stage=fight.token, **{f"{fight.alice.id}/death/10/0": 9})
    assert sent(send, inboxes) == [[], []]


def test_no_address_or_key_is_in_a_page_an_archive_or_the_log(fight, subscribe, connect, monkeypatch, caplog):
    phone = subscribe(fight.alice)
    connect(fight)
    caplog.set_level(logging.INFO)
    seen = []
    for error in (requests.ConnectionError, RuntimeError):

        def fail(adapter, request, error=error, **_):
            raise error(request.url)

        monkeypatch.setattr(HTTPAdapter, "send", fail)
        seen += [press(fight.warden, "test", service="discord"), press(fight.alice, "test")]
    assert "Discord could not be reached" in seen[0]
    assert "RuntimeError" in caplog.text
    for person in (fight.warden, fight.alice):
        seen += [*fight.everything_for(person), person.page(page_of(person))]
    archive = fight.warden.get(reverse("download_archive", args=[fight.id])).getvalue().decode()
    assert "Warehouse ambush" in archive
    secrets = ["the-secret_token", *phone.subscription.values(), SigningKey.objects.get().pem.split("\n")[1]]
    everything = " ".join([*seen, archive, caplog.text])
    assert [secret for secret in secrets if secret in everything] == []
    assert "Discord" not in fight.alice.page(page_of(fight.alice))
