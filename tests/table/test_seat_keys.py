"""A player's own way back to their seat. What it must not give away is in test_side_doors.py."""

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.table.seat_keys import MOST_DEVICES
from tests.cast import text_of

WRONG = "AAAA-BBBB-CCCC"


def type_key(table, key, client=None):
    return (client or Client()).post(reverse("join", args=[table.campaign.join_token]), {"key": key})


def has_seat(person):
    return person.get().status_code == 200


def test_a_player_is_reminded_until_they_have_a_key_and_a_second_press_keeps_it(table):
    assert "get your seat key" in table.alice.reads("seat_key")
    assert "seat key" not in table.warden.page(f"as/{table.alice.id}/")
    assert table.alice.key() == table.alice.key() != ""
    assert table.alice.pushes()[-1]["seat_key"] == ""


def test_the_reminder_keeps_out_of_a_live_scene_but_not_of_one_by_post(fight):
    assert fight.alice.panels()["seat_key"] == ""
    fight.settings(by_post=True)
    assert "get your seat key" in fight.alice.reads("seat_key")


def test_a_key_is_read_however_it_is_typed_and_opens_a_locked_table(table):
    key = table.alice.key()
    table.warden.do("lock_table", on=True)
    assert "I have a seat key" in table.stranger.get(reverse("join", args=[table.campaign.join_token])).text
    for typed in (key.lower(), key.replace("-", ""), f" {key.replace('-', ' – ').title()}.\n"):
        client = Client()
        assert type_key(table, typed, client).url == table.alice.path
        assert client.get(f"{table.alice.path}now/").json()["panels"] == table.alice.panels()


def test_wrong_keys_are_named_kept_and_throttled_on_every_page_together(table, make_table):
    key = table.alice.key()
    assert "12 letters, not 11" in type_key(table, key[:-1]).text
    assert "12 letters, not 11" in table.stranger.post("/join/", {"code": key[:-1]}).text
    assert "another table" in type_key(table, make_table().alice.key()).text
    for _ in range(9):
        response = type_key(table, WRONG)
        assert "That key opens no seat" in response.text and f'value="{WRONG}"' in response.text
    assert type_key(table, key).status_code == 429
    assert table.stranger.post("/join/", {"code": key}).status_code == 429


@pytest.mark.parametrize("sign_out", [{}, {"sign_out_others": "on"}])
def test_a_replaced_key_is_dead_and_can_take_the_other_devices_with_it(table, sign_out):
    old = table.alice.key()
    laptop = table.alice.second_device(old)
    new = laptop.key("replace", **sign_out)
    assert "That key opens no seat" in type_key(table, old).text
    assert (has_seat(laptop), has_seat(table.alice)) == (True, not sign_out)
    assert new not in table.alice.get("key/").text and old not in table.alice.get("key/").text
    assert has_seat(table.alice.second_device(new))


def test_a_borrowed_device_keeps_neither_seat_nor_key(table):
    borrowed = table.alice.second_device()
    borrowed.key("sign_out")
    assert (has_seat(borrowed), has_seat(table.alice)) == (False, True)
    assert borrowed.client.cookies["facedown_key"].value == ""


@pytest.mark.parametrize("command", ["remove_seat", "free_character", "hand_over"])
def test_a_lost_seat_takes_its_key_and_devices_with_it_even_if_one_of_them_returns(table, command):
    alice, key = table.alice, table.alice.key()
    laptop = alice.second_device(key)
    table.warden.do(command, seat=(table.bob if command == "hand_over" else alice).seat, character=alice.id)
    assert not has_seat(alice) and not has_seat(laptop)
    returned = table.join("Alice", alice.client)
    assert has_seat(returned) == (command == "free_character")
    table.warden.do("hand_over", seat=returned.seat, character=alice.id)
    assert has_seat(returned) and not has_seat(laptop)
    assert "That key opens no seat" in type_key(table, key).text


def test_a_key_typed_while_waiting_withdraws_the_request(table):
    key, asker = table.alice.key(), table.join("Alice")
    assert "I have a seat key" in asker.page("waiting/")
    assert asker.client.post(f"{asker.path}waiting/", {"key": key}).url == asker.path
    assert table.warden.reads("requests") == ""
    assert has_seat(asker) and has_seat(table.alice)


def test_a_key_does_not_take_a_browser_from_another_character(table):
    key = table.alice.key()
    assert "already plays Bob" in text_of(type_key(table, key, table.bob.client).text)
    assert "Bob" in table.bob.reads("me")
    assert type_key(table, key, table.alice.client).url == table.alice.path


def test_years_of_new_addresses_forget_only_the_oldest(table):
    key = table.alice.key()
    devices = [table.alice.second_device(key) for _ in range(MOST_DEVICES)]
    assert (has_seat(table.alice), has_seat(devices[0])) == (False, True)
