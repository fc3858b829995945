"""Choosing and uploading pictures as portraits, and for pages and reports."""

import re

from playwright.sync_api import expect

from tests.browser.room import LAPTOP, PHONE, Device
from tests.pictures.files import plain

PASTE = """(bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
    const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.activeElement.dispatchEvent(paste);
}"""


def upload(device, name, within="body", content=None):
    picture = plain(size=(900, sum(name.encode()) % 500 + 300))  # The same file twice would be one picture.
    file = {"name": f"{name}.png", "mimeType": "image/png", "buffer": content or picture}
    device(within).locator("[data-uploads]").set_input_files(file)


def is_drawn(image):
    image.scroll_into_view_if_needed()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def pictures_fetched(device):
    fetched = []
    device.page.on("request", lambda request: ".webp" in request.url and fetched.append(request.url))
    return fetched


def test_portraits_are_uploaded_and_chosen_at_the_table(room):
    warden = room.demo()
    alice, screen = room.phone("Alice"), room.screen()
    header = alice(".vitals").bounding_box()
    warden.opens_sheet("Alice")
    warden.tap("Edit the sheet", "dialog")
    warden.tap("Portrait", "dialog")
    upload(warden, "Notes", content=b"Not a picture")
    warden.sees("JPEG", "dialog")
    upload(warden, "Alice at twenty")
    is_drawn(warden(".chosen img"))
    warden.check_access()
    warden.tap("Save", "dialog")
    warden.sees("Own rolls", "dialog")
    warden.tap("Close", "dialog")
    for device, panel in ((warden, "roster"), (screen, "roster"), (alice, "me")):
        is_drawn(device(f"#panel-{panel} .portrait"))
    assert alice(".vitals").bounding_box() == header
    alice.check_access()
    alice.resize(LAPTOP)
    assert alice(".me .portrait + b").evaluate("(name) => name.scrollWidth - name.clientWidth") == 0
    alice.resize(PHONE)

    warden.tap("New fight")
    warden.page.fill("dialog [name=name]", "Lurker")
    warden.taps_all("Hidden for now", "Portrait", "Alice at twenty", "No portrait", within="dialog")
    expect(warden(".chosen img")).to_have_count(0)
    upload(warden, "The thing in the vents")
    is_drawn(warden(".chosen img"))
    choices = warden(".thumbnails label").count()
    warden.tap("No portrait", "dialog")
    upload(warden, "The thing in the vents")
    is_drawn(warden(".chosen img"))
    expect(warden(".thumbnails label")).to_have_count(choices)
    warden.tap("Start the fight")
    is_drawn(warden(".foes .portrait"))

    fetched = []
    bob = room.phone("Bob", lambda device: fetched.append(pictures_fetched(device)))
    bob.is_live()
    is_drawn(bob(".party .portrait"))
    assert [url.removeprefix(room.origin) for url in fetched[0]] == [bob(".portrait").get_attribute("src")]
    warden.tap(warden(".foes .option"))
    warden.tap("Show", "#roster")
    is_drawn(screen(".foes .portrait"))
    screen.check_access()


def test_saving_waits_for_a_pasted_portrait(room):
    warden = room.demo()
    warden.tap(warden(".ship-card").first)
    warden.taps_all("Edit, or", "Portrait", within="dialog")
    held = []
    warden.page.route("**/pictures/add/", lambda route: held.append(route))
    warden.page.evaluate(PASTE, list(plain()))
    warden.sees("Uploading")
    warden.tap("Save", "dialog")
    warden.sees("Still uploading")
    held[0].continue_()
    is_drawn(warden(".chosen img"))
    warden.tap("Save", "dialog")
    is_drawn(warden(".ship-card .portrait"))


def test_a_portrait_on_a_hidden_tab_is_not_loaded(room):
    warden = room.demo()
    alice = room.phone("Alice")
    warden.opens_sheet("Bob")
    warden.tap("Edit the sheet", "dialog")
    warden.tap("Portrait", "dialog")
    upload(warden, "Bob")
    is_drawn(warden(".chosen img"))
    alice.tap("Log")
    fetched = pictures_fetched(alice)
    warden.tap("Save", "dialog")
    expect(alice(".party .portrait")).to_be_attached()
    alice.catch_up()
    assert fetched == []
    alice.tap("Now")
    is_drawn(alice(".party .portrait"))


def test_a_picture_goes_into_a_report_and_out_to_its_readers(room):
    warden = room.demo()
    warden.taps_all("Wrap up", "End the session")
    text = warden("#editor [name=text]")
    text.fill("We ran.\n\n:::warden\nIt followed.\n:::")
    text.evaluate("text => text.setSelectionRange(23, 23)")  # in the middle of "followed"
    warden.tap("Add a picture")
    upload(warden, "The thing")
    expect(text).to_have_value(re.compile(r"It followed\.\n\n!\[\]\(picture:\w+\)\n\n:::$"))
    is_drawn(warden("#preview .warden-only img"))
    text.evaluate("text => text.setSelectionRange(7, 7)")
    warden.tap("Add a picture")
    upload(warden, "Deck plan")
    expect(warden("#preview .for-warden img")).to_have_count(2)
    warden.page.keyboard.type("Deck C")
    warden.sees("Deck C", "#preview")
    warden.tap("Add a picture")
    warden.check_access()

    warden.tap("Publish")
    warden.sees("The picture “Deck plan” is not one")
    warden.check_access()
    warden.taps_all("Let readers see it", "Publish")
    reader = Device(room, PHONE)
    reader.page.goto(room.origin + re.search("/reports/.*", warden("#report-link").input_value())[0])
    is_drawn(reader(".story img"))
    reader.sees("Deck C", "figure")
    reader.check_access()


def test_a_picture_goes_on_a_page_and_a_refusal_keeps_it(room):
    warden = room.demo()
    alice = room.phone("Alice")
    warden.page.goto(f"{room.console}journal/new/")
    warden.page.fill("[name=believed]", "A pilot.")
    warden.tap("Add a picture", "#pictures-believed")
    upload(warden, "Pilot", "#pictures-believed")
    is_drawn(warden("#pictures-believed .chosen img"))
    warden.page.fill("[name=name]", " ")
    warden.tap("Save")
    warden.sees("Give a name.")
    is_drawn(warden("#pictures-believed .chosen img"))
    warden.tap("Add a picture", "#pictures-truth")
    warden.check_access()
    warden("#pictures-truth .thumbnails button").first.dblclick()
    expect(warden("[name=truth]")).to_have_value(re.compile(r"^!\[\]\(picture:\w+\)$"))
    warden.page.fill("[name=name]", "Vasquez")
    warden.tap("Save")
    expect(warden(".story img")).to_have_count(2)
    alice.page.goto(warden.page.url)
    is_drawn(alice(".story img"))
    alice.check_access()
