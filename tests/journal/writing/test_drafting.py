from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.refusal import Refused
from campaigns.journal.writing import passages
from campaigns.journal.writing.drafting import draft
from campaigns.journal.writing.note_syntax import parse_note, place_path
from campaigns.journal.writing.parts import assemble
from campaigns.journal.writing.prose import told
from campaigns.journal.writing.record import Attendee, Moment, Record, SessionSummary, Thread
from campaigns.journal.writing.redrafting import Redraft, redraft

EVENING = datetime(2025, 3, 1, 19, tzinfo=UTC)


def moments(*things):
    """Notes as typed, and events, a minute apart. A number is a pause of that many minutes."""
    found, at = [], EVENING
    for thing in things:
        at += timedelta(minutes=thing if isinstance(thing, int) else 1)
        if isinstance(thing, str):
            found.append(Moment(thing.lstrip("!"), at, parse_note(thing)))
        elif isinstance(thing, Event):
            found.append(Moment(thing.text, at, thing, "s1"))
    return tuple(found)


def parts(*things):
    return draft(Record(SessionSummary(), moments(*things)))


def event(kind, text, audience=EVERYONE, **data):
    return Event(audience, text, kind=kind, data=data)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("the door was warm", "The door was warm."),
        ("met [[Odo]] at the ford", "The party met [[Odo]] at the ford."),
        ("questioned a goblin", "The party questioned a goblin."),
        ("Lost property everywhere", "Lost property everywhere."),
        ("Followed by wolves all night", "Followed by wolves all night."),
        ("[[odo]] lied!", "[[Odo]] lied!"),
        ("- a list habit", "A list habit."),
        ("#3 was empty", "\\#3 was empty."),
        ("https://example.test/map", "https://example.test/map"),
        ("? the bell has no clapper", "**A clue:** The bell has no clapper."),
        ("clue: no clapper. [[The bell]]", "**A clue** ([[The bell]]): No clapper."),
        ('"i never touched it" - Odo', "> “I never touched it.”\n> — Odo"),
        ("> [[Odo]]: mind the step", "> “Mind the step.”\n> — [[Odo]]"),
        ("> You will heave to. — Captain Ruiz", "> “You will heave to.”\n> — Captain Ruiz"),
        ("> run - [[the cook]]", "> “Run.”\n> — [[the cook]]"),
        ("> wait - I heard something", "> “Wait - I heard something.”"),
        ('"Help" was scratched on the wall', '"Help" was scratched on the wall.'),
    ],
)
def test_a_hurried_note_becomes_a_sentence(typed, expected):
    assert told(parse_note(typed)) == expected


def test_opening_marks_combine_and_an_empty_or_long_note_is_refused():
    parsed = parse_note("! ? the toad lies")
    assert (parsed.text, parsed.sort, parsed.secret) == ("the toad lies", "clue", True)
    assert place_path("Wood > [[Barrow]] at dusk > Crypt.") == ["Wood", "Barrow", "Crypt"]
    with pytest.raises(Refused, match="Type the note"):
        parse_note(" ! ")
    with pytest.raises(Refused, match="10,000 characters"):
        parse_note("x" * 10_001)


