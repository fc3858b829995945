"""Samples screens at every change during a reveal, and checks that nothing runs ahead of its beat."""

import json
from contextlib import contextmanager
from itertools import pairwise

from playwright.sync_api import expect

_START = """() => {
    const all = (selector, root = document) => [...root.querySelectorAll(selector)];
    const isDrawn = (node) => node.checkVisibility();
    const without = (node, selector) => {
        const copy = node.cloneNode(true);
        all(selector, copy).forEach((part) => part.remove());
        return copy.textContent.replace(/\\s+/g, " ").trim();
    };
    const owner = (track) => track.closest("[data-piece], [id^=figure-]");
    const sample = () => ({
        over: !document.body.matches(".revealing"),
        dice: all(".thrown").filter(isDrawn).length,
        up: all(".slip .face").filter(isDrawn).map((face) => face.closest(".slip").id),
        cards: all("[data-beat]:not(.slips, .thrown, [data-beat=end])").map((card) => ({
            id: card.id,
            drawn: isDrawn(card),
            sentences: all(".lines span:first-child", card).map((words) => words.textContent),
            gauges: card.querySelector("[data-gauges]")?.dataset.gauges ?? "[]",
        })),
        tracks: Object.fromEntries(all("[data-track]").filter(owner).map((track) => [
            `${owner(track).dataset.piece ?? owner(track).id.slice(7)} ${track.dataset.track}`,
            track.querySelector("b").textContent,
        ])),
        panels: Object.fromEntries(all(".panel")
            .filter((panel) => !panel.querySelector("[data-beat], [data-unheld]"))
            .map((panel) => [panel.id, without(panel, "[data-track] b, #advance .next, [data-since]")])),
        title: document.title,
        spoken: all("#news, #spotlight").map((part) => part.textContent).join(" "),
    });
    window.samples = [sample()];
    window.sampler?.disconnect();
    window.sampler = new MutationObserver(() => samples.push(sample()));
    sampler.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


def set_pace(warden, label):
    warden.taps_all("Menu", label, "Menu", within=".bar")


@contextmanager
def sampled(*devices):
    """The block sets off a reveal. Gives a list, which afterwards holds each device's samples of it."""
    for device in devices:
        device.catch_up()
        device.page.evaluate(_START)
    found = []
    yield found
    for device in devices:
        device.page.wait_for_function("samples.some((sample) => !sample.over)")
        expect(device("body.revealing")).to_have_count(0)
        samples = device.page.evaluate("(sampler.disconnect(), samples)")
        start = next(place for place, sample in enumerate(samples) if not sample["over"])
        during = [sample for sample in samples if not sample["over"]]
        _check(samples[start - 1], during, samples[-1])
        found.append(during)


def told(sample):
    return [card for card in sample["cards"] if card["drawn"]]


def _moved_by(cards):
    gauges = (gauge for card in cards for gauge in json.loads(card["gauges"]))
    return {f"{piece} {label}": str(value) for piece, label, value in gauges}


def _check(before, during, after):
    old = {card["id"] for card in before["cards"]}
    order = [card["id"] for card in during[0]["cards"] if card["id"] not in old]
    turned = set(during[-1]["up"]) - set(before["up"])
    assert order or turned
    for sample in during:
        landed = [card for card in told(sample) if card["id"] not in old]
        assert [card["id"] for card in landed] == order[: len(landed)]
        assert set(sample["up"]) & turned in ((turned,) if landed else (turned, set()))
        assert sample["title"] == before["title"]
        assert sample["panels"] == {id: before["panels"].get(id) for id in sample["panels"]}
        heard = {words for card in told(sample) for words in card["sentences"]}
        to_come = {words for card in sample["cards"] for words in card["sentences"]} - heard
        assert not [words for words in to_come if words in sample["spoken"].replace(before["spoken"], "")]
        # The last card's dice may still be rolling.
        allowed = [before["tracks"] | _moved_by(cards) for cards in (landed, landed[:-1])]
        for track in sample["tracks"].keys() & before["tracks"].keys():
            assert sample["tracks"][track] in [tracks[track] for tracks in allowed]
    assert all(len(told(later)) - len(told(earlier)) <= 1 for earlier, later in pairwise(during))
    # The cards leave each track where the server has it.
    last = during[-1]["tracks"]
    assert {track: after["tracks"].get(track, value) for track, value in last.items()} == last
