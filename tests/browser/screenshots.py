"""Takes the manual's pictures from the Mothership demo: `make screenshots`."""

import base64
import tempfile
from pathlib import Path

from config.bench.processes import Server
from tests.browser.room import Room, chromium

IMAGES = Path(__file__).parents[2] / "docs" / "images"
OPEN_PROMPT = "#panel-prompts .prompt:not(.is-down)"


def side_by_side(room, name, *shots):
    """A browser lays the pictures out, so that no image library is needed."""
    images = "".join(f'<img src="data:image/png;base64,{base64.b64encode(shot).decode()}">' for shot in shots)
    style = "div { display: inline-flex; align-items: start; gap: 16px; padding: 16px; background: #2a3a36 }"
    page = room.browser.new_page(viewport={"width": 2400, "height": 900})
    page.set_content(f"<style>{style}</style><div>{images}</div>")
    page.locator("div").screenshot(path=IMAGES / name, quality=80)


def play(room):
    warden = room.demo()
    warden.page.set_viewport_size({"width": 1280, "height": 740})
    alice, bob, imre = (room.phone(name) for name in ("Alice", "Bob", "Dr. Imre"))
    warden.taps_all("Warehouse ambush", "Begin")
    warden.taps_all("Alice", "Bob", within=OPEN_PROMPT)
    warden.tap("Ask the players")
    alice.tap("Hunter A")
    choosing = alice.page.screenshot()
    alice.taps_all("Light", "Try for Priority", "Seal")
    bob.taps_all("Hull cutter", "Hunter B", "Seal")
    imre.tap("Something else")
    imre.page.fill("[name=slip-text]", "Kill the lights")
    sealed = alice.page.screenshot()
    imre.tap("Seal")
    warden.tap("Reveal")
    alice.sees("Results")
    side_by_side(room, "reveal.jpg", warden.page.screenshot(), revealed := alice.page.screenshot())
    side_by_side(room, "phone.jpg", choosing, sealed, revealed)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        chromium() as browser,
        Room(server, browser) as opened,
    ):
        play(opened)
