"""Pictures on pages and in reports, and who can fetch them."""

import re
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from campaigns.journal import illustrations
from campaigns.pictures import library
from tests.cast import text_of
from tests.journal.kit import (
    address,
    crawl,
    edit_page,
    end,
    page_of,
    post,
    public,
    reads,
    report_of,
    take_notes,
    write,
)
from tests.permissions.kit import MARKER
from tests.pictures.files import plain

NAME = "The traitor unmasked"


@pytest.fixture
def key(table):
    return library.add(table.campaign, plain(), NAME).key


@pytest.fixture
def hob(table):
    take_notes(table.warden, "We met [[Hob]] at the airlock.")
    return page_of(table, "Hob")


def figure(key, caption=""):
    return f"![{caption}](picture:{key})"


def images(html):
    return re.findall(r'<img[^>]* src="(.*?)"', html)


def player_fetches(table, key):
    codes = {table.alice.get(address(table, name, key)).status_code for name in ("picture", "picture_small")}
    assert codes in ({200}, {404})
    return codes == {200}


def reader_fetches(table, key):
    return table.stranger.get(public(table, "public-picture", key)).status_code == 200


def all_a_player_gets(table):
    journal = crawl(table.alice.client, address(table, "journal"), address(table, "sessions"))
    found = (table.alice.page(address(table, "journal") + f"?q={word}") for word in ("hob", "door"))
    return "".join((*journal.values(), *found, *table.everything_for(table.alice)))


def publish(table, text, *, showing=True):
    """Publishes the text, and ticks all or none of what the Warden is asked about."""
    if write(table, "publish", text=text).url == address(table, "report-publish", 0):
        asked = table.warden.page(address(table, "report-publish", 0))
        ticks = re.findall(r'name="show"\s+value="(.*?)"', asked) if showing else []
        post(table.warden, "report-publish", 0, version=report_of(table).version, show=ticks)


def test_a_picture_on_a_known_page_is_the_partys_until_it_is_taken_off(table, hob, key):
    assert not player_fetches(table, key)
    edit_page(table, hob, believed=f"A miller.\n\n{figure(key, 'Hob at his door')}")
    page = table.alice.page(hob.get_absolute_url())
    assert images(page) == [address(table, "picture", key)]
    assert "<figcaption>Hob at his door</figcaption>" in page
    assert player_fetches(table, key)
    assert NAME not in all_a_player_gets(table)
    assert not reader_fetches(table, key)
    assert table.screen.get(f"pictures/{key}.webp").status_code == 404
    edit_page(table, hob, believed="A miller.")
    assert not player_fetches(table, key)


@pytest.mark.parametrize(
    "changes",
    [
        {"believed": "A door.\n\n:::warden\nFIGURE\n:::"},
        {"believed": "A door. ::warden FIGURE"},
        {"believed": ":::spoiler A door\n:::warden\nFIGURE\n:::\n:::"},
        {"believed": "A door.", "truth": "FIGURE"},
        {"believed": "FIGURE", "secret": True},
    ],
)
def test_a_picture_in_a_secret_part_of_a_page_is_the_wardens_alone(table, hob, key, changes):
    text = figure(key, "His door")
    edit_page(table, hob, **{name: to is True or to.replace("FIGURE", text) for name, to in changes.items()})
    assert images(table.warden.page(hob.get_absolute_url())) == [address(table, "picture", key)]
    assert not player_fetches(table, key)
    everything = all_a_player_gets(table)
    assert not any(secret in everything for secret in (key, NAME, "His door"))


@pytest.mark.parametrize(
    "typed",
    [
        ["Look. ![](picture:KEY)"],
        ["![![](picture:KEY)](picture:KEY)"],
        ["![a", "b](picture:KEY)"],
        ["Look. ![](pic:::warden x :::ture:KEY)"],
        ["thread: ![](picture:KEY)"],
    ],
)
def test_typing_a_key_gains_a_player_nothing(table, hob, key, typed):
    typed = [text.replace("KEY", key) for text in typed]
    take_notes(table.alice, *typed)
    post(table.alice, "journal-page", hob.key, text=figure(key))
    table.alice.do("edit_sheet", who=table.alice.id, name="Alice", notes=figure(key), portrait=key)
    end(table)
    assert write(table, "publish").url == address(table, "report", 0)
    assert not player_fetches(table, key)
    assert not reader_fetches(table, key)
    assert not any(key in source for source in images(all_a_player_gets(table)))


