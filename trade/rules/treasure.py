"""The hoard: stacks of like things, each in one pair of hands or left at one place."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import force_setattr, replace

from campaigns.engine.creatures import Creature, party
from campaigns.engine.events import Viewer
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.games.money import Coinage
from campaigns.party.rules.load import Cargo

PARTY = ""  # the holder of what everyone shares
MOST_STACKS = 500
MOST_NAMED = 6

Picks = Mapping[str, int]  # how many of each stack, by its id


class Treasure(Cargo, frozen=True, kw_only=True, tag="treasure"):
    origin: str  # the id of the stack as it was found; parts split from that keep it
    quantity: int = 1
    value: int | None = None  # the true value of one
    weight: int = 0  # of one, in coins
    magical: bool = False
    appraised: bool = False  # until then its value and any magic are the Warden's secret
    coin: bool = False  # loose money, which goes into the purse when it is secured
    secured: bool = False
    holder: str = PARTY
    place: Ref | None = None
    notes: str = ""  # the Warden's
    plural: bool = False  # the name is a plural, so the last one reads "1 of the cups"

    def __post_init__(self) -> None:
        if self.quantity > 1:
            force_setattr(self, "plural", True)

    @property
    def label(self) -> str:
        if self.quantity > 1 or self.coin:
            return f"{self.quantity:,} {self.name}"
        if not self.plural:
            return self.name
        return f"1 of the {self.name}" if re.search(r"s\b", self.name) else f"1 {self.name}"

    @property
    def worth(self) -> int:
        return (self.value or 0) * self.quantity

    def load(self) -> Mapping[str, int]:
        return {} if self.place else {self.holder: self.weight * self.quantity}


class StackNumbering(Piece, frozen=True, kw_only=True, tag="treasure_tally"):
    """The last number used in a stack's id, so that a sold stack's id is never used again."""

    id: str = "treasure-tally"
    name: str = "the hoard"
    last: int = 0


def check_room(board: Board, more: int) -> None:
    if len(board.all(Treasure)) + more > MOST_STACKS:
        raise Refused(f"The party's treasure has room for {MOST_STACKS} entries. Sell or remove some first.")


def add_stack(board: Board, item: Treasure) -> tuple[Board, Treasure]:
    """Puts `item` on the board under a new id, which is also its origin if it has none."""
    check_room(board, 1)
    number = (board.find("treasure-tally", StackNumbering) or StackNumbering()).last + 1
    id = f"treasure-{number}"
    item = replace(item, id=id, origin=item.origin or id)
    return board.put(StackNumbering(last=number), item), item


def stack(board: Board, id: str) -> Treasure:
    if (item := board.find(id, Treasure)) is None:
        raise Refused("That is no longer in the party's treasure.", "items")
    return item


def picked(board: Board, picks: Picks) -> tuple[Treasure, ...]:
    """The picked part of each stack."""
    if not picks:
        raise Refused("Tick at least one thing.", "items")
    for id, count in picks.items():
        item = stack(board, id)
        if not 1 <= count <= item.quantity:
            raise Refused(f"{item.name}: choose from 1 to {item.quantity:,}, not {count:,}.", "items")
    return tuple(replace(item, quantity=picks[item.id]) for item in board.all(Treasure) if item.id in picks)


def take_out(board: Board, parts: Iterable[Treasure]) -> Board:
    for part in parts:
        whole = stack(board, part.id)
        left = whole.quantity - part.quantity
        board = board.put(replace(whole, quantity=left)) if left else board.without(whole.id)
    return board


def restack(board: Board, part: Treasure) -> Board:
    """Applies a change to part of a stack: it joins a stack that it now matches, or stands alone."""
    whole = stack(board, part.id)
    for other in board.all(Treasure):
        if other.origin == part.origin and replace(part, id=other.id, quantity=other.quantity) == other:
            if other is whole:
                return board
            return take_out(board, [part]).put(replace(other, quantity=other.quantity + part.quantity))
    if part.quantity == whole.quantity:
        return board.put(part)
    return add_stack(take_out(board, [part]), part)[0]


def bearers(board: Board) -> tuple[Creature, ...]:
    """Everyone who can be handed something."""
    return tuple(creature for creature in party(board) if not (creature.retired or creature.hidden))


def holder_name(board: Board, holder: str) -> str:
    if holder == PARTY:
        return "the party"
    creature = board.find(holder, Creature)
    return creature.name if creature and not creature.hidden else "someone absent"


def check_bearer(board: Board, holder: str, field: str) -> None:
    if holder != PARTY and all(bearer.id != holder for bearer in bearers(board)):
        raise Refused("They are no longer with the party.", field)


def may_handle(viewer: Viewer, holder: str) -> bool:
    return viewer.is_warden or (viewer.plays(holder) if holder != PARTY else bool(viewer.characters))


def check_reach(board: Board, viewer: Viewer, items: Iterable[Treasure]) -> None:
    """Refuses items that the viewer may not move.

    A player moves what they or the whole party carry. Only the Warden knows if a place is in reach.
    """
    for item in items:
        if item.place and not viewer.is_warden:
            raise Refused(f"{item.name}: left at {item.place.name}. Ask the Warden to fetch it.", "items")
        if not may_handle(viewer, item.holder):
            raise Refused(f"{item.name}: {holder_name(board, item.holder)} has it.", "items")


def whereabouts(board: Board, item: Treasure) -> str:
    return f"left at {item.place.name}" if item.place else f"carried by {holder_name(board, item.holder)}"


def appraisal(item: Treasure, coinage: Coinage) -> str:
    """The item's value and magic in words. The caller decides who may read them."""
    if item.coin:
        return ""
    value = "no value yet" if item.value is None else coinage.write(item.value)
    each = " each" if item.quantity > 1 and item.value else ""
    return value + each + (", magical" if item.magical else "")


def described(item: Treasure, coinage: Coinage, *, to_warden: bool = False) -> str:
    """The item's label, with its appraisal if the reader may know that."""
    known = appraisal(item, coinage) if item.appraised or to_warden else ""
    return f"{item.label} ({known})" if known else item.label


def named(items: Iterable[Treasure]) -> str:
    """The items' labels as a short list for a sentence."""
    labels = (re.sub(r"^(The|An?) ", lambda article: article[0].lower(), item.label) for item in items)
    return listed(first_few(list(labels)))


def first_few(things: Sequence[str]) -> tuple[str, ...]:
    rest = len(things) - MOST_NAMED
    return (*things[:MOST_NAMED], f"{rest} other things") if rest > 1 else tuple(things)
