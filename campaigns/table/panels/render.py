"""Builds each viewer's panels and renders them. Pages, pushes and reconnections all come through here."""

from django.template import engines
from jinja2 import Environment

from campaigns.engine.events import Role, Viewer
from campaigns.table import registry
from campaigns.table.jinja import HtmlCache, view_digest
from campaigns.table.panels import kept_views
from campaigns.table.plugins import ChangeKind, Panel
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState

PanelViews = dict[str, tuple[str, object]]  # by panel: its template and its view

_rendered = HtmlCache(4_000_000)


def build_views(state: TableState, viewer: Viewer) -> PanelViews:
    """The views of all this viewer's panels."""
    return {
        panel.key: (panel.template, panel.build(state, viewer))
        for panel in registry.panels.values()
        if viewer.role in panel.slots
    }


def build_all_views(state: TableState) -> dict[Viewer, PanelViews]:
    viewers = [*(state.viewer(seat) for seat in state.seats), THE_SCREEN, THE_WARDEN]
    views: dict[Viewer, PanelViews] = {viewer: {} for viewer in viewers}
    for panel in registry.panels.values():
        if state.change_kind is None or state.change_kind in panel.follows:
            shown_to = [viewer for viewer in viewers if _may_alter(state, panel, viewer)]
            for viewer, view in zip(shown_to, kept_views.views_of(state, panel, shown_to), strict=True):
                views[viewer][panel.key] = panel.template, view
    return views


def _may_alter(state: TableState, panel: Panel, viewer: Viewer) -> bool:
    if panel.own_slips and state.change_kind is ChangeKind.SLIP and viewer.seat:
        return viewer.seat in state.concerned
    return viewer.role in panel.slots


def render_panels(campaign_id: str, role: Role, views: PanelViews) -> dict[str, str]:
    return {key: render_view(campaign_id, role, template, view) for key, (template, view) in views.items()}


def render_view(campaign_id: str, role: Role, template: str, view: object, key: bytes = b"") -> str:
    """Renders one view, or takes its HTML from the cache. `key` is its digest, if already known."""
    if view is None:
        return ""
    key = key or view_digest(campaign_id, role, template, view)
    if (html := _rendered.get(key)) is None:
        environment: Environment = engines["jinja2"].env  # type: ignore[attr-defined]
        html = environment.get_template(template).render(view=view, role=role, campaign_id=campaign_id)
        _rendered.keep(key, html)
    return html
