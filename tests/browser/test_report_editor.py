"""The report editor loses no words, however it is left.

Its clock is stopped, so the pause after typing ends only when a test says so.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.room import LAPTOP, Device
from tests.browser.test_in_place import no_page_load, stays_put

PAUSE, RETRY = 700, 5000
LONG = ("The corridor went on and on. " * 30 + "\n\n") * 103  # 90 KB: too much for a beacon

AS_ON_IOS = "addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true)"
# Chromium under test is never hidden.
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Holds the next request until `deliver()`. `arrive()` gets a copy to the server, unheard by the page.
HOLD_REQUEST = """() => {
    const { open, send } = XMLHttpRequest.prototype;
    let address;
    XMLHttpRequest.prototype.open = function (method, url) { open.call(this, method, address = url); };
    XMLHttpRequest.prototype.send = function (body) {
        Object.assign(XMLHttpRequest.prototype, { open, send });
        window.arrive = () => fetch(address, { method: "POST", body }).then(({ status }) => status);
        window.deliver = () => send.call(this, body);
    };
}"""
SERVER_HAS = """async ([address, words]) => {
    const signal = AbortSignal.timeout(15000);
    while (!(await (await fetch(address, { signal })).text()).includes(words));
}"""


class Editor(Device):
    """The editor of the folk demo's last report, in a browser of its own."""

    def __init__(self, room):
        super().__init__(room, LAPTOP, room.server.cookies)
        self.room, self.address = room, f"{room.console}sessions/2/report/edit/"
        self.context.add_init_script(AS_ON_IOS)
        self.context.clock.install(time=0)
        self.context.clock.pause_at(60)
        self.open()
        self.text.evaluate("(box) => (box.value += '\\n\\n')")  # clear of the Warden's passage that ends it

    def open(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.room.faults.append(str(error)))
        self.page.goto(self.address)
        self.text = self("[name=text]")

    def write(self, words):
        """Adds them at the end. Only the last is a keystroke, since Chromium takes minutes to type 90 KB."""
        self.text.evaluate("(box, words) => { box.focus(); box.value += words; }", words[:-1])
        self.page.keyboard.type(words[-1])

    def pause(self, time=PAUSE):
        self.context.clock.run_for(time)

    def saves(self):
        self.pause()
        self.sees("Saved.", "#saving")

    def start_slow_save(self):
        self.page.evaluate(HOLD_REQUEST)
        self.pause()
        assert self.page.evaluate("arrive()") == 200

    def hide(self):
        self.page.evaluate(HIDE)

    def close(self):
        self.page.close()

    def go_elsewhere(self):
        self.page.goto(f"{self.room.console}sessions/")

    def wait_until_server_has(self, words):
        self.room.warden.page.evaluate(SERVER_HAS, [self.address, words])

    def on_server(self):
        return self.room.warden.page.evaluate("(url) => fetch(url).then((page) => page.text())", self.address)

    def copies_kept(self):
        return self.page.evaluate("localStorage.length")


@pytest.fixture
def editor(room):
    room.demo("folk").page.goto(f"{room.console}sessions/")
    return Editor(room)


@pytest.mark.parametrize("leave", [Editor.hide, Editor.close, Editor.go_elsewhere])
@pytest.mark.parametrize("while_saving", [False, True])
def test_the_last_words_reach_the_server(editor, leave, while_saving):
    editor.write("First words.")
    if while_saving:
        editor.start_slow_save()
    editor.write(" Last words.")
    leave(editor)
    editor.wait_until_server_has("First words. Last words.")


@pytest.mark.parametrize("earlier", ["", LONG], ids=["short", "long"])
def test_a_link_waits_for_the_save(editor, earlier):
    editor.write(earlier + "Last words.")
    editor.tap("For a blog")
    assert "Last words." in editor("#as-md").input_value()
    assert editor.copies_kept() == 0


def test_a_long_report_is_saved_as_its_tab_is_hidden(editor):
    editor.write(LONG + "Last words.")
    editor.hide()
    editor.wait_until_server_has("Last words.")


@pytest.mark.parametrize("while_saving", [False, True])
def test_a_long_reports_last_words_come_back_after_its_tab_is_closed(editor, while_saving):
    editor.write(LONG)
    if while_saving:
        editor.start_slow_save()
    editor.write("Last words.")
    editor.close()
    editor.open()
    assert editor.text.input_value().endswith("on and on. \n\nLast words.")
    editor.pause()
    editor.wait_until_server_has("Last words.")


def type_offline_and_close(editor, words):
    editor.context.set_offline(True)
    editor.write(words)
    editor.pause()
    editor.sees("Not saved: the server did not answer.")
    editor.close()
    editor.context.set_offline(False)


@pytest.mark.parametrize("earlier", ["", LONG], ids=["short", "long"])
def test_words_typed_offline_come_back_in_the_next_tab(editor, earlier):
    type_offline_and_close(editor, earlier + "Last words.")
    editor.open()
    assert editor.text.input_value().endswith("Last words.")
    editor.saves()
    assert "Last words." in editor.on_server()
    assert editor.copies_kept() == 0


