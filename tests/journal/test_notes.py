from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.journal import panels
from campaigns.journal.models import Note
from campaigns.party.rules.clock import clock
from campaigns.table.state import THE_WARDEN, TableState
from tests.journal.kit import edit_page, end, note_of, page_of, post, reads, take_notes


def test_a_note_needs_no_open_session_and_reaches_the_table(table):
    assert table.alice.do("note", text="Met [[Okoro]] in the [[Galley]]") == (
        "Now in the party's journal: Okoro (person) and Galley (place)."
    )
    assert "Session 0" in table.warden.reads("journal")
    assert "Met Okoro in the Galley Alice" in table.bob.reads("journal")


def test_a_players_secret_note_is_for_them_and_the_warden(table):
    table.alice.do("note", text="I pocket the key", secret=True)
    for person, sees in ((table.alice, True), (table.warden, True), (table.bob, False)):
        assert ("pocket" in person.reads("journal")) is sees
        assert ("pocket" in reads(person, "session", 0)) is sees


def test_secrets_change_nothing_on_a_players_screen(table):
    take_notes(table.alice, "! mine")
    take_notes(table.warden, "one", "thread: The hum")
    before = table.alice.panels()
    take_notes(
        table.warden, *(f"! thread: Secret {number}" for number in range(14)), ":::warden [[Cult]] :::"
    )
    take_notes(table.bob, "! a", "! b", "! c")
    assert table.alice.panels() == before


def test_an_empty_or_overlong_note_is_refused_beside_its_field(table):
    assert table.warden.attempt("note", text=" ") == {"text": "Type the note first."}
    assert "10,000" in table.warden.attempt("note", text="x" * 10_001)["text"]
    assert "80 characters" in table.warden.attempt("note", text=f"[[{'x' * 81}]]")["text"]
    assert (
        "40 new pages" in table.alice.attempt("note", text=" ".join(f"[[n{n}]]" for n in range(41)))["text"]
    )
    assert not Note.objects.exists()
    assert not table.campaign.pages.exists()


def test_an_arrival_nests_its_places_and_only_the_warden_moves_the_party(table):
    take_notes(table.warden, "@ Station > Deck 4 > Galley")
    take_notes(table.alice, "@ Bridge")
    assert clock(table.board).place == "Galley"
    assert page_of(table, "Galley").within.within.name == "Station"
    assert "We left the crew at [[Galley]], in [[Deck 4]], in [[Station]]." in end(table).text
    assert "We left the crew at Galley" in table.bob.reads("previously")


def test_undoing_an_arrival_takes_back_the_places_that_it_made_or_gave_away(table):
    take_notes(
        table.warden, "! [[place:Vault]] is below", "@ Station", "@ Station > Dekk 4 > Lift", "@ Vault"
    )
    for _ in range(2):
        table.undo()
    assert list(table.campaign.pages.values_list("name", "secret")) == [("Vault", True), ("Station", False)]


def test_a_late_note_goes_where_it_belongs_even_after_the_end(table):
    take_notes(table.warden, "beta", "delta")
    end(table)
    post(table.alice, "session", 0, text="gamma", after=note_of("beta").key)
    post(table.warden, "session", 0, text="alpha", after="")
    post(table.warden, "session", 0, text="omega", after="last")
    assert [note.text for note in Note.objects.all()] == ["alpha", "beta", "gamma", "delta", "omega"]
    assert {note.session.number for note in Note.objects.all()} == {0}


