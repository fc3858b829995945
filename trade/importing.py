"""Loot from the import box."""

from collections.abc import Sequence

from msgspec import UNSET

from campaigns.games.loot import Loot
from campaigns.imports import plugins
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.journal import pages
from campaigns.journal.page_tracking import PageTracker
from campaigns.journal.writing import links
from campaigns.table.state import TableState
from trade.coinage import board_with_coinage
from trade.rules.finding import add_loot, known_test
from trade.rules.treasure import check_room


def _loot(entry: Entry) -> Loot:
    given = {key: getattr(entry, key) for key in Loot.__struct_fields__}
    return Loot(**{key: value for key, value in given.items() if value not in (None, UNSET)})


def _add(state: TableState, entries: Sequence[Entry]) -> None:
    check_room(state.board, len(entries))
    loot = [_loot(entry) for entry in entries]
    tracker = PageTracker(state, aside=True)
    places = pages.refer_to_all(state.campaign, (line.place for line in loot if line.place), links.Kind.PLACE)
    outcome = add_loot(board_with_coinage(state), loot, places.__getitem__)
    state.step("Adding treasure", tracker.record_in(outcome), aside=True)


def _duplicate_test(state: TableState) -> plugins.IsDuplicate:
    is_known = known_test(state.board)
    return lambda entry: is_known(_loot(entry))


HOARD = plugins.Store(
    kind=Kind.ITEM,
    where="in the party's treasure",
    duplicate_test=_duplicate_test,
    add=_add,
    repeats=True,
)
