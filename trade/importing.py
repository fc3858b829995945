"""Loot from the import box."""

from collections.abc import Sequence

from msgspec import UNSET

from campaigns.games.loot import Loot
from campaigns.imports import plugins
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.journal.page_tracking import PageTracker
from campaigns.table.state import THE_WARDEN, TableState
from trade.coinage import board_with_coinage
from trade.journal_pages import place
from trade.rules.finding import add_loot, is_known


def _loot(entry: Entry) -> Loot:
    given = {key: getattr(entry, key) for key in Loot.__struct_fields__}
    return Loot(**{key: value for key, value in given.items() if value not in (None, UNSET)})


def _add(state: TableState, entries: Sequence[Entry]) -> None:
    loot = [_loot(entry) for entry in entries]
    tracker = PageTracker(state, aside=True)
    outcome = add_loot(board_with_coinage(state), loot, lambda name: place(state, THE_WARDEN, name))
    state.step("Adding treasure", tracker.record_in(outcome), aside=True)


HOARD = plugins.Store(
    kind=Kind.ITEM,
    where="in the party's treasure",
    duplicate_test=lambda state: lambda entry: is_known(state.board, _loot(entry)),
    add=_add,
    repeats=True,
)
