"""A secret comes out only on purpose."""

import re

import pytest

from campaigns.journal.models import Note, Report
from tests.cast import text_of
from tests.journal.kit import (
    address,
    edit_page,
    end,
    note_of,
    page_of,
    post,
    public,
    reads,
    report_of,
    take_notes,
    write,
)

REWORDED = "Our cook turned out a murderer."


def change(person, words, **data):
    note = note_of(words)
    return post(person, "journal-note", note.key, **{"text": note.text} | data)


def reword_then_hide(table):
    take_notes(table.warden, "the door was warm", "Okoro poisoned the tank", "rats came up")
    write(table, text=end(table).text.replace("Okoro poisoned the tank.", REWORDED))
    change(table.warden, "poisoned", secret="on")


def answer(table, *, show):
    page = table.warden.page(address(table, "report-publish", 0))
    keys = re.findall(r'name="show"\s+value="(\w+)"', page) if show else []
    return post(table.warden, "report-publish", 0, version=report_of(table).version, show=keys)


def published(table):
    return text_of(table.stranger.get(public(table, "public-report", 0)).text)


@pytest.mark.parametrize("redrafts", [0, 1, 2])
def test_publishing_shows_a_reworded_passage_whose_note_is_now_secret_and_hides_it(table, redrafts):
    reword_then_hide(table)
    for _ in range(redrafts):
        write(table, "redraft")
    assert "1 passage here came from something that is now secret" in reads(table.warden, "report-edit", 0)
    asked = text_of(table.warden.page(write(table, "publish").url))
    assert f"{REWORDED} It came from this secret: Okoro poisoned the tank." in asked
    assert report_of(table).published is None
    answer(table, show=False)
    assert "The door was warm. Rats came up." in published(table)
    assert f":::warden\n{REWORDED}\n:::" in report_of(table).text
    assert "Published as it stands" in reads(table.warden, "report-edit", 0)


def test_a_passage_that_the_warden_lets_out_is_published_and_asked_about_only_if_it_changes(table):
    reword_then_hide(table)
    answer(table, show=True)
    assert REWORDED in published(table)
    write(table, "redraft")
    assert write(table, "publish").url == address(table, "report", 0)
    changed = report_of(table).text.replace("a murderer", "a murderer twice over")
    assert write(table, "publish", text=changed).url == address(table, "report-publish", 0)


def test_a_passage_stays_traced_when_it_is_reworded_again_after_a_redraft(table):
    reword_then_hide(table)
    write(table, "redraft")
    write(table, text=report_of(table).text.replace(REWORDED, "Never trust a chef."))
    answer(table, show=False)
    assert "chef" not in published(table)


def test_a_report_from_before_sources_were_kept_is_traced_from_its_draft(table):
    reword_then_hide(table)
    Report.objects.update(stored_sentences="")
    assert REWORDED in reads(table.warden, "report-publish", 0)


def test_an_answer_about_an_older_version_publishes_nothing(table):
    reword_then_hide(table)
    refused = post(table.warden, "report-publish", 0, version=report_of(table).version - 1)
    assert "Not published. The report has changed" in table.warden.page(refused.url)
    assert report_of(table).published is None


def test_answering_twice_publishes_once_and_does_not_say_that_it_failed(table):
    reword_then_hide(table)
    version = report_of(table).version
    answers = [post(table.warden, "report-publish", 0, version=version) for _ in range(2)]
    assert {answer.url for answer in answers} == {address(table, "report", 0)}


def test_a_blog_is_not_given_a_passage_whose_note_is_now_secret(table):
    reword_then_hide(table)
    for ending in ("md", "html"):
        file = table.warden.page(address(table, "report-file", 0, ending))
        assert ("Rats came up" in file, "murderer" in file) == (True, False)
    assert "also leaves out 1 passage" in reads(table.warden, "report-export", 0)


def test_only_the_part_of_a_note_that_became_the_wardens_is_hidden(table):
    take_notes(table.warden, "The door was warm. Okoro lit the fire.")
    write(table, text=end(table).text.replace("warm", "very warm").replace("lit the", "had lit the"))
    change(table.warden, "door", text="The door was warm. :::warden Okoro lit the fire. :::")
    answer(table, show=False)
    assert ("very warm" in published(table), "Okoro" in published(table)) == (True, False)


def test_a_thread_or_a_page_that_is_made_secret_is_kept_from_readers(table):
    take_notes(table.warden, "thread: Who cut the cable?", "met [[Okoro]]", "rats came up")
    write(table, text=end(table).text.replace("[[Who cut the cable?]]", "The cut cable"))
    for name in ("Who cut the cable?", "Okoro"):
        edit_page(table, page_of(table, name), secret=True)
    answer(table, show=False)
    assert [word in published(table) for word in ("Rats", "cable", "Okoro")] == [True, False, False]


def test_hiding_a_note_says_that_its_report_is_already_out(table):
    take_notes(table.warden, "the door was warm", "Okoro poisoned the tank")
    end(table)
    write(table, "publish")
    saved = change(table.warden, "poisoned", secret="on")
    assert "Readers still have" in table.warden.page(saved.url)


def test_hiding_a_page_says_where_its_name_can_still_be_read(table):
    take_notes(table.warden, "met [[Okoro]]")
    end(table)
    write(table, "publish")
    take_notes(table.warden, "[[Okoro]] left")
    saved = edit_page(table, page_of(table, "Okoro"), secret=True)
    said = "can still read its name in sessions 0 and 1. Publish session 0 again"
    assert said in text_of(table.warden.page(saved.url))


