"""Lights: lit, put out, refilled, and burning down wherever they are."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, Audience, Event
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.engine.words import counted
from campaigns.games.gear import swapped, unnumbered, used_once, uses_left
from campaigns.games.old_school.kit import is_oil
from campaigns.party.rules.gear import item_of
from campaigns.party.rules.ground import Dropped, lying

RULE = "campaigns#lights"
MOST_SHARED = 12


class SharedLight(Piece, frozen=True, kw_only=True, tag="light"):
    """A light that is on nobody's sheet, for a table that lists no gear. It is gone once it is out."""

    item: Item


class Burning(Struct, frozen=True):
    """All that others see of a light."""

    title: str
    left: int | None
    turns: int | None


def _title(piece: Piece, item: Item) -> str:
    name = unnumbered(item.name)
    if isinstance(piece, Creature):
        return f"{piece.name}'s {name}"
    return f"{name} on the ground" if isinstance(piece, Dropped) else f"The party's {name}"


def _lit_on(piece: Piece) -> list[Item]:
    if isinstance(piece, Creature) and not piece.retired:
        return [item for item in piece.items if item.lit]
    if isinstance(piece, Dropped | SharedLight) and piece.item and piece.item.lit:
        return [piece.item]
    return []


def burning(board: Board) -> list[Burning]:
    """The lights that everyone sees."""
    seen = (piece for piece in board if not (isinstance(piece, Creature) and piece.hidden))
    return [
        Burning(_title(piece, item), uses_left(item), item.uses) for piece in seen for item in _lit_on(piece)
    ]


def loose(board: Board) -> list[tuple[str, Burning]]:
    """The lights that nobody carries, each with its piece's id."""
    pieces = (piece for piece in board if not isinstance(piece, Creature))
    return [(piece.id, light) for piece in pieces for light in burning(Board([piece]))]


def _lasting(item: Item) -> str:
    left = uses_left(item)
    return "" if left is None else f": {counted(left, 'turn')}"


def light(board: Board, creature: Creature, name: str, on: bool) -> Outcome:
    """Lights it, or puts it out with the rest of its turns kept."""
    item = item_of(creature, name)
    if not item.light:
        raise Refused(f"{name} is not a light.")
    if item.lit == on:
        raise Refused(f"{name} is {'lit' if on else 'out'} already.")
    if on and uses_left(item) == 0:
        raise Refused(f"{name} has no turns left. Refill it, or change its turns.")
    shown = unnumbered(name)
    text = f"{creature.name} lights {shown}{_lasting(item)}." if on else f"{creature.name} puts out {shown}."
    board = _with(board, creature, item, replace(item, lit=on))
    return Outcome(board, [Event(creature.onlookers, text, RULE)])


def refill(board: Board, creature: Creature, name: str) -> Outcome:
    """Fills a lantern from the creature's own oil."""
    item = item_of(creature, name)
    if not item.refills or not item.used:
        raise Refused(f"{name} needs no refilling.")
    if (oil := next(filter(is_oil, creature.items), None)) is None:
        raise Refused(f"{creature.name} has no oil. Add some, or change the turns left of {name}.")
    full = replace(item, used=0)
    gear = swapped(swapped(creature.items, item, full), oil, used_once(oil))
    text = f"{creature.name} refills {name} from {oil.name}{_lasting(full)}."
    return Outcome(board.put(replace(creature, items=gear)), [Event(creature.owner, text, RULE)])


def light_shared(board: Board, item: Item, id: str, turns: int | None = None) -> Outcome:
    item = replace(item, uses=turns or item.uses)
    if len(board.all(SharedLight)) >= MOST_SHARED:
        raise Refused(f"The party can have at most {MOST_SHARED} such lights. Put one out first.")
    shared = SharedLight(id=id, name=item.name, item=replace(item, lit=True))
    text = f"The party lights {item.name}{_lasting(item)}."
    return Outcome(board.put(shared), [Event(EVERYONE, text, RULE)])


def put_out_loose(board: Board, id: str) -> Outcome:
    """Puts out a light that is the party's, or that lies on the ground."""
    piece = board.find(id, SharedLight) or board.find(id, Dropped)
    if piece is None or not (lit := _lit_on(piece)):
        raise Refused("That light is out already.")
    event = Event(EVERYONE, f"{_title(piece, lit[0])} is put out.", RULE)
    return Outcome(_with(board, piece, lit[0], replace(lit[0], lit=False)), [event])


def burn(board: Board, only: Collection[str] | None = None, *, out: bool = False) -> Outcome:
    """The lights of every piece, or `only` of those, burn for a turn or, with `out`, until they are out."""
    events = []
    for piece in (piece for piece in board if only is None or piece.id in only):
        for item in _lit_on(piece):
            if item.uses is None:
                left: Item | None = replace(item, lit=not out)
            else:
                left = used_once(replace(item, used=item.uses) if out else item)
            board = _with(board, board.find(piece.id, Piece) or piece, item, left)
            if not (left and left.lit):
                event = Event(_seen_by(piece), f"{_title(piece, item)} goes out.", RULE, "bad")
                events.append(event if out else _with_story(event, piece, item, is_dark=not burning(board)))
    return Outcome(board, events)


def _with_story(event: Event, piece: Piece, item: Item, *, is_dark: bool) -> Event:
    name = unnumbered(item.name).lower()
    whose = f"{piece.name}'s" if isinstance(piece, Creature) else "The"
    story = f"{whose} {name}{', the last light,' if is_dark else ''} went out."
    return replace(event, kind="story", data={"story": story, "gist": f"{name} went"})


def _seen_by(piece: Piece) -> Audience:
    return piece.onlookers if isinstance(piece, Creature) else EVERYONE


def _with(board: Board, piece: Piece, old: Item, new: Item | None) -> Board:
    if isinstance(piece, Creature):
        return board.put(replace(piece, items=swapped(piece.items, old, new)))
    if new and isinstance(piece, Dropped):
        return board.put(lying(piece.id, new, piece.place))
    return board.put(replace(piece, item=new)) if new and new.lit else board.without(piece.id)
