"""What characters and foes have in common, in any game."""

from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar, Literal, Self, TypeVar

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, WARDEN, Audience, private_to
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board, Piece, Removed
from campaigns.engine.result_cards import Mood
from campaigns.engine.sheet_entries import Effect, Item, OwnRoll

HORDE = 12  # with more foes than this, phones and the table screen show each mob as one entry


ArmourParts = list[tuple[str, int]]  # names, and what each gives


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"


class Creature(Piece, frozen=True, kw_only=True):
    """Each game subclasses this with its own numbers. A number that nobody has given yet is None."""

    TRACKS: ClassVar[tuple[str, ...]] = ()  # the fields that everyone can see of a member of the party
    ARMOUR: ClassVar[str] = ""  # what its game calls the number that armour gives

    side: Side = Side.PARTY
    player: str = ""
    npc: bool = False  # on the party's side, but nobody's own character: a retainer or an ally
    retired: bool = False
    dead: bool = False  # confirmed by the Warden; going down is not death
    on_stage: bool = True  # takes part in scenes; False for someone who is elsewhere
    group: str = ""
    hidden: bool = False
    labelled: bool = True  # has its number, as in "Goblin 2"; False for a foe that has never been shown
    from_round: int = 0  # reinforcements act from the next round
    conditions: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    items: tuple[Item, ...] = ()
    rolls: tuple[OwnRoll, ...] = ()
    notes: str = ""  # a character's are read by their player and the Warden; a foe's by the Warden
    secret: str = ""  # notes that only the Warden reads
    portrait: str = ""  # the key of a picture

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
    def owner(self) -> Audience:
        """Those who may read the sheet: the Warden, and any player whose it is."""
        return WARDEN if self.transient else private_to(self.id)

    @property
    def onlookers(self) -> Audience:
        """Those who see what they do."""
        return self.owner if self.hidden else EVERYONE

    @property
    def band(self) -> str:
        """An id shared by those who fight together: the party, a group of foes, or a foe with no group."""
        if self.side is Side.PARTY:
            return "party"
        return f"group {self.group}" if self.group else self.id

    @property
    def described(self) -> str:
        """What they are, for a report: "lawful human knight"."""
        raise NotImplementedError

    @property
    def down(self) -> bool:
        raise NotImplementedError

    @property
    def nearly_down(self) -> bool:
        """Whether they are up, with no more than a quarter of their last track left."""
        raise NotImplementedError

    @property
    def standing(self) -> bool:
        return self.present and not self.down

    @classmethod
    def bounds(cls, field: str) -> tuple[int, int]:
        """The least and the most that a number missing from the sheet can be given as."""
        return 0, 999

    def mood(self, *, fares_well: bool) -> Mood:
        """How the party takes it when this creature fares well, or badly."""
        return "good" if fares_well is (self.side is Side.PARTY) else "bad"

    def hurt(self, amount: int) -> Self:
        """A copy that has taken this damage. Any protection has already been subtracted."""
        raise NotImplementedError

    def harm_since(self, before: Self) -> Literal["", "hurt", "wound"]:
        """The worst that they have taken since they were as `before`."""
        raise NotImplementedError

    def healed(self, amount: int) -> Self:
        raise NotImplementedError

    def restored(self) -> Self:
        """A copy that is unhurt, with nothing spent."""
        raise NotImplementedError

    def modifier(self, ability: str) -> int:
        """What the ability in this field adds to a roll. 0 if they have no such ability."""
        return 0

    @property
    def carried(self) -> tuple[Item, ...]:
        """The gear as it stands, with what the rest of the sheet says of it."""
        raise NotImplementedError

    def carrying(self, gear: tuple[Item, ...]) -> Self:
        """A copy with this gear in place of `carried`. The armour number is left alone."""
        return replace(self, items=gear)

    @property
    def armour_number(self) -> int | None:
        raise NotImplementedError

    def with_armour_number(self, number: int) -> Self:
        raise NotImplementedError

    def armour_parts(self, suit: ArmourParts, extras: ArmourParts) -> ArmourParts:
        """All that adds up to the armour number, given the suit that is worn, if any, and the rest."""
        return [*suit, *extras]

    def armour_words(self, number: int, rules: HouseRules) -> str:
        return f"{self.ARMOUR} {number}"

    def staged(self, on: bool) -> Self:
        """A copy that is on stage, or off it."""
        return replace(self, on_stage=on)

    def with_condition(self, condition: str) -> Self:
        effects = tuple(effect for effect in self.effects if effect.name in self.conditions)
        return replace(self, conditions=tuple(dict.fromkeys((*self.conditions, condition))), effects=effects)


C = TypeVar("C", bound=Creature)


def party(board: Board) -> list[Creature]:
    """Everyone on the party's side, with the dead and the retired."""
    return [creature for creature in board.all(Creature) if creature.side is Side.PARTY]


def characters(board: Board) -> tuple[Creature, ...]:
    return tuple(
        creature for creature in board.all(Creature) if creature.is_character and not creature.retired
    )


def named_target(board: Board, id: str, kind: type[C]) -> C | Removed | None:
    """Whom a slip names, even if the Warden has since removed them."""
    if creature := board.find(id, kind):
        return creature
    return board.scene.removed.get(id) if board.scene else None


def standing_target(named: C | Removed | None, roster: Iterable[C]) -> C | None:
    """Whom an attack lands on.

    If the named target is down or removed, it passes to the first of their group who stands.
    """
    if named is None or (not isinstance(named, Removed) and named.standing):
        return named
    return next((other for other in roster if other.standing and other.band == named.band), None)
