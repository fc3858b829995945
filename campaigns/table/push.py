"""Sends each viewer's panels to their sockets, after a commit."""

import logging
from collections.abc import Mapping
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from campaigns.engine.events import Role, Viewer
from campaigns.table.models import Seat
from campaigns.table.outages import OUTAGES
from campaigns.table.panels.render import PanelViews, render_panels
from campaigns.table.state import THE_WARDEN, TableState, socket_group

logger = logging.getLogger(__name__)


def push_message(state: TableState, viewer: Viewer, views: PanelViews) -> dict[str, Any]:
    """The channel-layer message for one viewer.

    Through Redis it carries HTML. Within one process it carries the views, and a socket renders only those
    that changed for it.
    """
    push = {"type": "push", "revision": state.table.revision, "offline": False}
    if settings.REDIS_URL:
        return push | {"panels": render_panels(state.campaign.id, viewer.role, views)}
    return push | {"views": views, "role": viewer.role}


def publish(state: TableState, views_by_viewer: Mapping[Viewer, PanelViews]) -> None:
    offline = {seat.id for seat in state.seats if not seat.socket}
    messages: list[tuple[str, dict[str, Any]]] = [(group, {"type": "dismiss"}) for group in state.dismissed]
    for viewer, views in views_by_viewer.items():
        if views or viewer.seat in offline:
            message = push_message(state, viewer, views) | {"offline": viewer.seat in offline}
            messages.append((socket_group(state.campaign, viewer), message))
    _deliver(messages)


def dismiss_warden(warden: Any, **signal: Any) -> None:
    """Closes the Warden's sockets. Each console then reloads, which fails on a signed-out device."""
    groups = [socket_group(campaign, THE_WARDEN) for campaign in warden.campaigns.all()]
    for seat in Seat.objects.filter(campaign__warden=warden, on_console=True):
        groups.append(socket_group(seat.campaign, Viewer(Role.PLAYER, seat.id)))
    _deliver([(group, {"type": "dismiss"}) for group in groups])


def _deliver(messages: list[tuple[str, dict[str, Any]]]) -> None:
    try:
        async_to_sync(_send)(messages)
    except OUTAGES as error:
        # The change is stored, and sockets that lost their layer reconnect to the present state.
        logger.warning("A push was not delivered: %s", error)


async def _send(messages: list[tuple[str, dict[str, Any]]]) -> None:
    layer = get_channel_layer()
    assert layer
    for group, message in messages:
        await layer.group_send(group, message)
