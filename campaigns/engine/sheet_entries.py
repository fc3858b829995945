"""What any game's sheet can list. Each entry has a name of its own, by which a step can change it alone."""

from enum import StrEnum

from msgspec import Struct

from campaigns.engine.notation import Edge


class Span(StrEnum):
    UNTIL_LIFTED = ""
    ROUNDS = "rounds"
    TURNS = "turns"
    DAYS = "days"


class Effect(Struct, frozen=True):
    """What the condition of this name does. A condition with no effect is only a label."""

    name: str
    edge: Edge = Edge.NONE
    rolls: tuple[str, ...] = ()  # the names of the rolls that it changes; all, if empty
    span: Span = Span.UNTIL_LIFTED
    left: int = 0  # how many more of those


class OwnRoll(Struct, frozen=True):
    """A roll that a sheet names for itself, such as a thief's skill."""

    name: str
    dice: str
    target: int | None = None
    under: bool = False  # at or under the target, and not at or over it


class Item(Struct, frozen=True):
    """A line of gear."""

    name: str
    quantity: int = 1
    weight: int = 0  # of each, in coins
    uses: int | None = None  # of each when it is new; for a light, its turns
    used: int = 0  # of the one in hand
    armour: int | None = None  # the AC or AP that it gives
    shield: bool = False
    worn: bool = False
    light: bool = False
    lit: bool = False
    refills: bool = False  # it is kept when its uses are gone, as a lantern is
    stacks: bool = False  # its AC or AP adds to the armour's, as a shield's does
    destroyed: bool = False  # the one in hand
    guard: tuple[int, int] | None = None  # a shield's Block and Parry dice, if they are not the usual ones
