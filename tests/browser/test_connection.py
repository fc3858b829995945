"""A page's socket: its compression, and a seat with too many tabs."""

from playwright.sync_api import expect

from campaigns.engine import limits

OPEN_MORE = """async (count) => {
    // Not the page's own class, which the room listens through.
    const Plain = Object.getPrototypeOf(WebSocket);
    window.more = [];
    while (more.length < count) {
        more.push(new Plain(location.href.replace("http", "ws") + "socket/"));
        await new Promise((done) => more.at(-1).addEventListener("message", done));
    }
    return more[0].extensions;
}"""
STILL_OPEN = "more.filter((socket) => socket.readyState === socket.OPEN).length"


def test_a_tab_that_is_crowded_out_polls_until_it_is_used(room):
    warden = room.demo()
    alice = room.phone("Alice")
    assert "permessage-deflate" in alice.page.evaluate(OPEN_MORE, limits.SOCKETS)
    expect(alice("#signal")).to_have_attribute("data-state", "slow")
    warden.taps_all("Roll dice", "d20")
    alice.sees("The Warden rolls")
    expect(alice("#signal")).to_have_attribute("data-state", "slow")
    assert alice.page.evaluate(STILL_OPEN) == limits.SOCKETS
    alice.tap("Dice")
    alice.is_live()
    alice.page.wait_for_function(f"() => {STILL_OPEN} === {limits.SOCKETS - 1}")
