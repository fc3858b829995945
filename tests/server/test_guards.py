import logging

import pytest
from django.db import OperationalError
from django.test import Client

from campaigns.accounts import wardens
from config.logs import TokenHidingFormatter
from config.origins import is_same_origin


@pytest.mark.parametrize(
    ("origin", "same"),
    [
        ("http://table.test:8000", True),
        ("http://table.test:8001", False),
        ("http://table.test", False),
        ("http://other.test:8000", False),
        ("http://table.test:8000.other.test", False),
        ("null", False),
        ("", False),
    ],
)
def test_a_socket_opens_only_from_the_host_and_port_it_is_on(origin, same):
    assert is_same_origin(origin, "table.test:8000") is same


def test_behind_https_a_socket_opens_only_from_the_public_address(settings):
    settings.PUBLIC_URL, settings.HTTPS = "https://table.test", True
    assert is_same_origin("https://table.test", "table.test")
    assert not is_same_origin("http://table.test", "table.test")
    assert not is_same_origin("https://other.test", "other.test")


@pytest.mark.django_db
def test_a_form_without_its_csrf_token_changes_nothing():
    response = Client(enforce_csrf_checks=True).post(
        wardens.first_account_path(), {"username": "Ash", "password": "lamp oil and rope"}
    )
    assert (response.status_code, wardens.anyone_can_sign_in()) == (403, False)
    assert "has expired" in response.text


def test_a_forms_address_opened_as_a_page_is_not_blank(client):
    response = client.get("/logout/")
    assert (response.status_code, "only takes a form" in response.text) == (405, True)


@pytest.mark.parametrize("path", ["/login/%00/a/", "/login/?next=%00"])
def test_a_nul_in_an_address_is_refused(client, path):
    assert client.get(path).status_code == 400


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("fault", "status", "says"),
    [
        (RuntimeError, 500, "Something broke"),
        (lambda token: OperationalError("database or disk is full"), 503, "disk is full"),
        (lambda token: OperationalError("the connection is closed"), 503, "cannot reach its storage"),
    ],
)
def test_a_fault_gets_a_clear_page_and_a_log_line_without_the_token(monkeypatch, caplog, fault, status, says):
    def fail(token):
        raise fault(token)

    monkeypatch.setattr(wardens, "opens_first_account", fail)
    caplog.handler.setFormatter(TokenHidingFormatter())
    path = wardens.first_account_path()
    with caplog.at_level(logging.ERROR):
        response = Client(raise_request_exception=False).get(path)
    assert (response.status_code, response["Referrer-Policy"]) == (status, "same-origin")
    assert says in response.text
    assert "/welcome/<token>/" in caplog.text
    assert path.split("/")[2] not in caplog.text
