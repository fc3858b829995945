"""What a higher package can tell the pictures, by `registry.add`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from campaigns.engine.events import Viewer
from campaigns.models import Campaign


@dataclass(frozen=True)
class PictureAccess:
    """Says whether a player or the table screen sees the picture with this key somewhere, as on a page.

    It is asked at every fetch. One yes is enough, and the Warden needs none.
    """

    allows: Callable[[Campaign, Viewer, str], bool]


@dataclass(frozen=True)
class PictureUses:
    """Names where the picture with this key stands, such as "the page “Prospero”", before it is deleted."""

    find: Callable[[Campaign, str], Iterable[str]]
