"""What the draft makes of players' notes, rolls, conditions and things that the record has twice."""

import pytest
from msgspec.structs import replace

from campaigns.engine import condition_words
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.result_cards import ResultCard
from campaigns.journal.writing import passages
from campaigns.journal.writing.drafting import draft
from campaigns.journal.writing.links import Entry, Kind
from campaigns.journal.writing.note_syntax import parse_note
from campaigns.journal.writing.parts import Part, assemble
from campaigns.journal.writing.prose import Voice, told
from campaigns.journal.writing.record import Attendee, Record, SessionSummary, Thread
from campaigns.journal.writing.redrafting import Redraft, redraft
from tests.journal.writing.test_drafting import event, moments

PAGES = (
    Entry("1", "Linnet", Kind.PERSON),
    Entry("2", "Thorn King", Kind.PERSON, secret=True),
    Entry("3", "The bell", Kind.THREAD),
)


def parts(*things, summary=SessionSummary(), pages=PAGES):  # noqa: B008
    numbered = (replace(moment, key=str(n), scene="") for n, moment in enumerate(moments(*things)))
    return draft(Record(summary, tuple(numbered), pages=pages))


def story(*things, **record):
    return assemble(parts(*things, **record)).removeprefix("## What happened\n\n")


def roll(who, title, grade, reason="", audience=EVERYONE):
    card = ResultCard(who=who, does=title)
    return Event(audience, "", kind="check", data={"grade": grade, "reason": reason}, card=card)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("i knocked on the window", "Alice added: “I knocked on the window.”"),
        ("we ran. i'm not proud", "Alice added: “We ran. I'm not proud.”"),
        ("found a key", "Alice added: “Found a key.”"),
        ('it said "run"', "Alice added: “It said ‘run’.”"),
        ("Alice: I knock", "Alice added: “I knock.”"),
        ("? it hums", "**A clue** from Alice: “It hums.”"),
        ("> run - me", "> “Run.”\n> — Alice"),
        ("> run", "> “Run.”\n> — noted by Alice"),
        ("> Odo: run", "> “Run.”\n> — Odo"),
        ("one\ntwo", "Alice wrote:\n\n> one\n> two"),
        ("i hid :::warden not well :::", "Alice added: “I hid.”\n\n:::warden\nNot well.\n:::"),
    ],
)
def test_a_players_note_keeps_its_author_and_its_words(typed, expected):
    assert told(parse_note(typed), Voice(by="Alice", is_adding=True)) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("? no clapper [[The bell]]", "**A clue** ([[The bell]]): No clapper."),
        ("? no clapper - [[The bell]]", "**A clue** ([[The bell]]): No clapper."),
        ("? [[The bell]]: no clapper", "**A clue** ([[The bell]]): No clapper."),
        ("? [[The bell]] no clapper", "**A clue** ([[The bell]]): No clapper."),
        ("? [[The bell]] has no clapper", "**A clue:** [[The bell]] has no clapper."),
        ("? soot on [[The bell]]", "**A clue:** Soot on [[The bell]]."),
        ("? nobody saw [[Linnet]]", "**A clue:** Nobody saw [[Linnet]]."),
    ],
)
def test_a_clue_does_not_run_into_its_thread(typed, expected):
    assert story(typed) == expected


@pytest.mark.parametrize("secret", [" :::warden he lies ::: ", "\n:::warden\nhe lies\n:::\n"])
def test_a_secret_in_mid_note_follows_its_paragraph(secret):
    text = story("rain", f"met a tinker{secret}at the ford", "more rain")
    assert (
        text
        == "Rain. The party met a tinker at the ford. More rain.\n\n:::warden\n“met a tinker” He lies.\n:::"
    )


def test_a_link_that_the_draft_adds_opens_no_passage():
    assert not passages.private(story("linnet::ran", "rain"))


