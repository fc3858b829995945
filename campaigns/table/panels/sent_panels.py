"""What one socket's page is showing, so that it is sent only what differs."""

from collections.abc import Iterator
from typing import Any

from campaigns.table.panels.render import render_view, view_digest


class SentPanels:
    __slots__ = ("_campaign_id", "_hashes", "_marks", "_revisions")

    def __init__(self, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        # By panel, because pushes can overtake each other and a minor one carries only a few panels.
        self._revisions: dict[str, int] = {}
        self._marks: dict[str, bytes] = {}
        self._hashes: dict[str, int] = {}

    def changed_panels(self, push: dict[str, Any]) -> dict[str, str]:
        """The panels of this push that the page must draw again."""
        changed = {key: html for key, html in self._drawn(push) if self._hashes.get(key) != hash(html)}
        self._hashes.update((key, hash(html)) for key, html in changed.items())
        return changed

    def _drawn(self, push: dict[str, Any]) -> Iterator[tuple[str, str]]:
        for key, html in self._not_overtaken(push, "panels"):
            yield key, html
        for key, (template, view) in self._not_overtaken(push, "views"):
            latest = view_digest(self._campaign_id, push["role"], template, view)
            if latest != self._marks.get(key):
                self._marks[key] = latest
                yield key, render_view(self._campaign_id, push["role"], template, view, latest)

    def _not_overtaken(self, push: dict[str, Any], part: str) -> Iterator[tuple[str, Any]]:
        for key, panel in push.get(part, {}).items():
            if push["revision"] >= self._revisions.get(key, 0):
                self._revisions[key] = push["revision"]
                yield key, panel
