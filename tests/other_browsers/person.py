"""One person's window in either browser. Clicks and keys are the browser's own, not a script's."""

import json
from contextlib import contextmanager, suppress

from tests.other_browsers.programs import DriverError, wait_for
from tests.other_browsers.proxy import DOMAIN

TAPPED = "button, a, summary, label.option, label.tick"
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}

# The middle of a control, once it is drawn, still and uncovered.
_PLACE = """async (within, selector, text) => {
    const control = [...document.querySelectorAll(`${within} :is(${selector})`)].find((control) =>
        control.checkVisibility() && control.textContent.trim().replace(/^Start/, "").startsWith(text));
    if (!control || control.disabled || document.fonts.status !== "loaded") return null;
    control.scrollIntoView({ block: "center" });
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2].map(Math.round);
    const place = middle(control.getBoundingClientRect());
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const isStill = String(place) === String(middle(control.getBoundingClientRect()));
    // Or this press, which comes faster than a hand's, would be taken for a double.
    sessionStorage.removeItem("last press");
    return isStill && control.contains(document.elementFromPoint(...place)) ? place : null;
}"""

_SHOWS = """(within, text) => [...document.querySelectorAll(within)].some((part) =>
    part.checkVisibility({ opacityProperty: true }) &&
    part.innerText.toLowerCase().includes(text.toLowerCase()))"""

# Stored, so that a fault outlasts its page.
_WATCH = """() => {
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, (event) =>
            sessionStorage.setItem("fault", event.message ?? event.reason ?? event.violatedDirective));
    }
}"""


class Person:
    def __init__(self, window, name):
        # A host name each, since Firefox's windows share their cookies.
        self.window, self.name, self.origin = window, name, f"http://{name.lower()}.{DOMAIN}"

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        script = f"Promise.resolve({call}).then((value) => JSON.stringify(value ?? null))"
        return json.loads(self.window.evaluate(script))

    def until(self, function, *arguments):
        return wait_for(lambda: self.run(function, *arguments), f"{self.name}: {arguments or function}")

    def is_on_new_page(self):
        with suppress(DriverError):  # a script may get no answer while one page gives way to the next
            return self.run("() => !window.isOldPage && document.readyState === 'complete'")
        return False

    @contextmanager
    def next_page(self):
        self.run("() => (window.isOldPage = true)")
        yield
        wait_for(self.is_on_new_page, f"{self.name}'s next page")
        self.run(_WATCH)

    def visit(self, path):
        with self.next_page():
            self.window.go(self.origin + path)

    def use_mouse(self, *actions):
        self.window.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def move_to(self, selector, text="", within="body"):
        x, y = self.until(_PLACE, within, selector, text)
        return {"type": "pointerMove", "x": x, "y": y}

    def click(self, selector, text="", within="body"):
        self.use_mouse(self.move_to(selector, text, within), DOWN, UP)

    @contextmanager
    def holding(self, selector):
        self.use_mouse(self.move_to(selector), DOWN)
        yield
        self.use_mouse(UP)

    def tap(self, name, within="body"):
        """Taps the visible button, link, choice or fold whose text starts with `name`."""
        self.click(TAPPED, name, within)
        self.until("() => !document.querySelector('form[aria-busy=true]')")

    def follow(self, name):
        """Taps something that leads to another page."""
        with self.next_page():
            self.click(TAPPED, name)

    def fill(self, selector, text):
        self.click(selector)
        self.run("() => document.activeElement.select()")
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.window.perform({"type": "key", "id": "keyboard", "actions": keys})

    def sees(self, text, within="body"):
        self.until(_SHOWS, within, text)

    def does_not_see(self, selector):
        self.until(
            "(part) => !document.querySelector(part).checkVisibility({ opacityProperty: true })", selector
        )

    def is_live(self):
        self.until("() => document.querySelector('#signal[data-state=live]') !== null")

    def check(self):
        """No script has failed, and nothing is wider than the screen."""
        assert self.run("() => sessionStorage.getItem('fault')") is None
        assert self.run("() => document.documentElement.scrollWidth - innerWidth") <= 0
