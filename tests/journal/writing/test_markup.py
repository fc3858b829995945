import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline

from campaigns.journal.writing import passages
from campaigns.journal.writing.links import Entry, Kind, PageIndex, links_in, without_kinds
from campaigns.journal.writing.markup import Reader, as_html, as_markdown, as_text, literal

PAGE_INDEX = PageIndex([Entry("k1", "Mother Sallow", Kind.PERSON, ("The old woman",))])
PLAYER = Reader(PAGE_INDEX, page_url=lambda key: f"/pages/{key}", logs={"s1": "https://example.test/log/s1"})
WARDEN = Reader(PAGE_INDEX, secrets=True)
A_TRUSTING_BLOG = MarkdownIt("commonmark", {"html": True})
A_TRUSTING_BLOG.validateLink = lambda url: True

seeded = settings(derandomize=True, deadline=None, max_examples=150)
scraps = st.lists(
    st.sampled_from(
        [
            ":::",
            ":::warden",
            ":::spoiler",
            "::warden",
            "::",
            ";",
            ":",
            "\n",
            "\n\n",
            " ",
            "```",
            "> ",
            "- ",
            "word",
            "[[",
            "]]",
            "*",
            "\\",
        ]
    ),
    max_size=14,
).map("".join)


def elements(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attrs: found.append((tag, dict(attrs)))
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "\\\\<iframe src=//example.test>",
        "![map](https://example.test/map.png)",
        "!![map](https://example.test/map.png)",
        "![[[Mother Sallow]]](https://example.test/map.png)",
        "![map][1]\n\n[1]: https://example.test/map.png",
        "[go](javascript:alert(1))",
        "[go](java&#115;cript:alert(1))",
        "[go][1]\n\n[1]: javascript:alert(1)",
        "<javascript:alert(1)>",
        "[go](data:text/html,x)",
        ":::spoiler <img src=x onerror=alert(1)>\nx\n:::",
        "[[<img src=x onerror=alert(1)>]]",
        "| a |\n|:-:|\n| b |",
    ],
)
def test_nothing_runs_or_loads_here_or_in_a_blog(text):
    for html in (as_html(text, PLAYER), A_TRUSTING_BLOG.render(as_markdown(text, PLAYER))):
        for tag, attrs in elements(html):
            assert tag in {"p", "a", "details", "summary", "table", "thead", "tbody", "tr", "th", "td"}
            assert set(attrs) <= {"href", "rel", "class"}
            assert re.match("https://|/pages/", attrs.get("href", "https://"))


@pytest.mark.parametrize(
    "passage",
    [
        ":::warden\nMARK\n:::",
        "::: Warden\r\nMARK\r\n:::",
        "::::warden MARK ::::",
        ":::wardn\nMARK\n:::",
        "::: wraden\nMARK\n:::",
        "::warden\nMARK\n::",
        "::warden\nMARK\n:::",
        ":: Warden MARK ::",
        "::wardn\nMARK\n::",
        ":warden\nMARK\n:::",
        ": : :warden\nMARK\n:::",
        ";;;warden\nMARK\n;;;",
        ":;:secret\nMARK\n:::",
        "：：：warden\nMARK\n：：：",
        "::spoiler\nMARK\n::",
        ":::\nwarden\nMARK\n:::",
        ":::\xa0warden\nMARK\n:::",
        "::: {.warden}\nMARK\n:::",
        ":::warden\nMARK\n::\nMARK\n:::",
        ":::gm\nMARK\n\nMARK\n:::",
        ":::warden\n:::spoiler MARK\nMARK\n:::\nMARK\n:::",
        ":::spoiler MARK\n:::warden\nMARK\n:::\n:::",
        ":::warden\n[x]: https://example.test/MARK\n:::",
    ],
)
def test_a_wardens_passage_leaves_no_trace(passage):
    text = f"Before [x].\n\n{passage}\n\nAfter."
    for render in (as_html, as_markdown, as_text):
        assert render(text, PLAYER) == render("Before [x].\n\nAfter.", PLAYER)