def test_a_secret_page_gets_no_link_or_capital_in_the_open_and_a_secret_takes_no_link_from_it():
    things = ("! linnet serves the thorn king", "linnet fears the thorn king", "@ Ford", "woke linnet")
    assert "[[Linnet]] serves the [[Thorn King]]." in story(*things)
    assert passages.public(story(*things)) == story(*things[1:], pages=PAGES[:1])
    assert story(*things[1:]).count("[[Linnet]]") == 2


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        ([("Speed check", "failure"), ("Fear save", "success"), ("Listen roll", "success")], ""),
        ([("Fear save", "failure")], "Ash failed a Fear save."),
        ([("Intellect check", "critical success")], "Ash passed an Intellect check with ease."),
        ([("Doom save", "failure", "against the needle")], "Ash failed a Doom save against the needle."),
        ([("Fear save", "failure", "the door slams")], "Ash failed a Fear save (the door slams)."),
        ([("Fear save", "failure", "it sees you")], "Ash failed a Fear save (“it sees you”)."),
        ([("Body save", "success", "the spores")], "The spores called for a Body save, which Ash passed."),
        ([("Strength check", "success", "to lift it")], "Ash managed to lift it."),
        (
            [("Speed check", "critical failure", "jump the gap")],
            "Ash tried to jump the gap, and it went badly wrong.",
        ),
        ([("Pick Lock roll", "failure")], ""),
        (
            [*[("Pick Lock roll", "failure")] * 2, ("Pick Lock roll", "success")],
            "Ash picked a lock after three tries.",
        ),
        ([("Light", "miscast")], "Ash tried to cast Light, and the spell failed."),
        ([("Light", "cast")] * 2, "Ash cast Light."),
        ([("Rest save", "rested", "in comfort")], "A rest in comfort did Ash good."),
    ],
)
def test_only_a_roll_that_mattered_is_told(rolls, expected):
    assert story(*(roll("Ash", *terms) for terms in rolls)) == expected


def test_the_rolls_that_mattered_least_give_way_but_never_to_a_secret_one():
    plain = [roll(f"P{n}", f"Skill{n} roll", "success", "at dusk") for n in range(12)]
    public = story(*plain, roll("Ash", "Fear save", "critical failure"))
    assert public.count("passed") == 9
    assert public.endswith("Ash failed a Fear save badly.")
    hidden = story(roll("Bo", "Body save", "critical failure", audience=WARDEN), *plain)
    assert "Bo failed" in hidden
    assert passages.public(hidden) == story(*plain)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("Dazed", "dazed"),
        ("stiff as a plank", "stiff as a plank"),
        ("On fire", "on fire"),
        ("[-] on all rolls", "at a disadvantage on all rolls"),
        ("[+] on Fear saves", "at an advantage on Fear saves"),
        ("Deafened [-] for 1d10 minutes", "deafened"),
        ("-2 to hit", "with a penalty of 2 to hit"),
        ("Cracked rib", "with a cracked rib"),
        ("Nightmares", "with nightmares"),
        ("Coward", "with the condition “Coward”"),
        ("Radiation poisoning", "with the condition “Radiation poisoning”"),
    ],
)
def test_a_condition_reads_as_english(condition, expected):
    assert condition_words.began(["Ash"], condition) == f"Ash was left {expected}."


def test_a_condition_is_told_where_it_began_and_only_an_older_one_at_the_end():
    def got(name, **data):
        return event("condition", "", name=name, who=name, condition="Dazed", **data)

    party = (Attendee("Ash", "Ash", conditions=("Dazed", "Broken arm", "[-] on Speed")),)
    text = story(got("Ash"), got("Bo"), summary=SessionSummary(party))
    assert "Ash and Bo were left dazed." in text
    assert text.endswith("Ash is still at a disadvantage on Speed, and has a broken arm.")
    assert story(got("Bo"), got("Bo", ended=True)) == "For a time Bo was dazed."


CUP = event("loot", "", found={"t1": "a silver cup", "t2": "a ring"})
HAUL = event(
    "loot", "", found={"t1": "four tin cups (worth 5 gp each)", "t2": "a ring (worth 9 gp, magical)"}
)
COIN = event("loot", "", found={"t1": "120 gp"})
DEATH = event("death", "Bo died.", name="Bo")


