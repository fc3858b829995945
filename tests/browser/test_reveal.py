"""A reveal is told in order on every screen, at the Warden's pace."""

from playwright.sync_api import expect

from tests.browser.sampling import sampled, set_pace, told
from tests.browser.test_exploring import ask
from tests.browser.test_old_school import write_slips
from tests.browser.test_ships import PROMPTS
from tests.browser.test_table import OPEN_PROMPT, ambush, attack

_HEARS_SOUNDS = """
window.sounds = 0;
const start = AudioScheduledSourceNode.prototype.start;
for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
    kind.prototype.start = function (at) { sounds++; start.call(this, at); };
}
navigator.vibrate = () => (window.buzzed = true);
"""
_NEXT_BEAT_NEVER_COMES = """() => {
    const later = setTimeout;
    window.setTimeout = (what, ...rest) => (what.name === "landNext" ? 0 : later(what, ...rest));
}"""


def sealed_round(room, pace, prepare=None):
    warden = room.demo()
    alice, bob, screen = room.phone("Alice"), room.phone("Bob"), room.screen()
    if prepare:
        prepare(alice, bob)
    set_pace(warden, pace)
    ambush(room)
    alice.tap("Try for Priority")
    attack(alice, "Hunter A")
    attack(bob, "Hunter B")
    return warden, alice, bob, screen


def test_nothing_runs_ahead_of_a_round_a_called_save_or_a_question(room):
    def listen(*phones):
        for phone in phones:
            phone.page.evaluate(_HEARS_SOUNDS)
        phones[0].taps_all("Menu", "Turn sound on", "Menu")
        phones[0].page.wait_for_function("sounds > 0")
        phones[0].page.evaluate("sounds = 0")

    warden, alice, bob, _ = everyone = sealed_round(room, "Dramatic", listen)
    bob.page.emulate_media(reduced_motion="no-preference")
    with sampled(*everyone) as found:
        warden.tap("Reveal")
    for samples in found:
        health = [
            sample["tracks"][track] for sample in samples for track in sample["tracks"] if "Health" in track
        ]
        assert len(set(health)) > len([track for track in samples[0]["tracks"] if "Health" in track])
        assert told(samples[0]) == []
    assert alice.page.evaluate("sounds") > 0
    assert bob.page.evaluate("[sounds, buzzed]") == [0, True]

    top = min(alice(".results .result").all(), key=lambda card: card.bounding_box()["y"])
    expect(top).to_contain_text("Alice takes")
    expect(top.get_by_text("Health")).to_be_hidden()
    top.locator("summary").press("Enter")
    expect(top.get_by_role("link", name="rule").first).to_be_visible()
    for device in everyone:
        device.check_access()

    warden.tap("Call for a check")
    warden.taps_all("Fear save", "Call for it", within="dialog")
    alice.sees("Alice: Fear save")
    with sampled(*everyone):
        alice.tap("Roll", "#panel-calls")

    warden.tap("Waive")
    ask(warden, "Open the hatch?", "Yes or no")
    for phone in (alice, bob):
        phone.taps_all("Yes", "Seal", within=".question")
    with sampled(*everyone):
        warden.tap("Reveal", ".question")


def test_nothing_runs_ahead_of_a_chase_or_of_ship_combat(room):
    warden = room.demo()
    _, alice, _ = everyone = warden, room.phone("Alice"), room.screen()
    warden.taps_all("Patrol chase", "Begin at firing range")
    warden.taps_all("Pursue", "9", "Seal", within=PROMPTS)
    alice.taps_all("Evade", "2", "Seal", within=PROMPTS)
    set_pace(warden, "Dramatic")
    with sampled(*everyone) as found:
        warden.tap("Reveal")
    assert all((samples[0]["dice"], samples[0]["up"]) == (1, []) for samples in found)

    warden.tap("To combat")
    with sampled(*everyone):
        warden.tap("Open fire")
    alice.taps_all("Escape", "Declare", within=PROMPTS)
    warden.taps_all("Board", "Declare", within=PROMPTS)
    with sampled(*everyone):
        warden.tap("Roll the checks")


