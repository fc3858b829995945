"""Double presses, and presses whose reply is late. Each press carries its own time, so none is waited for."""

import re
import time

from playwright.sync_api import expect

from tests.browser.test_table import ambush

DOUBLE, MEANT = 0.2, 0.5  # seconds from one press to the next


class Hand:
    """Presses as an iPhone does, which counts every click as a first."""

    def __init__(self, device):
        # Well ahead, since a page cannot be told of a time before it opened.
        self.device, self.time = device, time.time() + 3600
        self.input = device.context.new_cdp_session(device.page)

    def aim(self, locator):
        locator.hover()
        box = locator.bounding_box()
        self.place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def click(self, after=MEANT):
        steps = ("mousePressed", "mouseReleased")
        self._send("Mouse", steps, after, button="left", clickCount=1, **self.place)

    def key(self, key, after=MEANT):
        self._send("Key", ("keyDown", "keyUp"), after, key=key)

    def _send(self, kind, steps, after, **event):
        self.time += after
        for step in steps:
            self.input.send(f"Input.dispatch{kind}Event", {"type": step, "timestamp": self.time, **event})
        self.device.settle()


class SlowWire:
    """Holds back what a page sends on its socket, until it is let go."""

    def __init__(self):
        self.held = None

    def __call__(self, device):
        device.page.route_web_socket("**/socket/*", self.connect)

    def connect(self, page_side):
        self.server_side = server_side = page_side.connect_to_server()
        page_side.on_message(
            lambda text: server_side.send(text) if self.held is None else self.held.append(text)
        )

    def hold(self):
        self.held = []

    def let_go(self):
        held, self.held = self.held, None
        for text in held:
            self.server_side.send(text)


def test_a_double_press_acts_once_and_two_meant_presses_act_twice(room):
    warden = room.demo()
    hand = Hand(warden)
    warden.taps_all("Warehouse ambush", "Begin")
    room.phone("Alice")
    advance = warden("#advance .primary")
    expect(advance).to_contain_text("Ask the players")
    hand.key("r")
    expect(advance).to_contain_text("Reveal")
    hand.key("r", DOUBLE)
    expect(warden("#undo")).to_contain_text("Ask the players")

    hand.aim(warden("#undo button"))
    hand.click()
    expect(advance).to_contain_text("Ask the players")
    hand.click(DOUBLE)
    expect(warden("#panel-log").get_by_text("Undone:")).to_have_count(1)
    hand.click(MEANT - DOUBLE)
    expect(warden("#panel-log").get_by_text("Undone:")).to_have_count(2)


def test_a_double_click_refuels_and_repairs_once(room):
    warden = room.demo()
    hand = Hand(warden)
    freighter = warden("main [hx-get]").filter(has_text="Freighter")
    warden.tap(freighter)
    warden.tap("Edit, or change the crew")
    warden.page.fill("dialog [name=fuel]", "3")
    warden.tap("Save", "dialog")
    warden.tap(freighter)
    warden.taps_all("Take a hit", "Take a hit", within="dialog")
    warden.sees("2 of 10 hits", "dialog")
    hand.aim(warden.page.get_by_role("button", name="Repair a hit"))
    hand.click()
    warden.sees("1 of 10 hits", "dialog")
    hand.click(DOUBLE)

    warden.page.fill("#refuel [name=amount]", "1")
    hand.aim(warden("#refuel button"))
    hand.click()
    warden.sees("4/8", "dialog")
    hand.click(DOUBLE)
    warden.page.reload()
    expect(freighter).to_contain_text(re.compile(r"1 of 10 hits.*4/8", re.DOTALL))


def test_a_dialog_asked_for_twice_on_a_slow_link_keeps_what_is_typed(room):
    warden, held = room.demo(), []
    warden.page.route("**/dialog/**", lambda route: route.fallback() if held else held.append(route))
    warden.taps_all("Call for a check", "Call for a check")
    warden.page.fill("dialog [name=reason]", "The lights fail")
    assert held[0].request.failure == "net::ERR_ABORTED"
    warden.taps_all("Fear save", "Call for it", within="dialog")
    warden.sees("Dr. Imre: The lights fail.")


