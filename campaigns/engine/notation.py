"""Dice expressions as sheets hold them: `2d10+1`, `d%`, `1d6 × 10`, `4d6kh3`, `1d5 [+]`."""

import re
from enum import StrEnum
from functools import lru_cache
from math import prod

from msgspec import Struct

from campaigns.engine import limits
from campaigns.engine.refusal import Refused


class Edge(StrEnum):
    """Advantage or disadvantage: roll twice and keep one result."""

    NONE = ""
    ADVANTAGE = "+"
    DISADVANTAGE = "-"

    @property
    def mark(self) -> str:
        return f" [{self}]" if self else ""


def net_edge(*edges: Edge) -> Edge:
    """Combines edges. They do not stack, and one of each kind cancels."""
    kinds = set(edges) - {Edge.NONE}
    return kinds.pop() if len(kinds) == 1 else Edge.NONE


class Term(Struct, frozen=True):
    """`count` dice of `sides`, summed and multiplied. A plain number has no sides and is `times` alone."""

    count: int
    sides: int
    times: int = 1
    drop_lowest: int = 0
    drop_highest: int = 0

    @property
    def keeps(self) -> int:
        return self.count - self.drop_lowest - self.drop_highest

    def kept(self, faces: list[int]) -> list[int]:
        """The indexes of the faces that count."""
        rising = sorted(range(len(faces)), key=faces.__getitem__)
        return rising[self.drop_lowest : self.count - self.drop_highest]

    def __str__(self) -> str:
        size = abs(self.times)
        if not self.sides:
            return str(size)
        keep = ""
        if self.drop_lowest:
            keep = f"kh{self.keeps}"
        elif self.drop_highest:
            keep = f"kl{self.keeps}"
        return f"{self.count}d{self.sides}{keep}" + (f"×{size}" if size != 1 else "")


class Expression(Struct, frozen=True):
    terms: tuple[Term, ...]
    edge: Edge = Edge.NONE

    def __str__(self) -> str:
        text = "".join(("-" if term.times < 0 else "+") + str(term) for term in self.terms)
        return text.removeprefix("+") + self.edge.mark


SPELLINGS = str.maketrans("–—−×*＋", "---xx+")
_EDGE = re.compile(r"\[([+-])\]$")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?![\dd]))")
_TERM = re.compile(
    r"(?P<signs>[+-]{0,2})(?:(?P<before>\d+)x)?"
    r"(?:(?P<count>\d*)d(?P<sides>\d+|%)(?:(?P<choice>[kdp][hl]|[kdbw](?=\d)|k)(?P<chosen>\d*))?"
    r"|(?P<number>\d+)|\((?P<bracketed>[^()]+)\))"
    r"(?:x(?P<after>\d+))?(?=[+-]|$)",
    re.ASCII,
)
_LARGEST_NUMBER = 1_000_000
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 3)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    refuse_long(text)
    rest = _THOUSANDS.sub("", text.lower().translate(SPELLINGS))
    if re.match(r"\s*\d+\s+d", rest):
        rest = re.sub(r"(?<![d\d])(\d+)\s+d", r"\1d", rest)
    if re.search(r"\d\s+[\dd]", rest):
        raise Refused(f"“{text.strip()}” needs a + or - between its parts.")
    rest = "".join(rest.split())
    edge = Edge.NONE
    if marked := _EDGE.search(rest):
        edge, rest = Edge(marked[1]), rest[: marked.start()]
    terms = _terms(rest, 1)
    if not terms:
        raise Refused(f"“{text.strip()}” is not a dice expression. Try 2d10+1, d% or 1d6 × 10.")
    if sum(term.count for term in terms) > limits.DICE:
        raise Refused(f"A dice expression can have at most {limits.DICE} dice.")
    return Expression(terms, edge)


def refuse_long(text: str) -> None:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Refused(f"A dice expression can have at most {limits.EXPRESSION_LENGTH} characters.")


def _terms(text: str, times: int) -> tuple[Term, ...]:
    terms, position = list[Term](), 0
    while position < len(text):
        if not (found := _TERM.match(text, position)):
            return ()
        factor = times * (-1) ** found["signs"].count("-")
        factor *= prod(int(found[part] or 1) for part in ("before", "number", "after"))
        if abs(factor) > _LARGEST_NUMBER:
            raise Refused(f"A number in a dice expression can be at most {_LARGEST_NUMBER:,}.")
        if not found["bracketed"]:
            terms.append(Term(0, 0, factor) if found["number"] else _dice(found, factor))
        elif inner := _terms(found["bracketed"], factor):
            terms += inner
        else:
            return ()
        position = found.end()
    return tuple(terms)


def _dice(found: re.Match[str], times: int) -> Term:
    count, sides = int(found["count"] or 1), 100 if found["sides"] == "%" else int(found["sides"])
    if not 1 <= sides <= limits.SIDES:
        raise Refused(f"A die has from 1 to {limits.SIDES:,} sides, not {sides:,}.")
    if not (choice := found["choice"]):
        return Term(count, sides, times)
    chosen = int(found["chosen"] or 1)
    dropped = chosen if choice[0] in "dp" else count - chosen
    if not 0 <= dropped < count:
        verb = "drop" if choice[0] in "dp" else "keep"
        raise Refused(f"{count}d{sides} cannot {verb} {chosen} of its dice. Try 4d6kh3 or 4d6dl1.")
    if count > limits.DICE_TO_KEEP_FROM or sides > limits.SIDES_TO_KEEP_FROM:
        raise Refused(
            f"Keep and drop work on at most {limits.DICE_TO_KEEP_FROM} dice"
            f" of {limits.SIDES_TO_KEEP_FROM} sides."
        )
    if choice in ("kl", "w", "dh", "ph"):
        return Term(count, sides, times, drop_highest=dropped)
    return Term(count, sides, times, drop_lowest=dropped)


def range_as_dice(low: int, high: int, extra: int = 0) -> str:
    """The dice for a range: 2-8 is 2d4, and 2-7 is 1d6+1. `low` must be under `high`."""
    if low and high % low == 0 and (low == 1 or high // low in _USUAL_DICE):
        count, sides = low, high // low
    else:
        fits = [
            ((high - low) // (sides - 1), sides) for sides in _USUAL_DICE if (high - low) % (sides - 1) == 0
        ]
        count, sides = min(fits, default=(1, high - low + 1))
    plus = low - count + extra
    return f"{count}d{sides}" + (f"{plus:+}" if plus else "")
