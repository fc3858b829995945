"""How much formatting a text may hold, and how much one player may add."""

import pytest
from django.urls import reverse

from campaigns.engine import limits
from campaigns.engine.events import Role, Viewer
from campaigns.journal import notes
from campaigns.journal.models import Note, Report
from campaigns.journal.writing import density
from campaigns.journal.writing.markup import Reader, as_html
from campaigns.journal.writing.note_syntax import parse_note
from campaigns.talk import speaking

SPARSE_TABLE = "|a" * 300 + "|\n" + "|-" * 300 + "|\n" + "b\n" * 300
DENSE = {
    "bullets": "- a\n" * 49_500,
    "numbers": ("1. " * 9 + "a\n") * 6_000,
    "quotes": "'a " * 60_000,
    "a sparse table": SPARSE_TABLE,
    "one long link, used often": f"[a]: https://example.org/{'a' * 100_000}\n\n" + "[a] " * 1_000,
}


@pytest.mark.parametrize("text", DENSE.values(), ids=DENSE)
def test_what_is_too_dense_to_parse_is_shown_as_plain_words_without_its_secrets(text):
    html = as_html(f"<b>[[Real name|Alias]]\n\n:::warden\nHidden\n:::\n\n{text}", Reader())
    assert html.startswith("<p>&lt;b&gt;Alias<br>") and "Hidden" not in html
    assert len(html) < 3 * limits.REPORT


def test_a_dense_secret_does_not_change_how_the_rest_looks():
    assert as_html(f"*Seen*\n\n:::warden\n{DENSE['bullets']}:::", Reader()) == as_html("*Seen*", Reader())


def test_the_longest_report_of_ordinary_prose_is_within_the_limit():
    paragraph = (
        "We met [[Okoro]] by the lock, and she wouldn't say *why* it was open. " + "So it went on. " * 12
    )
    assert density.marks(f"{paragraph}\n\n" * (limits.REPORT // len(paragraph))) < limits.FORMATTING_MARKS


def test_a_dense_report_is_refused_but_one_that_is_stored_can_be_cut_down(table):
    table.warden.do("note", text="We sail.")
    number = table.campaign.sessions.last().number
    session = f"{table.warden.path}sessions/{number}/"
    table.warden.client.post(f"{session}details/", {"number": number, "end": "on"})
    report = Report.objects.filter(session__number=number)

    def save(text):
        form = {"version": report.get().version, "text": text}
        return table.warden.client.post(f"{session}report/autosave/", form).text

    assert "15,000 marks" in save(DENSE["bullets"])
    report.update(text=DENSE["bullets"] * 2)
    assert "Saved." in save(DENSE["bullets"] + "- a\n" * 1_000)
    assert "15,000 marks" in save(DENSE["bullets"] + "---\n" * 1_000)


def test_a_short_note_or_page_cannot_stand_for_a_vast_table(table):
    assert "15,000 marks" in table.alice.attempt("note", text=SPARSE_TABLE)["text"]
    page = {"name": "Grid", "kind": "lore", "truth": SPARSE_TABLE}
    assert "15,000 marks" in table.warden.client.post(reverse("journal-page-new", args=[table.id]), page).text


@pytest.mark.parametrize(
    ("limit", "most", "text", "says"),
    [
        ("PLAYERS_NOTES", 2, "Note {}", "2 notes a session"),
        ("REPORT", 15, "Note {}", "15 characters a session"),
        ("FORMATTING_MARKS", 12, "**Note** {}", "12 marks"),
        ("PLAYERS_PAGES", 2, "[[Page {}]]", "2 pages a session"),
        ("PAGES", 2, "[[Page {}]]", "Past 2 pages"),
    ],
)
def test_a_player_is_held_to_each_limit_and_can_still_cut_down(
    make_table, monkeypatch, limit, most, text, says
):
    table = make_table()
    monkeypatch.setattr(limits, limit, most)
    table.alice.do("note", text=text.format(1))
    table.alice.do("note", text=text.format(2))
    assert says in table.alice.attempt("note", text=text.format(3))["text"]
    table.warden.do("note", text=text.format(4))
    table.bob.do("note", text="Mine")
    monkeypatch.setattr(limits, limit, 1)
    alice = Viewer(Role.PLAYER, table.alice.seat, (table.alice.id,))
    note = Note.objects.filter(author=table.alice.id).first()
    notes.change(note, parse_note(note.text), alice)
    notes.change(note, parse_note("Cut"), alice)
    assert Note.objects.filter(text="Cut").exists()


def test_a_players_talk_has_a_limit_for_the_day(table, monkeypatch):
    monkeypatch.setattr(speaking, "LINES_A_DAY", 1)
    table.alice.do("say", text="One")
    assert "lines a day" in table.alice.attempt("say", text="Two")["text"]
