"""CSS that the oldest browsers in docs/playing.md drop, though the browsers under test keep them."""

import re
from pathlib import Path

import pytest

SHEETS = sorted((Path(__file__).parents[1] / "static" / "css").rglob("*.css"))


def blocks():
    """The declarations of every rule, as (property, value)."""
    for sheet in SHEETS:
        for block in re.findall(r"{([^{}]*)}", sheet.read_text("utf-8")):
            yield re.findall(r"([a-z-]+):\s+([^;]*);", block)


def test_content_with_words_for_screen_readers_follows_the_same_content_without_them():
    for block in blocks():
        for place, (name, value) in enumerate(block):
            if name == "content" and (both := re.fullmatch(r'(.+) / ".*"', value)):
                assert ("content", both[1]) in block[:place]


@pytest.mark.parametrize("prefixed", ["mask", "user-select", "backdrop-filter", "initial-letter"])
def test_a_property_that_needs_its_prefix_has_it(prefixed):
    for block in blocks():
        for name, value in block:
            assert not name.startswith(prefixed) or (f"-webkit-{name}", value) in block


def test_text_decoration_names_only_the_line_since_ios_drops_it_with_a_style_or_colour():
    values = {value for block in blocks() for name, value in block if name == "text-decoration"}
    assert values <= {"none", "underline", "line-through"}


def test_no_media_query_has_a_range_or_a_bare_not():
    for sheet in SHEETS:
        assert re.findall(r"@media[^{]*(?:[<>]|not \(| or )[^{]*", sheet.read_text("utf-8")) == []
