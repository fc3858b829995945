"""Narration, table talk and whispers, on phones, a laptop and the table screen."""

from playwright.sync_api import expect

from tests.browser.room import LAPTOP
from tests.browser.test_table import Wire, ambush

TALK = "#panel-talk"


def send(device, box, text):
    """Types in a box that has the cursor already, and taps its button."""
    field = device(f"{box} [name=text]")
    expect(field).to_be_focused()
    field.fill(text)
    device.tap(device(f"{box} button"))
    expect(field).to_have_value("")


def line(device, text):
    return device(f"{TALK} li").filter(has_text=text)


def test_narration_talk_and_a_whispered_reply(room):
    warden = room.demo()
    alice, bob, screen = room.phone("Alice"), room.phone("Bob"), room.screen()
    warden.tap("Say", "#note-box")
    expect(warden("#note-readers")).to_have_text("Everyone will read this.")
    send(warden, "#note-box", "Something knocks.")
    bob.tap(bob("#talk-text"))
    send(bob, "#talk-box", "I knock back.")
    for device in (warden, alice, screen):
        device.sees("The Warden: Something knocks.", ".said")
        expect(device("#news")).to_have_text("Bob: I knock back.")
    with alice.budget(1):
        alice.tap(line(alice, "I knock back").get_by_text("Keep"))
    expect(warden(".recent")).to_contain_text("“I knock back.” — Bob")

    with warden.budget(3):
        warden.taps_all("Whisper", "Alice", within="#note-box")
        expect(warden("#note-readers")).to_have_text("Only Alice will read this.")
        send(warden, "#note-box", "It is your brother.")
    expect(warden("#note-readers")).to_have_text("Only Alice will read this.")
    expect(alice("#news")).to_have_text("The Warden whispers to you:")
    assert alice.page.title().startswith("● New whisper")
    expect(alice("#talk-readers")).to_have_text("Only the Warden will read this.")
    for device in (warden, alice, screen):
        device.check_access()
    with alice.budget(2):
        alice.tap("Reply", TALK)
        send(alice, "#talk-box", "I say nothing.")
    expect(alice("#unread")).to_have_count(0)

    warden.tap("Note", "#note-box")
    with warden.budget(2):
        warden.tap("Reply", TALK)
        send(warden, "#note-box", "Wise.")
    alice.sees("whispers to you: Wise.", TALK)
    for device in (bob, screen):
        device.catch_up()
        assert "whispers" not in device.page.content() and "whisper" not in device.page.title()

    bob.tap("Take back", TALK)
    expect(screen("main")).not_to_contain_text("I knock back.")
    bob.tap("All the talk")
    bob.tap("Put back", "dialog")
    bob.sees("Take back", "dialog")
    screen.sees("I knock back.", "main")
    bob.check_access()
    bob.tap("Only whispers")
    bob.sees("None yet", "dialog")


def test_a_draft_keeps_its_readers_through_a_reload_a_lost_link_and_a_seat_leaving(room):
    warden, wire = room.demo(), Wire()
    alice, bob = room.phone("Alice", wire), room.phone("Bob")
    warden.tap("Say", "#note-box")
    warden("#note-text").fill("!It lies")
    expect(warden("#note-readers")).to_have_text("A secret note, for you alone.")
    warden.taps_all("Whisper", "Alice", "Bob", within="#note-box")
    warden("#note-text").fill("You both hear it")
    warden.page.reload()
    warden.is_live()
    expect(warden("#note-readers")).to_have_text("Only Alice and Bob will read this.")
    warden.tap("Send", "#note-box")

    expect(alice("#talk-readers")).to_have_text("To: The Warden and Bob.")
    alice.tap("The Warden alone")
    alice("#talk-text").fill("I do not trust Bob")
    alice.page.reload()
    alice.is_live()
    expect(alice("#talk-readers")).to_have_text("To: The Warden alone.")
    alice.context.set_offline(True)
    wire.blocked = True
    wire.links[-1].close()
    alice("#talk-text").press("Enter")
    expect(alice("#talk-box")).to_have_attribute("aria-busy", "true")
    expect(alice("#talk-text")).to_have_value("I do not trust Bob")
    alice.context.set_offline(False)
    expect(line(warden, "I do not trust Bob")).to_have_count(1)
    expect(alice("#unread")).to_have_count(1)  # that did not answer the whisper to both

    bob.tap("Journal", ".tabs")
    bob("#note-text").fill("!Is she lying?")
    bob.tap("Add", "#note-box")
    warden.tap("Got it", TALK)
    expect(warden("#unread")).to_have_text("● Note")
    warden.tap("Reply", "#panel-journal")
    expect(warden("#unread")).to_have_count(0)
    expect(warden("#note-readers")).to_have_text("Only Bob will read this.")
    assert "trust" not in bob.page.content()
    warden("#note-text").fill("She is")
    warden.tap("Bob", ".seats")
    warden.tap("Free", "dialog")
    expect(warden("#note-readers")).to_have_text("Choose who will read this.")
    warden.tap("Send", "#note-box")
    warden.sees("Choose who is to read the whisper.")
    expect(warden("#note-text")).to_have_value("She is")


