"""What happened in a scene, as data on the lines of its log, for a report to tell."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board

DEEDS = "deeds"  # the key of an event's data

Verb = Literal[
    # In any scene
    "round",  # round `number` opens
    "enter",
    "gone",  # is taken off the board
    "end",  # after `number` rounds
    "standing",  # at the end
    "lying",  # at the end
    "fail",  # the save `means`, which was called for `how`
    "panic",  # `means` is the table's row
    # In a fight
    "hit",  # harms `whom` with `means`, for a roll of `number`
    "miss",
    "block",  # with a shield
    "hurt",  # by the last `number` hits on them, or else by `means`
    "wound",  # likewise
    "fall",  # likewise
    "injury",  # `means` is the table's row for their last Wound
    "rise",
    "cast",  # `means`, on target `number`, counted from 0
    "save",  # against the last spell
    "heal",
    "empty",  # fires the last shot of `means`
    "try",  # a move in their own words, `means`, whose check "passed" or "failed" if `how` says so
    "flee",
    "hold",  # does not flee
    # Between ships
    "bid",  # burns `number` fuel
    "pursue",  # `whom`, and ends `number` ahead
    "talk",
    "aim",  # attacks `whom`, with the intent `how`
    "refuse",  # to give way to `whom`
    "damage",  # takes one hit, and `means` is its row
    "wreck",
    "win",  # has its way with `whom`
    "quit",
]
HARM = ("hit", "hurt", "wound", "fall", "wreck")


class Actor(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A creature or a ship, as a deed leaves it."""

    id: str = ""
    name: str = ""
    ours: bool = False  # on the party's side
    low: bool = False  # nearly down, which the table knows only of its own side


class Deed(Struct, frozen=True, omit_defaults=True):
    """One fact. Like a card, it must tell its audience no more than they already see."""

    verb: Verb
    who: Actor = Actor()
    whom: Actor = Actor()
    means: str = ""
    how: str = ""
    number: int = 0


def actor(creature: Creature) -> Actor:
    ours = creature.side is Side.PARTY
    return Actor(creature.id, creature.name, ours, ours and creature.nearly_down)


def noting(event: Event, *deeds: Deed) -> Event:
    """The event with these deeds. A report tells only what the table heard, so no other event takes them."""
    if not (deeds and event.audience.table):
        return event
    written = [*event.data.get(DEEDS, ()), *map(_as_json, deeds)]
    return replace(event, data=event.data | {DEEDS: written})


def _as_json(deed: Deed) -> dict[str, Any]:
    """With lists for tuples, so that an event equals itself once it has been stored."""
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(deed))
    return fields


def noting_first(events: Sequence[Event], *deeds: Deed) -> tuple[Event, ...]:
    """The events with these deeds on the first, which is the players' if a line has two versions."""
    return (noting(events[0], *deeds), *events[1:]) if events else ()


def round_heading(number: int) -> Event:
    return noting(Event(EVERYONE, f"Round {number}", tone="heading"), Deed("round", number=number))


def changes_by_hand(pairs: Iterable[tuple[Creature, Creature]]) -> Iterator[Deed]:
    """Who has got up or been hurt, given each creature before and after. A fall has a line of its own."""
    for old, new in pairs:
        if old.down and not new.down:
            yield Deed("rise", actor(new))
        elif not new.down and (harm := new.harm_since(old)):
            yield Deed(harm, actor(new))


def closing_deeds(board: Board, rounds: int) -> list[Deed]:
    """The end of a scene, and how it leaves those in sight. Foes that are down need no mention."""
    seen = (
        creature
        for creature in board.all(Creature)
        if creature.present and not (creature.transient and creature.down)
    )
    return [
        Deed("end", number=rounds),
        *(Deed("lying" if creature.down else "standing", actor(creature)) for creature in seen),
    ]


def deeds_in(data: Mapping[str, Any]) -> list[Deed]:
    return msgspec.convert(data.get(DEEDS, ()), list[Deed])


def harm_this_round(history: Iterable[Event]) -> bool:
    """Whether anyone has been harmed since the last round opened."""
    harmed = False
    for event in history:
        for deed in event.data.get(DEEDS, ()):
            harmed = deed["verb"] in HARM or (harmed and deed["verb"] != "round")
    return harmed
