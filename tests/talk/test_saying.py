"""Narration and table talk."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.journal.models import Note
from campaigns.table import changing
from campaigns.talk.models import Message
from tests.cast import message, text_of
from tests.permissions.kit import MARKER
from tests.talk.kit import all_of, key_of, whisper


def test_talk_reaches_every_screen_with_its_speaker_and_makes_no_note_or_step(table):
    undo = table.warden.reads("undo")
    table.warden.do("say", text="The airlock  cycles.")
    table.alice.do("say", text="Who is [[person:Okoro|there]]?")
    for person, panel in ((table.warden, "talk"), (table.bob, "talk"), (table.screen, "screen_talk")):
        assert "Alice: Who is there?" in person.reads(panel)
        assert "The Warden: The airlock cycles." in person.reads(panel)
    assert "Okoro" not in all_of(table.bob)
    assert not Note.objects.exists()
    assert table.warden.reads("undo") == undo


def test_the_catch_up_has_what_others_said(table):
    table.alice.page()
    table.warden.do("say", text="It knocks.")
    table.alice.do("say", text="Her own.")
    whisper(table.warden, "Psst.", table.alice)
    missed = text_of(table.alice.page("missed/"))
    assert missed.startswith("The Warden: It knocks. The Warden whispers: Psst. private Now: Read a whisper.")


def test_narration_keeps_its_paragraphs_and_is_not_also_listed_as_a_task(table):
    table.settings(by_post=True)
    table.alice.page()
    table.warden.do("say", text="It knocks.\r\n \r\n\r\nIt  waits.")
    missed = table.alice.page("missed/")
    assert "<p>It knocks.</p><p>It waits.</p>" in missed
    assert "Nothing is asked of you now." in missed
    table.warden.do("keep_line", line=Message.objects.get().key, sort="note")
    assert Note.objects.get().parsed.text == "It knocks.\n\nIt waits."


def test_a_scene_shows_fewer_lines_and_the_screen_forgets_last_week(table):
    for number in range(7):
        table.warden.do("say", text=f"Line {number}.")
    assert table.alice.reads("talk").count("Line") == 6
    table.start("Warehouse ambush")
    assert table.alice.reads("talk").count("Line") == 3
    assert table.screen.reads("screen_talk") == "The Warden: Line 6."
    Message.objects.update(at=timezone.now() - timedelta(days=7))
    whisper(table.alice, "Anything.")
    assert table.screen.reads("screen_talk") == ""


def test_earlier_talk_is_paged(table):
    whisper(table.alice, "Hers.")
    for number in range(30):
        table.warden.do("say", text=f"Line {number}.")
    first, second = (text_of(table.alice.dialog("talk", about)) for about in ("all", "all 2"))
    assert first.count("Line") == 30 and "Page 1 of 2" in first
    assert "Hers." in second and "Line" not in second
    assert "Line" not in table.alice.dialog("talk", "whispers")
    assert "Page" not in text_of(table.bob.dialog("talk", "all 2"))
    assert "Line 29" in table.alice.dialog("talk", "no such page")


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (" \n", "Type something first."),
        ("x" * 2001, "A line can have 2,000 characters, and this has 2,001."),
        ("/w Bob it is you", "Not sent, since everyone would read it. To whisper, choose Whisper."),
        ("A door.\n!It lies", "Not sent, since a later paragraph looks secret."),
        ("A door.\n/w Bob it lies", "Not sent, since a later paragraph looks secret."),
        ("Knock.\n" * 21, "A line can have 20 paragraphs, and this has 21."),
        ("A door. :::warden It lies :::", "Not sent, since players would read all of it."),
    ],
    ids=["empty", "long", "chat command", "later secret", "later chat command", "paragraphs", "passage"],
)
def test_what_cannot_be_said_is_refused(table, text, refusal):
    assert table.warden.attempt("say", text=text)["text"].startswith(refusal)
    assert not Message.objects.exists()


def test_a_player_cannot_flood_the_table(table):
    for _ in range(30):
        table.alice.do("say", text="Again")
    assert "30 lines a minute" in table.alice.attempt("say", text="Again")["text"]
    table.bob.do("say", text="Enough")


@pytest.mark.parametrize("command", ["say", "whisper"])
@pytest.mark.parametrize("mark", ["!", "secret: ", "GM: ", "? !"])
def test_the_secret_mark_keeps_a_line_from_the_table_in_any_mode(table, command, mark):
    assert "secret note" in table.warden.do(command, text=f"{mark}HIS", to=table.alice.id)
    assert "Warden alone" in table.alice.do(command, text=f"{mark}HERS", to=table.alice.id)
    assert Note.objects.get(text="HIS").secret
    assert "Alice whispers to you : HERS" in table.warden.reads("talk")
    assert "HIS" not in all_of(table.alice)
    assert "HERS" not in all_of(table.bob) + all_of(table.screen)


def test_a_request_that_is_sent_twice_is_said_once(table):
    body = message("say", text="Once")
    table.alice.send(body)
    table.alice.send(body)
    assert Message.objects.count() == 1


def test_a_line_rebuilds_only_its_own_panels_and_they_make_no_query(table, monkeypatch):
    table.start("Warehouse ambush")
    build, built = changing.build_all_views, []

    def watched(state):
        with CaptureQueriesContext(connection) as queries:
            views = build(state)
        built.append(({key for panels in views.values() for key in panels}, len(queries)))
        return views

    monkeypatch.setattr(changing, "build_all_views", watched)
    table.alice.do("say", text="Duck!")
    whisper(table.alice, "I run.")
    assert built == [({"talk", "screen_talk"}, 0), ({"talk", "unread"}, 0)]


def test_markup_stays_text(table):
    table.bob.page()
    table.edit("Alice", name=MARKER)
    table.alice.do("say", text=MARKER)
    whisper(table.warden, f"{MARKER} too", table.alice, table.bob)
    table.bob.do("keep_line", line=key_of(MARKER), sort="quote")
    for person in (table.warden, table.bob, table.screen):
        assert "&lt;img src=x" in all_of(person)
        assert "<img src=x" not in all_of(person)