def test_in_a_fight_talk_moves_no_slip_and_stands_beside_it_on_a_laptop(room):
    warden = room.demo()
    alice, bob = room.phone("Alice"), room.phone("Bob")
    bob.resize(LAPTOP)
    bob("#talk-text").fill("Half a thought")
    ambush(room)
    expect(bob(".column #talk-text")).to_be_focused()
    alice.sees("Seal")
    before = alice("#panel-prompts").bounding_box()
    send(bob, "#talk-box", "Take the left one. " * 20)
    expect(alice("#new-talk")).to_be_in_viewport()
    assert alice("#panel-prompts").bounding_box() == before
    alice.check_layout()
    alice.tap(alice("#new-talk"))
    expect(line(alice, "Take the left one")).to_be_in_viewport()
    for device in (warden, alice, bob):
        expect(device("#new-talk")).to_be_hidden()
    alice.page.evaluate("scrollTo(0, 0)")
    warden.taps_all("Whisper", "Alice", within="#note-box")
    send(warden, "#note-box", "Behind you.")
    expect(alice("#unread")).to_be_in_viewport()
    assert alice("#panel-prompts").bounding_box() == before
    for device in (warden, bob):
        expect(line(device, "Take the left one")).to_be_in_viewport()
    alice.tap("Sheet", ".tabs")
    alice.tap(alice("#unread"))
    expect(line(alice, "Behind you.")).to_be_in_viewport()
    alice.tap("Got it", TALK)
    expect(alice("#unread")).to_have_count(0)


def test_a_crew_argues_without_the_warden_and_enter_does_not_seal(room):
    warden = room.demo()
    alice, bob = room.phone("Alice"), room.phone("Bob")
    warden.taps_all("Patrol chase", "Begin at firing range")
    bob.taps_all("Hold", "Tell your crew why", within="#panel-prompts")
    bob("[name=words]").fill("Save the fuel")
    bob.tap(bob("[data-leans]"))
    alice.sees("Save the fuel")
    alice.taps_all("Evade", "2", "Tell your crew why", within="#panel-prompts")
    alice("[name=words]").fill("They will board us")
    alice.press("Enter")
    bob.sees("They will board us")
    alice.sees("Your crew can read it.")
    expect(alice(".peek")).to_have_count(0)
    alice.check_access()
    warden.catch_up()
    assert "Save the fuel" not in warden.page.content()


def test_an_open_catch_up_loses_what_is_taken_back(room):
    warden = room.demo()
    alice = room.phone("Alice")
    address = alice.page.url
    alice.page.goto("about:blank")
    warden.tap("Say", "#note-box")
    for text in ("The hatch opens.", "It is the captain."):
        warden.tap(warden("#note-text"))
        send(warden, "#note-box", text)
    alice.page = alice.context.new_page()
    alice.page.goto(address)
    alice.sees("It is the captain.", "#missed")
    warden.tap(line(warden, "It is the captain.").get_by_text("Take back"))
    expect(alice("body")).not_to_contain_text("It is the captain.")
    alice.sees("The hatch opens.", "#missed")
    warden.tap(line(warden, "The hatch opens.").get_by_text("Take back"))
    expect(alice("#missed")).to_be_hidden()


def test_a_long_narration_is_in_view_as_it_is_written_and_keeps_its_paragraphs(room):
    warden = room.demo()
    warden.tap("Say")
    field = warden("#note-text")
    field.fill("The relay has been silent for nine days, and frost creeps across the hatch.")
    warden.press("Shift+Enter")
    field.press_sequentially("It knocks.")
    assert field.evaluate("field => field.scrollHeight - field.clientHeight") == 0
    warden.press("Enter")
    expect(field).to_have_value("")
    assert field.bounding_box()["height"] == 44
    assert warden(f"{TALK} li p").inner_text().endswith("the hatch.\nIt knocks.")
