"""The Notifications page and the service worker. The browser's PushManager is a stub, so it calls nobody."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.room import HOST
from tests.notifications.diverted import DivertedServer
from tests.notifications.services import WEBHOOK, Services

PUSH_MANAGER = """(({ endpoint, ...keys }) => {
    const subscription = () => localStorage.serverKey && {
        options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.serverKey)).buffer },
        toJSON: () => ({ endpoint, keys }),
    };
    Object.defineProperty(Notification, "permission", { get: () => sessionStorage.permission ?? "default" });
    Notification.requestPermission = async () => (sessionStorage.permission ??= "granted");
    PushManager.prototype.getSubscription = async () => subscription();
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.serverKey = JSON.stringify([...applicationServerKey]);
        return subscription();
    };
})(%s)"""
SAFARI_ON_AN_IPHONE = """
    delete window.PushManager;
    Object.defineProperty(navigator, "userAgent", { value: "iPhone" });
"""
SHOWN = """(message) => new Promise((shown) => {
    registration.showNotification = async (title, options) => shown({ title, ...options });
    ExtendableEvent.prototype.waitUntil = () => {};
    dispatchEvent(new PushEvent("push", { data: JSON.stringify(message) }));
})"""


@pytest.fixture(scope="module")
def services():
    with Services() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, services):
    with DivertedServer(tmp_path_factory.mktemp("served"), services) as running:
        yield running


def open_page(device):
    device.taps_all("Menu", "Notifications")
    device.sees("This device")


def secure_phone(room, name, browser):
    """A phone at localhost, which browsers treat as they do https."""
    room.join_link = room.join_link.replace(HOST, "localhost")
    stub = PUSH_MANAGER % json.dumps(browser.subscription)
    phone = room.phone(name, lambda device: device.context.add_init_script(stub))
    phone.is_live()
    return phone


def test_a_phone_and_a_channel_are_turned_on_and_hear_of_a_round(room, services):
    warden, browser = room.demo(), services.new_browser()
    phone = secure_phone(room, "Alice", browser)
    open_page(phone)
    assert phone.context.service_workers == []
    phone.tap("Turn on")
    phone.sees("This device: on")
    phone.check_access()
    browser.server_key = bytes(json.loads(phone.page.evaluate("localStorage.serverKey")))
    phone.tap("Send a test")
    phone.sees("took the test")
    assert browser.texts() == ["This is a test. Notifications work."]

    open_page(warden)
    warden.page.fill("[name=webhook]", WEBHOOK)
    warden.page.keyboard.press("Enter")
    warden.sees("Discord: on")
    warden.check_access()
    warden.tap("Back")
    warden.is_live()
    warden.taps_all("Warehouse ambush", "Begin")
    warden.tap(warden("#panel-controls .primary"))
    assert r"Your move\: Alice." in services.channel.arrivals.get(timeout=30)["content"]
    message = browser.arrivals.get(timeout=30)
    assert message["text"] == "Your move: Alice."

    (worker,) = phone.context.service_workers
    shown = worker.evaluate(SHOWN, message | {"deadline": "2031-03-15T12:00:00+00:00"})
    assert (shown["title"], shown["data"], shown["silent"]) == (message["title"], message["path"], False)
    assert shown["body"].startswith("Your move: Alice.\nDeadline: ")
    assert "Mar 1" in shown["body"]
    phone.tap("Back")
    phone.is_live()
    assert worker.evaluate(SHOWN, message)["silent"]

    phone.page.evaluate("delete localStorage.serverKey")
    open_page(phone)
    phone.sees("dropped its subscription")
    phone.tap("Turn off")
    phone.sees("This device: off")


def test_the_page_says_why_a_browser_cannot_be_notified(room, services):
    room.demo()
    on_the_lan = room.phone("Alice")
    open_page(on_the_lan)
    on_the_lan.sees("this one is plain http")
    expect(on_the_lan("#push-on")).to_be_hidden()

    phone = secure_phone(room, "Bob", services.new_browser())
    open_page(phone)
    phone.page.evaluate("sessionStorage.permission = 'denied'")
    phone.tap("Turn on")
    phone.sees("blocks notifications")
    phone.context.add_init_script(SAFARI_ON_AN_IPHONE)
    phone.page.reload()
    phone.sees("Add to Home Screen")
    expect(phone("#push-on")).to_be_hidden()