def test_a_line_that_is_shown_as_typed_refuses_a_wardens_passage(table):
    take_notes(table.warden, "thread: Who cut the cable?")
    typed, thread = "rats ::warden Okoro", page_of(table, "Who cut the cable?")
    assert (
        "Players read all"
        in table.warden.attempt("close_thread", thread=thread.key, outcome=typed)["outcome"]
    )
    end(table)
    for field in ("title", "warning"):
        assert "Players read all" in write(table, "publish", **{field: typed}).text
    assert report_of(table).published is None


@pytest.mark.parametrize("typed", ["? ! Okoro lies", "> ! Okoro: I lie", "thread: ! Okoro", "！Okoro lies"])
def test_the_secret_mark_holds_after_another_mark(table, typed):
    take_notes(table.warden, typed)
    assert Note.objects.get().secret


@pytest.mark.parametrize("direction", [1, -1])
def test_merging_a_secret_page_with_a_known_one_first_says_what_players_will_learn(table, direction):
    take_notes(table.warden, "met [[Hob]]", "a song of [[The Pale King]]", "! [[The Pale King]] is near")
    edit_page(table, page_of(table, "The Pale King"), secret=True)
    page, into = [page_of(table, "Hob"), page_of(table, "The Pale King")][::direction]
    warning = text_of(post(table.warden, "journal-page-merge", page.key, into=into.key).text)
    assert "The players will learn that Hob is The Pale King." in warning
    assert "They read now: a song of The Pale King They will read: a song of Hob" in warning
    assert "is near" not in warning
    assert "a song of The Pale King" in reads(table.alice, "session", 0)
    post(table.warden, "journal-page-merge", page.key, into=into.key, confirmed="on")
    assert "a song of Hob" in reads(table.alice, "session", 0)


@pytest.mark.parametrize("mark", ["", "!"])
def test_two_pages_that_are_both_known_or_both_secret_merge_at_once(table, mark):
    take_notes(table.warden, f"{mark}[[Hob]] or [[Hobb]]")
    post(table.warden, "journal-page-merge", page_of(table, "Hobb").key, into=page_of(table, "Hob").key)
    assert table.campaign.pages.count() == 1


def test_making_a_page_known_says_which_other_names_come_out_with_it(table):
    take_notes(table.warden, "! [[The Pale King]]")
    edit_page(table, page_of(table, "The Pale King"), name="Hob")
    saved = edit_page(table, page_of(table, "Hob"), secret=False)
    assert "journal: Hob (person, also called The Pale King)." in text_of(table.warden.page(saved.url))


def test_mending_a_note_or_a_page_does_not_reveal_a_page_that_it_already_linked(table):
    take_notes(table.warden, "[[Okoro]] joind the [[Cult]]")
    edit_page(table, page_of(table, "Okoro"), believed="In the [[Cult]]")
    edit_page(table, page_of(table, "Cult"), secret=True)
    change(table.warden, "joind", text="[[Okoro]] joined the [[Cult]]")
    edit_page(table, page_of(table, "Okoro"), believed="High in the [[Cult]]")
    assert page_of(table, "Cult").secret


def test_editing_a_note_says_which_secret_page_it_makes_known(table):
    take_notes(table.warden, "! [[Cult]] watches", "someone watches us")
    saved = change(table.warden, "someone", text="[[Cult]] watches us")
    assert "Now in the party's journal: Cult (person)." in text_of(table.warden.page(saved.url))


@pytest.mark.parametrize("edited", ["we trust Okoro now", "we trust :::spoiler him", ":::", "we trust Okoro"])
def test_a_players_edit_keeps_the_wardens_passage_and_does_not_show_it(table, edited):
    take_notes(table.alice, "we trust Okoro")
    change(table.warden, "trust", text="we trust Okoro :::warden He is [[the mole]]. :::")
    key = note_of("trust").key
    post(table.alice, "journal-note", key, text=edited)
    assert re.search("Warden only:? He is the mole", reads(table.warden, "session", 0))
    assert "mole" not in reads(table.alice, "session", 0) + reads(table.alice, "journal-note", key)
    assert page_of(table, "the mole").secret


def test_the_wardens_passage_outlives_the_note_that_a_player_deletes(table):
    take_notes(table.alice, "we trust Okoro")
    change(table.warden, "trust", text="we trust Okoro :::warden He is the mole. :::")
    change(table.alice, "trust", text="", delete="on")
    assert "He is the mole" in reads(table.warden, "session", 0)
    assert not re.search("trust|mole", reads(table.alice, "session", 0))


def test_a_player_can_show_a_note_that_they_hid_but_not_one_that_the_warden_hid(table):
    take_notes(table.alice, "! my guess")
    change(table.alice, "guess")
    assert "my guess" in reads(table.bob, "session", 0)
    change(table.warden, "guess", secret="on")
    assert "Only the Warden can show this" in reads(table.alice, "journal-note", note_of("guess").key)
    for secret in ({"secret": "on"}, {}):
        change(table.alice, "guess", text="my better guess", **secret)
    assert "my better guess" in reads(table.alice, "session", 0)
    assert "guess" not in reads(table.bob, "session", 0)
