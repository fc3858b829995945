"""The manual's links lead somewhere, and the contributors' pages list everything of their kind."""

import re
from pathlib import Path

from django.utils.text import slugify

ROOT = Path(__file__).parents[1]


def text(*patterns):
    return "".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))


def attributes(source):
    return set(re.findall(r"\bdata-[a-z-]+", source))


def test_the_markup_page_has_the_attributes_in_use_and_no_others():
    in_use = attributes(text("templates/**/*.html", "static/js/**/*.js"))
    assert attributes(text("docs/markup.md")) == in_use


def test_the_contributing_page_has_every_make_target():
    targets = re.findall(r"^([a-z-]+):", text("Makefile"), re.MULTILINE)
    assert set(re.findall(r"`make ([a-z-]+)`", text("docs/contributing.md"))) == set(targets)


def test_every_link_of_the_manual_leads_to_a_file_and_a_heading_in_it():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        prose = re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
        for name, anchor in re.findall(r"\]\(([^#):]*)#?([^):]*)\)", prose):
            target = page.parent / name if name else page
            assert target.is_file(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in map(slugify, headings), (page.name, name, anchor)
