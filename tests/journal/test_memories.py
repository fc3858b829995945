"""Players' memories, from their phones to the readers."""

import re
from html import unescape

import pytest

from campaigns.journal import memories
from campaigns.journal.models import Memory
from campaigns.journal.writing import figures, passages
from campaigns.journal.writing.links import links_in
from campaigns.table.state import TableState
from tests.cast import text_of
from tests.journal.kit import address, crawl, end, post, public, reads, report_of, take_notes, write

LINE = "I held the lantern, and my hand shook."


@pytest.fixture
def table(table):
    take_notes(table.warden, "@ Bay 9", "the lantern was held high", "@ Hold", "thread: Who knocked?", "rats")
    end(table)
    return table


def remember(player, text=LINE, **more):
    return post(player, "memories", 0, text=text, **more)


def answer(table, button):
    """Presses the editor's first button of that name, and gives the page that follows."""
    page = table.warden.page(address(table, "report-edit", 0))
    value = unescape(re.search(rf'name="{button}"\s+value="(.*?)"', page)[1])
    return text_of(table.warden.page(write(table, "", **{button: value}).url))


def outsiders_pages(table):
    seen = crawl(table.bob.client, address(table, "sessions"), address(table, "journal") + "?q=shook")
    return str(
        [seen, crawl(table.stranger, public(table)), *map(table.everything_for, (table.bob, table.screen))]
    )


@pytest.mark.parametrize("published", [False, True])
def test_only_its_author_and_the_warden_see_a_memory_until_it_is_accepted_and_published(table, published):
    if published:
        write(table, "publish")
    assert address(table, "memories", 0) in table.alice.panels()["previously"]
    remember(table.alice)
    assert LINE in reads(table.alice, "memories", 0)
    for words in (table.warden.reads("previously"), reads(table.warden, "sessions")):
        assert "1 memory to read" in words
    assert LINE in write(table, route="report-autosave").text
    assert not re.search("my hand shook|memory to read", outsiders_pages(table))
    assert memories.authors(TableState(table.id)) == {table.alice.id}

    assert "Alice's memory is in the report" in answer(table, "accept")
    assert "to read" not in table.warden.reads("previously")
    assert "my hand shook" not in outsiders_pages(table)
    write(table, "publish")
    assert f"Alice remembers: {LINE}" in text_of(table.stranger.get(public(table, "public-report", 0)).text)
    assert not memories.authors(TableState(table.id))
    assert f"{LINE} in the report" in reads(table.alice, "memories", 0)


def test_it_follows_the_paragraph_that_it_is_about_or_else_the_story_and_outlasts_a_redraft(table):
    for text in (LINE, "Nobody slept."):
        remember(table.alice, text)
        answer(table, "accept")
    post(table.warden, "session", 0, text="a late thought", after="")
    write(table, "redraft")
    text = report_of(table).text
    order = ["late thought", "held high", LINE, "[[Hold]]", "Nobody slept", "## Where things stand"]
    assert sorted(order, key=text.index) == order


def test_the_warden_can_change_their_mind_either_way(table):
    drafted = report_of(table).text
    remember(table.alice)
    answer(table, "decline")
    assert "not used" in reads(table.alice, "memories", 0)
    answer(table, "accept")
    assert "Taken out." in answer(table, "decline")
    assert report_of(table).text == drafted
    answer(table, "accept")
    write(table, text=report_of(table).text.replace("shook", "trembled"))
    assert "cut what is left by hand" in answer(table, "decline")
    assert "trembled" in report_of(table).text


def test_a_player_changes_or_withdraws_only_their_own_and_only_before_it_is_accepted(table):
    remember(table.alice)
    key = Memory.objects.get().key
    assert "no longer waiting" in remember(table.bob, "Mine now", memory=key).text
    remember(table.bob, memory=key, withdraw="on")
    remember(table.alice, "It was Bob's lantern.", memory=key)
    assert Memory.objects.get().text == "It was Bob's lantern."
    answer(table, "accept")
    refused = text_of(remember(table.alice, "Too late", memory=key).text)
    assert "Too late That memory is no longer waiting" in refused
    assert "Ask them to take it out" in remember(table.alice, memory=key, withdraw="on").text
    answer(table, "decline")
    remember(table.alice, memory=key, withdraw="on")
    assert not Memory.objects.exists()


def test_the_warden_accepts_only_the_words_that_they_read(table):
    remember(table.alice)
    read = memories.reference(memory := Memory.objects.get())
    remember(table.alice, "Something rude", memory=memory.key)
    page = table.warden.page(write(table, "", accept=read, text="My own words.").url)
    assert "Alice has just changed that memory" in page
    assert report_of(table).text == "My own words."


def test_second_taps_add_nothing_and_another_tab_cannot_save_over_it(table):
    remember(table.alice), remember(table.alice)
    before, given = report_of(table), memories.reference(Memory.objects.get())
    write(table, "", accept=given), write(table, "", accept=given)
    assert write(table, route="report-autosave", version=before.version, text="Older").status_code == 409
    assert report_of(table).text.count(LINE) == 1


def test_limits_are_named_and_what_was_typed_is_kept(table):
    assert "Write what you remember first" in remember(table.alice, " \n ").text
    assert "x A memory can have 300 characters, and this has 301" in text_of(
        remember(table.alice, "x" * 301).text
    )
    for number in range(3):
        remember(table.alice, f"Memory {number}")
    assert "Fourth A player can add 3 memories" in text_of(remember(table.alice, "Fourth").text)
    assert remember(table.bob).status_code == 302
    assert table.bob.get(address(table, "memories", 1)).status_code == 404


@pytest.mark.parametrize(
    "typed",
    [
        *(":::warden so", "::: so", ";;;warden", ":gm", "a : : warden", "so ::wardn"),
        *("![a](picture:abc)", "[b](log:abc)", "[[Hob]]", "<b>bold</b> *and* `so`", "# 10:30 \\:::spoiler"),
    ],
)
def test_a_memory_stays_text(table, typed):
    remember(table.alice, typed)
    answer(table, "accept")
    added = memories.paragraph(Memory.objects.get())
    assert not (passages.has_marks(added) or links_in(added) or figures.FIGURE.search(added))
    assert "(log:" not in added
    write(table, "publish")
    assert f"Alice remembers: {typed} Where things stand" in reads(table.bob, "report", 0)


def test_another_keyboards_colons_open_no_passage():
    assert not passages.has_marks(memories.paragraph(Memory(author_name="：：gm", text="：：：warden so")))
