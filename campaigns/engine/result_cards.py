"""A result as data, so that one set of cards can draw it on every screen."""

from typing import Literal

from msgspec import Struct

Mood = Literal["", "good", "bad"]  # for the party
Moment = Literal["", "wound", "panic", "fall", "parry", "wreck", "verdict"]


class Face(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One die as it lies."""

    sides: int
    shown: int
    dropped: bool = False


class Throw(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Dice that were thrown together, and what they had to reach or stay under."""

    label: str = ""  # "Combat", "Damage"
    faces: tuple[Face, ...] = ()  # none, if they would give a hidden number away
    total: int | None = None  # given if it is not simply the one face that counts
    target: int | None = None  # left out where it is a secret
    needs: Literal["under", "at most", "at least", "over"] = "under"

    @property
    def value(self) -> int:
        return (
            sum(face.shown for face in self.faces if not face.dropped) if self.total is None else self.total
        )


class Gauge(Struct, frozen=True, array_like=True):
    """Where a piece's track, such as Health or hull, stands once a card has landed."""

    piece: str
    label: str
    value: int


class ResultCard(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a line of the log says, in parts. It must tell its audience no more than the line does."""

    who: str = ""
    does: str = ""  # "Revolver", "Fear save"
    whom: str = ""
    about: tuple[str, ...] = ()  # the ids of those whose phones lead with it
    throws: tuple[Throw, ...] = ()
    outcome: str = ""  # a word or two: "Hit", "Panics"
    mood: Mood = ""
    note: str = ""  # what follows from it, in a few words: "+1 Stress"
    moment: Moment = ""  # it is given a beat of its own
    gauges: tuple[Gauge, ...] = ()
    adds: bool = False  # it is part of the card before, as damage is of a hit


class FirstThrow(Struct, frozen=True):
    """A die that lands while the slips still lie face down, and what it comes to so far."""

    who: str
    face: Face | None  # None where it would give a hidden number away
    plus: str  # "+ 3 Speed"
    total: int


class Standing(Struct, frozen=True):
    """How things stand between the dice and the slips."""

    throws: tuple[FirstThrow, ...]
    remark: str  # who is ahead


def kept_of(sides: int, faces: tuple[int, ...] | list[int], kept: int) -> tuple[Face, ...]:
    """The dice of a roll with an edge, of which only the one that shows `kept` counts."""
    counted = faces.index(kept)
    return tuple(Face(sides, face, place != counted) for place, face in enumerate(faces))


def joined(card: ResultCard, added: ResultCard) -> ResultCard:
    """One card of both. An outcome that is added, such as "Parried", replaces the first."""
    return ResultCard(
        who=card.who,
        does=card.does,
        whom=card.whom or added.whom,
        about=tuple(dict.fromkeys((*card.about, *added.about))),
        throws=(*card.throws, *added.throws),
        outcome=added.outcome or card.outcome,
        mood=added.mood or card.mood,
        note=" ".join(filter(None, (card.note, added.note))),
        moment=card.moment or added.moment,
        gauges=(*card.gauges, *added.gauges),
    )
