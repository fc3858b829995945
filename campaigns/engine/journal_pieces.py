"""The parts of the journal that rules can put on the board."""

from msgspec import Struct

from campaigns.engine.pieces import Piece


class Ref(Struct, frozen=True):
    """A journal page. The key outlives a renaming; the name is what it was called then."""

    key: str
    name: str


class Plot(Piece, frozen=True, kw_only=True, tag="plot"):
    """A secret thread that a step opened, and that undoing the step takes away. Only the Warden sees it."""

    text: str = ""
    about: str = ""  # the key of the page that it concerns
    closed: bool = False
    button: str = ""  # the label of a button that sends `command`, with this piece's id as `plot`
    command: str = ""
