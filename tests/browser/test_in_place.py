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


def test_a_new_name_is_saved_in_place_and_a_new_theme_loads_its_style_sheet(room):
    warden = visit(room, "settings/")
    warden.page.fill("[name=name]", "The Short Haul")
    with no_page_load(warden):
        warden.press("Enter")
        warden.sees("Saved.")
    expect(warden.page).to_have_title("Settings of The Short Haul")
    expect(warden("[name=name]")).to_be_focused()
    warden.page.select_option("[name=theme]", "folk")
    warden.tap("Save")
    expect(warden("html")).to_have_attribute("data-theme", "folk")
    expect(warden(".notice")).to_be_in_viewport()


def test_house_rules_are_saved_twice_without_losing_the_place(room):
    warden = visit(room, "house-rules/")
    choices = warden("main fieldset").last.locator("label.option")
    for choice in (choices.last, choices.first):
        with no_page_load(warden), stays_put(choice):
            warden.tap(choice)
            expect(warden("#notices.fresh")).to_have_count(0)
            warden.tap("Save")
        expect(warden(".notice")).to_have_text(["Saved. Changes apply from the next round."])
        expect(warden(".notice")).to_be_in_viewport(ratio=1)
        expect(choice.locator("input")).to_be_checked()
    warden.check_access()


def test_an_own_table_is_refused_and_then_saved_in_place(room):
    warden = visit(room, "tables/")
    with no_page_load(warden):
        warden.page.fill("[name=rows]", "1-19 Screams\n30 Faints")
        warden.tap("Save")
        expect(warden("[data-field=rows] .refusal")).to_be_in_viewport()
        expect(warden("[name=rows]")).to_have_value("1-19 Screams\n30 Faints")
        warden.page.fill("[name=rows]", "| 1-20 | Screams |")
        warden.tap("Save")
        warden.sees("Screams", "main table")
        expect(warden(".refusal")).to_have_count(0)
        expect(warden("[name=rows]")).to_have_value("1-20: Screams")


def test_a_refused_merchant_keeps_its_typing_while_the_disposition_is_changed(room):
    warden = visit(room, "merchants/", "folk")
    with no_page_load(warden):
        warden.page.fill("[name=name]", "Old Pell")
        warden.tap("Add")
        expect(warden("[name=name]")).to_have_value("")
    warden.taps_all("Old Pell", "Change or re-roll", "Name, portrait")
    purse = warden("[name=purse]")
    with no_page_load(warden):
        with stays_put(purse):
            purse.fill("-5 gp")
            warden.press("Enter")
            warden.sees("cannot be negative", "[data-field=purse]")
        expect(purse).to_be_focused()
        warden.taps_all("Friendly", "Change it")
        warden.sees("offers 50%", "main .prose > .notice")
        expect(purse).to_be_visible()
        expect(purse).to_have_value("-5 gp")
    warden.tap("Remove this merchant")
    expect(warden.page).to_have_url(room.console + "merchants/")
    expect(warden("main")).not_to_contain_text("Old Pell")


def test_a_foe_is_found_refused_and_added_to_a_fight_in_place(room):
    warden = visit(room, "bestiary/", "folk")
    warden.tap("Write a new foe")
    with no_page_load(warden):
        warden.tap("Save")
        expect(warden("[data-field=name] .refusal")).to_be_in_viewport()
    warden.page.fill("[name=name]", "Bog hag")
    warden.tap("Save")
    warden.page.wait_for_url("**/bestiary/")
    warden.page.fill("#q", "bog h")
    warden.page.evaluate("window.samePage = true")
    warden.tap("Find")
    expect(warden(".beasts a")).to_contain_text(["Bog hag"])
    expect(warden.page).to_have_url(room.console + "bestiary/?q=bog%20h")
    assert warden.page.evaluate("window.samePage")

    warden.page.goto(room.console + "fights/")
    warden.page.fill("[name=name]", "The bog")
    warden.tap("Prepare it")
    warden.page.wait_for_url("**/fights/*/")
    with no_page_load(warden):
        warden.page.select_option("[name=beast]", label="Bog hag")
        warden.page.fill("[name=count]", "3")
        warden.tap("Add")
        expect(warden("[aria-label='Bog hag'] [type=number]")).to_have_value("3")
        expect(warden("[name=beast]")).to_have_value("")
        expect(warden("[name=count]")).to_have_value("")
        expect(warden.page.get_by_role("button", name="Add", exact=True)).to_be_focused()


def test_a_failure_says_why_and_loses_nothing(room):
    warden = visit(room, "coins/", "folk")
    name = warden("[name=form-0-name]")
    name.fill("groat")
    failures = {
        "The server did not answer": lambda route: route.abort(),
        "try again": lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"),
        "That form has expired": lambda route: route.continue_(post_data="no=token"),
    }
    with no_page_load(warden):
        for reason, fail in failures.items():
            warden.page.route("**/coins/", fail, times=1)
            warden.tap("Save")
            expect(warden(".notice.error")).to_contain_text(reason)
            expect(warden(".notice.error")).to_be_in_viewport(ratio=1)
            expect(name).to_have_value("groat")
        warden.tap("Save")
        expect(warden(".notice")).to_contain_text("Saved. An amount is now written like")
    warden.page.reload()
    expect(name).to_have_value("groat")


def test_what_is_typed_while_a_form_is_on_its_way_is_kept(room):
    warden, held = visit(room, "settings/"), []
    warden.page.route("**/settings/", lambda route: held.append(route), times=1)
    name = warden("[name=name]")
    name.fill("The Short")
    with warden.page.expect_request("**/settings/"):
        warden.press("Enter")
    name.press_sequentially(" Haul")
    held[0].continue_()
    expect(warden.page).to_have_title("Settings of The Short")
    warden.page.keyboard.type("!")
    expect(name).to_have_value("The Short Haul!")
