"""What each viewer is shown on coming back."""

import re

from django.test import Client
from django.urls import reverse

from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event
from campaigns.table.missed import LINES_AT_ONCE
from tests.cast import text_of


def say(table, *texts, to=EVERYONE):
    table.change(lambda state: state.say(*(Event(to, text) for text in texts)))


def missed(person, after=0):
    """Each line's time and words."""
    lines = re.findall(r'data-at="(\d+)">(.*?)</li>', person.page(f"missed/?after={after}"), re.S)
    return [(int(at), text_of(html)) for at, html in lines]


def words(person, after=0):
    return [text for _, text in missed(person, after)]


def mark_seen(person, at):
    return person.client.post(f"{person.path}seen/", {"at": at}).status_code


def test_each_reads_in_order_what_they_may_since_their_first_visit(table):
    say(table, "Before anyone came.")
    for person in (table.warden, table.alice, table.bob):
        person.page()
    table.warden.do("rule", text="The lights fail.")
    table.warden.do("note", text="It is *cold*.\n\n::: warden\nA leak.\n:::", sort="note")
    table.warden.do("note", text="Imre did it.", sort="note", secret=True)
    say(table, "A hidden roll.", to=WARDEN)
    table.bob.do("note", text="I pocket the key.", sort="note", secret=True)
    say(table, "You feel ill.", to=Audience(warden=False, table=False, characters=(table.bob.id,)))
    table.bob.do("note", text="<b>Run</b>", sort="note")
    say(table, "A door opens.")

    ruling, cold, run, door = (
        "The Warden rules: The lights fail.",
        "The Warden: It is cold .",
        "Bob: <b>Run</b>",
        "A door opens.",
    )
    assert words(table.alice) == [ruling, cold, run, door]
    assert words(table.bob) == [ruling, cold, "You feel ill. private", door]
    assert words(table.warden) == [
        ruling,
        "A hidden roll. private",
        "Bob: I pocket the key. private",
        run,
        door,
    ]
    assert "It is <em>cold</em>" in table.alice.page().split('id="panel-heading"')[0]


def test_what_the_warden_does_on_another_page_is_no_news_to_them_and_hides_none(table):
    def add_merchant(name):
        table.warden.client.post(reverse("merchants", args=[table.id]), {"name": name})

    table.warden.page()
    add_merchant("Zog")
    assert "Merchant added: Zog." in table.warden.reads("log")
    assert words(table.warden) == []
    table.bob.do("note", text="I knock.", sort="note")
    add_merchant("Sniv")
    assert words(table.warden) == ["Bob: I knock.", "Merchant added: Sniv. private"]


def test_a_long_absence_comes_in_parts_that_lose_and_repeat_nothing(table):
    table.alice.page()
    texts = [f"Line {number}." for number in range(LINES_AT_ONCE + 100)]
    for start in range(0, len(texts), 75):
        say(table, *texts[start : start + 75])
    first = missed(table.alice)
    assert len(first) == 225
    assert "data-more" in table.alice.page("missed/")
    assert "data-more" not in table.alice.page(f"missed/?after={first[-1][0]}")
    assert words(table.alice) + words(table.alice, first[-1][0]) == texts


def test_the_bookmark_moves_only_forwards_and_only_for_its_own_reader(table):
    for person in (table.warden, table.alice, table.bob):
        person.page()
    say(table, "One.")
    say(table, "Two.")
    (one, _), (two, _) = missed(table.alice)

    assert 'id="missed"' not in table.warden.page(f"as/{table.alice.id}/")
    assert Client().post(f"{table.alice.path}seen/", {"at": two}).status_code == 404
    assert mark_seen(table.warden, two) == mark_seen(table.alice, one) == mark_seen(table.alice, 1) == 204
    assert [words(person) for person in (table.warden, table.alice, table.bob)] == [
        [],
        ["Two."],
        ["One.", "Two."],
    ]

    assert {mark_seen(table.bob, bad) for bad in ("soon", "-1", "", "9" * 5000)} == {400}
    assert mark_seen(table.bob, "9" * 20) == 204
    say(table, "Three.")
    assert words(table.bob) == ["Three."]


def test_it_ends_with_what_is_now_asked(fight):
    assert "Now: Write a slip for Alice." in text_of(fight.alice.page("missed/"))
    fight.alice.seal(action="attack:Boarding axe", target=fight.hunter)
    say(fight, "Time passes.")
    assert "Time passes. Nothing is asked of you now." in text_of(fight.alice.page("missed/"))


def test_taking_a_second_character_is_not_news_to_whoever_took_it(table):
    assert words(table.alice) == words(table.bob) == []
    table.join("Pip", table.alice.client)
    assert words(table.alice) == []
    assert "Pip joins the party." in words(table.bob)
