"""Loot from the import box, and bargains as scenario files."""

from collections.abc import Sequence

from msgspec import UNSET

from campaigns.engine.loot import Loot
from campaigns.journal.visits import Visit
from campaigns.table.live import THE_WARDEN, Live
from campaigns.transfer import hooks
from campaigns.transfer.readers.entries import Entry, Kind
from campaigns.transfer.rounds.writing import Format
from trade import table
from trade.rules import scenario
from trade.rules.finding import add_loot, is_known
from trade.rules.scenario_writer import write_bargain


def _loot(entry: Entry) -> Loot:
    given = {key: getattr(entry, key) for key in Loot.__struct_fields__}
    return Loot(**{key: value for key, value in given.items() if value not in (None, UNSET)})


def _add(live: Live, entries: Sequence[Entry]) -> None:
    loot = [_loot(entry) for entry in entries]
    visit = Visit(live, aside=True)
    outcome = add_loot(table.coined(live), loot, lambda name: table.place(live, THE_WARDEN, name))
    live.step("Adding treasure", visit.noted(outcome), aside=True)


hooks.stores[Kind.ITEM] = hooks.Store(
    where="in the hoard",
    knows=lambda live: lambda entry: is_known(live.board, _loot(entry)),
    add=_add,
    repeats=True,
)
hooks.coinages.append(table.coinage)
hooks.formats["haggle"] = Format(write_bargain, scenario.run)
