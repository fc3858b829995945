"""Adding and showing pictures, on the console, phones and the table screen."""

import base64

from playwright.sync_api import expect

from tests.browser.room import TV
from tests.pictures.files import plain

SHOWN = "#panel-shown img"
_SEND_FILE = """([kind, data]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], `${kind}.png`));
    const options = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
    document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


def file(name, data):
    return {"name": name, "mimeType": "image/png", "buffer": data}


def send_file(device, kind, colour):
    device.page.evaluate(_SEND_FILE, [kind, base64.b64encode(plain(colour)).decode()])


def loaded(device, selector=SHOWN):
    expect(device(selector).first).not_to_have_js_property("naturalWidth", 0)
    return device(selector).first


def show(warden, *names):
    warden.tap("Show a picture")
    warden.taps_all(*names[:-1], within="dialog")
    warden.tap(warden(".tile").filter(has_text=names[-1]))


def test_a_picture_fills_the_screen_zooms_on_a_phone_and_is_taken_back(room):
    warden = room.demo()
    fetched = []
    alice = room.phone("Alice", lambda phone: phone.page.on("request", lambda sent: fetched.append(sent.url)))
    screen = room.screen()
    alice.is_live()
    assert [url for url in fetched if ".webp" in url or "adding.js" in url or "zoom" in url] == []

    with warden.budget(2):
        show(warden, "Warehouse plan")
    expect(screen("main")).to_be_hidden()
    assert loaded(screen).bounding_box()["height"] > TV[1] * 0.8
    for device in (warden, alice, screen):
        device.check_access()

    alice.tap(loaded(alice))
    alice.tap(loaded(alice, ".zoom img"))
    assert alice(".zoom img").bounding_box()["width"] > 800
    alice.check_access()
    address = alice(".zoom img").get_attribute("src")
    warden.tap("Take back")
    expect(alice("img[src*=webp]")).to_have_count(0)
    expect(screen(SHOWN)).to_have_count(0)
    assert alice.page.evaluate("(url) => fetch(url).then((answer) => answer.status)", address) == 404

    warden.tap("Undo")
    loaded(alice)
    warden.tap("Put away")
    expect(alice(SHOWN)).to_have_count(0)
    alice.taps_all("Menu", "Shown to you")
    loaded(alice, ".shown img")
    alice.check_access()


def test_pictures_are_added_at_the_console_and_shown_to_one_player(room):
    warden = room.demo()
    alice, bob = room.phone("Alice"), room.phone("Bob")
    send_file(warden, "paste", "red")
    expect(warden(".tile").filter(has_text="paste")).to_be_visible()
    warden.taps_all("Chosen players", "Alice", within="dialog")
    warden.press("Enter")
    send_file(warden, "drop", "blue")
    expect(warden(".tile").filter(has_text="drop")).to_be_visible()
    files = [file("notes.png", b"%PDF-1.4"), file("The traitor.png", plain("green"))]
    warden("dialog [type=file][multiple]").set_input_files(files)
    expect(warden(".tile")).to_have_count(5)
    warden.sees("notes.png: That is a PDF")
    expect(alice(SHOWN)).to_have_count(0)

    alice.tap("Sheet")
    warden.tap(warden(".tile").filter(has_text="The traitor"))
    alice.sees("The Warden shows something")
    alice.tap("Now")
    loaded(alice)
    bob.catch_up()
    assert "webp" not in bob.page.content() and "traitor" not in alice.page.content()


def test_in_a_fight_it_leaves_the_slip_and_the_table_screen_in_view(room):
    warden = room.demo()
    alice, screen = room.phone("Alice"), room.screen()
    warden.tap("Warehouse ambush")
    show(warden, "Warehouse plan")
    loaded(alice)
    assert alice("#panel-shown").bounding_box()["height"] < 60
    warden.tap(warden("#advance .primary"))
    expect(screen("main")).to_be_visible()
    assert loaded(screen).bounding_box()["width"] < TV[0] / 3


def test_preparing_renaming_and_deleting(room):
    warden = room.demo("folk")
    warden.taps_all("Menu", "Pictures and passages", "Write a passage")
    warden("[name=text]").fill("Half a letter")
    warden.context.set_offline(True)
    warden("[type=file][multiple]").set_input_files(file("mill.png", plain()))
    warden.sees("The server did not answer")
    warden.context.set_offline(False)
    warden("[type=file][multiple]").set_input_files(file("mill.png", plain()))
    expect(warden(".tile")).to_have_count(3)
    expect(warden("[name=text]")).to_have_value("Half a letter")
    warden.tap("Add the passage")
    expect(warden(".tile")).to_have_count(4)

    warden.tap(warden(".tile").filter(has_text="mill").filter(has=warden("img")))
    warden("[name=name]").fill("The wheel")
    warden.check_access()
    warden.tap("Save")
    warden.tap(warden(".tile").filter(has_text="The wheel"))
    warden.taps_all("Delete it", "Delete for good")
    warden.sees("Deleted “The wheel”.")
    expect(warden(".tile")).to_have_count(3)


def test_the_table_screen_keeps_everyones_roll_in_view_with_a_picture_or_without(room):
    warden = room.demo()
    alice, screen = room.phone("Alice"), room.screen()
    show(warden, "Warehouse plan")
    warden.taps_all("Call for a check", "Fear save", "Call for it")
    alice.tap("Roll", "#panel-calls")
    while warden("#panel-calls button").count():
        warden.tap("Roll", "#panel-calls")
        warden.catch_up()
    for put_away in (False, True):
        if put_away:
            warden.tap("Put away")
        screen.catch_up()
        cards = screen(".latest .result").all()
        assert len(cards) >= 3
        for card in cards:
            expect(card).to_be_in_viewport(ratio=1)
