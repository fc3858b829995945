"""The Jinja environment: the functions and filters that every template can use."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec
from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import TOKEN_DATA, Token, TokenStream

from campaigns.engine import limits
from campaigns.engine.prompts import mobs_apart
from campaigns.engine.words import counted, listed, percent, roll_call, short
from campaigns.models import Pace
from campaigns.table import registry
from campaigns.table.html_cache import cached, part
from campaigns.table.plugins import Link, LiveFile
from campaigns.table.quick_jinja import QuickEnvironment


# Cached because a push renders the same few addresses for every line of every seat.
@lru_cache(maxsize=4096)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def rule_url(rule: str, campaign_id: str = "") -> str:
    """The address of "page#heading" in the rule pages.

    With a campaign, the page also shows that table's house rules to its members.
    """
    page, _, heading = rule.partition("#")
    return (
        url("rules", page)
        + (f"?table={campaign_id}" if campaign_id else "")
        + (f"#{heading}" if heading else "")
    )


def links_for(system: str, *, warden: bool) -> list[Link]:
    links = sorted(registry.for_game(Link, system), key=lambda link: link.order)
    return [link for link in links if (link.warden if warden else link.players)]


def live_files(system: str, ending: str, *, warden: bool) -> list[str]:
    files = (file for file in registry.for_game(LiveFile, system) if warden or not file.warden_only)
    return [file.path for file in files if file.path.endswith(ending)]


def as_json(value: object) -> str:
    """For a script to read from an attribute. Empty if there is nothing in it."""
    return msgspec.json.encode(value).decode() if value else ""


def unbroken(text: object) -> str:
    """Keeps a number on one line with its unit. Stored text has plain spaces, for searches and files."""
    return re.sub(r"(?<=\d) (?=[a-z]{1,4}\b)", "\N{NO-BREAK SPACE}", str(text))


class CollapseWhiteSpace(Extension):
    """Compiles each run of a template's own white space to one space, so that indentation is never sent.

    A browser draws the two alike. Values are left alone, so the text of a `<textarea>` must be a value.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_markup = token.type == TOKEN_DATA
            yield token._replace(value=re.sub(r"[ \n]+", " ", token.value)) if is_markup else token


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = QuickEnvironment(extensions=[CollapseWhiteSpace], **options)
    env.globals.update(
        cached=cached,
        part=part,
        url=url,
        rule_url=rule_url,
        static=static,
        htmx_script=htmx_script,
        get_messages=get_messages,
        limits=limits,
        paces=Pace.choices,
        live_files=live_files,
        links_for=links_for,
    )
    filters = (as_json, counted, listed, mobs_apart, percent, roll_call, short, unbroken)
    env.filters.update({function.__name__: function for function in filters})
    return env
