"""Renders a view or a macro once for as long as it is given the same."""

import hashlib
from collections.abc import Callable, Hashable

import msgspec
from django.template import engines
from jinja2 import Environment
from markupsafe import Markup


class HtmlCache(dict[Hashable, str]):
    """A cache of rendered HTML that holds a given number of characters, and empties when it is full."""

    def __init__(self, characters: int) -> None:
        self._most = self._room = characters

    def keep(self, key: Hashable, html: str) -> str:
        if len(html) > self._room:
            self.clear()
            self._room = self._most
        self._room -= len(html)
        self[key] = html
        return html


_fragments = HtmlCache(2_000_000)
_views = HtmlCache(4_000_000)
_ENCODER = msgspec.msgpack.Encoder()


def view_digest(campaign_id: str, role: str, template: str, view: object) -> bytes:
    """A hash of all that a template is given, so equal digests mean equal HTML."""
    if view is None:
        return b""
    return hashlib.blake2b(_ENCODER.encode((campaign_id, role, template, view)), digest_size=16).digest()


def cached(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Calls a macro, and caches its HTML by its arguments.

    Most of a panel that has changed is lines and buttons that have not.
    """
    key = (macro, *arguments)
    return _fragments.get(key) or _fragments.keep(key, macro(*arguments))


def render_view(campaign_id: str, role: str, template: str, view: object, key: bytes = b"") -> str:
    """Renders one view, or takes its HTML from the cache. `key` is its digest, if already known."""
    if view is None:
        return ""
    key = key or view_digest(campaign_id, role, template, view)
    if (html := _views.get(key)) is None:
        environment: Environment = engines["jinja2"].env  # type: ignore[attr-defined]
        html = environment.get_template(template).render(view=view, role=role, campaign_id=campaign_id)
        _views.keep(key, html)
    return html


def part(campaign_id: str, role: str, template: str, view: object) -> Markup:
    """Like `include`, for a template that needs only what a panel's gets."""
    return Markup(render_view(campaign_id, role, template, view))