@pytest.mark.parametrize(
    ("things", "expected"),
    [
        (("rain", "rain"), "Rain."),
        (
            [event("level", name, name=name, level=2) for name in ("Ash", "Bo")],
            "## Experience\n\nAsh and Bo reached level 2.",
        ),
        (("took the cup", CUP), "The party took the cup. They also found a ring."),
        (
            ("took cups and a ring", HAUL),
            "The party took cups and a ring. "
            "The four cups were worth 5 gp each, and the ring was worth 9 gp.",
        ),
        (
            ("took 4 cups, 5 gp each", "kept a 9 gp ring", HAUL),
            "The party took 4 cups, 5 gp each. They kept a 9 gp ring.",
        ),
        (
            ("took cups", event("loot", "", found={"t1": "four cups"})),
            "The party took cups. There were four cups.",
        ),
        (("found some gold", COIN), "The party found some gold. The money came to 120 gp."),
        (("found the gold idol", COIN), "The party found the gold idol. They found 120 gp."),
        (("found 120 gp", COIN), "The party found 120 gp."),
        (
            ("it stank :::warden of the gas :::", roll("Bo", "Body save", "failure", "gas")),
            "It stank. Gas meant a Body save, which Bo failed.",
        ),
        (("a cup on the altar", CUP), "A cup on the altar. The party found a silver cup and a ring."),
        (("never found the cup", CUP), "Never found the cup. The party found a silver cup and a ring."),
        ((CUP, event("loot", "", corrected={"t1": "a tin cup", "t2": ""})), "The party found a tin cup."),
        ((CUP, 30, event("loot", "", corrected={"t2": ""})), "The party found a silver cup and a ring."),
        ((event("down", "", name="Bo", side="party"),), "Bo went down."),
        ((event("down", "", name="Bo", side="party"), DEATH), "Bo died."),
        ((DEATH, "Bo died bravely"), "Bo died bravely."),
        (("Bo nearly died", DEATH), "Bo nearly died. Bo died."),
        (("! Bo died", DEATH), "Bo died.\n\n:::warden\nBo died.\n:::"),
        (("Ash picked the lock", roll("Ash", "Pick Lock roll", "success")), "Ash picked the lock."),
    ],
)
def test_each_thing_is_said_once(things, expected):
    assert passages.public(story(*things)) == passages.public(expected)


def test_a_thread_that_was_typed_in_lower_case_gets_the_capitals_of_known_names():
    name = "did linnet meet the thorn king?"
    record = Record(SessionSummary(), tuple(moments(f"? mud. [[{name}]]")), (Thread("t", name),), pages=PAGES)
    assert assemble(draft(record)).count("[[Did Linnet meet the thorn king?]]") == 2


def test_a_hoard_too_large_for_a_sentence_is_listed():
    text = story(event("loot", "", found={f"t{n}": f"gem {n}" for n in range(11)}))
    assert text.startswith(
        "The party found a hoard, which is listed below.\n\n## Loot\n\n- Gem 0.\n- Gem 1.\n"
    )
    assert text.count("Gem") == 11


def test_what_happens_at_a_halt_is_headed_and_lower_case_places_read_as_places():
    halt = event("halt", "", towards="nether skipping")
    journey = event("journey", "", origin="crypt", destination="nether skipping", hexes=0, days=2)
    assert story(halt, "wolves", halt, "rain", journey).split("\n\n")[:3] == [
        "## On the way to Nether Skipping",
        "Wolves. Rain.",
        "The party travelled from the crypt to Nether Skipping in two days.",
    ]


def test_a_redraft_does_not_ask_about_a_reworded_sentence_that_only_gained_a_link():
    old = (
        Part("What happened", "## What happened"),
        Part("0", "The party woke linnet."),
        Part("1", "Rain.", " "),
    )
    edited = "## What happened\n\nAt last they woke her. Rain."
    assert redraft(edited, old, parts("woke linnet", "rain")) == Redraft(edited)
