"""A campaign's classes: those that Facedown ships, with the Warden's own laid over them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.notation import parse
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.refusal import Refused
from campaigns.games.mothership import classes as mothership
from campaigns.games.mothership.classes import SpacerClass
from campaigns.games.mothership.spacers import MAX_STRESS, Skill
from campaigns.games.old_school import classes as old_school
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import name_key
from campaigns.games.old_school.classes import GAMES, SHORT, AdventurerClass, Kindred

MOST_CLASSES = 40
MONEY = "money"
_ID = "class-book"

C = TypeVar("C", bound=AdventurerClass | SpacerClass)


class ClassBook(Piece, frozen=True, kw_only=True, tag="class_book"):
    """All that the Warden has changed about classes and making characters. A game reads only its part."""

    id: str = _ID
    name: str = "the classes"
    offered: dict[str, bool] = {}  # by `name_key`, where the Warden has said
    dice: dict[str, str] = {}  # by the keys of `Classes.DICE`
    adventurers: tuple[AdventurerClass, ...] = ()
    kindreds: tuple[Kindred, ...] | None = None  # None for the game's own
    prime_xp: bool = True
    spacers: tuple[SpacerClass, ...] = ()
    skills: tuple[Skill, ...] | None = None
    stress: Annotated[int, Meta(ge=0, le=MAX_STRESS)] = 2

    def __post_init__(self) -> None:
        # Checked here because a book from an archive has passed through no form.
        rolls = (roll.dice for own in self.adventurers for row in own.levels for roll in row.rolls)
        try:
            for dice in {*filter(None, self.dice.values()), *rolls}:
                parse(dice)
        except Refused as refusal:
            raise ValueError(refusal.message) from None


_UNCHANGED = ClassBook()


class Listing(Struct, frozen=True):
    """A class as the Warden's list shows it."""

    name: str
    origin: str  # its game's title, or blank for the Warden's own
    edited: bool
    offered: bool


class Classes(ABC, Generic[C]):
    DICE: ClassVar[Mapping[str, tuple[str, str]]]  # what is rolled for a new character: its title and dice
    FIELD: ClassVar[str]  # of the book, for this kind of class

    def __init__(self, board: Board, game: str) -> None:
        self.book = board.find(_ID, ClassBook) or _UNCHANGED
        self.game = game

    @abstractmethod
    def shipped(self) -> Iterable[tuple[str, bool, C]]:
        """Each with its game's title, and whether that is the campaign's game."""

    @property
    def own(self) -> tuple[C, ...]:
        own: tuple[C, ...] = getattr(self.book, self.FIELD)
        return own

    def named(self, name: str) -> C | None:
        """The class of just that name, however it is spaced or capitalized."""
        key = name_key(name)
        for calling in (*self.own, *(calling for _, _, calling in self.shipped())):
            if key and name_key(calling.name) == key:
                return calling
        return None

    def listings(self) -> list[Listing]:
        own = {name_key(calling.name): calling.name for calling in self.own}
        found = {
            name_key(calling.name): (calling.name, origin, usual) for origin, usual, calling in self.shipped()
        }
        found |= {key: (name, "", True) for key, name in own.items() if key not in found}
        return [
            Listing(own.get(key, name), origin, key in own, self.book.offered.get(key, usual))
            for key, (name, origin, usual) in found.items()
        ]

    def offered(self) -> list[C]:
        """Those that a new character can have."""
        found = (self.named(listing.name) for listing in self.listings() if listing.offered)
        return [calling for calling in found if calling]

    def dice(self, key: str) -> str:
        return self.book.dice.get(key) or self.DICE[key][1]

    def keeping(self, *callings: C, offered: bool = True) -> ClassBook:
        """The book with these in place of any of the same names. `offered` is for those that are new."""
        usual = {name_key(calling.name): calling for _, _, calling in self.shipped()}
        own = {name_key(calling.name): calling for calling in self.own}
        marks = dict(self.book.offered)
        for calling in callings:
            key = name_key(calling.name)
            if not key or len(calling.name) > limits.NAME:
                raise Refused(f"A class needs a name, of at most {limits.NAME} characters.", "name")
            if not offered and key not in own and key not in usual:
                marks[key] = False
            own[key] = calling
        kept = tuple(calling for key, calling in own.items() if calling != usual.get(key))
        if len(kept) > MOST_CLASSES:
            raise Refused(f"A campaign can have at most {MOST_CLASSES} classes of its own.")
        return replace(self.book, offered=marks, **{self.FIELD: kept})

    def forgetting(self, name: str) -> ClassBook:
        """The book without the Warden's class of that name. One that is shipped goes back to how it was."""
        key = name_key(name)
        kept = tuple(calling for calling in self.own if name_key(calling.name) != key)
        usual = {name_key(calling.name) for _, _, calling in self.shipped()}
        marks = {other: on for other, on in self.book.offered.items() if other != key or key in usual}
        return replace(self.book, offered=marks, **{self.FIELD: kept})


