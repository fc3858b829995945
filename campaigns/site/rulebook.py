"""The rule pages. They are the Markdown files of `docs/rules`, so the app and the manual cannot differ."""

import re
from functools import cache
from html import unescape
from typing import NamedTuple

from django.conf import settings
from django.utils.html import strip_tags
from django.utils.text import slugify
from markdown_it import MarkdownIt

INDEX = "index"
_ORIGINS = {"author": "author's rule", "base": "base game", "ours": "our ruling"}
_ORIGIN = re.compile(rf"(?:<strong>)?\[({'|'.join(_ORIGINS)})\](?:</strong>)?")
_HEADING = re.compile(r"<h([1-6])>(.*?)</h\1>")


class Section(NamedTuple):
    rule: str  # "page#heading", as events name it
    heading: str
    body: str


class Page(NamedTuple):
    title: str
    sections: tuple[Section, ...]


@cache
def pages() -> dict[str, Page]:
    paths = sorted(settings.RULES_DIR.glob("*.md"), key=lambda path: (path.stem != INDEX, path.stem))
    return {path.stem: _page(path.stem, path.read_text(encoding="utf-8")) for path in paths}


def _page(name: str, source: str) -> Page:
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(source)
    html = re.sub(r'href="([a-z-]+)\.md', r'href="/rules/\1/', html)
    # A wide table scrolls, which a keyboard can do only if it takes the focus.
    parts = _HEADING.split(html.replace("<table>", '<table tabindex="0">'))[1:]
    sections = []
    for level, heading, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        slug = slugify(_plain(heading))
        if level != "1" and name != INDEX and not _ORIGIN.search(heading):
            heading += " [author]"
        heading = f'<h{level} id="{slug}">{heading}</h{level}>'
        sections.append(Section(f"{name}#{slug}", _marked(heading), _marked(body)))
    return Page(_plain(parts[1]), tuple(sections))


def _plain(html: str) -> str:
    return unescape(strip_tags(_ORIGIN.sub("", html))).strip()


def _marked(html: str) -> str:
    return _ORIGIN.sub(lambda found: f'<span class="origin {found[1]}">{_ORIGINS[found[1]]}</span>', html)
