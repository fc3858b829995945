"""Mothership's percentile check."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from campaigns.engine.dice import Dice
from campaigns.engine.notation import Edge
from campaigns.engine.result_cards import Throw, kept_of
from campaigns.engine.words import ruled

RULE = "mothership#checks"


class Grade(StrEnum):
    """Best first."""

    CRITICAL_SUCCESS = "critical success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical failure"

    @property
    def passed(self) -> bool:
        return self in (Grade.CRITICAL_SUCCESS, Grade.SUCCESS)


_RANK = {grade: rank for rank, grade in enumerate(Grade)}


def grade_of(face: int, target: int) -> Grade:
    double = face % 11 == 0
    if face == 0 or face < min(target, 90):
        return Grade.CRITICAL_SUCCESS if double else Grade.SUCCESS
    return Grade.CRITICAL_FAILURE if double else Grade.FAILURE


def _kept(faces: tuple[int, ...], target: int, edge: Edge) -> int:
    pick = max if edge is Edge.DISADVANTAGE else min
    return pick(faces, key=lambda face: (_RANK[grade_of(face, target)], face))


class Check(Struct, frozen=True):
    faces: tuple[int, ...]
    stat: int
    bonus: int
    edge: Edge
    grade: Grade

    @property
    def passed(self) -> bool:
        return self.grade.passed

    @property
    def face(self) -> int:
        """The roll that counts."""
        return _kept(self.faces, self.stat + self.bonus, self.edge)

    def throw(self, label: str = "", *, target_shown: bool = True) -> Throw:
        target = self.stat + self.bonus if target_shown else None
        return Throw(label=label, faces=kept_of(100, self.faces, self.face), target=target)

    def sum(self, *, target_shown: bool = True) -> str:
        """Such as "72 against 35. Failure". The players' version of a foe's check leaves the target out."""
        target, face = self.stat + self.bonus, self.face
        text = f"{face:02}"
        if self.edge:
            text += f" (of {self.faces[0]:02} and {self.faces[1]:02}{self.edge.mark})"
        if target_shown:
            text += f" against {target}" + (f" ({self.stat} + {self.bonus})" if self.bonus else "")
        text += f". {self.grade.capitalize()}"
        if self.grade is not grade_of(face, target):
            return text + ruled(True)
        return f"{text} (90 and over always fails)" if target_shown and 90 <= face < target else text


def roll_check(
    dice: Dice, who: str, purpose: str, stat: int, bonus: int = 0, edge: Edge = Edge.NONE
) -> Check:
    faces = tuple(dice.roll(who, purpose, 100, low=0) for _ in range(2 if edge else 1))
    natural = grade_of(_kept(faces, stat + bonus, edge), stat + bonus)
    return Check(faces, stat, bonus, edge, dice.judge(who, purpose, natural))


@lru_cache(maxsize=512)
def grade_odds(target: int, edge: Edge = Edge.NONE) -> dict[Grade, Fraction]:
    once = Counter(grade_of(face, target) for face in range(100))
    if not edge:
        return {grade: Fraction(once[grade], 100) for grade in Grade}
    pick = max if edge is Edge.DISADVANTAGE else min
    odds = dict.fromkeys(Grade, Fraction(0))
    for first in Grade:
        for second in Grade:
            odds[pick(first, second, key=_RANK.__getitem__)] += Fraction(once[first] * once[second], 10_000)
    return odds


@lru_cache(maxsize=512)
def pass_chance(target: int, edge: Edge = Edge.NONE) -> float:
    return float(sum(odds for grade, odds in grade_odds(target, edge).items() if grade.passed))
