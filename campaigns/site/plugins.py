"""What an app can add to the site, by `registry.add`. It can also add a `RollTable` for Wardens to fill."""

from collections.abc import Callable
from dataclasses import dataclass

from campaigns.table.state import TableState


@dataclass(frozen=True)
class Demo:
    """A campaign that is ready to play."""

    key: str
    name: str
    system: str
    first_fight: str  # the prepared scene that a Warden who is alone starts in


@dataclass(frozen=True)
class DemoPart:
    demo: str  # its key
    fill: Callable[[TableState], None]
    order: int = 50


@dataclass(frozen=True)
class DemoCue:
    """What an app does at a named moment of the folk tale's two past sessions, such as finding the loot."""

    key: str
    run: Callable[[TableState], None]
