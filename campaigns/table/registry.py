"""The one way to plug in: an app's `register.py` passes objects to `add`, and their users ask by type.

The types that can be added are in the `plugins.py` of the package that uses them.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from django import forms

from campaigns.engine.events import Viewer
from campaigns.engine.procedure import Procedure
from campaigns.table.plugins import Command, Dialog, ForGames, Panel, SideProcedure, System

if TYPE_CHECKING:
    from campaigns.table.state import TableState

T = TypeVar("T")
G = TypeVar("G", bound=ForGames)
F = TypeVar("F", bound=forms.Form)
Handler = Callable[["TableState", Viewer, F], str | None]

_added: defaultdict[type, list[Any]] = defaultdict(list)
_by_key: defaultdict[type, dict[str, Any]] = defaultdict(dict)


def add(*plugins: object) -> None:
    """Registers each plug-in under its type. Two of one type cannot have the same `key`."""
    for plugin in plugins:
        kind = Procedure if isinstance(plugin, Procedure) else type(plugin)
        if (key := getattr(plugin, "key", "")) and _by_key[kind].setdefault(key, plugin) is not plugin:
            raise ValueError(f"There is already a {kind.__name__} with the key {key}.")
        _added[kind].append(plugin)


def every(kind: type[T]) -> Sequence[T]:
    """The plug-ins of this type, in the order that they were added."""
    return _added[kind]


def only(kind: type[T]) -> T:
    """The single plug-in of this type, for a job that exactly one app does."""
    (plugin,) = every(kind)
    return plugin


def by_key(kind: type[T]) -> Mapping[str, T]:
    """The plug-ins of this type, by key. The mapping also shows those that are added later."""
    return _by_key[kind]


def for_game(kind: type[G], system: str) -> list[G]:
    return [plugin for plugin in every(kind) if not plugin.systems or system in plugin.systems]


def side_procedures() -> dict[str, Procedure[Any, Any]]:
    return {side.key: side.procedure for side in every(SideProcedure)}


def command(name: str, form: type[F], *, players: bool = False) -> Callable[[Handler[F]], Handler[F]]:
    """Adds a function that the table can be told to run. Only the Warden may, unless `players`."""

    def register(run: Handler[F]) -> Handler[F]:
        add(Command(name, run, form, players))
        return run

    return register


systems = by_key(System)
procedures: Mapping[str, Procedure[Any, Any]] = _by_key[Procedure]
panels = by_key(Panel)
dialogs = by_key(Dialog)
commands = by_key(Command)