def test_the_preview_shows_a_secret_picture_only_in_the_wardens_version(table, key):
    end(table)
    other = library.add(table.campaign, plain(), "Deck plan").key
    text = f"We ran.\n\n{figure(other)}\n\n:::warden\n{figure(key)}\n:::"
    wardens, readers = write(table, route="report-autosave", text=text).text.split("for-readers")
    assert images(wardens) == [address(table, "picture", shown) for shown in (other, key)]
    assert images(readers) == [address(table, "picture", other)]
    assert not player_fetches(table, other)
    publish(table, text)
    assert key not in "".join(crawl(table.stranger, public(table)).values()) + all_a_player_gets(table)
    assert (reader_fetches(table, other), player_fetches(table, other)) == (True, True)
    assert (reader_fetches(table, key), player_fetches(table, key)) == (False, False)


def test_publishing_asks_about_a_picture_that_the_table_has_not_seen(table, key):
    end(table)
    text = f"We ran. {figure(key, 'The hold. Dr. Imre is in it!')} Then we hid."
    assert write(table, "publish", text=text).url == address(table, "report-publish", 0)
    assert f"The picture “{NAME}” is not one that the whole table" in reads(table.warden, "report-publish", 0)
    publish(table, text, showing=False)
    assert report_of(table).edition_text == "We ran.\n\nThen we hid."
    assert not reader_fetches(table, key)
    publish(table, text)
    assert reader_fetches(table, key)
    assert write(table, "publish", text=f"{text} The end.").url == address(table, "report", 0)


def test_publishing_asks_nothing_about_a_picture_that_the_party_has(table, hob, key):
    face = library.add(table.campaign, plain(), "Alice").key
    table.edit("Alice", portrait=face)
    edit_page(table, hob, believed=figure(key))
    end(table)
    assert write(table, "publish", text=f"{figure(key)}\n{figure(face)}").url == address(table, "report", 0)


def test_readers_lose_a_picture_with_its_edition_or_their_link(table, key):
    end(table)
    publish(table, f"We ran.\n\n{figure(key)}")
    (source,) = images(table.stranger.get(public(table, "public-report", 0)).text)
    fetched = table.stranger.get(source)
    assert fetched.content == bytes(table.campaign.pictures.get(key=key).full)

    def asks_again():
        return table.stranger.get(source, headers={"If-None-Match": fetched["ETag"]}).status_code

    write(table, text="We ran.")
    assert asks_again() == 304
    write(table, "publish")
    assert asks_again() == 404
    publish(table, figure(key))
    write(table, "withdraw")
    assert asks_again() == 404
    assert not player_fetches(table, key)
    publish(table, figure(key))
    assert asks_again() == 304
    post(table.warden, "reports-link")
    assert asks_again() == 404


def test_another_campaigns_picture_is_not_shown_or_served(table, make_table):
    theirs = library.add(make_table().campaign, plain(), NAME).key
    end(table)
    publish(table, f"We ran.\n\n{figure(theirs)}")
    assert images(table.stranger.get(public(table, "public-report", 0)).text) == []
    assert not reader_fetches(table, theirs)


def test_the_feed_has_each_published_picture_at_its_whole_address(table, key, settings):
    settings.PUBLIC_URL = "https://table.example"
    end(table)
    publish(table, f"{figure(key, 'A door')}\n\nWe ran.")
    feed = ElementTree.fromstring(table.stranger.get(public(table, "public-feed")).content)
    assert images(feed.find("{*}entry/{*}summary").text) == [
        "https://table.example" + public(table, "public-picture", key)
    ]
    assert "We ran." in table.stranger.get(public(table)).text


def exported(table, ending):
    return table.warden.get(address(table, "report-file", 0, ending))


def test_a_blog_gets_as_files_the_pictures_that_readers_may_see(table, key):
    unseen, secret = (library.add(table.campaign, plain(), name).key for name in ("Unseen", "Secret"))
    end(table)
    publish(table, f"We ran.\n\n{figure(key, 'A door')}")
    write(table, text=f"{report_of(table).text}\n\n{figure(unseen)}\n\n:::warden\n{figure(secret)}\n:::")
    bundle = ZipFile(BytesIO(exported(table, "zip").content))
    markdown, html, picture = bundle.namelist()
    assert bundle.read(picture) == bytes(table.campaign.pictures.get(key=key).full)
    assert f"![A door]({picture})" in bundle.read(markdown).decode()
    assert images(bundle.read(html).decode()) == [picture]
    words = (bundle.read(markdown) + bundle.read(html)).decode() + picture
    assert not any(hidden in words for hidden in (unseen, secret, "traitor"))