def test_a_whole_draft():
    summary = SessionSummary(
        party=(
            Attendee("w", "Wren", "Sam", "lawful human thief", conditions=("Floating",)),
            Attendee("b", "Bram", present=False, waited="the inn"),
        ),
        system="Dolmenwood",
        house_rules={"Initiative": "speed dice"},
        place=("Crypt", "Barrow"),
        date="6 Thaw",
        words=("A ring is still to be sold.",),
    )
    story = moments(
        event("journey", "3 hexes", story="They walked for two days.", days=2),
        "rain all the way",
        "met a tinker",
        "thread: [[The box]]",
        "bought a box",
        event("place", "Here", place="Barrow"),
        "the door was warm",
        30,
        "nobody knocked",
        "! it is an oven",
        event("summary", "Wren beat 2 *rats*."),
        event("", "Wren rolls 7."),
        event("loot", "Found", loot={"t10": "A cup.", "t9": "A ring, on the floor."}),
        event("loot", "Handed", loot={"t9": "A ring, carried by Wren."}),
        event("threshold", "Wren is due a level.", name="Wren"),
        event("level", "Wren reached level 2.", name="Wren"),
        event("xp", "20 XP", story="Each earned 10 XP."),
        event("time", "3 days", story="Three days went by.", days=3),
    )
    threads = (Thread("1", "The box", clues=2), Thread("2", "A promise", closed=True, outcome="kept"))
    assert assemble(draft(Record(summary, story, threads, SessionSummary(system="B/X")))).split("\n\n") == [
        "The party: **Wren** (lawful human thief, played by Sam). **Bram** was away, and waited at the inn.",
        "*This session we changed from B/X to Dolmenwood. New house rules: initiative (speed dice).*",
        "## What happened",
        "They walked for two days. Rain all the way. The party met a tinker. They bought a box.",
        "## [[Barrow]]",
        "The door was warm.",
        "Nobody knocked.",
        ":::warden\nIt is an oven.\n:::",
        "Wren beat 2 \\*rats\\*. [Blow by blow](log:s1)",
        "Three days went by.",
        "## Loot",
        "- A ring, carried by Wren.\n- A cup.",
        "## Experience",
        "Wren reached level 2. Each earned 10 XP.",
        "## Where things stand",
        "We left the party at [[Crypt]], in [[Barrow]]. In all, five days passed, and it is now 6 Thaw. "
        "Wren is still floating. A ring is still to be sold.",
        "## Settled",
        "- [[A promise]]: Kept.",
        "## Loose ends",
        "- [[The box]] (two clues so far)",
    ]


def story(*things, **record):
    return assemble(draft(Record(SessionSummary(called="crew"), moments(*things), **record))).split("\n\n")


def test_notes_taken_during_a_scene_fall_between_its_opening_and_its_outcome():
    summary = event("summary", "The party fought Dr. Imre for 3 rounds. Bob went down.")
    assert story("dark", event("scene", "Ambush"), 30, "hid in a crate", summary, "silence")[1:] == [
        "Dark.",
        "The crew fought Dr. Imre for three rounds. The crew hid in a crate. Bob went down. "
        "[Blow by blow](log:s1)",
        "Silence.",
    ]
    assert story(event("scene", "Never ended"), "dark")[1:] == ["Dark."]


@pytest.mark.parametrize(
    ("note", "last"), [("> run", "> “Run.”"), ("? claws", "**A clue:** Claws."), ("@ Hold", "## [[Hold]]")]
)
def test_the_link_to_a_log_never_stands_alone(note, last):
    told = story(event("scene", "Ambush"), note, event("summary", "The crew fought a rat."), "silence")
    assert told[1:] == ["The crew fought a rat. [Blow by blow](log:s1)", last, "Silence."]


def test_a_find_is_told_in_its_place_and_awards_are_added_up():
    assert story(
        event("loot", "Found", story="The party found a cup.", loot={"t1": "A cup."}),
        event("xp", "a", amount=900, reason="foes", shares={"Wren": 360, "Odo": 360, "Pip": 180}),
        event("xp", "b", amount=100, reason="a riddle", shares={"Wren": 50, "Odo": 50}),
        event("xp", "c", amount=100, reason="foes", shares={"Pip": 100}),
    )[1:] == [
        *("The crew found a cup.", "## Loot", "- A cup.", "## Experience"),
        "The crew earned 1,000 XP for foes and 100 XP for a riddle. "
        "In all: 410 each to Odo and Wren; 280 to Pip.",
    ]


def test_a_journey_heads_what_happens_at_its_end_and_no_place_is_arrived_at_twice():
    def journey(to):
        return event("journey", to, story=f"2 days took them to {to}.", destination=to)

    mill, crypt, well = (event("place", name.upper(), place=name) for name in ("the mill", "Crypt", "Well"))
    things = (
        journey("Ford"),
        "wet",
        journey("Mill"),
        mill,
        "dusty",
        journey("Barrow Hill"),
        crypt,
        "cold",
        well,
    )
    assert story(*things, around={"Crypt": ("Barrow", "Barrow Hill"), "Well": ("Barrow",)})[1:] == [
        "Two days took them to Ford.",
        "## [[Ford]]",
        "Wet.",
        "Two days took them to Mill.",
        "## [[Mill]]",
        "Dusty.",
        "Two days took them to Barrow Hill.",
        "## [[Crypt]], in [[Barrow]]",
        "Cold. The crew went on to [[Well]].",
    ]
    assert story(journey("Mill"), mill)[1:] == ["Two days took them to Mill."]


