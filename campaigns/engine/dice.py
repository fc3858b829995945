"""Named dice. Rules ask a source for each face, so one round can be run again and come out the same."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct

from campaigns.engine.notation import Edge, Expression, parse
from campaigns.engine.pieces import Piece
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import Face, Throw

chance: random.Random = random.SystemRandom()

V = TypeVar("V", bound=StrEnum)


class Die(Struct, frozen=True):
    """One throw, named by who makes it and why. Its face is stored under `key`."""

    who: str  # a piece's id, or a word such as "party"
    purpose: str
    sides: int
    nth: int = 0  # among this roller's dice of this purpose and size in the round
    low: int = 1  # 0 for a check's d100
    secret: bool = False  # rolled for the Warden's eyes, so never by a player's hand
    from_zero: bool = False  # a d10 that is read 0 to 9; its 0 is stored as 10, like any d10's

    @property
    def key(self) -> str:
        return f"{self.who}/{self.purpose}/{self.sides}/{self.nth}"

    @property
    def faces(self) -> range:
        return range(self.low, self.low + self.sides)

    def shown(self, face: int) -> int:
        return face % self.sides if self.from_zero else face

    def read(self, typed: str) -> int:
        """Parses a face as it is printed on a real die, where 0 is a d10's ten and 00 a hundred."""
        typed = typed.strip()
        face = int(typed) if typed.isdecimal() and len(typed) < 6 else -1
        if face == 0 and self.low == 1 and self.sides in (10, 100):
            return self.sides
        if face not in self.faces:
            ending = f", not {typed}." if typed else "."
            raise Refused(f"A d{self.sides} shows {self._printed_range()}{ending}", self.key)
        return face

    def _printed_range(self) -> str:
        if self.low == 0:
            return "00 to 99"
        return "0 to 9" if self.from_zero else f"1 to {self.sides}"


class Verdict(Struct, frozen=True):
    """An outcome that the Warden may overrule, such as hit or miss."""

    who: str
    purpose: str
    nth: int
    value: str
    choices: tuple[str, ...]

    @property
    def key(self) -> str:
        return f"{self.who}/{self.purpose}/verdict/{self.nth}"


class Blank(Struct, frozen=True):
    """A number that the rules need and the sheet lacks."""

    who: str
    field: str
    label: str

    @property
    def key(self) -> str:
        return f"{self.who}/{self.field}"


class Total(Struct, frozen=True):
    value: int
    sum: str  # "2d10+1 (4, 7) = 12"
    faces: tuple[Face, ...] = ()

    def throw(self, label: str = "") -> Throw:
        is_one_face = [face.shown for face in self.faces if not face.dropped] == [self.value]
        return Throw(label=label, faces=self.faces, total=None if is_one_face else self.value)


def _written(face: Face) -> str:
    return f"{face.shown} dropped" if face.dropped else str(face.shown)


class Wanted(Exception):
    """The rules have stopped for real dice or missing numbers. Run them again once those are in."""

    def __init__(self, dice: Iterable[Die], blanks: Iterable[Blank]) -> None:
        self.dice, self.blanks = tuple(dice), tuple(blanks)


