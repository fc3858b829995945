"""A report is drafted, the Warden edits it, and then a note is made secret."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.journal.writing import exposures, passages
from campaigns.journal.writing.parts import assemble
from campaigns.journal.writing.redrafting import redraft
from campaigns.journal.writing.sources import after_redraft, trace
from tests.journal.writing.test_drafting import parts

DOOR, HOB, RATS = "the door was warm", "Hob poisoned the well", "rats came up the stairs"


def exposed(edited, before=(DOOR, HOB, RATS), after=(DOOR, f"!{HOB}", RATS), redrafted=True, pages=()):
    old, new = parts(*before), parts(*after)
    sentences = trace(after_redraft((), assemble(old), old), edited)
    if redrafted:
        edited = redraft(edited, old, new).text
        sentences = after_redraft(sentences, edited, new)
    found = exposures.find(edited, sentences, new, pages.__contains__)
    return [exposure.text for exposure in found], passages.public(exposures.hide(edited, found))


@pytest.mark.parametrize("redrafted", [True, False])
@pytest.mark.parametrize(
    ("report", "passage"),
    [
        ("The door was warm. {} Rats came up the stairs.", "Hob had poisoned the village well."),
        ("The door was warm. {} Rats came up the stairs.", "Our miller turned out a murderer."),
        ("The door was hot. {} Rats poured up the stairs.", "Our miller turned out a murderer."),
        ("The door was warm. {} Rats came up the stairs.", "Hob went to the well. He had arsenic."),
        ("The door was warm. Rats came up the stairs.\n\nMy ending.\n\n{}", "The poisoner was Hob."),
        ("{} Rats came up the stairs.", "The door was warm, and our miller a murderer."),
        ("The door was warm.\n\n{}\n\nRats came up the stairs.", "> It was me.\n> — our miller"),
    ],
)
def test_a_reworded_secret_is_found_and_hidden_and_nothing_else_is(report, passage, redrafted):
    found, public = exposed(report.format(passage), redrafted=redrafted)
    assert found == [passage]
    assert public.split() == report.format("").split()


@pytest.mark.parametrize(
    "edited",
    [
        "The door was warm, and our miller a murderer. What a night. Rats came up the stairs.",
        "The door was warm. Our murderer led rats up the stairs. Rats poured up the stairs.",
        "The door was warm. Rats poured up the stairs. Our murderer led rats up the stairs.",
        "A long night began with a murderer.\n\nNobody slept.",
    ],
)
def test_a_secret_that_is_mixed_into_other_sentences_is_hidden(edited):
    assert "murderer" not in exposed(edited)[1]


def test_a_secret_left_word_for_word_is_found_without_a_redraft():
    found, _ = exposed(assemble(parts(DOOR, HOB, RATS)), redrafted=False)
    assert found == ["Hob poisoned the well."]


@pytest.mark.parametrize(
    "edited",
    [
        "The door was warm. Rats came up the stairs.",
        "My opening.\n\nThe door was hot. Hob poisoned the well. Rats came up the stairs. We ran.",
        "The door was warm.\n\n:::warden\nOur miller is a murderer.\n:::\n\nRats came up the stairs.",
    ],
)
def test_the_wardens_own_words_and_a_secret_that_was_cut_or_hidden_raise_no_question(edited):
    assert exposed(edited)[0] == []


def test_a_secret_taken_out_of_its_passage_or_copied_from_it_is_found():
    notes = (DOOR, f"!{HOB}")
    drafted = assemble(parts(*notes))
    assert exposed(drafted.replace(":::warden", "").replace(":::", ""), notes, notes)[0] == [f"{HOB}."]
    copy = "It was Hob who poisoned the well."
    assert exposed(f"{drafted}\n\nHob waved. {copy}", notes, notes)[0] == [copy]


def test_a_report_written_afresh_is_not_blamed_for_the_secrets_that_it_cut():
    notes = (DOOR, f"!{HOB}", RATS)
    assert exposed("A long night. Nobody slept.\n\nWe left at dawn.", notes, notes)[0] == []


def test_a_link_to_a_secret_page_is_found_unless_it_shows_other_words():
    text = "We met [[Hob]].\n\nWe met [[Hob|a miller]]."
    assert exposed(text, (), (), pages=["Hob"]) == (["We met [[Hob]]."], "We met [[Hob|a miller]].")


def test_a_secret_page_is_found_when_its_link_has_become_plain_words():
    notes = ("met [[Hob]] at the ford",)
    assert exposed("Hob was waiting at the ford.", notes, notes, pages=["Hob"])[0] != []
    assert exposed("A miller was waiting at the ford.", notes, notes, pages=["Hob"])[0] == []


NOTES = [f"{letter * 4}x {letter * 4}y {letter * 4}z" for letter in "abcdefg"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sets(st.sampled_from(NOTES)), st.data())
def test_however_the_notes_are_reworded_or_cut_no_secret_one_is_published(secret, data):
    written = []
    for number, note in enumerate(NOTES):
        ways = [f"{note.capitalize()}.", f"Then {note} again.", f"Q{number}q."]
        written.append(data.draw(st.sampled_from(ways)))
    _, public = exposed(" ".join(written), NOTES, [f"!{note}" if note in secret else note for note in NOTES])
    for note, sentence in zip(NOTES, written, strict=True):
        if note in secret:
            assert sentence not in public
        elif sentence == f"{note.capitalize()}.":
            assert sentence in public
