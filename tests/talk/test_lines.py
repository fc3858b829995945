"""Keeping a line in the journal, and taking one back."""

from django.urls import reverse

from campaigns.journal.models import Note, Page
from campaigns.journal.writing.prose import told
from campaigns.talk.models import Message
from tests.talk.kit import all_of, key_of, whisper


def test_a_line_is_kept_once_with_its_speaker(table):
    table.alice.do("say", text='It said "no" - twice.')
    line = Message.objects.get().key
    assert table.bob.do("keep_line", line=line, sort="quote") == "Kept in the journal as a quote."
    for person in (table.bob, table.warden):
        assert person.do("keep_line", line=line, sort="note") == "That line is in the journal already."
    assert told(Note.objects.get().parsed) == "> “It said 'no' - twice.”\n> — Alice"
    assert "twice" in table.alice.reads("journal")
    Note.objects.all().delete()
    table.warden.do("keep_line", line=line, sort="note")
    assert Note.objects.get().text == 'Alice: It said "no" - twice.'


def test_kept_narration_is_not_read_as_the_marks_of_a_note(table):
    table.warden.do("say", text="@ the *door*")
    table.warden.do("keep_line", line=key_of("@ the *door*"), sort="note")
    assert "@ the *door*" in table.bob.reads("journal")
    assert not Page.objects.exists()


def test_a_kept_whisper_stays_secret_and_tells_the_other_side_nothing(table):
    whisper(table.warden, "MARKER", table.alice)
    for person in (table.warden, table.alice):
        notice = person.do("keep_line", line=key_of("MARKER"), sort="note")
        assert notice == "Kept in the journal as a secret note."
    hers = Note.objects.get(author=table.alice.id)
    edited = table.alice.client.post(reverse("journal-note", args=[table.id, hers.key]), {"text": "MARKER!"})
    assert edited.status_code == 302
    assert list(Note.objects.values_list("text", "secret")) == [("MARKER", True), ("MARKER!", True)]
    assert "MARKER" not in all_of(table.bob)


def test_its_speaker_or_the_warden_takes_a_line_back_and_can_put_it_back(table):
    table.bob.page()
    table.alice.do("say", text="MARKER")
    line = key_of("MARKER")
    assert "Only whoever said" in table.bob.attempt("take_back_line", line=line)[""]
    for taker, other in ((table.alice, table.warden), (table.warden, table.alice)):
        taker.do("take_back_line", line=line)
        taker.do("take_back_line", line=line)
        assert "MARKER taken back Put back" in taker.reads("talk")
        for person in (other, table.bob):
            assert "MARKER" not in person.page() + person.dialog("talk")
        assert "MARKER" not in table.screen.page()
        assert other.attempt("put_back_line", line=line) == {"": "That line has been taken back."}
        assert taker.attempt("keep_line", line=line, sort="note") == {"": "That line has been taken back."}
        taker.do("put_back_line", line=line)
        assert "MARKER" in table.bob.reads("talk")


def test_only_the_latest_line_that_was_taken_back_is_stored(table):
    for text in ("One", "Two"):
        table.warden.do("say", text=text)
        table.bob.do("keep_line", line=key_of(text), sort="note")
        assert "still in the journal" in table.warden.do("take_back_line", line=key_of(text))
    assert Message.objects.get().text == "Two"


def test_a_whisper_that_is_taken_back_is_no_longer_unread(table):
    whisper(table.warden, "Wrong player", table.alice)
    table.warden.do("take_back_line", line=key_of("Wrong player"))
    assert table.alice.reads("unread") == ""
    assert "Wrong player" not in table.alice.page()


def test_a_kept_line_is_in_the_catch_up_once(table):
    table.bob.page()
    table.warden.do("say", text="The hatch opens.")
    table.alice.do("keep_line", line=key_of("The hatch opens."), sort="note")
    missed = table.bob.page("missed/")
    assert missed.count("The hatch opens.") == 1 and "<b>The Warden:</b>" in missed


def test_an_open_catch_up_is_told_which_remarks_still_stand_for_its_viewer(table):
    for text in ("Stands", "Withdrawn"):
        table.warden.do("say", text=text)
    whisper(table.warden, "For Alice", table.alice)
    table.warden.do("take_back_line", line=key_of("Withdrawn"))
    again = table.bob.page(f"missed/?again=1&until={10**17}")
    assert [text in again for text in ("Stands", "Withdrawn", "For Alice")] == [True, False, False]


def test_viewing_as_a_player_does_not_show_what_they_took_back(table):
    whisper(table.alice, "Second thoughts")
    table.alice.do("take_back_line", line=key_of("Second thoughts"))
    assert "Second thoughts" in table.alice.page()
    assert "Second thoughts" not in table.warden.page(f"as/{table.alice.id}/")
