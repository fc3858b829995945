"""Checks a browser's request and runs its command. The socket and the POST route both come here."""

import logging
import math
import threading
import time
from collections import deque
from typing import Annotated

import msgspec
from cachetools import TTLCache
from django.forms import Form
from django.http import Http404
from django.utils.datastructures import MultiValueDict
from msgspec import Meta, Struct

from campaigns.engine import limits
from campaigns.engine.events import Role, Viewer
from campaigns.engine.refusal import Refused
from campaigns.table import registry
from campaigns.table.changing import changing
from campaigns.table.forms import errors_by_field
from campaigns.table.outages import OUTAGES, explain
from campaigns.table.plugins import Command
from campaigns.table.resolving import finish_telling
from campaigns.table.state import TableState
from campaigns.table.telling import RevealInTheWay

logger = logging.getLogger(__name__)

FAULT = "That went wrong on the server. Its log has the details."
_REMEMBERED_REQUESTS = 200
_MOST_REPLACED = 20
_HOUR = 60 * 60
_URGENT = ("advance", "next_beat")

RequestId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,40}\Z")]


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    id: RequestId  # chosen by the sender, so that a request sent twice is applied once
    command: str
    data: dict[str, list[str]] = {}
    # The ids of earlier requests that this one cancels. Any of them that arrives later is ignored.
    replaces: Annotated[list[RequestId], Meta(max_length=_MOST_REPLACED)] = []


class Reply(Struct, frozen=True):
    reply: str
    errors: dict[str, str] = {}  # by field, with "" for the whole form
    notice: str = ""


def answer(campaign_id: str, viewer: Viewer, message: str | bytes) -> Reply:
    """Runs one request and returns the reply.

    Raises Http404 if the viewer no longer has a place at this table.
    """
    if len(message) > limits.MESSAGE_BYTES:
        return Reply("", {"": f"A message can be at most {limits.MESSAGE_BYTES // 1024} KB."})
    try:
        request = msgspec.json.decode(message, type=Request)
    except (msgspec.DecodeError, UnicodeError):
        return Reply("", {"": "That message could not be read."})
    try:
        return _perform(campaign_id, viewer, request)
    except Refused as refusal:
        return Reply(request.id, {refusal.field: refusal.message})
    except OUTAGES as error:
        return Reply(request.id, {"": explain(error)})
    except Http404:
        raise
    except Exception:
        # A request with no reply is sent again for ever, and would hold up every one behind it.
        logger.exception("The command %s failed", request.command)
        return Reply(request.id, {"": FAULT})


def is_reveal(viewer: Viewer, message: str) -> bool:
    """Whether the message is the Warden's large button, judged without parsing it.

    A wrong guess changes only its place in the queue.
    """
    return viewer.is_warden and any(f'"command":"{name}"' in message for name in _URGENT)


def _perform(campaign_id: str, viewer: Viewer, request: Request) -> Reply:
    command = registry.commands.get(request.command)
    if command is None or not (viewer.is_warden or (command.players and viewer.seat)):
        raise Refused("That cannot be done from here.")
    _check_rate((campaign_id, viewer.seat))
    data = {name: [value.replace("\0", "") for value in values] for name, values in request.data.items()}
    form = command.form(MultiValueDict(data))
    if not form.is_valid():
        return Reply(request.id, errors_by_field(form))
    try:
        return _apply(campaign_id, viewer, request, command, form)
    except RevealInTheWay:
        if not viewer.is_warden:
            raise
        # The Warden has gone on, so the rest of the reveal is told first.
        return _apply(campaign_id, viewer, request, command, form, after_reveal=True)


def _apply(
    campaign_id: str,
    viewer: Viewer,
    request: Request,
    command: Command,
    form: Form,
    *,
    after_reveal: bool = False,
) -> Reply:
    with changing(campaign_id) as state:
        if after_reveal:
            finish_telling(state)
        viewer = current_viewer(state, viewer)
        state.by_player = not viewer.is_warden
        applied, request_key = state.table.applied.split(), f"{viewer.seat}:{request.id}"
        if request_key in applied:
            return Reply(request.id)
        replaced = [f"{viewer.seat}:{earlier}" for earlier in request.replaces]
        state.table.applied = " ".join([*applied[-_REMEMBERED_REQUESTS:], *replaced, request_key])
        return Reply(request.id, notice=command.run(state, viewer, form) or "")


def current_viewer(state: TableState, viewer: Viewer) -> Viewer:
    """The viewer with the characters that their seat has now.

    The seat may have changed hands or gone since its socket opened.
    """
    if viewer.role is not Role.PLAYER:
        return viewer
    if (seat := state.find_seat(viewer.seat)) and seat.characters:
        return state.viewer(seat)
    raise Http404


# The times of each sender's latest requests, until it has been quiet for a second.
_recent: TTLCache[tuple[str, str], deque[float]] = TTLCache(maxsize=math.inf, ttl=1)
# A seat's for an hour, which bounds how fast it can lengthen the log.
_hourly: TTLCache[str, deque[float]] = TTLCache(maxsize=math.inf, ttl=_HOUR)
_recent_lock = threading.Lock()


def _check_rate(sender: tuple[str, str]) -> None:
    """Refuses requests past the limit. A sender is a campaign and a seat, which for the Warden is empty."""
    _, seat = sender
    who, most = ("a seat", limits.ACTIONS_A_SECOND) if seat else ("a Warden", limits.WARDEN_ACTIONS_A_SECOND)
    now = time.monotonic()
    with _recent_lock:
        times = _recent.get(sender) or deque(maxlen=most)
        if len(times) == times.maxlen and now - times[0] < 1:
            raise Refused(f"Slow down: {who} can do {most} things a second.")
        if seat:
            hour = _hourly.get(seat) or deque(maxlen=limits.ACTIONS_AN_HOUR)
            if len(hour) == hour.maxlen and now - hour[0] < _HOUR:
                raise Refused(f"Slow down: a seat can do {limits.ACTIONS_AN_HOUR:,} things an hour.")
            hour.append(now)
            _hourly[seat] = hour
        times.append(now)
        _recent[sender] = times