class Dice(ABC):
    """What rules roll with.

    A real die that has not been thrown yet gives a placeholder, and the rules run on. So dice that do not
    depend on each other are asked for together. Call `settle` before a roll that depends on an earlier one.
    """

    def __init__(self, spent: Iterable[Die | Verdict] = ()) -> None:
        self.rolled: list[Die] = []
        self.judged: list[Verdict] = []
        self._wanted: list[Die] = []
        self._blanks: dict[str, Blank] = {}
        self._spent = list(spent)
        self._counts: dict[str, Counter[str]] = {}  # by roller

    @abstractmethod
    def _face(self, die: Die) -> int | None:
        """The die's face, or None if it has to be asked for."""

    def _ruling(self, verdict: Verdict) -> str:
        return verdict.value

    def _next(self, who: str, name: str) -> int:
        # Counted by roller, since each of a mob gets new `Dice` and needs only its own count.
        if who not in self._counts:
            self._counts[who] = Counter(
                [used.key.rpartition("/")[0] for used in self._spent if used.who == who]
            )
        counts, key = self._counts[who], f"{who}/{name}"
        counts[key] += 1
        return counts[key] - 1

    def roll(
        self,
        who: str,
        purpose: str,
        sides: int,
        *,
        low: int = 1,
        secret: bool = False,
        from_zero: bool = False,
    ) -> int:
        die = Die(who, purpose, sides, self._next(who, f"{purpose}/{sides}"), low, secret, from_zero)
        if (face := self._face(die)) is None:
            self._wanted.append(die)
            return low
        self.rolled.append(die)
        return face

    def total(self, who: str, purpose: str, dice: Expression | str, *, secret: bool = False) -> Total:
        expression = parse(dice) if isinstance(dice, str) else dice
        tries = [
            self._roll_once(who, purpose, expression, secret) for _ in range(2 if expression.edge else 1)
        ]
        pick = min if expression.edge is Edge.DISADVANTAGE else max
        best = pick(tries, key=lambda tried: tried[0])
        value = best[0]
        faces = tuple(
            Face(face.sides, face.shown, face.dropped or tried is not best)
            for tried in tries
            for face in tried[1]
        )
        written = " or ".join(f"({', '.join(map(_written, rolled))})" for _, rolled in tries if rolled)
        if written == f"({value})":
            return Total(value, f"{expression} = {value}", faces)
        return Total(value, f"{expression} {written} = {value}" if written else str(value), faces)

    def _roll_once(
        self, who: str, purpose: str, expression: Expression, secret: bool
    ) -> tuple[int, list[Face]]:
        value, faces = 0, []
        for term in expression.terms:
            rolled = [self.roll(who, purpose, term.sides, secret=secret) for _ in range(term.count)]
            kept = term.kept(rolled)
            value += term.times * (sum(rolled[place] for place in kept) if term.sides else 1)
            faces += [Face(term.sides, face, place not in kept) for place, face in enumerate(rolled)]
        return value, faces

    def judge(self, who: str, purpose: str, natural: V) -> V:
        """The outcome that the dice gave, unless the Warden has overruled it with another of its enum."""
        kind = type(natural)
        nth = self._next(who, f"{purpose}/verdict")
        choices = tuple(choice.value for choice in kind)
        value = self._ruling(Verdict(who, purpose, nth, natural.value, choices))
        self.judged.append(Verdict(who, purpose, nth, value, choices))
        return kind(value)

    def number(self, piece: Piece, field: str, label: str) -> int:
        """A number from a sheet. If it is missing it is asked for, like a real die."""
        value: int | None = getattr(piece, field)
        if value is None:
            blank = Blank(piece.id, field, label)
            self._blanks[blank.key] = blank
        return 1 if value is None else value

    def settle(self) -> None:
        """Stops the rules, by raising Wanted, if any die or number so far was only a placeholder."""
        if self._wanted or self._blanks:
            raise Wanted(self._wanted, self._blanks.values())


class TableDice(Dice):
    """The live table's dice.

    A face that is not in `faces` is rolled and stored there, unless its roller uses real dice.
    """

    def __init__(
        self,
        faces: dict[str, int] | None = None,
        by_hand: Callable[[str], bool] = lambda who: False,
        rulings: Mapping[str, str] | None = None,
        spent: Iterable[Die | Verdict] = (),
    ) -> None:
        super().__init__(spent)
        self.faces = {} if faces is None else faces
        self._by_hand = by_hand
        self._rulings = rulings or {}

    def _face(self, die: Die) -> int | None:
        key = die.key
        if key not in self.faces and (die.secret or not self._by_hand(die.who)):
            self.faces[key] = chance.choice(die.faces)
        return self.faces.get(key)

    def _ruling(self, verdict: Verdict) -> str:
        ruled = self._rulings.get(verdict.key, "")
        return ruled if ruled in verdict.choices else verdict.value


class ScriptedDice(Dice):
    """A scenario file's dice: faces named "WHO PURPOSE", used in order. Any not given are rolled."""

    def __init__(self, given: Mapping[str, int | Sequence[int]]) -> None:
        super().__init__()
        self._given = {
            name: iter([faces] if isinstance(faces, int) else faces) for name, faces in given.items()
        }

    def _face(self, die: Die) -> int:
        name = f"{die.who} {die.purpose}"
        face = next(self._given.get(name, iter(())), None)
        if face is None:
            return chance.choice(die.faces)
        if face == 0 and die.from_zero:
            return die.sides
        if face not in die.faces:
            raise Refused(
                f'"{name}" is a d{die.sides} ({die.low} to {die.faces[-1]}): it cannot show {face}.'
            )
        return face