def test_secrets_leave_no_mark_on_what_others_read():
    here, there = event("place", "1", place="Mill"), event("place", "2", place="Ford")
    open_only = moments("one", 1, "two", here, 1, there, "three")
    with_secrets = moments("one", "!MARK", "two", here, event("soul", "MARK", WARDEN), there, "three")
    text = assemble(draft(Record(SessionSummary(), with_secrets, (Thread("1", "MARK", secret=True),))))
    assert text.count("MARK") == 3
    assert passages.public(text) == assemble(draft(Record(SessionSummary(), open_only)))


@pytest.mark.parametrize("typed", [":::warden oops", "```", "a\n```\nb", ":::", ":::spoiler x\ny"])
def test_one_note_cannot_swallow_the_rest(typed):
    text = assemble(parts(typed, 30, "the end"))
    assert passages.read(text, secrets=False)[-1].text.endswith("The end.")
    assert passages.read(text, secrets=False)[-1].fold is None
    assert "\n```" not in text


def test_a_line_with_a_wardens_passage_after_it_is_still_made_a_sentence():
    text = assemble(parts("met a tinker ::warden he lies"))
    assert text.endswith("The party met a tinker.\n\n:::warden\nHe lies.\n:::")


def test_an_unedited_report_is_simply_drafted_again():
    old, new = parts("one", "two"), parts("one", "late", "two")
    assert redraft(assemble(old), old, new).text == assemble(new)


def test_a_redraft_adds_and_removes_around_the_wardens_words():
    old = parts("the door was warm", "a mistake", 30, "the rats came up the well", "cut this")
    new = parts("the door was warm", "it hummed", 30, "the rats came up the well", "cut this", 30, "dawn")
    edited = "My opening.\n\nThe door was warm. A mistake. How warm!\n\nThe rats came boiling up the well."
    assert redraft(edited, old, new).text == (
        "My opening.\n\nThe door was warm. It hummed. How warm!\n\n"
        "The rats came boiling up the well.\n\nDawn."
    )


def test_a_reworded_sentence_stays_when_its_facts_go_and_the_warden_is_told():
    old = parts("one", "Odo died")
    result = redraft("One. Alas, Odo died.", old, parts("one"))
    assert (result.text, result.left) == ("One. Alas, Odo died.", (("Odo died.", ""),))


def test_a_sentence_that_was_cut_stays_cut_when_only_its_key_changes():
    old = parts("one", "two")
    new = [replace(part, key=f"{part.key} moved") for part in old]
    assert redraft("One. Mine.", old, new) == Redraft("One. Mine.")


def test_a_note_made_secret_is_hidden_by_a_redraft():
    old = parts("one", "MARK", "two")
    result = redraft(assemble(old) + " Mine.", old, parts("one", "!MARK", "two"))
    assert "MARK" in result.text
    assert "MARK" not in passages.public(result.text)


NOTES = [f"{'!' if n % 3 == 0 else ''}thing{n} happened" for n in range(8)]


@settings(derandomize=True, deadline=None)
@given(st.sets(st.sampled_from(NOTES)), st.sets(st.sampled_from(NOTES)), st.data())
def test_edits_survive_any_redraft_and_secrets_stay_secret(before, after, data):
    old, new = parts(*sorted(before, key=NOTES.index)), parts(*sorted(after, key=NOTES.index))
    blocks = assemble(old).split("\n\n")
    blocks.insert(data.draw(st.integers(0, len(blocks))), "The Warden's own words.")
    text = redraft("\n\n".join(blocks), old, new).text
    assert "The Warden's own words." in passages.public(text)
    for number, note in enumerate(NOTES):
        assert text.count(f"Thing{number}") == (note in after)
        assert (f"Thing{number}" in passages.public(text)) == (note in after and note[0] != "!")
    assert redraft(text, new, new).text == text
