"""Takes the manual's pictures from the demos: `make screenshots`."""

import base64
import tempfile
import time
from pathlib import Path

from tests.browser import filming
from tests.browser.room import Room, chromium, take_notes
from tests.browser.sampling import set_pace
from tests.browser.seeded import SeededServer
from tests.browser.test_exploring import QUESTION, ask
from tests.browser.test_pictures import loaded, show
from tests.browser.test_talk import send

IMAGES = Path(__file__).parents[2] / "docs" / "images"
OPEN_PROMPT = "#panel-prompts .prompt:not(.is-down)"


def side_by_side(room, name, *shots):
    """A browser lays the pictures out, so that no image library is needed."""
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    style = "div { display: inline-flex; align-items: start; gap: 16px; padding: 16px; background: #2a3a36 }"
    page = room.browser.new_page(viewport={"width": 2400, "height": 900})
    page.set_content(f"<style>{style}</style><div>{images}</div>")
    page.locator("div").screenshot(path=IMAGES / name, quality=80)


def shot(device):
    device.catch_up()
    return device.page.screenshot(animations="disabled")


def hurt(warden, player, amount):
    """So that the round's blow is a Wound."""
    send = """async ([who, amount]) => {
        const { send } = await import("/static/js/connection.js");
        await send("hurt", { who: [who], amount: [`${amount}`] });
    }"""
    warden.page.evaluate(send, [player(".me").get_attribute("data-piece"), amount])


def film_reveal(warden, *devices):
    cameras, start = [filming.Camera(device) for device in devices], time.time()
    warden.tap("Reveal")
    for device in devices:
        device.page.wait_for_selector(".results .result")
        device.page.wait_for_selector("body:not(.revealing)", timeout=15_000 * filming.SLOWED)
    warden.page.wait_for_timeout(600 * filming.SLOWED)
    filming.save(list(filming.frames_of(cameras, start, time.time(), 540)), IMAGES / "reveal.webp")


def a_reveal(room):
    warden = room.demo()
    set_pace(warden, "Dramatic")
    alice, bob, imre = (room.phone(name) for name in ("Alice", "Bob", "Dr. Imre"))
    screen = room.screen()
    screen.resize((1280, 720))
    hurt(warden, bob, 9)
    warden.taps_all("Warehouse ambush", "Begin")
    warden.taps_all("Alice", "Bob", within=OPEN_PROMPT)
    warden.tap("Ask the players")
    alice.tap("Hunter A")
    choosing = alice.page.screenshot()
    alice.tap("Seal")
    bob.taps_all("Hull cutter", "Hunter B", "Seal")
    imre.tap("Something else")
    imre.page.fill("[name=slip-text]", "Kill the lights")
    sealed = alice.page.screenshot()
    imre.tap("Seal")
    film_reveal(warden, screen, bob)
    side_by_side(room, "console.jpg", warden.page.screenshot())
    side_by_side(room, "phone.jpg", choosing, sealed, alice.page.screenshot())


def between_fights(room):
    warden = room.demo()
    alice, bob, imre = (room.phone(name) for name in ("Alice", "Bob", "Dr. Imre"))
    take_notes(warden, "@ The Warehouse", "The foreman had left the dock open and the lights on.")
    show(warden, "Warehouse plan")
    warden.tap("Say", "#note-box")
    send(warden, "#note-box", "The dock lights die one by one.")
    warden.taps_all("Whisper", "Bob", within="#note-box")
    send(warden, "#note-box", "Something touches your boot.")
    loaded(bob).wait_for()
    bob.sees("Something touches your boot.")
    side_by_side(room, "talk.jpg", shot(alice), shot(bob))

    warden.tap("Note", "#note-box")
    take_notes(warden, "cold store door warm", "! it is breathing")
    ask(warden, "Who opens the cold store?", "A character")
    for player, answer in ((alice, "Bob"), (imre, "Bob"), (bob, "Alice")):
        player.tap(answer, f"{QUESTION} form")
        choosing = shot(player)
        player.tap("Seal", f"{QUESTION} form")
    warden.tap("Reveal the answers")
    alice.sees("Bob, by 2 of 3.", QUESTION)
    side_by_side(room, "question.jpg", choosing, shot(alice))

    warden.taps_all("Wrap up", "End the session")
    warden.tap(warden("mark").first)
    warden.sees("it is breathing", "#around")
    side_by_side(room, "editor.jpg", shot(warden))


def a_chase(room):
    warden = room.demo()
    alice, bob = room.phone("Alice"), room.phone("Bob")
    warden.taps_all("Patrol chase", "Begin at firing range")
    bob.taps_all("Evade", "4", within="#panel-prompts")
    alice.taps_all("Evade", "2", within="#panel-prompts")
    choosing = shot(alice)
    alice.tap("Seal")
    warden.taps_all("Pursue", "5", "Seal", within="#panel-prompts")
    warden.tap("Reveal")
    alice("#panel-revealed .result").first.wait_for()
    side_by_side(room, "chase.jpg", choosing, shot(alice))


def sheets_and_speed_dice(room):
    room.demo()
    alice = room.phone("Alice")
    warden = room.demo("folk")
    wren, odo, screen = room.phone("Wren"), room.phone("Odo"), room.screen()
    for player in (alice, wren):
        player.tap("Sheet")
    side_by_side(room, "sheet.jpg", shot(alice), shot(wren))

    wren.tap("Now")
    screen.resize((1280, 720))
    warden.taps_all("Goblins in the mill", "Begin")
    wren.taps_all("Dagger", "Parry", "Goblin chief", "Seal")
    odo.taps_all("Cleave", "Goblin 1", "Goblin 2")
    choosing = shot(odo)
    odo.tap("Seal")
    warden.taps_all("Spread them out", "Seal", within='.prompt[aria-label^="Goblins"]')
    warden.tap("Wren", '.prompt[aria-label^="Goblin chief"]')
    warden.tap("Reveal")
    screen(".count-track").wait_for()
    side_by_side(room, "speed-dice.jpg", choosing, shot(screen))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        SeededServer(Path(folder)) as server,
        chromium() as browser,
    ):
        for play in (a_reveal, between_fights, a_chase, sheets_and_speed_dice):
            with Room(server, browser) as opened:
                play(opened)
