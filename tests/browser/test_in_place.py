"""Forms that are answered without a page load."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

SHORT = (800, 400)


def visit(room, path, demo="mothership"):
    warden = room.demo(demo)
    warden.resize(SHORT)
    warden.page.goto(room.console + path)
    return warden


@contextmanager
def no_page_load(device):
    device.page.evaluate("window.samePage = true")
    address, history = device.page.url, device.page.evaluate("history.length")
    yield
    assert device.page.evaluate("[window.samePage, history.length]") == [True, history]
    assert device.page.url == address


@contextmanager
def stays_put(locator):
    """It is scrolled to, and is then at the same place on the screen as before."""
    locator.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    assert locator.page.evaluate("scrollY") > 0
    top = locator.bounding_box()["y"]
    yield
    assert locator.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_new_link_is_announced_in_view_and_the_other_form_keeps_its_typing(room):
    warden = visit(room, "settings/")
    warden.page.fill("[name=name]", "Half a new na")
    warden.tap("Lock the table")
    link, button = warden("#links input").last, warden("button[value=screen]")
    old_link = link.input_value()
    with no_page_load(warden), stays_put(button):
        warden.tap(button)
        expect(warden(".notice")).to_contain_text("The table screen has a new link.")
    expect(warden(".notice")).to_be_in_viewport(ratio=1)
    expect(button).to_be_focused()
    expect(link).not_to_have_value(old_link)
    expect(warden("[name=name]")).to_have_value("Half a new na")
    expect(warden("[name=locked]")).to_be_checked()
