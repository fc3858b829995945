"""A demo that is tried alone, and the phone on its console."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaigns.engine.creatures import characters
from campaigns.site.plugins import Demo
from campaigns.table import registry
from campaigns.table.state import TableState
from tests.cast import Person


@pytest.fixture
def alone(make_table):
    def start(demo="mothership"):
        table = make_table(demo=demo)
        table.campaign.seats.all().delete()
        assert "Try it alone" in table.warden.reads("try_alone")
        table.warden.do("try_alone")
        path, first = reverse("phone", args=[f"{table.id}-console"]), characters(table.board)[0]
        table.phone = Person(table, path, table.warden.client, table.campaign.seats.get().id, first.id)
        return table

    return start


@pytest.mark.parametrize("demo", registry.by_key(Demo))
def test_only_the_phones_slip_is_still_to_come(alone, demo):
    table = alone(demo)
    current = table.current_stage
    assert [prompt.key for prompt in current.stage.prompts if not current.slip(prompt)] == [table.phone.id]
    assert table.phone.path in table.warden.panels()["console_phone"]
    table.phone.seal(action="other", text="Whistle", weapon="Dagger")
    assert "Whistle" not in "".join(table.everything_for(table.warden))
    table.advance()
    assert "Whistle" in table.warden.reads("log")


def test_only_its_warden_can_open_the_phone_and_only_that_page_can_be_framed(alone):
    table, other = alone(), Client()
    other.force_login(User.objects.create_user("other"))
    for client in (table.stranger, other):
        for path in ("", "now/", "dialog/sheet/"):
            assert client.get(table.phone.path + path).status_code == 404
        assert client.post(f"{table.phone.path}do/").status_code == 404
    assert table.phone.attempt("end_scene", scene=table.board.scene.id)
    for page, framing, ancestors in (
        (table.phone.get(), "SAMEORIGIN", "'self'"),
        (table.warden.get(), "DENY", "'none'"),
        (table.join("Bob").get(), "DENY", "'none'"),
    ):
        assert page["X-Frame-Options"] == framing
        assert f"frame-ancestors {ancestors};" in page["Content-Security-Policy"]


def test_closing_it_hands_its_character_to_a_stand_in(alone):
    table = alone()
    table.warden.do("close_console_phone")
    assert table.current_stage.record.slips[table.phone.id].by_stand_in
    assert (table.phone.get().status_code, table.phone.pushes()[-1]) == (404, "dismissed")
    assert "frame-ancestors 'self'" in table.phone.get()["Content-Security-Policy"]
    table.warden.do("open_console_phone", character=table.piece("Bob").id)
    assert "Bob" in table.phone.reads("me")


@pytest.mark.parametrize("name", ["Alice", "Bob", "Somebody new"])
def test_it_gives_way_to_a_real_phone(alone, name):
    table = alone()
    player = table.join(name)
    state = TableState(table.id)
    assert [seat.characters for seat in state.all_seats] == [[player.id]]
    assert set(state.table.stand_ins) == {one.id for one in characters(state.board)} - {player.id}
    assert table.warden.attempt("open_console_phone", character=table.piece("Dr. Imre").id)


def test_signing_out_closes_its_socket(alone):
    table = alone()
    table.warden.client.post(reverse("logout"))
    assert table.phone.pushes()[-1] == "dismissed"


@pytest.mark.parametrize("leaving", ["free_character", "remove_seat"])
@pytest.mark.parametrize("secret", ["note", "whisper", "taken back"])
def test_it_is_not_given_what_a_real_player_left_behind(make_table, leaving, secret):
    table = make_table(demo="mothership")
    if secret == "note":
        table.alice.do("note", text="! I took the key")
    else:
        table.alice.do("say", text="! I took the key" if secret == "whisper" else "I took the key")
    if secret == "taken back":
        table.alice.do("take_back_line", line=table.campaign.messages.get().key)
    for player in (table.alice, table.bob):
        table.warden.do(leaving, seat=player.seat, character=player.id)
    for command in ("open_console_phone", "try_alone"):
        assert "private" in table.warden.attempt(command, character=table.alice.id)[""]
    table.warden.do("open_console_phone", character=table.bob.id)


def test_the_wardens_own_whispers_do_not_keep_them_out(alone):
    table = alone()
    table.phone.do("say", text="! Testing")
    table.warden.do("close_console_phone")
    table.warden.do("open_console_phone", character=table.phone.id)


def test_it_has_no_link_to_a_page_that_needs_a_players_device(alone):
    table = alone()
    table.warden.do("end_scene", scene=table.board.scene.id)
    table.edit("Alice", dead=True)
    assert "tap their seat on the console" in table.phone.reads("idle")
    assert reverse("another", args=[table.id]) not in table.phone.page()
