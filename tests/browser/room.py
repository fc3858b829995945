"""Real browsers round a real `facedown serve`."""

import re
import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

HOST = "table.test"
LAPTOP, PHONE, TABLET, TV = (1366, 768), (360, 740), (820, 1100), (1920, 1080)

_TOO_SMALL = """all => all
    .filter((control) => control.checkVisibility())
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""

# A script presses faster than a hand, so its presses would be taken for doubles. A click that moves the
# mouse first is a press of its own, as is `Device.press`. `dblclick` and `keyboard.press` can be doubles.
_FORGET_PRESS = "sessionStorage.removeItem('last press')"

# The server queues a change's pushes before it replies, so a pong asked for later comes after them.
# The page is not shown that pong, which would count as a sign of life from a socket that a test has stalled.
_CAUGHT_UP = """
window.caughtUp = async () => true;
window.WebSocket = class extends WebSocket {
    constructor(...address) {
        super(...address);
        const waiting = [];
        this.addEventListener("message", (event) => {
            if (event.data !== "pong" || !waiting.length) return;
            event.stopImmediatePropagation();
            waiting.shift()(true);
        });
        this.addEventListener("close", () => waiting.forEach((done) => done(true)));
        window.caughtUp = () => new Promise((done) => {
            if (this.readyState !== this.OPEN) return done(true);
            waiting.push(done);
            this.send("ping");
        });
    }
};"""

expect.set_options(timeout=15_000)


@contextmanager
def chromium():
    # The shell is the same engine without the browser's own windows, which cost more than our pages do.
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        # Not localhost, where browsers allow what a phone on plain http does not get.
        args = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=next(filter(None, found), None), args=args)


class Device:
    """One person's browser. It counts their taps."""

    def __init__(self, room, size, cookies=(), motion="reduce"):
        phone = size[0] < 500
        self.context = room.browser.new_context(
            viewport={"width": size[0], "height": size[1]}, has_touch=phone, reduced_motion=motion
        )
        self.context.add_cookies(list(cookies))
        self.context.add_init_script(f"addEventListener('pointermove', () => {_FORGET_PRESS})")
        self.context.add_init_script(_CAUGHT_UP)
        self.context.set_default_timeout(15_000)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: room.faults.append(str(error)))
        self.page.on(
            "console", lambda line: "Content Security" in line.text and room.faults.append(line.text)
        )
        self.taps = 0
        room.devices.append(self)

    def __call__(self, selector):
        return self.page.locator(selector)

    def tap(self, name, within="body"):
        """Taps a locator, or the visible button, link, choice or fold whose text starts with `name`."""
        if isinstance(name, str):
            things = self(within).locator("button, a, summary, label.option, label.tick").filter(visible=True)
            name = things.filter(has_text=re.compile(rf"^\s*(Start)?{re.escape(name)}")).first
        self.catch_up()
        name.click()
        self.taps += 1
        self.settle()

    def press(self, key):
        self.page.evaluate(_FORGET_PRESS)
        self.page.keyboard.press(key)

    def taps_all(self, *names, within="body"):
        for name in names:
            self.tap(name, within)

    def uses_tool(self, name):
        """Opens one of the console's folded tools."""
        self.taps_all("More tools", name, within="#tools")

    def opens_sheet(self, name):
        """Opens a character's sheet from the console's roster."""
        self.taps_all(name, "Sheet", within="#roster")

    def catch_up(self):
        """Waits until every push so far is drawn, so that a tap finds nothing that is about to fold away."""
        self.page.wait_for_function("caughtUp()")

    def settle(self):
        expect(self("form[aria-busy=true]")).to_have_count(0)

    def sees(self, text, within="body"):
        """The words are on the screen, or are the sum of a card that is."""
        card = self(within).locator(".result").filter(has=self.page.get_by_text(text))
        expect(self(within).get_by_text(text).or_(card).filter(visible=True).first).to_be_visible()

    def is_live(self):
        expect(self("#signal")).to_have_attribute("data-state", "live")

    @contextmanager
    def budget(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps

    def check_access(self):
        """No serious finding by axe-core, and a sound layout."""
        found = Axe().run(self.page).response["violations"]
        serious = [finding for finding in found if finding["impact"] in ("serious", "critical")]
        assert [(finding["id"], finding["nodes"][0]["html"]) for finding in serious] == []
        self.check_layout()

    def check_layout(self):
        """Nothing wider than the screen, and no button or choice under 44 px."""
        assert self.page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
        assert not any(
            self("dialog[open]").evaluate_all("all => all.map((d) => d.scrollWidth > d.clientWidth)")
        )
        assert (
            self("button, .button, summary, select, label.option, label.tick").evaluate_all(_TOO_SMALL) == []
        )

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})


def take_notes(device, *texts):
    for text in texts:
        device("#note-text").press_sequentially(text)
        device.page.keyboard.press("Enter")
        expect(device("#note-text")).to_have_value("")


class Room:
    def __init__(self, server, browser):
        self.server, self.browser = server, browser
        self.origin = f"http://{HOST}:{server.port}"
        self.devices, self.faults = [], []

    def __enter__(self):
        self.warden = Device(self, LAPTOP, getattr(self.server, "cookies", ()))
        if not hasattr(self.server, "cookies"):
            page = self.warden.page
            page.goto(self.origin + self.server.warden_path)
            page.fill("[name=username]", "warden")
            page.fill("[name=password]", "a long haul between stars")
            page.keyboard.press("Enter")
            self.warden.sees("New campaign")
            self.server.cookies = self.warden.context.cookies()
        return self

    def __exit__(self, *_):
        for device in self.devices:
            device.context.close()

    def demo(self, key="mothership"):
        """Opens the console of a fresh copy of a demo, even if the home page no longer offers it."""
        page = self.warden.page
        page.goto(self.origin)
        with page.expect_navigation():
            page.locator("form[action='/demo/']").evaluate(
                "(form, value) => { form.append(Object.assign(document.createElement('input'),"
                " { name: 'demo', value })); form.submit(); }",
                key,
            )
        return self.opened()

    def new_campaign(self, game="Mothership", name="Test"):
        self.warden.page.goto(self.origin)
        self.warden.page.fill("[name=name]", name)
        self.warden.tap(game, "[data-field=system]")
        self.warden.tap("Create")
        return self.opened()

    def opened(self):
        self.warden.is_live()
        self.console = self.warden.page.url
        invitation = self.warden.page.evaluate("fetch('invitation/').then((response) => response.text())")
        self.join_link = self.origin + re.findall(r'(/j/[^"]+)"', invitation)[0]
        self.screen_link = self.origin + re.findall(r'"(/screen/[^"]+)"', invitation)[0]
        return self.warden

    def phone(self, name, prepare=None):
        """A phone that has picked the character of that name, or made one."""
        device = Device(self, PHONE)
        if prepare:
            prepare(device)
        device.page.goto(self.join_link)
        with device.budget(2):
            if device("button[name=character]").filter(has_text=name).count():
                device.tap(name)
            else:
                device.page.fill("[name=name]", name)
                device.tap("Sit down")
        expect(device("#panel-me")).to_contain_text(name)
        if not prepare:
            device.is_live()
        return device

    def screen(self, prepare=None):
        device = Device(self, TV)
        if prepare:
            prepare(device)
        device.page.goto(self.screen_link)
        device.is_live()
        return device