def test_a_passage_can_stand_in_a_sentence_a_list_or_a_code_block():
    assert as_text("The toad :::warden a prince ::: sat still.", PLAYER) == "The toad sat still."
    assert "MARK" not in as_html("- one\n  :::warden\n  MARK\n  :::\n```\n:::warden\nMARK\n:::\n```", PLAYER)


@pytest.mark.parametrize(
    "text", ["A clue: secret doors; warden of the keys", "std::vector at 10:30 :: go", "Note : secret ;)"]
)
def test_ordinary_colons_open_no_passage(text):
    assert passages.public(text) == text


@pytest.mark.parametrize("name", ["::warden", "a :gm", ";;;secret", ": : warden", ":::", "::x"])
def test_a_name_that_looks_like_a_mark_hides_nothing(name):
    assert as_text(f"{literal(name)} came.", PLAYER) == f"{name} came."


def test_a_wide_colon_in_a_name_hides_nothing_and_is_kept_where_it_is_no_mark():
    assert as_text(f"{literal('：warden')} came. {literal('名：龍')}", PLAYER) == ":warden came. 名：龍"


def test_an_unclosed_passage_runs_to_the_end():
    assert as_text("Seen.\n:::warden\nMARK\n\nMARK", PLAYER) == "Seen."
    assert as_text("Seen.\n:::warden\nMARK", WARDEN) == "Seen. Warden only MARK"


def test_a_spoiler_is_folded_but_there():
    html = as_html(":::spoiler The box\nIt is *empty*.\n:::", PLAYER)
    assert "<summary>Spoiler: The box</summary>" in html
    assert "<em>empty</em>" in html


@seeded
@given(scraps, scraps)
def test_no_mark_inside_a_secret_note_ends_its_passage(before, after):
    text = f"Open.\n\n{passages.for_warden(f'{before} ; MARK {after}')}\n\nOpen too."
    assert passages.public(text) == "Open.\n\nOpen too."


@seeded
@given(st.text("ab 1.#*_[]()<>&;:`~|\\-+=!\n", max_size=14))
def test_literal_words_come_out_as_they_went_in(words):
    assert as_text(literal(words), PLAYER) == " ".join(words.split())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[[mother  sallow]]", "mother sallow"),
        ("[[old woman]]", "Mother Sallow"),
        ("[[The old woman|a crone]]", "a crone"),
        ("[[person: Mother Sallow]]", "Mother Sallow"),
    ],
)
def test_a_link_finds_its_page_by_any_name_it_has_had(typed, shown):
    assert f'<a href="/pages/k1" class="page-link" rel="noreferrer">{shown}</a>' in as_html(typed, PLAYER)


def test_a_link_to_an_unknown_page_is_only_its_words():
    assert as_html("[[The Cult]]", PLAYER) == "<p>The Cult</p>\n"


def test_a_new_pages_kind_is_given_or_guessed():
    text = "Met [[Odo]] in the [[Mill]], took a [[Bell]] and [[brass key]]. [[Lore: Tithe]]"
    assert [link.kind for link in links_in(text)] == ["person", "place", "item", "item", "lore"]
    assert without_kinds("[[Lore: Tithe|it]] [[Odo]]") == "[[Tithe|it]] [[Odo]]"


def test_a_log_link_is_dropped_where_there_is_no_log():
    text = "Won. [Blow by blow](log:s1) Lost. [Blow by blow](log:s2)"
    assert as_markdown(text, PLAYER) == "Won. [Blow by blow](https://example.test/log/s1) Lost.\n"
    assert as_text(text, PLAYER) == "Won. Blow by blow Lost."


@pytest.mark.parametrize("opening", ["[", "![", "[a", "[[a", "![*"])
def test_the_parser_never_searches_for_the_end_of_a_bracket_that_has_none(opening, monkeypatch):
    monkeypatch.delattr(ParserInline, "skipToken")
    assert as_text(f"{opening} " * 50, PLAYER) == " ".join([opening] * 50)


def test_a_links_words_can_hold_brackets():
    text = r"[ [Rifle [+] and \] more](https://example.test) [see][1]" + "\n\n[1]: https://example.test"
    assert as_html(text, PLAYER).count("<a ") == 2
    assert as_text(text, PLAYER) == "[ Rifle [+] and ] more see"
