import base64
import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from requests.adapters import HTTPAdapter

from campaigns.notifications import sending
from tests.cast import text_of
from tests.notifications.services import WEBHOOK, Services, diverted_to
from tests.table.conftest import fight  # noqa: F401 (a fixture)


@pytest.fixture(autouse=True)
def services(monkeypatch):
    with Services() as running:
        monkeypatch.setattr(HTTPAdapter, "send", diverted_to(running.server_port))
        yield running


@pytest.fixture
def send(monkeypatch):
    """Moves the clock on by so much, then sends what is due."""
    real_now, ahead = timezone.now, []
    monkeypatch.setattr(timezone, "now", lambda: real_now() + sum(ahead, timedelta()))

    def send(**later):
        ahead.append(timedelta(**later))
        return sending.send_due()

    return send


def page_of(person):
    return reverse("notifications", args=[person.cast.id])


def press(person, action, **fields):
    """Presses a button on the Notifications page, and gives the words of the page that follows."""
    response = person.client.post(page_of(person), {"action": action, **fields}, follow=True)
    assert response.status_code == 200
    return text_of(response.content.decode())


@pytest.fixture
def subscribe(services):
    def subscribe(person):
        browser = services.new_browser()
        (key,) = re.findall(r'name="key" value="(.*?)"', person.page(page_of(person)))
        browser.server_key = base64.b64decode(key)
        assert "This device: on" in press(person, "on", **browser.subscription)
        return browser

    return subscribe


@pytest.fixture
def connect(services):
    def connect(table):
        assert "Discord: on" in press(table.warden, "on", service="discord", webhook=WEBHOOK)
        return services.channel

    return connect
