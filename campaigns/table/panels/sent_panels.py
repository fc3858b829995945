"""What one socket's page is showing, so that it is sent only what differs."""

import hashlib
from collections.abc import Container, Iterator, Mapping
from typing import Any

from campaigns.table.html_cache import render_view, view_digest

_latest: dict[tuple[str, str], tuple[object, str, bytes]] = {}  # by role and template


def html_digest(key: str, html: str) -> str:
    """Names a panel as a page was loaded with it."""
    return hashlib.blake2b(f"{key} {html}".encode(), digest_size=6).hexdigest()


def without_loaded(panels: Mapping[str, str], loaded: Container[str]) -> dict[str, str | None]:
    """The panels, with None for each that the page was loaded with, and so has a copy of."""
    return {key: None if html_digest(key, html) in loaded else html for key, html in panels.items()}


def _digest(campaign_id: str, role: str, template: str, view: object) -> bytes:
    """The phones of a table often share one view, such as the log, which is then hashed once."""
    if view is None:
        return b""
    latest_view, latest_campaign, digest = _latest.get((role, template), (None, "", b""))
    if view is not latest_view or campaign_id != latest_campaign:
        digest = view_digest(campaign_id, role, template, view)
        _latest[role, template] = view, campaign_id, digest
    return digest


class SentPanels:
    __slots__ = ("_campaign_id", "_html_hashes", "_revisions", "_view_digests")

    def __init__(self, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        # By panel, because pushes can overtake each other and some carry only a few panels.
        self._revisions: dict[str, int] = {}
        self._view_digests: dict[str, bytes] = {}
        self._html_hashes: dict[str, int] = {}

    def changed_panels(self, push: dict[str, Any]) -> dict[str, str]:
        """The HTML of the panels in this push that differ from what the page has."""
        changed = {
            key: html for key, html in self._rendered(push) if self._html_hashes.get(key) != hash(html)
        }
        self._html_hashes.update((key, hash(html)) for key, html in changed.items())
        return changed

    def _rendered(self, push: dict[str, Any]) -> Iterator[tuple[str, str]]:
        yield from self._not_overtaken(push, "panels")
        for key, (template, view) in self._not_overtaken(push, "views"):
            digest = _digest(self._campaign_id, push["role"], template, view)
            if digest != self._view_digests.get(key):
                self._view_digests[key] = digest
                yield key, render_view(self._campaign_id, push["role"], template, view, digest)

    def _not_overtaken(self, push: dict[str, Any], part: str) -> Iterator[tuple[str, Any]]:
        for key, panel in push.get(part, {}).items():
            if push["revision"] >= self._revisions.get(key, 0):
                self._revisions[key] = push["revision"]
                yield key, panel
