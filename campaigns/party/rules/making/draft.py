"""A character who is being made, and the dice that have been rolled for them."""

import re
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from campaigns.engine.dice import Dice, ScriptedDice, Total
from campaigns.engine.notation import Term, parse
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.refusal import Refused

MOST_MONEY = 999_999


class Page(StrEnum):
    REAL_DICE = "dice"
    TYPED = "typed"
    CLASS = "class"
    DETAILS = "details"
    GEAR = "gear"
    REVIEW = "review"


class Rolled(Struct, frozen=True):
    value: Annotated[int, Meta(ge=0, le=MOST_MONEY)]
    sum: str  # "3d6 (2, 5, 6) = 13", or "13, typed"
    faces: tuple[int, ...] = ()  # those that count


class Draft(Piece, frozen=True, kw_only=True, tag="making"):
    """The sheet is left as it is until the draft is finished."""

    page: Page = Page.CLASS
    by_warden: bool = False
    put_aside: bool = False
    at_random: bool = False  # nothing in it was chosen, so another roll loses nothing
    by_hand: bool = False  # with real dice
    tries: int = 0  # how often the numbers have been rolled or given
    rolled: dict[str, Rolled] = {}  # by `Throw.key`
    calling: str = ""
    kindred: str = ""
    alignment: str = ""
    stat: str = ""  # the one that the class adjusts by choice
    skills: tuple[str, ...] = ()
    trauma: str = ""
    spells: str = ""  # one to a line
    weapons: tuple[str, ...] = ()  # names from the armoury, or lines
    gear: tuple[str, ...] = ()


def draft_id(who: str) -> str:
    return f"making-{who}"


def draft_of(board: Board, who: str) -> Draft | None:
    return board.find(draft_id(who), Draft)


class Throw(Struct, frozen=True):
    """One of the numbers that a new character rolls."""

    key: str
    label: str
    dice: str
    least: int
    most: int

    def _pool(self) -> Term | None:
        """Its dice, if they are all of a kind."""
        pools = [term for term in parse(self.dice).terms if term.sides]
        return pools[0] if len(pools) == 1 and not parse(self.dice).edge else None

    @property
    def in_hand(self) -> str:
        """What a player with real dice picks up, without anything that the app adds."""
        pool = self._pool()
        return (
            str(Term(pool.count, pool.sides, 1, pool.drop_lowest, pool.drop_highest)) if pool else self.dice
        )

    @property
    def added(self) -> str:
        """What follows the dice, such as "+25"."""
        return self.dice.removeprefix(self.in_hand) if self.dice.startswith(self.in_hand) else ""

    def roll(self, dice: Dice) -> Rolled:
        total = dice.total("new", self.key, self.dice)
        return Rolled(self._within(total.value), total.sum, _faces(total))

    def typed(self, text: str) -> Rolled:
        digits = text.replace(",", "").strip()
        if not (re.fullmatch(r"[0-9]{1,9}", digits) and self.least <= int(digits) <= self.most):
            raise Refused(f"Give a whole number from {self.least} to {self.most:,}.", self.key)
        return Rolled(int(digits), f"{int(digits)}, typed")

    def thrown(self, text: str) -> Rolled:
        """Reads real dice: their total, or each face, as in "4 5 2"."""
        if (pool := self._pool()) is None:
            return self.typed(text)
        numbers = re.split(r"[\s,+./;-]+", text.strip(" ,+./;"))
        if len(numbers) not in (1, pool.count) or not all(re.fullmatch("[0-9]{1,6}", n) for n in numbers):
            raise Refused(f"Give the total of {self.in_hand}, or each die's face.", self.key)
        if len(numbers) == pool.count:
            return self._from_faces(
                [int(number) or (10 if pool.sides == 10 else 0) for number in numbers], pool
            )
        if not pool.keeps <= (shown := int(numbers[0])) <= pool.keeps * pool.sides:
            rest = " The app adds the rest." if self.in_hand != self.dice else ""
            raise Refused(f"{self.in_hand} shows {pool.keeps} to {pool.keeps * pool.sides}.{rest}", self.key)
        value = shown * pool.times + sum(term.times for term in parse(self.dice).terms if not term.sides)
        return Rolled(self._within(value), f"{self.dice} ({shown} on real dice) = {value}")

    def _from_faces(self, faces: list[int], pool: Term) -> Rolled:
        if not all(1 <= face <= pool.sides for face in faces):
            raise Refused(f"A d{pool.sides} shows 1 to {pool.sides}.", self.key)
        rolled = self.roll(ScriptedDice({f"new {self.key}": faces}))
        return Rolled(rolled.value, f"{rolled.sum} on real dice", rolled.faces)

    def _within(self, value: int) -> int:
        return max(self.least, min(value, self.most))


def _faces(total: Total) -> tuple[int, ...]:
    if not (shown := re.search(r"\((.*?)\)", total.sum)):
        return (total.value,) if "d" in total.sum and total.value >= 0 else ()
    return tuple(int(face) for face in shown[1].split(", ") if face.isdecimal())
