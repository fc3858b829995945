"""A ship as one viewer may see it."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.stories.naming import in_lower_case
from campaigns.engine.words import capitalized, counted, short
from ships.rules.encounter import Encounter
from ships.rules.ship import Ship, crew_of, known_numbers, pen_holder, public_numbers


class CrewMember(Struct, frozen=True):
    id: str
    name: str
    on_stage: bool
    has_pen: bool


class Damage(Struct, frozen=True):
    name: str
    text: str
    count: int


class Card(Struct, frozen=True, kw_only=True):
    """What one viewer may see of a ship. A number is None if it is secret or has not been given."""

    id: str
    name: str
    state: str  # "destroyed", "arriving", "escaped" and the like; empty for a ship that can act
    speed: int | None
    combat: int | None
    fuel: int | None
    tank: int | None
    hull: int | None
    hits: int
    damage: tuple[Damage, ...]
    crew: tuple[CrewMember, ...]
    public: tuple[str, ...]
    ours: bool  # the viewer is aboard, or is the Warden and nobody is
    portrait: str

    @property
    def label(self) -> str:
        return short(self.name, 32)


def damage_name(text: str) -> str:
    """A table row's opening words, which name the condition that it leaves."""
    name = re.split(r"[:.;!](?:\s|$)| [-–—] ", text, maxsplit=1)[0] or text
    return name if len(name) <= 40 else name[:39].rstrip() + "…"


def card(board: Board, ship: Ship, viewer: Viewer) -> Card:
    known, pen = known_numbers(board, ship, viewer), pen_holder(board, ship)
    return Card(
        id=ship.id,
        name=ship.name,
        state=_state(board, ship),
        speed=ship.speed if "speed" in known else None,
        combat=ship.combat if "combat" in known else None,
        fuel=ship.fuel if "fuel" in known else None,
        tank=ship.capacity if "fuel" in known else None,
        hull=ship.hull if "hull" in known else None,
        hits=ship.hits,
        damage=tuple(Damage(damage_name(text), text, count) for text, count in Counter(ship.damage).items()),
        crew=tuple(
            CrewMember(member.id, short(member.name), member.present, member.id == pen)
            for member in crew_of(board, ship)
        ),
        public=public_numbers(board, ship),
        ours=not pen if viewer.is_warden else viewer.plays(*ship.crew),
        portrait=ship.portrait,
    )


def _state(board: Board, ship: Ship) -> str:
    if ship.destroyed:
        return "destroyed"
    if isinstance(scene := board.scene, Encounter):
        return "arriving" if ship.id in scene.arriving else scene.left.get(ship.id, "")
    return ""


def cards(scene: Encounter, board: Board, viewer: Viewer) -> tuple[Card, ...]:
    return tuple(card(board, ship, viewer) for ship in scene.in_sight(board))


def in_view(board: Board, ship: Ship) -> bool:
    """Whether the players know of a ship. One that the Warden is keeping for later leaves no trace."""
    scene = board.scene
    in_scene = isinstance(scene, Encounter) and ship.id in (*scene.ships, *scene.arriving)
    return in_scene or bool(ship.disclosed) or bool(crew_of(board, ship))


def closing_words(board: Board) -> Iterator[str]:
    """How a session leaves each damaged ship that has a crew, as far as everyone knows."""
    for ship in board.all(Ship):
        if crew_of(board, ship) and not ship.destroyed and (ship.hits or ship.damage):
            name = ship.name if ship.name.casefold().startswith("the ") else f"the {ship.name}"
            hits = f" for {counted(ship.hits, 'hit')}" if ship.hits else ""
            faults = ", ".join(dict.fromkeys(in_lower_case(damage_name(text)) for text in ship.damage))
            yield f"{capitalized(name)} still needs repairs{hits}{faults and f' ({faults})'}."