def test_words_typed_before_the_script_has_loaded_are_saved(editor):
    held = []
    editor.page.goto(editor.room.origin)
    editor.page.route("**/autosave.js", lambda route: held.append(route))
    editor.page.goto(editor.address, wait_until="commit")
    editor.page.fill("[name=text]", "Quick fingers.")
    while not held:
        editor.page.wait_for_timeout(20)
    held[0].continue_()
    editor.sees("Saving…", "#saving")
    editor.page.clock.run_for(PAUSE)
    editor.sees("Saved.", "#saving")


def test_a_failed_save_is_tried_again(editor):
    editor.page.route("**/autosave/", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    editor.write("Last words.")
    editor.pause()
    editor.sees("Not saved: the server did not answer.")
    editor.pause(RETRY)
    editor.sees("Saved.", "#saving")
    assert "Last words." in editor.on_server()


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Mine."), ("Take the other tab's", "Theirs.")])
def test_words_that_come_back_do_not_replace_a_newer_version_unasked(room, editor, choice, kept):
    type_offline_and_close(editor, "Mine.")
    other = Editor(room)
    other.text.fill("Theirs.")
    other.saves()

    editor.open()
    editor.pause()
    expect(editor("#conflict textarea")).to_have_value("Theirs.")
    assert editor.text.input_value().endswith("Mine.")
    assert "Mine." not in editor.on_server()
    editor.tap(choice)
    expect(editor("#conflict")).to_be_hidden()
    assert editor.text.input_value().endswith(kept)
    assert kept in editor.on_server()
    assert editor.copies_kept() == 0


def test_a_hidden_tab_does_not_replace_a_newer_version(room, editor):
    other = Editor(room)
    other.text.fill("Theirs.")
    other.saves()
    editor.write("Mine.")
    with editor.page.expect_response("**/autosave/") as beacon:
        editor.hide()
    assert beacon.value.status == 409
    assert "Mine." not in editor.on_server()


def test_words_that_a_beacon_saved_are_not_offered_again(editor):
    editor.write("Last words.")
    editor.close()
    editor.wait_until_server_has("Last words.")
    editor.open()
    expect(editor("#saving")).to_have_text("Readers have an earlier version.")
    assert editor.copies_kept() == 0


def test_a_save_does_not_call_later_words_saved(editor):
    editor.write("First words.")
    editor.start_slow_save()
    editor.write(" Last words.")
    editor.page.evaluate("deliver()")
    expect(editor("#preview")).to_contain_text("First words.")
    expect(editor("#saving")).to_have_text("Saving…")
    editor.saves()
    assert "Last words." in editor.on_server()


def test_publish_does_not_wait_for_a_save_on_its_way(editor):
    editor.write("First words.")
    editor.start_slow_save()
    editor.write(" Last words.")
    editor.tap("Publish")
    editor.sees("Published. Your players have it")
    editor.sees("First words. Last words.", ".story")
    assert editor.copies_kept() == 0


def test_words_typed_during_a_redraft_do_not_undo_it_unasked(editor):
    editor.page.evaluate(HOLD_REQUEST)
    editor.text.fill("")
    editor("button[value=redraft]").last.click()
    editor.write("Last words.")
    editor.page.evaluate("deliver()")
    editor.sees("Redrafted")
    editor.settle()
    editor.pause()
    expect(editor("#conflict textarea")).not_to_be_empty()
    expect(editor.text).to_have_value("Last words.")
    assert "Last words." not in editor.on_server()


def test_a_buttons_conflict_is_brought_into_view(room, editor):
    other = Editor(room)
    other.text.fill("Theirs.")
    other.saves()
    editor.tap("Unpublish")
    expect(editor("#conflict button")).to_be_in_viewport()
    expect(editor("#conflict textarea")).to_have_value("Theirs.")


def test_the_buttons_and_refusals_need_no_page_load(editor):
    editor.tap("As readers see it")
    redraft = editor("button[value=redraft]").last
    with no_page_load(editor):
        editor.text.fill("")
        with stays_put(redraft):
            editor.tap(redraft)
            editor.sees("Redrafted")
        editor("#notices").click(trial=True)  # nothing covers it
        expect(redraft).to_be_focused()
        expect(editor.text).not_to_be_empty()
        expect(editor("[name=proof][value=readers]")).to_be_checked()

        editor("[name=title]").fill(":::warden Hob did it")
        editor.pause()
        expect(editor("#saving.failed")).to_contain_text("Not saved. Players read all of this line.")
        editor.tap("Save")
        editor.sees("Players read all of this line.", "[data-field=title]")
        editor("[name=title]").fill("The Mill")
        editor.tap("Save")
        editor.sees("Saved.", "#saving")
        expect(editor(".refusal")).to_have_count(0)
    assert "The Mill" in editor.on_server()
