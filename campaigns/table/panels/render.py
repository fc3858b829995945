"""Builds each viewer's panels and renders them. Pages, pushes and reconnections all come through here."""

from campaigns.engine.events import Role, Viewer
from campaigns.table import registry
from campaigns.table.html_cache import render_view
from campaigns.table.panels import kept_views
from campaigns.table.plugins import ChangeKind, Panel
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState

PanelViews = dict[str, tuple[str, object]]  # by panel: its template and its view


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
