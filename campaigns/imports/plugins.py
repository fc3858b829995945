"""What an app can add to the import box, by `registry.add`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from campaigns.games.money import Coinage
from campaigns.games.old_school.arms import Weapon
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.table import registry
from campaigns.table.plugins import ForGames
from campaigns.table.state import TableState

IsDuplicate = Callable[[Entry], bool]
Save = Callable[[TableState, Sequence[Entry]], None]


@dataclass(frozen=True, kw_only=True)
class Store(ForGames):
    """Where imported entries of one kind are kept: the party, the bestiary, the ships or the hoard."""

    kind: Kind
    where: str  # "in the bestiary"
    duplicate_test: Callable[[TableState], IsDuplicate]  # gives a test of whether an entry is there already
    add: Save
    update: Save | None = None  # for entries that are there already
    changes: Callable[[TableState, Entry], list[str]] = lambda state, entry: []  # what `update` would do
    page: str = "console"  # the name of the URL that shows them
    page_args: tuple[str, ...] = ()  # after the campaign's id
    repeats: bool = False  # the Warden may add the same thing again on purpose
    # It is no part of the board, and what is there already is left out. So many can be saved a few at a time.
    in_parts: bool = False


@dataclass(frozen=True)
class PreparedFights:
    store: Callable[[TableState, str], Store | None]  # by a plan's id


@dataclass(frozen=True)
class ArmourySource:
    weapons: Callable[[TableState], tuple[Weapon, ...]]


@dataclass(frozen=True)
class CoinageSource:
    coinage: Callable[[TableState], Coinage]


def store_for(state: TableState, kind: Kind, plan_id: str = "") -> Store | None:
    """Foes go to the prepared fight with that id, if it is still there."""
    if kind is Kind.FOE and (fight := prepared_fight(state, plan_id)):
        return fight
    return next((store for store in registry.for_game(Store, state.system.key) if store.kind is kind), None)


def prepared_fight(state: TableState, plan_id: str) -> Store | None:
    return registry.only(PreparedFights).store(state, plan_id) if plan_id else None


def armoury(state: TableState) -> tuple[Weapon, ...]:
    return registry.only(ArmourySource).weapons(state)


def coinage(state: TableState) -> Coinage:
    return registry.only(CoinageSource).coinage(state)


def has_name_among(names: set[str]) -> IsDuplicate:
    folded = {name.casefold() for name in names}
    return lambda entry: entry.name.casefold() in folded
