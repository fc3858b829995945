"""The one door by which anything leaves for a live screen: pages, pushes and reconnections all use it."""

import hashlib

import msgspec
from django.template import engines
from jinja2 import Environment

from campaigns.engine.events import Role, Viewer
from campaigns.table import registry
from campaigns.table.jinja import Renderings
from campaigns.table.plugins import ChangeKind
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState

PanelViews = dict[str, tuple[str, object]]  # by panel: its template and its view

_ENCODER = msgspec.msgpack.Encoder()
_drawn = Renderings(4_000_000)


def see(state: TableState, viewer: Viewer, change_kind: ChangeKind | None = None) -> PanelViews:
    return {
        panel.key: (panel.template, panel.build(state, viewer))
        for panel in registry.panels.values()
        if viewer.role in panel.slots and (change_kind is None or change_kind in panel.follows)
    }


def see_all(state: TableState) -> dict[Viewer, PanelViews]:
    viewers = [*(state.viewer(seat) for seat in state.seats), THE_SCREEN, THE_WARDEN]
    return {viewer: see(state, viewer, state.change_kind) for viewer in viewers}


def draw(campaign_id: str, role: Role, views: PanelViews) -> dict[str, str]:
    return {key: draw_view(campaign_id, role, template, view) for key, (template, view) in views.items()}


def mark(campaign_id: str, role: Role, template: str, view: object) -> bytes:
    """A template gets nothing but its view, so equal marks mean equal renderings."""
    if view is None:
        return b""
    return hashlib.blake2b(_ENCODER.encode((campaign_id, role, template, view)), digest_size=16).digest()


def draw_view(campaign_id: str, role: Role, template: str, view: object, key: bytes = b"") -> str:
    """Equal views are rendered once. `key` is the view's mark, if that is already known."""
    if view is None:
        return ""
    key = key or mark(campaign_id, role, template, view)
    if (html := _drawn.get(key)) is None:
        environment: Environment = engines["jinja2"].env  # type: ignore[attr-defined]
        html = environment.get_template(template).render(view=view, role=role, campaign_id=campaign_id)
        _drawn.keep(key, html)
    return html
