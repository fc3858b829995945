"""What characters and foes have in common, in any game."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self, TypeVar

from msgspec.structs import replace

from campaigns.engine.pieces import Board, Piece, Removed

HORDE = 12  # with more foes than this, phones and the table screen show them by the mob


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"


class Creature(Piece, frozen=True, kw_only=True):
    """Each game subclasses this with its own numbers. A number that nobody has given yet is None."""

    side: Side = Side.PARTY
    player: str = ""
    npc: bool = False  # on the party's side, but nobody's own character: a retainer or an ally
    retired: bool = False
    dead: bool = False  # confirmed by the Warden; going down is not death
    on_stage: bool = True
    group: str = ""
    hidden: bool = False
    labelled: bool = True  # False for a foe that has never been shown
    from_round: int = 0  # reinforcements act from the next round
    conditions: tuple[str, ...] = ()
    notes: str = ""  # a character's are read by their player and the Warden; a foe's by the Warden
    secret: str = ""  # the Warden's alone

    @property
    def transient(self) -> bool:
        return self.side is Side.FOES

    @property
    def is_character(self) -> bool:
        return self.side is Side.PARTY and not self.npc

    @property
    def present(self) -> bool:
        return self.on_stage and not self.hidden and not self.retired and not self.dead

    @property
    def band(self) -> str:
        """The party is one group, and a foe with no group is its own."""
        return "party" if self.side is Side.PARTY else f"group {self.group}" if self.group else self.id

    @property
    def described(self) -> str:
        """What they are, for a report: "lawful human knight"."""
        raise NotImplementedError

    @property
    def down(self) -> bool:
        raise NotImplementedError

    @property
    def standing(self) -> bool:
        return self.present and not self.down

    @classmethod
    def bounds(cls, field: str) -> tuple[int, int]:
        """The least and the most that a number missing from the sheet can be given as."""
        return 0, 999

    def hurt(self, amount: int) -> Self:
        """Damage that has already passed any protection."""
        raise NotImplementedError

    def healed(self, amount: int) -> Self:
        raise NotImplementedError

    def staged(self, on: bool) -> Self:
        return replace(self, on_stage=on)

    def with_condition(self, condition: str) -> Self:
        return replace(self, conditions=tuple(dict.fromkeys((*self.conditions, condition))))


C = TypeVar("C", bound=Creature)


def characters(board: Board) -> tuple[Creature, ...]:
    return tuple(one for one in board.all(Creature) if one.is_character and not one.retired)


def named_target(board: Board, id: str, kind: type[C]) -> C | Removed | None:
    """Whom a slip names, even if the Warden has since removed them."""
    if creature := board.find(id, kind):
        return creature
    return board.scene.removed.get(id) if board.scene else None


def standing_target(named: C | Removed | None, roster: Iterable[C]) -> C | None:
    """An attack on someone who is down or removed passes to the first of their group who stands."""
    if named is None or (not isinstance(named, Removed) and named.standing):
        return named
    return next((other for other in roster if other.standing and other.band == named.band), None)
