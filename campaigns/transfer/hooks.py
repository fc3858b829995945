"""Where entries go and how rounds are written. Each app fills these from its `importing` module."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaigns.engine.arms import Weapon
from campaigns.engine.money import Coinage, coinage_of
from campaigns.table.live import Live
from campaigns.transfer.readers.entries import Entry, Kind
from campaigns.transfer.rounds.writing import Format

Knows = Callable[[Entry], bool]


@dataclass(frozen=True, kw_only=True)
class Store:
    """A place that entries can be put."""

    where: str  # "in the hoard"
    knows: Callable[[Live], Knows]  # gives a test of whether an entry is there already
    add: Callable[[Live, Sequence[Entry]], None]
    update: Callable[[Live, Sequence[Entry]], None] | None = None  # for entries that are there already
    changes: Callable[[Live, Entry], list[str]] = lambda live, entry: []  # what `update` would do
    page: str = "console"  # the name of the URL that shows them
    page_args: tuple[str, ...] = ()  # after the campaign's id
    repeats: bool = False  # the Warden may add the same thing again on purpose
    systems: tuple[str, ...] = ()  # all, if empty


# The store of foes is the bestiary.
stores: dict[Kind, Store] = {}
formats: dict[str, Format] = {}  # by procedure
coinages: list[Callable[[Live], Coinage]] = []
armouries: list[Callable[[Live], tuple[Weapon, ...]]] = []
prepared_fights: list[Callable[[Live, str], Store | None]] = []  # by a plan's id


def store_for(live: Live, kind: Kind, plan_id: str = "") -> Store | None:
    """Foes go to the prepared fight with that id, if it is still there."""
    if kind is Kind.FOE and (fight := prepared_fight(live, plan_id)):
        return fight
    store = stores.get(kind)
    return store if store and live.system.key in (store.systems or (live.system.key,)) else None


def prepared_fight(live: Live, plan_id: str) -> Store | None:
    return prepared_fights[0](live, plan_id) if plan_id and prepared_fights else None


def armoury(live: Live) -> tuple[Weapon, ...]:
    return armouries[0](live) if armouries else ()


def coinage(live: Live) -> Coinage:
    return coinages[0](live) if coinages else coinage_of(live.board)


def by_name(names: set[str]) -> Knows:
    folded = {name.casefold() for name in names}
    return lambda entry: entry.name.casefold() in folded
