"""The board: everything in a campaign that a step can change and an undo can restore."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import compress
from operator import is_not
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.house_rules import HouseRules
from campaigns.engine.refusal import Refused


class Piece(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """A character, a foe, a ship, the scene. Each subclass gives a `tag`, under which it is stored.

    A field added after a release needs a default, so that stored boards still open.
    """

    # By field: an ordinary value for a number that is missing when nobody is there to give it.
    GUESSES: ClassVar[Mapping[str, int]] = {}
    # By field: the most of a count whose changes add up, so that one can be undone around a later one.
    TALLIES: ClassVar[Mapping[str, int]] = {}

    id: str
    name: str

    @property
    def transient(self) -> bool:
        """Whether it leaves the board when the scene ends."""
        return False

    def given(self, field: str, number: int) -> Self:
        """A copy with a missing number filled in."""
        return replace(self, **{field: number})


class Removed(Struct, frozen=True):
    """The name and group of a foe that the Warden took off the board, since slips may still name it."""

    name: str
    band: str


class Scene(Piece, frozen=True, kw_only=True, tag="scene"):
    """The encounter in play. A procedure with more to remember subclasses it."""

    SETUP: ClassVar[str] = "setup"

    procedure: str
    round: int = 0
    stage: str = "setup"
    rules: HouseRules = HouseRules()  # as they stood when the round began
    labels: dict[str, int] = {}  # the last number given to each name of foe
    elsewhere: tuple[str, ...] = ()  # characters who are off stage until the scene ends
    removed: dict[str, Removed] = {}  # by id

    @property
    def transient(self) -> bool:
        return True

    @property
    def takes_latecomers(self) -> bool:
        """Whether someone who enters now could still act in this round."""
        return True

    def opening_on(self, board: "Board") -> Self:
        """A hook for a scene to note what it needs of the board as it starts, before any foe enters."""
        return self

    def remembering(self, removed: Iterable[Piece]) -> Self:
        """A hook for a scene to keep what it needs of pieces that the Warden takes off the board."""
        return self


class SideScene(Scene, frozen=True, kw_only=True):
    """One sealed stage with no dice, such as a question. Several can be open, beside any scene."""

    STAGE: ClassVar[str] = "side"  # the key of that stage

    closed: bool = False


P = TypeVar("P", bound=Piece)


class _Layout:
    """The ids of each kind of piece. Boards share one for as long as no piece comes, goes or changes type."""

    def __init__(self, pieces: Mapping[str, Piece]) -> None:
        self._ids, self._types = list(pieces), list(map(type, pieces.values()))
        self.types, self.id_set = set(self._types), frozenset(pieces)
        self._by_kind: dict[type, tuple[str, ...]] = {}

    def ids_of(self, kind: type) -> tuple[str, ...]:
        if kind not in self._by_kind:
            wanted = {found for found in self.types if issubclass(found, kind)}
            ids = compress(self._ids, map(wanted.__contains__, self._types)) if wanted else ()
            self._by_kind[kind] = tuple(ids)
        return self._by_kind[kind]


class Board:
    """Pieces in roster order. Never changed: `put` and `without` give a new board."""

    def __init__(self, pieces: Iterable[Piece] = ()) -> None:
        self._pieces = {piece.id: piece for piece in pieces}
        # A tap asks for one kind of piece hundreds of times, and a long campaign's board is mostly others.
        self._layout: _Layout | None = None
        self._by_kind: dict[type, tuple[Any, ...]] = {}

    def __iter__(self) -> Iterator[Piece]:
        return iter(self._pieces.values())

    def __len__(self) -> int:
        return len(self._pieces)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Board) and list(self) == list(other))

    def __repr__(self) -> str:
        return f"Board({list(self)!r})"

    @property
    def ids(self) -> list[str]:
        return list(self._pieces)

    @property
    def id_set(self) -> frozenset[str]:
        return self._laid_out().id_set

    @cached_property
    def scene(self) -> Scene | None:
        return next((scene for scene in self.all(Scene) if not isinstance(scene, SideScene)), None)

    @cached_property
    def side_scenes(self) -> tuple[SideScene, ...]:
        return self.all(SideScene)

    def all(self, kind: type[P]) -> tuple[P, ...]:
        if kind not in self._by_kind:
            self._by_kind[kind] = tuple(map(self._pieces.__getitem__, self._laid_out().ids_of(kind)))
        return self._by_kind[kind]

    @property
    def types(self) -> Iterable[type[Piece]]:
        """Those of its pieces, each once and in no order."""
        return self._laid_out().types

    def _laid_out(self) -> _Layout:
        self._layout = self._layout or _Layout(self._pieces)
        return self._layout

    def not_on(self, other: "Board") -> list[Piece]:
        """Its pieces that the other board lacks, or has another copy of, whether or not that differs."""
        return list(compress(self, map(is_not, self, map(other._pieces.get, self._pieces))))

    def find(self, id: str, kind: type[P]) -> P | None:
        piece = self._pieces.get(id)
        return piece if isinstance(piece, kind) else None

    def get(self, id: str, kind: type[P]) -> P:
        if (piece := self.find(id, kind)) is None:
            raise Refused("That is no longer at this table.")
        return piece

    def put(self, *pieces: Piece) -> "Board":
        """Each piece takes the place of the one with its id, or joins at the end."""
        board = Board()
        board._pieces = self._pieces | {piece.id: piece for piece in pieces}
        if all(type(self._pieces.get(piece.id)) is type(piece) for piece in pieces):
            board._layout = self._layout
        return board

    def without(self, *ids: str) -> "Board":
        gone = set(ids)
        return Board(piece for piece in self if piece.id not in gone)
