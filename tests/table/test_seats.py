import random
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.journal.models import Note
from campaigns.table import registry
from campaigns.table.models import Line, Seat
from tests.table import autoplay


def post_name(table, name, client=None):
    return (client or Client()).post(reverse("join", args=[table.campaign.join_token]), {"name": name})


def test_a_code_is_read_however_it_is_typed(table):
    code = table.campaign.join_code
    response = table.stranger.post("/join/", {"code": f" {code[:3].lower()}-{code[3:]} "})
    assert response.url == reverse("join", args=[table.campaign.join_token])


def test_wrong_codes_are_named_kept_and_throttled(table):
    responses = [table.stranger.post("/join/", {"code": "WRONG"}) for _ in range(11)]
    assert "No table has that code" in responses[0].content.decode()
    assert 'value="WRONG"' in responses[0].content.decode()
    assert [response.status_code for response in responses[-2:]] == [200, 429]


def test_a_name_is_enough(table):
    zoe = table.join("Zoë <b>")
    assert "Zoë &lt;b&gt;" in zoe.panels()["me"]


def test_an_occupied_seat_needs_approval_and_the_old_device_loses_it(table):
    newcomer = table.join("Alice")
    assert newcomer.get().status_code == 404
    assert "Asking the Warden" in newcomer.page("waiting/")
    assert "asks to play Alice" in table.warden.reads("requests")
    assert newcomer.pushes() == []
    table.warden.do("hand_over", seat=newcomer.seat, character=newcomer.id)
    assert newcomer.get("waiting/").url == newcomer.path
    assert table.alice.get().status_code == 404
    assert table.alice.pushes()[-1] == "dismissed"


def test_a_refused_request_leaves_the_seat_as_it_was(table):
    newcomer = table.join("Alice")
    table.warden.do("turn_away", seat=newcomer.seat)
    assert "You have no seat here" in newcomer.page("waiting/")
    assert "Alice" in table.alice.reads("me")


def test_a_removed_player_gets_nothing_more_and_must_ask_to_return(table):
    table.warden.do("remove_seat", seat=table.bob.seat)
    table.warden.do("roll", dice="d6")
    assert table.bob.pushes()[-1] == "dismissed"
    assert {table.bob.get(path).status_code for path in ("", "now/", reverse("log", args=[table.id]))} == {
        404
    }
    assert "removed this seat" in post_name(table, "Newman", table.bob.client).content.decode()
    assert post_name(table, "Bob", table.bob.client).url.endswith("/waiting/")


def test_a_locked_table_takes_nobody_new(table):
    table.warden.do("lock_table", on=True)
    assert "locked" in post_name(table, "Eve").content.decode()
    assert Seat.objects.count() == 2
    assert table.campaign.join_code not in table.screen.page()


def test_a_neighbour_holds_two_characters(fight):
    imre = fight.piece("Dr. Imre").id
    fight.alice.client.post(fight.alice.path + "another/", {"character": imre})
    fight.alice.seal(imre, action="move")
    assert fight.alice.panels()["prompts"].count("<section") == 2


def test_the_thirty_first_seat_is_refused(table):
    Seat.objects.bulk_create(Seat(campaign=table.campaign, characters=[f"x{n}"]) for n in range(28))
    assert "at most 30 seats" in post_name(table, "Eve").content.decode()


@pytest.mark.parametrize("link", ["join", "screen"])
def test_a_replaced_link_is_dead_and_seats_are_kept(table, link):
    old = table.screen.path if link == "screen" else reverse("join", args=[table.campaign.join_token])
    table.warden.client.post(reverse("replace_link", args=[table.id]), {"link": link})
    assert table.stranger.get(old).status_code == 404
    assert table.alice.get().status_code == 200


def test_undo_never_takes_a_character_from_under_their_player(make_table):
    assert "nothing yet" in make_table().warden.reads("undo")


def test_the_table_screens_code_is_large_while_people_gather(table):
    def large():
        return "invitation compact" not in table.screen.panels()["idle"]

    assert large()
    table.alice.do("roll", dice="d6")
    assert not large()
    table.join("Zoë")
    assert large()
    table.alice.do("roll", dice="d6")
    Line.objects.update(created=timezone.now() - timedelta(days=7))
    assert large()
    assert table.alice.reads("latest") == ""


def test_a_locked_table_lets_a_known_player_ask_for_their_seat(table):
    table.warden.do("lock_table", on=True)
    page = table.stranger.get(reverse("join", args=[table.campaign.join_token])).text
    assert "Alice" in page and "Sit down" not in page
    for name in ("Alice", "Dr. Imre"):
        phone = table.join(name)
        assert phone.get().status_code == 404
        table.warden.do("hand_over", seat=phone.seat, character=phone.id)
        assert name in phone.reads("me")


