"""A session from its first note to its readers."""

import re

from playwright.sync_api import expect

from tests.browser.room import LAPTOP, PHONE, Device, take_notes
from tests.journal.kit import JOURNAL_LINK

SECRET = "Zqxjv"


def listen(device):
    """Collects every frame that its sockets receive."""
    device.frames = []
    device.page.on("websocket", lambda socket: socket.on("framereceived", device.frames.append))


def fetch_all(device, *paths):
    """Every page that links lead to from these, in the journal and the reports, by address."""
    return device.page.evaluate(
        """async ([queue, pattern]) => {
            const seen = {};
            for (const path of queue) {
                if (path in seen) continue;
                seen[path] = await (await fetch(path)).text();
                const links = seen[path].matchAll(new RegExp(pattern, "g"));
                queue.push(...[...links].map((link) => link[1]));
            }
            return seen;
        }""",
        [paths, JOURNAL_LINK],
    )


def test_a_session_is_recorded_written_up_published_and_read(room):
    warden = room.demo()
    alice, bob = room.phone("Alice", listen), room.phone("Bob")
    with warden.budget(1):
        warden.tap(warden("#note-text"))
        take_notes(warden, "@ Cinder Station > Bay 9", "met [[Okoro]], who would not look at the crates")
    take_notes(warden, f"! {SECRET}Note", f"! thread: {SECRET}Thread", f"! she works for [[{SECRET}Page]]")
    bob.tap("Journal")
    bob.tap("Warden only")
    take_notes(bob, f"{SECRET}Whisper")
    alice.tap("Journal")
    alice.tap("Clue")
    alice("#note-text").press_sequentially("frost on the sleeve of [[ok")
    alice.tap(alice.page.get_by_role("option", name="Okoro"))
    alice.check_access()
    alice.tap("Add", "#note-box")
    warden.sees("frost on the sleeve of Okoro")

    warden.tap("Warehouse")
    warden.taps_all("Begin", "Ask the players", "Reveal")
    warden.tap("End")
    warden.tap("Okoro", "#panel-previously, .recent")
    warden.tap("Edit")
    warden("[name=truth]").fill(f"{SECRET}Truth")
    warden.check_access()
    warden.tap("Save")
    warden.check_access()
    warden.tap("Back to the table")

    with warden.budget(4):
        warden.tap("Wrap up")
        warden.check_access()
        warden.tap("End the session")
        warden("[name=title]").fill("Cold Cargo")
        text = warden("[name=text]")
        text.fill(text.input_value() + f"\n\n:::spoiler\nThe crates breathe.\n:::\n\n{SECRET}Passage")
        warden.tap("Warden only")
        expect(warden("#preview .warden-only").last).to_contain_text(f"{SECRET}Passage")
        warden.check_access()
        warden.tap("Publish")
    link = warden("#report-link").input_value()
    report = re.sub(r"^http://[^/]+", "", link)

    alice.tap("Now")
    alice.tap("Read session 1: Cold Cargo")
    alice.sees("The crew met Okoro, who would not look at the crates.")
    stranger = Device(room, PHONE)
    stranger.page.goto(room.origin + report)
    expect(stranger.page.get_by_text("The crates breathe.")).to_be_hidden()
    stranger.tap("Spoiler")
    stranger.sees("The crates breathe.")
    stranger.check_access()

    home = re.sub(r"^http://[^/]+", "", room.console)
    starts = [f"{home}journal/", f"{home}journal/names/", f"{home}journal/?q={SECRET.lower()}"]
    wardens = fetch_all(warden, *starts)
    kinds = {"Note", "Thread", "Page", "Whisper", "Truth", "Passage"}
    assert set(re.findall(rf"{SECRET}([A-Z][a-z]+)", "".join(wardens.values()))) == kinds
    outside = fetch_all(alice, *starts) | fetch_all(stranger, report, *starts[:1])
    outside |= {path: page for path, page in wardens.items() if "export" in path}
    outside |= dict(enumerate(alice.frames))
    assert {"feed.xml", "export.md", "export.html"} <= {str(path).rpartition("/")[2] for path in outside}
    assert any("frost" in frame for frame in alice.frames)
    assert [path for path, page in outside.items() if SECRET in page] == []
    stranger.tap("Blow by blow")
    stranger.sees("Round 1")


