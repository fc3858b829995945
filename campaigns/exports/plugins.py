"""What an app can add to archives and downloads, by `registry.add`. It can also add an archive `Section`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.engine.played import Table, Writer


@dataclass(frozen=True)
class ScenarioFormat:
    """How the rounds of the procedure with this key are written, and how such a file is run."""

    key: str
    write: Writer
    run: Callable[[Table], Table]


@dataclass(frozen=True)
class LineData:
    """The type of a key in the data of the log's lines, so that restoring an archive can check it."""

    key: str
    type: Any