class XpBonus(Struct, frozen=True):
    percent: int
    why: str  # "WIS 16"


class AdventurerClasses(Classes[AdventurerClass]):
    DICE = {"scores": ("Each ability score", "3d6"), MONEY: ("Starting gold", "")}
    FIELD = "adventurers"

    def __init__(self, board: Board, game: str = "") -> None:
        super().__init__(board, game if game in GAMES else "bx")

    def shipped(self) -> Iterable[tuple[str, bool, AdventurerClass]]:
        return ((GAMES[game], game == self.game, calling) for game, calling in old_school.shipped(self.game))

    def find(self, name: str) -> AdventurerClass | None:
        """The class that a sheet means, as by "Wizard", "Cleric (B/X)" or "Mossling hunter"."""
        bare = re.sub(rf"\({re.escape(GAMES[self.game])}\)|\b[0-9]+\b", " ", name).split()
        kindreds = {
            name_key(kindred.name) for kindred in (*self.kindreds, *old_school.KINDREDS["dolmenwood"])
        }
        names = [name, " ".join(bare)]
        if bare and name_key(bare[0]) in kindreds | {"dwarf", "halfling"}:
            names.append(" ".join(bare[1:]))
        if any(name_key(spelling) in ("wizard", "mage", "mu") for spelling in names):
            names.append(old_school.WIZARD[self.game])
        return next(filter(None, map(self.named, names)), None)

    def of(self, adventurer: Adventurer) -> AdventurerClass | None:
        """With no class on the sheet, a kindred such as Dwarf is taken for one in B/X."""
        if adventurer.calling:
            return self.named(adventurer.calling) or self.find(adventurer.calling)
        calling = self.named(adventurer.kindred) if self.game == "bx" else None
        return calling if calling and calling.kindred else None

    @property
    def kindreds(self) -> tuple[Kindred, ...]:
        return old_school.KINDREDS.get(self.game, ()) if self.book.kindreds is None else self.book.kindreds

    def kindred_of(self, adventurer: Adventurer) -> str:
        """The sheet's kindred, or else the one that its class gives or names."""
        if adventurer.kindred:
            return adventurer.kindred
        calling = self.of(adventurer)
        return (calling and calling.kindred) or adventurer.calling

    def xp_bonuses(self, adventurer: Adventurer) -> list[XpBonus]:
        """What the prime abilities and the kindred add. A sheet with no scores gets nothing."""
        if not self.book.prime_xp or all(getattr(adventurer, ability) is None for ability in SHORT):
            return []
        bonuses = []
        if calling := self.of(adventurer):
            scores = ", ".join(f"{SHORT[prime]} {getattr(adventurer, prime)}" for prime in calling.primes)
            bonuses.append(XpBonus(calling.prime_percent(adventurer), scores))
        key = name_key(self.kindred_of(adventurer))
        bonuses += [
            XpBonus(kindred.xp_percent, kindred.name.lower())
            for kindred in self.kindreds
            if name_key(kindred.name) == key
        ][:1]
        return [bonus for bonus in bonuses if bonus.percent]


class SpacerClasses(Classes[SpacerClass]):
    DICE = {
        "stats": ("Each stat", "2d10+25"),
        "saves": ("Each save", "2d10+10"),
        "health": ("Health", "1d10+10"),
        MONEY: ("Credits", "2d10×10"),
    }
    FIELD = "spacers"

    def shipped(self) -> Iterable[tuple[str, bool, SpacerClass]]:
        return (("Mothership", True, calling) for calling in mothership.CLASSES)

    @property
    def skills(self) -> tuple[Skill, ...]:
        return mothership.SKILLS if self.book.skills is None else self.book.skills

    def skill(self, name: str) -> Skill:
        """One that is not on the list counts as trained."""
        return next((skill for skill in self.skills if name_key(skill.name) == name_key(name)), Skill(name))


def classes_of(board: Board, game: str) -> Classes[Any]:
    return AdventurerClasses(board, game) if game in GAMES else SpacerClasses(board, game)
