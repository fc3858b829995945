"""What the editor marks in the preview: shorthand, with what happened then, and pictures to put in."""

import re
from datetime import timedelta
from html import unescape
from random import Random

import pytest

from campaigns.journal.writing.shorthand import is_shorthand
from campaigns.pictures import library
from campaigns.talk.models import Message
from tests.cast import text_of
from tests.journal.evenings import Evening
from tests.journal.kit import address, crawl, end, note_of, public, reads, report_of, take_notes, write
from tests.party.test_making import STATS, Maker
from tests.pictures.files import plain
from tests.table import autoplay

WRITTEN = "Okoro waited by the crates, and would not look at any of them."


@pytest.mark.parametrize(
    ("text", "terse"),
    [
        ("Door warm.", True),
        ("Frost on the inner hatch and the walls.", True),
        ("Bob tried hatch, failed, alarm went off, everyone ran.", True),
        ("The crew talked w/ Okoro about the crates that had come in the night before the storm.", True),
        ("The lever was pulled -> the floor opened.", True),
        (
            "Says she walked into the wood in her sleep, and that nobody in the village has seen her since.",
            True,
        ),
        ("The door was shut. Was it the cook who had barred it?", False),
        (WRITTEN, False),
        ("The crew met [[Okoro of the Long Night|him]] at the lock.", False),
    ],
)
def test_what_counts_as_shorthand(text, terse):
    assert is_shorthand(text) == terse


def marked(html):
    return [text_of(words).lower() for words in re.findall(r"<mark .*?>(.*?)</mark>", html)]


def editor(table):
    return table.warden.page(address(table, "report-edit", 0))


def test_shorthand_is_marked_until_it_is_rewritten_and_no_reader_sees_a_mark(table):
    take_notes(table.warden, "door warm", WRITTEN, "! hid key", "> Okoro: run", "? **rats** by [[Okoro]]")
    take_notes(table.alice, "i knocked")
    text = end(table).text
    door, rats = marked(editor(table))
    assert "door warm" in door
    assert "rats by okoro" in rats
    assert "2 passages still in shorthand" in text_of(editor(table))
    assert all(unescape(words) in text for words in re.findall(r'data-words="(.*?)"', editor(table)))
    saved = write(table, route="report-autosave", text=text.replace("warm", "warm as a hand")).text
    assert marked(saved) == [rats]
    assert "<mark" not in saved.partition("for-readers")[2]
    assert write(table, "publish").url == address(table, "report", 0)
    pages = crawl(table.stranger, public(table)) | crawl(table.alice.client, address(table, "sessions"))
    assert not re.search("<mark|shorthand|⸦", "".join(pages.values()))


def test_a_passage_that_is_made_the_wardens_loses_its_mark(table):
    take_notes(table.warden, "door warm")
    text = end(table).text
    assert marked(write(table, route="report-autosave", text=f":::warden\n{text}\n:::").text) == []


def test_around_a_note_are_the_rolls_talk_pictures_and_secrets_of_its_time(table):
    table.warden.do("say", text="Long before.")
    Message.objects.update(at=Message.objects.get().at - timedelta(minutes=11))
    table.warden.do("say", text="Something <knocks>.")
    table.warden.do("show_item", item=library.add(table.campaign, plain(), "The hatch").key, to="everyone")
    table.alice.do("roll", dice="2d10")
    take_notes(table.warden, "door warm", "! it is alive")
    table.warden.do("whisper", text="It knows you.", to=table.alice.id)
    end(table)
    around = reads(table.warden, "report-around", 0, note_of("door warm").key)
    order = [
        "Something <knocks>.",
        "The hatch",
        "2d10",
        "door warm",
        "it is alive not public",
        "you. not public",
    ]
    assert sorted(order, key=around.index) == order
    assert "Long before" not in around


def test_around_a_note_is_nothing_that_the_draft_tells(table, monkeypatch):
    evening = Evening(table, monkeypatch)
    evening.do("say", text=WRITTEN)
    evening.call("fear", "the teeth", {table.alice: 2, table.bob: 3})
    evening.call("speed", "", {table.alice: 2})
    evening.note("door warm")
    text = evening.end().text
    around = reads(table.warden, "report-around", 0, note_of("door warm").key)
    for words, is_told in (("by the crates", True), ("teeth", True), ("Speed", False)):
        assert (words in text, words in around) == (is_told, not is_told)


def test_around_a_first_note_is_nothing_of_making_a_character(make_table):
    table = make_table()
    maker = Maker(table).typed(STATS | {"max_health": 14, "money": 120}, calling="Android")
    maker.do("making_details", stat="speed", skills="Hacking").do("making_gear").do("finish_making")
    take_notes(table.warden, "door warm")
    end(table)
    assert "nothing more" in reads(table.warden, "report-around", 0, note_of("door warm").key)


@pytest.fixture
def key(table):
    return library.add(table.campaign, plain(), "The traitor").key


def play(table, key, **audience):
    take_notes(table.warden, "@ Bay 9", WRITTEN)
    table.warden.do("show_item", item=key, **audience)
    take_notes(table.warden, "@ Hold", "rats")
    return end(table).text


@pytest.mark.parametrize(
    "rewritten", [WRITTEN, "By the crates Okoro waited, looking away.", "A man stood there."]
)
def test_a_shown_picture_is_offered_where_it_was_shown_and_goes_in_only_when_asked(table, key, rewritten):
    text = play(table, key, to="everyone").replace("[[Okoro]]", "Okoro").replace(WRITTEN, rewritten)
    preview = write(table, route="report-autosave", text=text).text
    assert preview.index("Bay 9") < preview.index(f'value="{key}"') < preview.index("Hold")
    assert key not in report_of(table).text
    write(table, "", picture=key), write(table, "", picture=key)
    before, after = report_of(table).text.split(f"\n\n![](picture:{key})\n\n")
    assert f"{before}\n\n{after}" == text
    assert "Bay 9" in before
    assert "Hold" not in before
    assert (rewritten in before) == ("Okoro" in rewritten)
    assert "to place" not in editor(table)
    assert table.stranger.get(public(table, "public-picture", key)).status_code == 404


def test_a_picture_that_only_some_saw_is_asked_about_before_it_is_published(table, key):
    play(table, key, to="some", who=[table.alice.id])
    assert "Only some players saw it" in editor(table)
    write(table, "", picture=key)
    assert write(table, "publish").url == address(table, "report-publish", 0)
    assert table.bob.get(address(table, "picture", key)).status_code == 404


def test_a_picture_that_was_taken_back_or_shown_in_another_session_is_not_offered(table, key):
    play(table, key, to="everyone")
    end(table, 1)
    assert "1 picture to place" in text_of(editor(table))
    assert "to place" not in reads(table.warden, "report-edit", 1)
    table.warden.do("take_back_shown", item=key)
    assert "to place" not in editor(table)


def test_a_picture_that_was_shown_before_a_fight_is_offered_before_it(table, key):
    take_notes(table.warden, WRITTEN)
    table.warden.do("show_item", item=key, to="everyone")
    table.start("Warehouse ambush")
    list(autoplay.stages(table, Random(1), 3))
    table.warden.do("end_scene", scene=table.board.scene.id)
    end(table)
    write(table, "", picture=key)
    text = report_of(table).text
    assert text.index("crates") < text.index(key) < text.index("Hunter")
