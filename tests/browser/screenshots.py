"""Takes the manual's pictures from the Mothership demo: `make screenshots`."""

import base64
import tempfile
import time
from pathlib import Path

from tests.browser import filming
from tests.browser.room import Room, chromium
from tests.browser.sampling import set_pace
from tests.browser.seeded import SeededServer

IMAGES = Path(__file__).parents[2] / "docs" / "images"
OPEN_PROMPT = "#panel-prompts .prompt:not(.is-down)"


def side_by_side(room, name, *shots):
    """A browser lays the pictures out, so that no image library is needed."""
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    style = "div { display: inline-flex; align-items: start; gap: 16px; padding: 16px; background: #2a3a36 }"
    page = room.browser.new_page(viewport={"width": 2400, "height": 900})
    page.set_content(f"<style>{style}</style><div>{images}</div>")
    page.locator("div").screenshot(path=IMAGES / name, quality=80)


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


def play(room):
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


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        SeededServer(Path(folder)) as server,
        chromium() as browser,
        Room(server, browser) as opened,
    ):
        play(opened)
