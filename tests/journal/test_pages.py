import pytest

from campaigns.engine.journal_pieces import Plot, Ref
from campaigns.journal import mentions, pages
from campaigns.journal.search import search
from campaigns.journal.writing.links import Kind
from campaigns.table.state import THE_WARDEN
from tests.cast import text_of
from tests.journal.kit import address, edit_page, end, page_of, post, reads, take_notes, write


def test_renaming_keeps_the_links_and_the_mentions(table):
    take_notes(table.warden, "met [[The stranger]]")
    end(table)
    write(table, "publish")
    page = page_of(table, "The stranger")
    edit_page(table, page, name="Okoro")
    take_notes(table.alice, "[[stranger]] again")
    assert table.campaign.pages.count() == 1
    assert f'{page.key}/" class="page-link" rel="noreferrer">Okoro<' in table.bob.page(
        address(table, "report", 0)
    )
    assert "Session 0 and its report met Okoro Session 1 Okoro again" in reads(
        table.bob, "journal-page", page.key
    )


def test_a_taken_name_or_a_ring_of_places_is_refused_and_the_words_kept(table):
    take_notes(table.warden, "@ Station > Galley")
    station, galley = page_of(table, "Station"), page_of(table, "Galley")
    refused = text_of(edit_page(table, station, name="the galley", believed="Kept words").content.decode())
    assert "There is a page called Galley already" in refused
    assert "Kept words" in refused
    assert "cannot hold it too" in edit_page(table, station, within=galley.key).content.decode()


def test_a_player_who_names_a_secret_page_learns_nothing_until_it_is_made_known(table):
    post(
        table.warden,
        "journal-page-new",
        name="Cult",
        kind="lore",
        secret="on",
        believed="Sings",
        truth="Eats",
    )
    secret = page_of(table, "Cult")
    assert table.alice.do("note", text="a [[person:Cult]]?") == "Now in the party's journal: Cult (person)."
    theirs = page_of(table, "Cult", secret=False)
    assert "Sings" not in reads(table.alice, "journal-page", theirs.key)
    assert table.alice.get(secret.get_absolute_url()).status_code == 404
    edit_page(table, secret, secret=False)
    known = reads(table.alice, "journal-page", theirs.key)
    assert ("Sings" in known, "Eats" in known, table.campaign.pages.count()) == (True, False, 1)


@pytest.mark.parametrize("direction", [1, -1])
def test_merging_reveals_no_text_and_keeps_references(table, direction):
    take_notes(table.warden, "[[Okoro]]", "! [[The Mole]]")
    edit_page(table, page_of(table, "The Mole"), believed="Sells secrets")
    first, other = [page_of(table, "Okoro"), page_of(table, "The Mole")][::direction]
    post(table.warden, "journal-page-merge", first.key, into=other.key, confirmed="on")
    merged = table.campaign.pages.get()
    assert (merged.name, merged.believed, merged.truth) == ("Okoro", "", "Sells secrets")
    assert {pages.current_name(table.campaign, Ref(page.key, "")) for page in (first, other)} == {"Okoro"}


def test_a_thread_gathers_clues_across_sessions_and_closes(table):
    take_notes(table.warden, "thread: The locked box", "? it ticks. [[locked box]]")
    assert "[[The locked box]] (one clue so far)" in end(table).text
    box = page_of(table, "The locked box")
    post(table.alice, "journal-page", box.key, text="it is warm", sort="clue")
    clues = reads(table.bob, "journal-page", box.key).partition("Clues")[2]
    assert clues.index("Session 0 it ticks") < clues.index("Session 1 it is warm")
    post(table.warden, "journal-page-settle", box.key, closed="on", outcome="it hatched")
    assert end(table, 1).text.endswith("## Settled\n\n- [[The locked box]]: It hatched.")
    assert "locked box" not in end(table, 2).text
    take_notes(table.warden, "[[Okoro]]")
    assert "has a page already" in table.warden.attempt("note", text="Okoro", sort="thread")["text"]


def test_search_ignores_case_and_accents_and_quotes_no_spoiler(table):
    take_notes(table.warden, "met [[Zoë]] by the *cold* lift", "warm\n:::spoiler\nZoe is a clone\n:::")
    assert "met Zoë by the cold lift" in reads(table.alice, "journal", query="?q=COLD+zoe")
    found = reads(table.alice, "journal", query="?q=clone")
    assert "warm" in found
    assert "is a clone" not in found
    take_notes(table.warden, "! the lift is alive")
    assert "Warden only the lift is alive" in reads(table.warden, "journal", query="?q=alive")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        *((typed, True) for typed in ("thimble?", "thimbles", "(Thimble's)", "thimble,boxes", "“thimble”!")),
        *((typed, True) for typed in ("ponies", "wolf", "knives", "1,200", "thimb")),
        *((typed, False) for typed in ("bees", "thimbles spoons", "?")),
    ],
)
def test_search_ignores_punctuation_and_plurals(table, query, found):
    take_notes(table.warden, "a thimble has been in the box with a knife, a pony, two wolves and 1,200 gp")
    assert bool(search(table.campaign, THE_WARDEN, query)) is found


def test_a_phones_journal_tab_has_a_search_box(table):
    panel = " ".join(table.alice.panels()["journal"].split())
    assert f'<form action="{address(table, "journal")}" role="search"' in panel


def test_the_page_editor_offers_only_real_kinds(table):
    assert "Kind Person Place Item Lore Thread" in reads(table.warden, "journal-page-new")


def test_a_plot_is_the_wardens_and_closes_as_a_step(table):
    about = pages.refer(table.campaign, "Okoro", Kind.PERSON)
    table.put(Plot(id="p", name="Thugs are coming", about=about.key))
    for person, sees in ((table.warden, True), (table.alice, False)):
        shown = [
            person.reads("previously"),
            reads(person, "journal"),
            reads(person, "journal-page", about.key),
        ]
        assert ["Thugs" in text for text in shown] == [sees] * 3
    post(table.warden, "journal-plot", plot="p")
    assert "Thugs" not in table.warden.reads("previously")
    table.undo()
    assert "Thugs" in table.warden.reads("previously")


def test_a_plot_is_drafted_only_into_sessions_that_ended_with_it_open(table):
    end(table)
    table.put(Plot(id="p", name="Thugs are coming"))
    assert ":::warden\n- [[Thugs are coming]]\n:::" in end(table, 1).text
    assert "record has changed" not in reads(table.warden, "report-edit", 0)


def test_a_much_mentioned_page_quotes_its_latest_sessions_and_counts_the_rest(table, monkeypatch):
    monkeypatch.setattr(mentions, "QUOTED", 2)
    take_notes(table.warden, "[[Okoro]] waved", "[[Okoro]] left", "! [[Okoro]] lied")
    end(table)
    take_notes(table.warden, "[[Okoro]] came back", "[[Okoro]] stayed")
    key = page_of(table, "Okoro").key
    assert "Session 0 Show 2 mentions Session 1 Okoro came back" in reads(table.bob, "journal-page", key)
    opened = reads(table.bob, "journal-page", key, query="?session=0")
    assert "Session 0 Okoro waved Okoro left Session 1" in opened


def test_search_reads_a_link_by_its_pages_present_name_and_quotes_the_paragraph_that_matched(table):
    take_notes(table.warden, "met [[The stranger]]")
    end(table)
    write(table, "publish", text="A long way in.\n\nThen [[the stranger]] spoke.")
    edit_page(table, page_of(table, "The stranger"), name="Okoro")
    found = reads(table.alice, "journal", query="?q=okoro")
    assert "report Then Okoro spoke. note, session 0 met Okoro" in found
