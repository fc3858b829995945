"""Keeps the views of each panel that says what it reads, for as long as none of that changes.

They are kept with what they were built from, so a rollback or another process's change cannot make one stale.
"""

import threading
from dataclasses import dataclass
from operator import attrgetter, is_

from cachetools import LRUCache

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Piece
from campaigns.models import Campaign
from campaigns.table import portraits
from campaigns.table.plugins import Panel
from campaigns.table.state import TableState

_CAMPAIGNS = 400
_settings_of = attrgetter(*(field.attname for field in Campaign._meta.fields if field.name != "digests"))


@dataclass(frozen=True, eq=False)
class _SamePieces:
    """Compares by identity, since equal pieces may hold their dictionaries in different orders."""

    pieces: tuple[Piece, ...]

    def __eq__(self, other: object) -> bool:
        assert isinstance(other, _SamePieces)
        mine, theirs = self.pieces, other.pieces
        return mine is theirs or (len(mine) == len(theirs) and all(map(is_, mine, theirs)))


_Kept = dict[str, tuple[list[object], list[object]]]  # by panel: what it read, and each viewer's view

_kept: LRUCache[str, _Kept] = LRUCache(_CAMPAIGNS)
_kept_lock = threading.Lock()


def views_of(state: TableState, panel: Panel, viewers: list[Viewer]) -> list[object]:
    """This panel's view for each of them."""
    if panel.reads is None:
        return [panel.build(state, viewer) for viewer in viewers]
    read: list[object] = [viewers, state.once(_settings)]
    for source in panel.reads:
        read.append(_SamePieces(state.board.all(source)) if isinstance(source, type) else state.once(source))
    kept = state.once(_of_campaign)
    read_before, views = kept.get(panel.key, ([], []))
    if read != read_before:
        views = [panel.build(state, viewer) for viewer in viewers]
        kept[panel.key] = read, views
    return views


def in_scene(state: TableState) -> bool:
    """For the `reads` of a panel that asks only whether a scene is running."""
    return state.board.scene is not None


def _settings(state: TableState) -> object:
    return _settings_of(state.campaign), state.campaign.digests.get(portraits.DIGEST)


def _of_campaign(state: TableState) -> _Kept:
    with _kept_lock:
        return _kept.setdefault(state.campaign.id, {})
