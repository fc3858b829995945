"""What htmx is sent of the journal's pages, and the report's autosave."""

import pytest

from tests.cast import committing, text_of
from tests.journal.kit import address, edit_page, end, note_of, page_of, post, report_of, take_notes, write

SECRET = "Zqxjv"


def post_in_place(person, here, action=None, **data):
    """Posts as htmx does from the page `here`, and follows a redirect as the browser would."""
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{here}"}
    with committing():
        return person.client.post(action or here, data, headers=headers, follow=True)


def fragment(response):
    assert (response.status_code, response.get("HX-Redirect")) == (200, None)
    assert "<html" not in response.text
    return response.text


def test_a_late_note_is_answered_with_the_record_and_a_plain_post_with_a_redirect(table):
    here = address(table, "session", 0)
    assert "The lift fell." in fragment(post_in_place(table.warden, here, text="The lift fell."))
    plain = post(table.warden, "session", 0, text="Nobody screamed.")
    assert (plain.status_code, plain.url) == (302, here)


@pytest.mark.parametrize("text", ["I saw [[Okoro]]", "x" * 10_001], ids=["added", "refused"])
def test_a_players_fragments_hold_no_secret(table, text):
    take_notes(table.warden, "met [[Okoro]]", f"! [[Okoro]] serves [[{SECRET}Page]], {SECRET}Note")
    take_notes(table.bob, f"! {SECRET}Whisper about [[Okoro]]")
    take_notes(table.alice, "my own words")
    edit_page(table, page := page_of(table, "Okoro"), truth=f"{SECRET}Truth")
    for here in (address(table, "session", 0), address(table, "journal-page", page.key)):
        answer = fragment(post_in_place(table.alice, here, text=text))
        assert text[:5] in answer
        assert SECRET not in answer
        assert SECRET in fragment(post_in_place(table.warden, here, text=text))
    editing = address(table, "journal-note", note_of("my own words").key)
    assert SECRET not in fragment(post_in_place(table.alice, editing, text="x" * 10_001))


def test_a_refused_ending_of_a_thread_keeps_its_words_and_is_for_the_warden_only(table):
    take_notes(table.warden, "thread: Who bought the mill?")
    thread = page_of(table, "Who bought the mill?")
    here, action = (address(table, name, thread.key) for name in ("journal-page", "journal-page-settle"))
    data = {"closed": "on", "outcome": ":::warden Hob did"}
    answer = fragment(post_in_place(table.warden, here, action, **data))
    assert 'value=":::warden Hob did"' in answer
    assert "Players read all of this line." in answer
    assert post_in_place(table.alice, here, action, **data).status_code == 404
    assert post(table.warden, "journal-page-settle", thread.key, **data).url == here


def test_a_renumbered_session_is_drawn_in_place_at_its_new_address(table):
    here, action = address(table, "session", 0), address(table, "session-details", 0)
    response = post_in_place(table.warden, here, action, number=4)
    assert response["HX-Replace-Url"] == address(table, "session", 4)
    assert address(table, "session-details", 4) in fragment(response)


def test_refused_details_leave_the_note_form_whole(table):
    here, action = address(table, "session", 0), address(table, "session-details", 0)
    answer = text_of(fragment(post_in_place(table.warden, here, action, number=-1)))
    assert "greater than or equal to 0" in answer
    assert "Arrival" in answer
    assert "Its place in the session" in answer


def test_ending_a_session_sends_the_browser_to_the_editor(table):
    here, action = address(table, "session", 0), address(table, "session-details", 0)
    response = post_in_place(table.warden, here, action, number=0, end="on")
    assert response["HX-Redirect"] == address(table, "report-edit", 0)


def autosave(table, version, text, tab="one", edits=1):
    return write(table, route="report-autosave", version=version, text=text, tab=tab, edits=edits)


def test_an_autosave_answers_with_the_version_and_the_preview_but_no_typed_field(table):
    opened = end(table).version
    answer = fragment(autosave(table, opened, "It was *dark*."))
    assert f'value="{opened + 1}"' in answer
    assert "It was <em>dark</em>." in answer
    assert "<textarea" not in answer


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
@pytest.mark.parametrize("takes_it_back", [False, True])
def test_a_tabs_later_words_win_whichever_save_arrives_first(table, order, takes_it_back):
    report = end(table)
    texts = {1: "Earlier", 2: report.text if takes_it_back else "Later"}
    for edits in order:
        assert autosave(table, report.version, texts[edits], edits=edits).status_code == 200
    assert report_of(table).text == texts[2]


def test_a_tab_cannot_follow_its_own_save_once_another_has_saved(table):
    opened = end(table).version
    autosave(table, opened, "First tab")
    assert autosave(table, opened, "Second tab", tab="two", edits=9).status_code == 409
    autosave(table, opened + 1, "Second tab", tab="two")
    assert autosave(table, opened, "First tab again", edits=2).status_code == 409
    assert report_of(table).text == "Second tab"


def test_a_save_that_arrives_late_does_not_undo_a_redraft(table):
    opened = end(table).version
    post(table.warden, "session", 0, text="nobody screamed")
    write(table, "redraft", text="Mine.", tab="one", edits=1)
    assert autosave(table, opened, "Mine.").status_code == 409
    assert "Nobody screamed." in report_of(table).text


def test_keep_mine_replaces_only_the_version_that_was_shown(table):
    opened = end(table).version
    autosave(table, opened, "Shown")
    autosave(table, opened, "Newer still", edits=2)
    refused = write(table, "overwrite", version=opened, replaces=opened + 1, text="Mine")
    assert refused.status_code == 409
    assert "Newer still" in refused.text
    write(table, "overwrite", version=opened, replaces=opened + 2, text="Mine")
    assert report_of(table).text == "Mine"