def test_a_removed_phone_cannot_even_ask_at_a_locked_table(table):
    table.warden.do("remove_seat", seat=table.bob.seat)
    table.warden.do("lock_table", on=True)
    assert "locked" in post_name(table, "Bob", table.bob.client).text
    assert table.warden.reads("requests") == ""


@pytest.mark.parametrize("locked", [True, False])
def test_a_removed_phones_character_is_not_taken_unasked(table, locked):
    table.warden.do("remove_seat", seat=table.bob.seat)
    table.warden.do("lock_table", on=locked)
    table.alice.client.post(table.alice.path + "another/", {"character": table.bob.id})
    assert "Bob" not in table.alice.reads("me")
    assert "The phone of Alice asks to play Bob" in table.warden.reads("requests")
    table.warden.do("hand_over", seat=table.alice.seat, character=table.bob.id)
    assert "Bob" in table.alice.reads("me")
    assert Seat.objects.get(id=table.bob.seat).left_behind == []


@pytest.mark.parametrize("secret", [True, False])
def test_a_freed_character_is_asked_for_only_if_secret_notes_come_with_them(table, secret):
    table.bob.do("note", text="I took the key", secret=secret)
    assert Note.objects.get(author=table.bob.id).secret == secret
    table.warden.do("free_character", seat=table.bob.seat, character=table.bob.id)
    assert table.join("Bob").get().status_code == (404 if secret else 200)


def test_a_name_with_either_apostrophe_is_one_character(table):
    table.join("O’Hare")
    assert post_name(table, "O'Hare").url.endswith("/waiting/")


def test_each_who_is_kept_out_is_told_why(table):
    newcomer = table.join("Alice")
    table.warden.do("hand_over", seat=newcomer.seat, character=newcomer.id)
    table.warden.do("remove_seat", seat=table.bob.seat)
    table.warden.client.logout()
    for person, why in [
        (table.alice, "moved to another phone"),
        (table.bob, "The Warden removed this phone"),
        (table.warden, "You are signed out"),
    ]:
        for path in ("", reverse("log", args=[table.id])):
            response = person.get(path)
            assert (response.status_code, why in response.text) == (404, True)


def test_a_guests_slip_is_thrown_away_with_their_phone(fight):
    for player in (fight.alice, fight.bob):
        player.seal(action="other", text=f"Said by {player.id}")
    assert "Throw away the slip" in fight.warden.dialog("seat", fight.bob.id)
    fight.warden.do("remove_seat", seat=fight.bob.seat, slips=True)
    fight.advance()
    revealed = fight.screen.reads("revealed")
    assert f"Said by {fight.alice.id}" in revealed and f"Said by {fight.bob.id}" not in revealed


def test_removing_a_guest_whose_dice_are_awaited_lets_the_round_go_on(fight):
    guest = fight.bob
    guest.do("real_dice", characters=guest.id, on=True)
    guest.seal(action="attack:Rivet gun", target=fight.hunter)
    fight.advance()
    assert fight.current_stage.record.pending
    fight.warden.do("remove_seat", seat=guest.seat, characters=[guest.id, fight.alice.id])
    assert not fight.current_stage.record.pending
    assert "Bob" not in fight.screen.reads("revealed") + fight.screen.reads("roster")
    assert "Alice" in fight.screen.reads("roster")


def test_undo_brings_back_a_character_that_was_removed_by_mistake(table):
    bob = table.piece("Bob")
    table.warden.do("remove_seat", seat=table.bob.seat, characters=bob.id)
    assert "Bob" not in table.warden.reads("seats")
    table.undo()
    assert table.piece("Bob") == bob


@pytest.mark.parametrize("key", registry.procedures)
def test_a_scene_plays_on_whenever_a_guests_character_is_removed(make_table, key):
    table, chance = autoplay.start(make_table, key), random.Random(5)
    for _ in autoplay.stages(table, chance, 4):
        for person, prompt, given in autoplay.plan_stage(table, chance):
            person.attempt_seal(prompt.key, **given)
        for guest in table.players[:2]:
            with autoplay.what_if(table):
                table.warden.do("remove_seat", seat=guest.seat, characters=guest.id)
                if table.board.scene and table.current_stage.stage.buttons:
                    table.advance()
                assert guest.id not in table.warden.panels()["seats"]