def test_an_ordinary_form_is_posted_once_plainly_or_by_htmx(room):
    warden = room.new_campaign()
    posts = []
    warden.page.route(
        "**/*", lambda route: posts.append(route) if route.request.method == "POST" else route.fallback()
    )
    post_twice = """form => {
        let sent = 0;
        addEventListener("submit", (event) => (sent += !event.defaultPrevented));
        addEventListener("htmx:beforeSend", () => sent++);
        form.requestSubmit();
        form.requestSubmit();
        return sent;
    }"""
    warden.page.goto(room.console + "settings/")
    settings = warden("#settings")
    with warden.page.expect_request(lambda request: request.method == "POST"):
        assert settings.evaluate(post_twice) == 1
    expect(settings).to_have_attribute("aria-busy", "true")
    posts.pop().fulfill(status=204)
    warden.settle()
    warden.page.unroute("**/*")

    warden.page.goto(room.origin)
    with warden.page.expect_navigation():
        assert warden("main form.card").evaluate(post_twice) == 1

    # The second half of a double click lands on the page that the first half led to.
    hand = Hand(warden)
    warden.page.goto(room.origin)
    hand.aim(warden.page.get_by_role("button", name="Create"))
    with warden.page.expect_navigation():
        hand.click()
    warden.page.evaluate("addEventListener('click', () => (window.clicked = true))")
    hand.click(0)
    assert warden.page.evaluate("window.clicked") is None


def test_the_last_slip_sealed_offline_wins_and_looks_unsent_until_then(room):
    warden, wire = room.demo(), SlowWire()
    alice = room.phone("Alice", wire)
    ambush(room)

    def seal_unanswered(target):
        alice("[data-field=slip-target] label").filter(has_text=target).click()
        alice(".slip-form .primary").click()
        alice.sees("Not sent yet")

    def go_offline():
        wire.hold()
        alice.page.route("**/do/", lambda route: route.abort())

    alice.sees("Hunter A is aiming at YOU")
    go_offline()
    seal_unanswered("Hunter A")
    seal_unanswered("Hunter B")
    alice.page.unroute("**/do/")
    wire.let_go()
    alice.settle()
    expect(alice(".peek")).to_contain_text("Attack Hunter B")
    expect(alice(".unsent").filter(visible=True)).to_have_count(0)

    # A change to a slip that is down does not pass for sealed, and outlives a reload.
    alice.tap("Change it")
    go_offline()
    seal_unanswered("Hunter A")
    expect(alice(".peek .stamp").filter(visible=True)).to_have_text("Change not sent")
    wire.held = None
    alice.page.reload()
    alice.page.unroute("**/do/")
    expect(alice(".peek")).to_contain_text("Attack Hunter A")
    warden.tap("Reveal")
    warden.sees("Alice, attack on Hunter A")


def test_a_late_reply_keeps_what_was_typed_and_ticked_since(room):
    wire = SlowWire()
    wire(room.warden)
    warden = room.demo()
    text, secret = warden("#note-text"), warden("#note-box [name=secret]")
    wire.hold()
    text.fill("The door opens")
    text.press("Enter")
    secret.check()
    text.press("End")
    text.press_sequentially("It lies")
    wire.let_go()
    expect(text).to_have_value("It lies")
    expect(secret).to_be_checked()
    text.press("Enter")
    expect(secret).not_to_be_checked()

    amount = warden("#roster input[name=amount]")
    warden.tap("Bob", "#roster")
    amount.fill("1")
    wire.hold()
    amount.press("Enter")
    amount.fill("2")
    wire.let_go()
    warden.sees("What you have changed since is not sent")
    expect(amount).to_have_value("2")
