import time

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from campaigns.accounts import wardens
from campaigns.engine.refusal import Refused

PASSWORD = "lamp oil and rope"

pytestmark = pytest.mark.django_db


@pytest.fixture
def ash():
    return User.objects.create_user("Ash", password=PASSWORD)


def sign_in(name="Ash", password=PASSWORD, **request):
    return Client().post("/login/", {"username": name, "password": password}, **request)


def test_the_first_link_survives_a_look_and_a_weak_password_and_works_once(client):
    link = wardens.first_account_path()
    client.get(link)
    weak = client.post(link, {"username": "Zoë O'Hara", "password": "short"})
    assert "too short" in weak.text and "Zoë" in weak.text
    client.post(link, {"username": " Zoë  O'Hara ", "password": PASSWORD})
    assert get_user(client).username == "Zoë O'Hara"
    assert Client().post(link, {"username": "Late", "password": PASSWORD}).status_code == 404
    assert User.objects.count() == 1


def test_an_altered_or_old_first_link_is_refused(client, monkeypatch):
    link, tomorrow = wardens.first_account_path(), time.time() + 25 * 60 * 60
    assert client.get(link[:-1] + "x/").status_code == 404
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert client.get(link).status_code == 404


def test_the_first_account_takes_over_what_was_added_before_it(client):
    keeper = wardens.find_warden(None)
    assert sign_in(keeper.username, "!").status_code == 200
    client.post(wardens.first_account_path(), {"username": "Ash", "password": PASSWORD})
    assert (get_user(client).pk, get_user(client).username) == (keeper.pk, "Ash")


def test_a_command_must_name_one_of_several_wardens(ash):
    assert wardens.find_warden(None) == ash
    wardens.invite("Birch")
    assert wardens.find_warden("ash") == ash
    for name in (None, "Cedar"):
        with pytest.raises(Refused, match="Ash or Birch"):
            wardens.find_warden(name)
    with pytest.raises(Refused, match="Another Warden has that name"):
        wardens.invite("ASH")


def test_a_return_link_sets_a_password_signs_in_and_works_once(client, ash):
    link = wardens.login_link_path(ash)
    client.post(client.get(link).url, {"password": "ten foot pole"})
    assert get_user(client) == ash
    assert Client().get(link).status_code == 404
    assert (sign_in().status_code, sign_in(password="ten foot pole").status_code) == (200, 302)


def test_sign_ups_are_closed_until_opened_and_never_give_the_first_account(client, settings):
    form = {"username": "Birch", "password": PASSWORD}
    settings.OPEN_SIGNUPS = True
    client.post("/signup/", form)
    assert not User.objects.exists()
    User.objects.create_user("Ash", password=PASSWORD)
    settings.OPEN_SIGNUPS = False
    assert client.post("/signup/", form).status_code == 404
    settings.OPEN_SIGNUPS = True
    client.post("/signup/", form)
    assert get_user(client).username == "Birch"


def test_signing_in_forgives_case_and_spaces_and_leads_to_no_other_site(ash):
    assert sign_in(" ash ").url == "/"
    assert sign_in(QUERY_STRING="next=/password/").url == "/password/"
    assert sign_in(QUERY_STRING="next=//other.test/").url == "/"


def test_changing_a_password_needs_the_old_one_and_signs_other_devices_out(client, ash):
    other = Client()
    for device in (client, other):
        device.force_login(ash)
    assert "not your current" in client.post("/password/", {"current": "x", "password": "ten foot pole"}).text
    client.post("/password/", {"current": PASSWORD, "password": "ten foot pole"})
    assert (get_user(client).is_authenticated, get_user(other).is_authenticated) == (True, False)


def test_after_ten_wrong_passwords_an_address_waits_a_minute(ash, monkeypatch, settings):
    settings.TRUSTED_PROXIES = []
    assert {sign_in().status_code for _ in range(12)} == {302}
    assert {sign_in(password="wrong").status_code for _ in range(10)} == {200}
    refused = sign_in(headers={"X-Forwarded-For": "127.0.0.9"})
    assert (refused.status_code, "10 a minute" in refused.text) == (429, True)
    assert sign_in(REMOTE_ADDR="127.0.0.2").status_code == 302
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert sign_in().status_code == 302


@pytest.mark.parametrize(
    ("path", "form"), [("/logout/", {}), ("/password/", {"current": PASSWORD, "password": "ten foot pole"})]
)
def test_signing_out_or_a_new_password_closes_the_wardens_open_sockets(table, path, form):
    table.user.set_password(PASSWORD)
    table.user.save()
    table.warden.client.force_login(table.user)
    table.warden.client.post(path, form)
    assert table.warden.pushes()[-1] == "dismissed"
    assert table.alice.pushes()[-1] != "dismissed"


@pytest.mark.parametrize("stored, typed", [("O’Hare", "o'hare"), ("O'Hare", "O’Hare")])
def test_either_apostrophe_is_the_same_name(stored, typed):
    warden = User.objects.create_user(stored, password=PASSWORD)
    assert sign_in(typed).status_code == 302
    assert wardens.find_warden(typed) == warden
    with pytest.raises(Refused, match="Another Warden has that name"):
        wardens.invite(typed)
