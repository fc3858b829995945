import pytest

from campaigns.journal.writing.links import Entry, Kind
from campaigns.journal.writing.names import KnownNames, Linker

PAGES = (
    Entry("1", "Hob Tarrant", Kind.PERSON),
    Entry("2", "The Old Mill", Kind.PLACE, former=("Tarrant's Wheel",)),
    Entry("3", "Old Mill Race", Kind.PLACE),
    Entry("4", "The Door", Kind.LORE),
    Entry("5", "left mitten", Kind.ITEM),
    Entry("6", "Linnet", Kind.PERSON),
    Entry("7", "Who took it", Kind.THREAD),
    Entry("8", "Bellwether", Kind.PERSON),
    Entry("9", "Copper Kettle", Kind.PERSON),
    Entry("10", "Ada Fettle", Kind.PERSON),
    Entry("12", "Ulf the ::warden", Kind.PERSON),
    Entry("13", "Lab", Kind.PLACE),
    Entry("11", "Davy Fettle", Kind.PERSON),
)
NAMES = KnownNames(
    PAGES, ("Will", "Rose", "Wren", "Dr. Imre", "Juno-7"), ["Wormtongue"], ["The Patient Heron"]
)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("met hob at the old mill", "met [[Hob Tarrant|Hob]] at the [[Old Mill]]"),
        ("down the old mill race", "down the [[Old Mill Race]]"),
        ("linnet's bed, and hob tarrant’s", "[[Linnet]]'s bed, and [[Hob Tarrant]]’s"),
        ("at tarrant's wheel", "at [[Tarrant's Wheel]]"),
        ("linnet woke. linnet ran", "[[Linnet]] woke. Linnet ran"),
        ("[[linnet]] woke, and linnet ran", "[[Linnet]] woke, and Linnet ran"),
        ("gave him the left mitten", "gave him the [[left mitten]]"),
        ("the bellwether bowed", "the [[Bellwether]] bowed"),
        ("in the lab, the ship's lab", "in the [[lab]], the ship's lab"),
        ("asked fettle", "asked Fettle"),
        ("wren and dr imre, then imre alone", "Wren and Dr. Imre, then Imre alone"),
        ("wormtongue aboard the patient heron", "Wormtongue aboard the Patient Heron"),
        ("will opened it, and we asked rose", "Will opened it, and we asked Rose"),
        ("left juno with juno-7's gear", "left Juno with Juno-7's gear"),
        ("took will's rope", "took Will's rope"),
        ("before the Door", "before the [[Door]]"),
    ],
)
def test_a_known_name_gets_its_capitals_and_one_link(typed, expected):
    assert Linker(NAMES)(typed) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "it will open, and the water rose",
        "Will it hold? A rose, a wren and a linnet",
        "the door is shut, and a pot is on the hob",
        "a copper pan and a hob-nailed boot",
        "it was old. mill work is hard",
        "who took it",
        "met ulf",
        "the wormtongue begged",
        "https://example.test/linnet and linnet@example.test and linnet.png",
        "`linnet` and [linnet](https://example.test) and [[Ford|linnet]]",
        "![linnet](picture:abc)",
    ],
)
def test_ordinary_words_links_addresses_and_code_are_left_alone(typed):
    assert Linker(NAMES)(typed) == typed