def test_two_tabs_keep_both_their_words_and_the_folk_pages_are_accessible(room):
    first = room.demo("folk")
    second = Device(room, LAPTOP, room.server.cookies)
    for tab in (first, second):
        tab.page.goto(f"{room.console}sessions/2/report/edit/")
    first("[name=text]").fill("From the first tab.")
    first.sees("Saved. Readers have an earlier version.")
    second("[name=text]").fill("From the second tab.")
    expect(second("#conflict textarea")).to_have_value("From the first tab.")
    second.tap("Keep mine")
    expect(second("#preview")).to_contain_text("From the second tab.")
    phone = room.phone("Wren")
    for path in ("journal/", "journal/?q=mitten", "sessions/", "sessions/1/", "sessions/1/report/"):
        phone.page.goto(room.console + path)
        phone.check_access()
    phone.page.goto(room.console + "journal/")
    phone("[name=q]").press_sequentially("mitten")
    expect(phone("a.found").first).to_contain_text("itten")
    expect(phone("[name=q]")).to_be_focused()
    phone("[name=q]").clear()
    phone.sees("People", "#found")


def test_a_reworded_sentence_whose_note_is_made_secret_never_reaches_a_stranger(room):
    warden = room.demo()
    take_notes(warden, "the door was warm", "Okoro poisoned the tank", "rats came up the stairs")
    warden.taps_all("Wrap up", "End the session")
    text = warden("[name=text]")
    text.fill(text.input_value().replace("Okoro poisoned the tank.", "Our cook turned out a murderer."))
    warden.sees("Saved.", "#saving")

    other_tab = Device(room, LAPTOP, room.server.cookies)
    other_tab.page.goto(f"{room.console}sessions/1/")
    other_tab.tap("Edit", ".note-row:has-text('poisoned')")
    other_tab.taps_all("For the Warden only", "Save")
    other_tab.sees("The report takes this in")

    warden.tap("Redraft")
    warden.sees("1 passage here came from something that is now secret")
    warden.tap("Publish")
    warden.sees("It came from this secret: Okoro poisoned the tank.")
    warden.check_access()
    warden.tap("Publish")
    stranger = Device(room, PHONE)
    stranger.page.goto(re.sub(r"^http://[^/]+", room.origin, warden("#report-link").input_value()))
    stranger.sees("Rats came up the stairs.")
    assert not re.search("murderer|poisoned", stranger.page.content())


def test_the_warden_steps_through_shorthand_by_keyboard_and_accepts_a_memory_in_mid_sentence(room):
    warden = room.demo()
    alice = room.phone("Alice")
    take_notes(warden, "door warm", "! it is alive", "rats on stairs")
    warden.taps_all("Wrap up", "End the session")
    alice.tap("Add a memory")
    alice("[name=text]").fill("I wanted to go home.")
    alice.tap("Send to the Warden")
    alice.sees("Waiting for the Warden")

    text = warden("[name=text]")
    warden("#next-shorthand").focus()
    warden.press("Enter")
    warden.sees("it is alive", "#around")
    warden.page.keyboard.type("The door was as warm as a hand.")
    warden.sees("1 passage still in shorthand")
    warden.sees("1 memory to read")
    warden.check_access()
    warden.tap(warden("mark"))
    warden.page.keyboard.type("Rats poured down.")
    warden.tap("Accept")
    expect(text).to_have_value(re.compile(r"warm as a hand\..*Rats poured down\..*I wanted to go home", re.S))
    assert not re.search("door warm|on stairs", text.input_value(), re.I)
    expect(warden("#hint-bar")).to_be_hidden()
    expect(warden("#conflict")).to_be_empty()