def test_nothing_runs_ahead_of_morale_speed_dice_or_a_haggle(room):
    warden = room.demo("folk")
    _, wren, _ = everyone = warden, room.phone("Wren"), room.screen()
    warden.tap("Goblins at the ford")
    set_pace(warden, "Dramatic")
    with sampled(*everyone):
        warden.tap(warden("#advance .primary"))

    set_pace(warden, "At once")
    warden.taps_all("End scene", "Goblins in the mill", "Begin")
    wren.sees("Something else")
    write_slips(warden)
    write_slips(wren)
    set_pace(warden, "Dramatic")
    for _ in ("the flip", "the first count"):
        with sampled(*everyone):
            warden.tap(warden("#advance .primary"))

    warden.taps_all("End scene", "Treasure")
    warden.tap(warden("#hoard label").filter(visible=True).first)
    warden.tap("Sell to")
    wren.tap("Haggle")
    warden.tap("Haggle", PROMPTS)
    wren.sees("Roll the haggle")
    with sampled(*everyone):
        wren.tap("Roll the haggle")


def test_a_viewer_skips_arrives_late_or_is_carried_on_by_the_warden(room):
    warden, alice, bob, screen = sealed_round(room, "Dramatic")
    for device in (warden, alice, bob, screen):
        device.page.evaluate(_NEXT_BEAT_NEVER_COMES)
    warden.tap("Reveal")
    for device in (warden, alice, bob, screen):
        expect(device("body.revealing")).to_have_count(1)
    alice.check_access()

    alice.tap("Skip to the end")
    alice.sees("Alice, attack on Hunter A")
    screen.page.reload()
    screen.sees("Alice, attack on Hunter A")
    expect(bob(".result").first).to_be_hidden()

    warden.press("r")
    warden.sees("Next round")
    expect(bob("body.revealing")).to_have_count(1)
    warden.tap("Next round")
    expect(bob("#panel-heading")).to_contain_text("round 2")
    expect(bob("body.revealing")).to_have_count(0)


def test_beat_by_beat_a_track_moves_with_its_card_and_goes_back_on_undo(room):
    warden, alice, _, screen = sealed_round(room, "Beat by beat")
    stress = alice(".me [data-track=Stress] b")
    warden.tap("Reveal")
    while stress.text_content() == "2":
        assert "Hunter A, attack" not in alice.page.content() + screen.page.content()
        warden.tap("Next beat")
        alice.catch_up()
        expect(alice("body.revealing")).to_have_count(0)
    alice.page.reload()
    expect(stress).to_have_text("3")
    warden.tap("Undo")
    expect(stress).to_have_text("2")
    warden.taps_all("Reveal", "Show the rest")
    screen.sees("Hunter A, attack")


def test_a_long_round_is_told_in_ten_seconds_without_hurrying_its_dice(room):
    page = room.demo().page
    lengths = """async (kinds) => {
        const script = document.querySelector("script[src*='js/table']").src;
        return (await import(new URL("reveal_lengths.js", script))).lengthsOf(kinds);
    }"""
    short = page.evaluate(lengths, ["dice", "flip", "card"])
    long = page.evaluate(lengths, ["dice", "flip", *["card", "wound", "aside"] * 60])
    assert long[:2] == short[:2]
    assert sum(short) < sum(long) <= 10_000


def test_a_roll_made_over_an_open_slip_lands_in_view_and_no_notice_tells_it_first(room):
    warden, alice = room.demo(), room.phone("Alice")
    ambush(room)
    set_pace(warden, "Dramatic")
    warden.tap("Call for a check")
    warden.taps_all("Fear save", "Call for it", within="dialog")
    alice.tap("Roll", "#panel-calls")
    expect(alice("#panel-latest .result").first).to_be_in_viewport(ratio=1)

    warden.taps_all("Waive", "Call for a check")
    warden.taps_all("Body save", "Only me", "Call for it", within="dialog")
    assert warden("#toast").text_content() == ""
    warden.sees("Body save", "#panel-latest")


def test_the_console_comes_back_to_its_open_prompts_after_a_blow(room):
    warden = room.demo("folk")
    warden.taps_all("Goblins at the ford", "The party has surprise")
    warden.tap(warden("#advance .primary"))
    set_pace(warden, "Dramatic")
    warden.tap("Goblin chief", OPEN_PROMPT)
    warden.sees("Goblin chief", ".results")
    expect(warden("body.revealing")).to_have_count(0)
    expect(warden(OPEN_PROMPT).first.locator(".option").first).to_be_in_viewport()
