"""What a stranger with the link, or one player, cannot make without end."""

import pytest
from django.core.cache import cache
from django.test import Client

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.table import dispatch
from campaigns.table.models import Device, Seat
from tests.table.test_seats import post_name


@pytest.fixture
def few_requests(monkeypatch):
    monkeypatch.setattr(limits, "SEAT_REQUESTS", 3)
    monkeypatch.setattr(limits, "SEATS", 3)


def test_requests_take_no_seat_and_the_newest_are_kept(table, few_requests):
    for _ in range(limits.GUESSES_A_MINUTE):
        assert post_name(table, "Alice").status_code == 302
    assert "10 a minute" in post_name(table, "Alice").text
    assert (Seat.objects.count(), Device.objects.count()) == (5, 5)
    assert post_name(table, "Eve").url == table.alice.path

    cache.clear()
    post_name(table, "Bob", new_phone := Client())
    table.warden.do("hand_over", seat=Seat.objects.get(wants=table.bob.id).id, character=table.bob.id)
    assert new_phone.get(table.bob.path).status_code == 200


def test_seats_that_were_turned_away_do_not_pile_up(table, few_requests):
    for _ in range(8):
        post_name(table, "Alice")
        table.warden.do("turn_away", seat=Seat.objects.exclude(wants="").get().id)
    assert Seat.objects.count() == 2 + 3 + 1


def test_approving_a_request_cannot_pass_the_limit_of_seats(table, monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 2)
    table.settings(locked=True)
    post_name(table, "Dr. Imre")
    seat = Seat.objects.exclude(wants="").get()
    assert "at most 2 seats" in table.warden.attempt("hand_over", seat=seat.id, character=seat.wants)[""]


def test_one_phone_takes_only_so_many_characters_and_the_warden_can_give_more(table, monkeypatch):
    monkeypatch.setattr(limits, "LIVING_CHARACTERS", 2)
    monkeypatch.setattr(limits, "CHARACTERS_WITH_THE_DEAD", 3)

    def make(name):
        return table.alice.client.post(f"{table.alice.path}another/", {"name": name})

    assert make("Two").status_code == 302
    assert "2 living characters" in make("Three").text
    assert "2 living characters" in table.alice.attempt("make_character", name="Three", how="roll")["name"]
    table.edit("Two", dead=True)
    assert make("Three").status_code == 302
    table.edit("Three", dead=True)
    assert "3 with the dead" in make("Four").text
    make("Dr. Imre")
    table.warden.do("hand_over", seat=table.alice.seat, character=Seat.objects.exclude(wants="").get().wants)
    assert len(Seat.objects.get(id=table.alice.seat).characters) == 4


def test_a_seat_that_keeps_under_the_limit_of_a_second_meets_that_of_an_hour(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(dispatch.time, "monotonic", lambda: clock[0])
    for _ in range(limits.ACTIONS_AN_HOUR):
        clock[0] += 1
        dispatch._check_rate(("a table", "tireless"))
    with pytest.raises(Refused, match="3,000 things an hour"):
        dispatch._check_rate(("a table", "tireless"))
    clock[0] += 601
    dispatch._check_rate(("a table", "tireless"))