def test_pasted_text_has_only_addresses_that_a_blogs_readers_can_reach(table, hob, key, settings):
    later = library.add(table.campaign, plain(), "Later").key
    edit_page(table, hob, believed=figure(later))
    end(table)
    publish(table, f"We ran.\n\n{figure(key)}")
    write(table, text=f"{report_of(table).text}\n\n{figure(later)}")
    settings.PUBLIC_URL = "http://192.168.1.5:8000"
    assert "picture" not in exported(table, "md").text + exported(table, "html").text
    assert "leave the pictures out" in reads(table.warden, "report-export", 0)
    settings.PUBLIC_URL = "https://table.example"
    source = "https://table.example" + public(table, "public-picture", key)
    assert images(exported(table, "html").text) == [source]
    assert re.findall(r"!\[\]\((.*?)\)", exported(table, "md").text) == [source]
    assert "only the pictures that are published" in reads(table.warden, "report-export", 0)


def test_a_deleted_picture_leaves_nothing_behind(table, hob, key):
    text = f"Before.\n\n{figure(key, 'A door')}\n\nAfter {figure(key)} all."
    edit_page(table, hob, believed=text)
    end(table)
    publish(table, text)
    assert list(illustrations.uses(table.campaign, key)) == ["the page “Hob”", "the report of session 0"]
    table.campaign.pictures.all().delete()
    for html in (
        table.alice.page(hob.get_absolute_url()),
        table.stranger.get(public(table, "public-report", 0)).text,
        exported(table, "md").text,
    ):
        assert "Before. After all." in text_of(html)
        assert key not in html
        assert "<p></p>" not in html
    assert write(table, "publish").url == address(table, "report", 0)


def test_search_finds_a_caption_and_not_the_markup(table, hob, key):
    edit_page(table, hob, believed=f"{figure(key)}\n\n{figure(key, 'The red door')}")

    def found(words):
        return reads(table.alice, "journal", query=f"?q={words}")

    assert "Hob person The red door" in found("red+door")
    assert "Hob" not in found("picture") + found(key)
    assert "Hob person The red door" in found("hob")


def test_a_redraft_keeps_pictures_and_a_hidden_note_is_still_traced(table, key):
    table.edit("Alice", portrait=key)
    take_notes(table.warden, "The captain poisoned the water.", "We fled to the docks.")
    report = end(table)
    write(table, text=report.text.replace("water.", f"water.\n\n{figure(key)}\n\n"))
    post(table.warden, "session", 0, text="Then the lights failed.")
    note = report.session.notes.get(text__contains="poisoned")
    write(table, "redraft")
    assert figure(key) in report_of(table).text
    assert "Then the lights failed." in report_of(table).text
    post(table.warden, "journal-note", note.key, text=note.text, secret="on")
    publish(table, report_of(table).text, showing=False)
    edition = report_of(table).edition_text
    assert "poisoned" not in edition
    assert figure(key) in edition
    assert "We fled to the docks." in edition


def test_a_hostile_name_or_caption_stays_text(table, hob, settings):
    settings.PUBLIC_URL = "https://table.example"
    key = library.add(table.campaign, plain(), MARKER).key
    text = f"{figure(key, MARKER)}\n\nAnd {figure(key, MARKER + '{{x}}')}."
    end(table)
    write(table, text=text)
    pages = [table.warden.page(address(table, name, 0)) for name in ("report-edit", "report-publish")]
    edit_page(table, hob, believed=text)
    publish(table, text)
    pages += [
        table.warden.page(address(table, "journal-page-edit", hob.key)),
        table.alice.page(hob.get_absolute_url()),
        table.stranger.get(public(table, "public-report", 0)).text,
        exported(table, "html").text,
        exported(table, "md").text,
    ]
    for page in pages:
        assert "Zq" in page
        assert "<img src=x" not in page
    assert "{{" not in pages[-1]


def test_what_the_table_was_shown_is_offered_first_and_published_unasked(table, key):
    table.campaign.pictures.filter(key=key).update(caption="The [lower] deck")
    private = library.add(table.campaign, plain("blue"), "For Alice").key
    table.warden.do("show_item", item=key, to="everyone")
    table.warden.do("show_item", item=private, to="some", who=table.alice.id)
    end(table)
    editor = table.warden.page(address(table, "report-edit", 0))
    offered = re.findall(r'value="(\w+)" data-caption="(.*?)"', editor)
    assert offered[:2] == [(key, "The (lower) deck"), (private, "")]
    publish(table, f"{figure(key)}\n\n{figure(private)}", showing=False)
    assert (reader_fetches(table, key), reader_fetches(table, private)) == (True, False)


def test_the_journal_leads_each_player_to_what_they_were_shown(table, key):
    table.warden.do("show_item", item=key, to="some", who=table.alice.id)
    assert "Shown to you (1)" in reads(table.alice, "journal")
    assert "Shown to you (" not in reads(table.bob, "journal")
