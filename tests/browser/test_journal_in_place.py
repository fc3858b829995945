"""The journal's forms and the import preview answer without a page load."""

from playwright.sync_api import expect

from tests.browser.room import PHONE
from tests.browser.test_in_place import no_page_load, stays_put, visit

PACK = "\n".join(
    f"{name} [C:55 Bite 2d10 DMG I:30 W:3(20)]" for name in ("Eel", "Leech", "Mite", "Tick", "Rat")
)


def test_a_player_adds_a_late_note_after_a_refusal(room):
    room.demo("folk")
    wren = room.phone("Wren")
    wren.page.goto(room.console + "sessions/2/")
    text, add = wren("#note-text"), wren("#add-note button")
    with no_page_load(wren):
        text.fill("x" * 10_001)
        wren.tap(add)
        expect(wren("#add-note .refusal")).to_contain_text("A note can have 10,000 characters")
        expect(wren("#add-note .refusal")).to_be_in_viewport()
        expect(text).to_have_value("x" * 10_001)
        text.fill("the well was dry")
        with stays_put(add):
            wren.tap(add)
            wren.sees("the well was dry", ".note-row")
    expect(add).to_be_focused()
    expect(text).to_have_value("")
    expect(wren(".refusal")).to_have_count(0)


def test_a_half_typed_note_outlasts_a_refusal_and_a_renumbering_of_its_session(room):
    warden = visit(room, "sessions/3/", "folk")
    warden.page.evaluate("window.samePage = true")
    warden("#note-text").fill("half a thou")
    warden("[name=number]").fill("1")
    warden.tap("Save")
    warden.sees("The last session was number 2", "[data-field=number]")
    warden("[name=number]").fill("7")
    warden.tap("Save")
    expect(warden("h1")).to_have_text("Session 7")
    expect(warden("#notices")).to_have_text("Saved.")
    expect(warden("#note-text")).to_have_value("half a thou")
    warden.tap("Add")
    warden.sees("half a thou", ".note-row")
    assert warden.page.evaluate("window.samePage")
    assert warden.page.url == room.console + "sessions/7/"

    with warden.page.expect_request("**/details/") as ending:
        warden.tap("End the session")
    assert "minutes_west=&" not in ending.value.post_data
    warden.sees("Report of session 7")


def test_a_thread_is_closed_after_a_refusal_and_its_half_typed_clue_stays(room):
    warden = visit(room, "journal/", "folk")
    warden.tap("Why has the river turned?")
    warden.tap("Add a clue")
    outcome = warden("[name=outcome]")
    with no_page_load(warden):
        warden("#note-text").fill("half a clue")
        outcome.fill(":::warden the weir")
        with stays_put(outcome):
            warden.press("Enter")
            warden.sees("Players read all of this line.", "#settle")
        expect(outcome).to_be_focused()
        expect(outcome).to_have_value(":::warden the weir")
        outcome.fill("the weir")
        warden.tap("Close the thread")
        warden.sees("Closed in session 3: the weir")
    expect(warden("#note-text")).to_have_value("half a clue")
    expect(warden("#note-text")).to_be_visible()


def test_a_page_is_refused_in_place_and_a_merge_is_asked_about(room):
    warden = visit(room, "journal/new/")
    warden("[name=name]").fill("The Stranger")
    warden.tap("The party does not know of it yet")
    warden("[name=truth]").fill("x" * 10_001)
    with no_page_load(warden):
        warden.tap("Save")
        expect(warden("#edit-page .refusal")).to_be_in_viewport()
    warden("[name=truth]").fill("She is the cook.")
    warden.tap("Save")
    warden.sees("She is the cook.", ".warden-only")

    warden.page.goto(room.console + "journal/new/")
    warden("[name=name]").fill("Okoro")
    warden.taps_all("Save", "Edit", "Merge with another page")
    warden("[name=into]").select_option(label="The Stranger (secret)")
    warden.tap("Merge", "#merge")
    expect(warden("h1")).to_have_text("This merge gives away a secret")
    expect(warden("h1")).to_be_in_viewport()
    warden.tap("Merge, and let them learn it")
    warden.sees("She is the cook.", ".warden-only")


def test_the_reports_link_is_replaced_in_place(room):
    warden = visit(room, "sessions/", "folk")
    link = warden("#reports-link")
    old = link.input_value()
    warden.tap("Replace it")
    with no_page_load(warden), stays_put(warden("#replace-link .danger")):
        warden.tap("Replace the link")
        expect(link).not_to_have_value(old)


def test_an_import_is_corrected_in_place(room):
    warden = visit(room, "import/")
    warden.resize(PHONE)
    warden("[name=text]").fill(PACK)
    warden.tap("Read it")
    warden.tap("Correct", "#entry-3")
    combat = warden("[name='3-combat']")
    with no_page_load(warden):
        combat.fill("high")
        with stays_put(combat):
            warden.press("Enter")
            warden.sees("“high” is not a whole number", "#entry-3")
        expect(combat).to_have_value("high")
        combat.fill("61")
        with stays_put(combat):
            warden.press("Enter")
            warden.sees("61", "#entry-3 .summary")
        expect(combat).to_be_focused()

        warden("[name='3-name']").fill("Queen")
        warden.tap("Show the corrections", "#entry-3")
        expect(warden("#entry-3 b").first).to_have_text("Queen")
        expect(warden("#entry-3 b").first).to_be_in_viewport()
        warden.tap("Tick none")
        expect(warden("[name$=ticked]:checked")).to_have_count(0)
        warden.tap("Tick all")
        expect(warden("[name$=ticked]:checked")).to_have_count(5)
    warden.tap("Start the fight")
    warden.is_live()
    warden.sees("Queen")
