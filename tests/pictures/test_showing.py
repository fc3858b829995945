"""Showing, putting away and taking back, and who can learn what."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from campaigns.pictures import library, showings
from tests.cast import text_of
from tests.permissions.kit import MARKER
from tests.pictures.files import plain

NAME = "The captain is the traitor"


@pytest.fixture
def key(table):
    return library.add(table.campaign, plain(), NAME).key


def show(table, key, *players):
    return table.warden.do("show_item", item=key, **audience(*players))


def audience(*players):
    return {"to": "some" if players else "everyone", "who": [player.id for player in players]}


def addresses(table, key):
    token = table.campaign.screen_token
    return [
        reverse(f"{screen}picture{size}", args=[token if screen else table.id, key])
        for screen in ("", "screen_")
        for size in ("", "_small")
    ]


def fetchers(table, key):
    """Which of Alice, Bob and the table screen can fetch it. Both sizes must agree."""
    full, small, *on_screen = addresses(table, key)
    tries = {"alice": (full, small), "bob": (full, small), "screen": on_screen}
    statuses = {
        name: {getattr(table, name).get(path).status_code for path in paths} for name, paths in tries.items()
    }
    assert all(found in ({200}, {404}) for found in statuses.values())
    return {name for name, found in statuses.items() if found == {200}}


def viewers(table, words):
    return {name for name in ("alice", "bob", "screen") if words in getattr(table, name).panels()["shown"]}


def kept_by(player):
    return player.page(reverse("shown", args=[player.cast.id]))


ALL = {"alice", "bob", "screen"}


def test_an_unshown_picture_is_answered_just_as_a_missing_one(table, key):
    for client in (table.alice.client, table.screen.client, table.stranger):
        for real, missing in zip(addresses(table, key), addresses(table, "0" * 12), strict=True):
            for headers in ({}, {"If-None-Match": "*"}):
                answers = [client.get(path, headers=headers) for path in (real, missing)]
                assert [answer.status_code for answer in answers] == [404, 404]
                assert text_of(answers[0].text) == text_of(answers[1].text)
                assert answers[0].headers.keys() == answers[1].headers.keys()


def test_a_picture_is_shown_put_away_and_taken_back_and_each_can_be_undone(table, key):
    def where():
        return viewers(table, key), fetchers(table, key), key in kept_by(table.alice)

    history = [where()]
    show(table, key)
    history.append(where())
    table.warden.do("put_away", item=key)
    history.append(where())
    table.warden.do("take_back_shown", item=key)
    assert history == [(set(), set(), False), (ALL, ALL, True), (set(), ALL, True)]
    assert where() == history[0]
    for before in reversed(history):
        table.undo()
        assert where() == before


def test_those_not_chosen_learn_nothing(table, key):
    def known():
        return [table.everything_for(person)[1:] for person in (table.bob, table.screen)]

    def pushed():
        return [person.pushes()[-1] for person in (table.bob, table.screen)]

    show(table, "demo2")
    before = known(), pushed()
    for act in (
        lambda: show(table, key, table.alice),
        lambda: table.warden.do("show_text", text="Trust nobody", **audience(table.alice)),
        lambda: table.warden.do("take_back_shown", item=key),
        table.undo,
        table.undo,
        lambda: table.warden.do("put_away", item=key),
    ):
        act()
        assert pushed() == before[1]
        assert [texts[1:] for texts in known()] == [texts[1:] for texts in before[0]]
    assert fetchers(table, key) == {"alice"}
    assert key in kept_by(table.alice) and key not in kept_by(table.bob) + table.bob.page()


def test_the_wardens_name_for_it_reaches_nobody_else(table, key):
    show(table, key)
    table.warden.do("put_away", item=key)
    table.warden.do("take_back_shown", item=key)
    table.undo()
    show(table, key, table.alice)
    assert f"Showing to Alice {NAME}" in table.warden.reads("being_shown")
    fetched = table.alice.get(addresses(table, key)[0])
    seen = [*table.everything_for(table.alice), *table.everything_for(table.screen), kept_by(table.alice)]
    assert "traitor" not in "".join([*seen, table.alice.page("missed/"), str(fetched.headers)])


def test_a_new_showing_replaces_only_those_whose_viewers_all_see_it(table, key):
    show(table, "demo2")
    show(table, key, table.alice)
    assert (viewers(table, "demo2"), viewers(table, key)) == (ALL, {"alice"})
    show(table, "demo1", table.alice, table.bob)
    assert (viewers(table, "demo2"), viewers(table, key)) == (ALL, set())
    show(table, key)
    assert (viewers(table, "demo2"), viewers(table, "Crate 9"), viewers(table, key)) == (set(), set(), ALL)


def test_a_second_tap_adds_no_step_and_no_passage(table):
    table.warden.do("show_text", text="Keep out", **audience())
    before = table.campaign.steps.count(), table.campaign.passages.count()
    assert table.warden.do("show_text", text="Keep out", **audience()) == "That is being shown already."
    assert (table.campaign.steps.count(), table.campaign.passages.count()) == before


def test_bad_requests_say_what_is_wrong_and_show_nothing(table, key, make_table):
    attempt = table.warden.attempt
    assert attempt("show_item", item=key, to="some") == {"who": "Tick who is to see it."}
    assert attempt("show_text", text="Hello", to="some", who="nobody") == {"who": "Tick who is to see it."}
    assert attempt("show_text", text=" ", to="everyone") == {"text": "Type the passage."}
    assert "this has 4001" in attempt("show_text", text="x" * 4001, to="everyone")["text"]
    assert make_table().warden.attempt("show_item", item=key, to="everyone") == {"": "That has been deleted."}
    assert (showings.kept(table.campaign), table.campaign.passages.count()) == ([], 1)


def test_a_browser_must_ask_before_it_uses_its_copy(table, key):
    show(table, key)
    path = addresses(table, key)[0]
    first = table.alice.client.get(path, headers={"Accept-Encoding": "gzip"})
    assert (first["Cache-Control"], first["Content-Type"]) == ("private, no-cache", "image/webp")
    assert first["X-Content-Type-Options"] == "nosniff" and "Accept-Encoding" not in first["Vary"]
    again = {"If-None-Match": first["ETag"]}
    assert table.alice.client.get(path, headers=again).status_code == 304
    table.warden.do("take_back_shown", item=key)
    assert table.alice.client.get(path, headers=again).status_code == 404


def test_editing_a_passage_tells_the_players_nothing_until_it_is_shown_again(table):
    show(table, "demo1")
    form = {"name": "Log", "text": "It was the foreman", "caption": "A confession"}
    assert (
        table.warden.client.post(reverse("edit_picture", args=[table.id, "demo1"]), form).status_code == 302
    )
    assert "Showing to everyone Log" in table.warden.reads("being_shown")
    assert viewers(table, "foreman") == viewers(table, "confession") == set()
    show(table, "demo1")
    assert viewers(table, "foreman") == viewers(table, "confession") == ALL
    assert "Crate 9" not in kept_by(table.alice)


def test_deleting_what_is_shown_clears_the_screens_and_undo_goes_on(table, key):
    show(table, "demo2")
    show(table, key)
    table.warden.client.post(reverse("edit_picture", args=[table.id, key]), {"delete": ""})
    assert viewers(table, "img") == fetchers(table, key) == set()
    table.undo()
    assert viewers(table, "demo2") == ALL


def test_a_portrait_is_named_before_its_picture_is_deleted_and_then_goes(table, key):
    table.edit("Bob", portrait=key)
    path = reverse("edit_picture", args=[table.id, key])
    show(table, key)
    assert "the portrait of Bob" in table.warden.do("take_back_shown", item=key)
    assert "the portrait of Bob" in table.warden.page(path) and key in table.bob.page()
    table.warden.client.post(path, {"delete": ""})
    assert key not in table.bob.page()


def test_in_a_fight_it_is_one_row_and_a_sealed_slip_stays_sealed(table, key):
    table.start("Warehouse ambush")
    while not any(prompt.holders for prompt in table.current_stage.stage.prompts):
        table.advance()
    table.alice.seal(action="other", text="Hide")
    slip, token = table.alice.panels()["prompts"], table.token
    show(table, key)
    assert "<figure" not in table.alice.panels()["shown"] and viewers(table, key) == ALL
    table.undo()
    assert (viewers(table, key), table.alice.panels()["prompts"], table.token) == (set(), slip, token)


def test_a_push_makes_no_more_queries_while_something_is_shown(table, key):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.alice.do("roll", dice="d6")
        return len(made)

    table.edit("Bob", stress=3)  # so that Undo has a step to offer both times
    before = queries()
    show(table, key)
    assert queries() == before


def test_the_catch_up_leads_to_what_came_and_went(table, key):
    for player in (table.alice, table.bob):
        player.page()
    show(table, key, table.alice)
    table.warden.do("put_away", item=key)
    missed = table.alice.page("missed/")
    assert "The Warden shows you a picture." in missed and reverse("shown", args=[table.id]) in missed
    assert "picture" not in table.bob.page("missed/")


def test_a_character_who_was_shown_a_secret_is_not_free_to_take(table, key):
    table.warden.do("show_item", item=key, to="some", who=table.piece("Dr. Imre").id)
    newcomer = table.join("Dr. Imre")
    assert newcomer.get().status_code != 200
    assert newcomer.get(addresses(table, key)[0]).status_code == 404


def test_what_the_whole_table_was_shown_in_a_period(table, key):
    show(table, "demo1")
    start = timezone.now()
    show(table, key, table.alice)
    show(table, "demo2")
    show(table, "demo1")
    assert [showing.key for showing in showings.shown_to_the_table(table.campaign, start)] == [
        "demo2",
        "demo1",
    ]
    assert [showing.key for showing in showings.shown_to_the_table(table.campaign, until=start)] == ["demo1"]


def test_markup_is_shown_as_text(table):
    table.campaign.pictures.update(name=MARKER, caption=MARKER)
    show(table, "demo2")
    table.warden.do("show_text", text=MARKER, **audience(table.alice))
    table.start("Warehouse ambush")
    table.warden.do("put_away", item="demo2")
    for person in (table.warden, table.alice, table.screen):
        everything = "".join(table.everything_for(person))
        assert "&lt;img src=x" in everything and "<img src=x" not in everything
