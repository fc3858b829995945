"""The one way to change a table: lock it, change it, save it, then tell everyone."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.table import push, registry
from campaigns.table.actions.stand_in_moves import play_stand_ins
from campaigns.table.panels.render import build_all_views
from campaigns.table.plugins import AfterChange
from campaigns.table.resolving import rerun_pending
from campaigns.table.state import TableState
from campaigns.table.telling import ToldSoFar


@contextmanager
def changing(campaign_id: str) -> Iterator[TableState]:
    """Yields the locked table, then saves it and pushes the new panels.

    If the block raises, nothing is saved and nothing is sent.
    """
    with transaction.atomic():
        state = TableState(campaign_id, lock=True)
        told = ToldSoFar(state)
        yield state
        if state.board.scene and state.round_record(state.board.scene).pending:
            state.change_kind = None  # The rules are about to run again, so any panel may change.
        rerun_pending(state)
        if state.table.stand_ins and state.change_kind is None:
            play_stand_ins(state)
        told.check_unchanged(state)
        state.save()
        for hook in registry.every(AfterChange):
            hook.run(state)
        views_by_viewer = build_all_views(state)
        transaction.on_commit(lambda: push.publish(state, views_by_viewer))