def test_a_forgotten_arrival_heads_its_part_of_the_report_and_can_be_mended(table):
    take_notes(table.warden, "alpha", "beta", "@ Bridge", "gamma")
    post(table.warden, "session", 0, text="Station > Galey", sort="place", after=note_of("alpha").key)
    post(table.warden, "journal-note", note_of("Galey").key, text="[[Station]] > Galley", sort="place")
    post(table.warden, "session", 0, text="@ woke in [[Cell]]", after="")
    post(table.alice, "session", 0, text="@ Vault", after="")
    post(table.warden, "session", 0, text="! @ Lair", after="")
    assert (clock(table.board).place, page_of(table, "Cell").kind) == ("Bridge", "place")
    assert "Galey" not in reads(table.alice, "journal")
    told = end(table).text.split("\n\n")
    assert told[told.index("Alice wrote: “Vault.”") :][:8] == [
        *("Alice wrote: “Vault.”", "## [[Cell]]", "The crew woke in [[Cell]]. Alpha."),
        *("## [[Galley]], in [[Station]]", "Beta.", "## [[Bridge]]", "Gamma.", "## Where things stand"),
    ]


def test_a_forgotten_last_arrival_is_where_the_session_leaves_the_party(table):
    take_notes(table.warden, "alpha", "beta")
    post(table.warden, "session", 0, text="@ Galley", after=note_of("alpha").key)
    assert clock(table.board).place == "Galley"
    assert end(table).text.count("[[Galley]]") == 2
    post(table.warden, "session", 0, text="@ Bridge", after="last")
    assert "We left the crew at Bridge" in table.bob.reads("previously")
    assert "Name the place." in post(table.warden, "session", 0, text="@ >").content.decode()


def test_the_warden_closes_a_thread_from_the_console(table):
    take_notes(table.warden, "thread: The hum", "met [[Okoro]]")
    hum = page_of(table, "The hum").key
    assert table.alice.attempt("close_thread", thread=hum)
    assert "no longer" in table.warden.attempt("close_thread", thread=page_of(table, "Okoro").key)[""]
    assert "The hum" in table.warden.dialog("close_thread", hum)
    table.warden.do("close_thread", thread=hum, outcome="a loose fan")
    assert "The hum" not in table.bob.panels().get("previously", "")
    assert "## Settled\n\n- [[The hum]]: A loose fan." in end(table).text


def test_only_its_author_and_the_warden_change_a_note(table):
    take_notes(table.alice, "first")
    key = note_of("first").key
    assert post(table.bob, "journal-note", key, text="second").status_code == 404
    post(table.alice, "journal-note", key, text="third")
    assert note_of("third").key == key
    assert [key in person.panels()["journal"] for person in (table.alice, table.bob)] == [True, False]


def test_mending_a_note_takes_back_what_it_let_slip(table):
    take_notes(table.warden, "! [[The Cult]] watches", "met [[Okorro]]")
    edit_page(table, page_of(table, "The Cult"), believed="They sing.")
    take_notes(table.warden, "oops [[the cult]]")
    assert not page_of(table, "The Cult").secret
    post(table.warden, "journal-note", note_of("oops").key, text="oops [[the cult]]", secret="on")
    post(table.warden, "journal-note", note_of("met").key, text="met [[Okoro]]")
    assert list(table.campaign.pages.values_list("name", "secret")) == [("The Cult", True), ("Okoro", False)]


def test_the_panels_make_no_query(table):
    take_notes(table.warden, "thread: The hum", "! it is alive")
    end(table)
    state = TableState(table.id)
    with CaptureQueriesContext(connection) as queries:
        panels.note_box(state, THE_WARDEN)
        assert "alive" in panels.previously(state, THE_WARDEN).secret_notes[0].html
    assert len(queries) == 0


def test_a_page_that_is_in_use_outlives_the_note_that_made_it(table):
    take_notes(table.warden, "heading for [[Galley]] with [[Nobody]]", "@ Galley")
    post(table.warden, "journal-note", note_of("heading").key, delete="on")
    assert list(table.campaign.pages.values_list("name", "secret")) == [("Galley", False)]


def test_a_secret_note_can_open_with_a_link(table):
    take_notes(table.warden, "![[Okoro]] is the killer", "![a map](https://example.org/map.png)")
    assert [note.secret for note in Note.objects.all()] == [True, False]
    assert "Okoro" not in table.alice.page() + reads(table.alice, "journal")
