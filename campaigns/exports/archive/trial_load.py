"""Tries a restored campaign at the table before it is kept, since valid rows may still not open."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.engine.creatures import characters
from campaigns.engine.events import Role, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.exports.archive.document import damaged
from campaigns.journal import digest
from campaigns.models import Campaign
from campaigns.pictures import showings
from campaigns.table import portraits
from campaigns.table.changing import changing
from campaigns.table.long_work import short_transaction
from campaigns.table.outages import OUTAGES
from campaigns.table.panels.render import build_views, render_panels
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState
from campaigns.talk import digest as talk_digest

logger = logging.getLogger(__name__)


def try_at_table(campaign: Campaign) -> None:
    try:
        showings.refresh(campaign)
        # Refreshing the journal's would open a session if there were none, and then has nothing to show.
        if campaign.sessions.filter(ended=None).exists():
            digest.refresh(campaign)
        talk_digest.refresh(campaign)
        portraits.follow_board(TableState(campaign.id))
        with _rolled_back(campaign) as state:
            pass
        _draw_screens(state)  # outside the transaction, since there may be hundreds
        with _rolled_back(campaign) as state:
            # However odd a scene is, the Warden must be able to get out of it.
            state.step("The end", Outcome(state.board, ends=True))
        _draw_screens(state)
    except Refused as refusal:
        raise damaged(f"Its table does not open: {refusal.message}") from None
    except OUTAGES:
        raise
    except Exception as error:
        # The rules assume a board that they made, so one edited by hand can raise anything.
        logger.debug("An archive's table did not open", exc_info=True)
        raise damaged("Its table does not open: the pieces do not fit together") from error


@contextmanager
def _rolled_back(campaign: Campaign) -> Iterator[TableState]:
    with short_transaction():
        with changing(campaign.id) as state:
            yield state
        transaction.set_rollback(True)


def _draw_screens(state: TableState) -> None:
    players = (Viewer(Role.PLAYER, character.id, (character.id,)) for character in characters(state.board))
    for viewer in (THE_WARDEN, THE_SCREEN, *players):
        render_panels(state.campaign.id, viewer.role, build_views(state, viewer))
