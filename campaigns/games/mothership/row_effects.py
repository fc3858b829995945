"""Reads what a Wound or Panic row asks for out of the Warden's own words. What it misses is added by hand."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache

from msgspec import Struct

from campaigns.engine import limits, notation
from campaigns.engine.conditions import KINDS_OF_ROLL
from campaigns.engine.notation import Edge
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Span
from campaigns.engine.words import capitalized, listed
from campaigns.games.mothership.spacers import SAVES, STATS

_MOST_EFFECTS = 8
_LONGEST_HEADING = 40


class Gauge(Enum):
    STRESS = "Stress"
    MINIMUM_STRESS = "minimum Stress"
    BLEEDING = "Bleeding"


class Gain(Struct, frozen=True):
    gauge: Gauge
    amount: str  # a number or dice
    sign: int = 1
    others: bool = False  # for the rest of the crew

    @property
    def label(self) -> str:
        whose = " for the others" if self.others else ""
        return f"{'+' if self.sign > 0 else '−'}{self.amount} {self.gauge.value}{whose}"


class Condition(Struct, frozen=True):
    name: str
    edge: Edge = Edge.NONE
    rolls: tuple[str, ...] = ()  # all, if empty
    span: Span = Span.UNTIL_LIFTED
    length: str = ""  # a number or dice

    @property
    def label(self) -> str:
        rolls = listed(KINDS_OF_ROLL.get(roll, roll.capitalize()) for roll in self.rolls)
        on = f"{self.edge.mark} on {rolls or 'all rolls'}" if self.edge else ""
        lasting = self.span.removesuffix("s") if self.length == "1" else self.span
        return f"{self.name}{on}" + (f", {self.length} {lasting}" if self.span else "")


RowEffect = Gain | Condition

_WORDS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_AMOUNT = rf"(?:[0-9]{{0,2}}d[0-9]{{1,3}}(?:\+[0-9]{{1,2}})?|[0-9]{{1,2}}|{'|'.join(list(_WORDS)[2:])})\b"
_GAUGE = r"(?:(?P<minimum>min(?:imum|\.)? )?stress|(?P<bleeding>bleed(?:ing|s)?))\b"
_SIGNED = rf"(?:(?P<sign>[+-]) ?)?(?P<amount>{_AMOUNT})"
_OF_SOMETHING_ELSE = r"(?! ?(?:rounds?|turns?|days?|minutes?|hours?|dmg|damage|or)\b)"
_GAINS = (
    re.compile(rf"\b{_GAUGE}:? ?(?:(?:[a-z]+ )?by )?\(?{_SIGNED}{_OF_SOMETHING_ELSE}"),
    re.compile(rf"(?<!\w){_SIGNED} (?:more |extra |points? of )?{_GAUGE}"),
)
_LESS = re.compile(r"\b(?:reduc|los[et]|remov|reliev|lower|decreas|drop)\w* (?:(?:your|their|by) )?$")
_FALLS = re.compile(r"\b(?:reduc|decreas|drop|fall)")
_OTHERS = re.compile(r"\b(?:crew ?(?:members?|mates?)?|allies|others|friends|friendl(?:y|ies)|nearby)\b")
_EVERYONE = re.compile(r"\b(?:every(?:one|body)|you and)\b(?! else)|\b(?P<else>every(?:one|body) else)\b")
_EDGE = re.compile(r"\[(?P<mark>[+-])\]|\b(?P<word>(?:dis)?advantage)\b")
_LASTS = re.compile(
    rf"\b(?:for|next) (?:(?P<length>{_AMOUNT}|an?) )?(?P<span>round|turn|day|action|roll)s?\b"
)
_ROLLS = (*STATS, *SAVES, "attack", "panic", "rest")
_SENTENCE_END = re.compile(r"(?<![Mm]in)[.!;](?: |$)")
_NO_CONDITION = re.compile(
    r"[0-9\[]|\b(?:stress|min|bleed(?:ing|s)?$|(?:dis)?advantage|you|your|gain|take|roll|make|save|no)\b"
)
_SIGNS = str.maketrans("–—−＋", "---+")


@lru_cache(maxsize=256)
def read_effects(row: str, unnamed: str) -> tuple[RowEffect, ...]:
    """What the row offers. A condition takes the row's heading as its name, or else `unnamed`."""
    text = " ".join(row[: limits.NOTE].translate(_SIGNS).split())
    sentences = [sentence.casefold() for sentence in _SENTENCE_END.split(text)]
    effects: list[RowEffect] = [gain for sentence in sentences for gain in _gains(sentence)]
    heading = _heading(text)
    conditions = (_condition(heading or unnamed, sentence) for sentence in sentences)
    if condition := next(filter(None, conditions), None):
        effects.append(condition)
    elif heading or re.search(r"\bcondition\b", text, re.IGNORECASE):
        effects.append(Condition(heading or unnamed))
    return tuple(dict.fromkeys(effects))[:_MOST_EFFECTS]


def _gains(sentence: str) -> Iterator[Gain]:
    position = 0
    # The earlier spelling wins, so that the 3 of "Bleeding +3 Stress +1" is read once.
    while matches := [found for pattern in _GAINS if (found := pattern.search(sentence, position))]:
        found = min(matches, key=lambda match: match.start())
        position = found.end()
        if not (amount := _amount(found["amount"])):
            continue
        gauge = Gauge.MINIMUM_STRESS if found["minimum"] else Gauge.STRESS
        gauge = Gauge.BLEEDING if found["bleeding"] else gauge
        opening = sentence[: found.start()]
        sign = -1 if found["sign"] == "-" or _LESS.search(opening) or _FALLS.search(found[0]) else 1
        everyone = _EVERYONE.search(opening)
        others = bool(everyone or _OTHERS.search(opening))
        if not others or (everyone and not everyone["else"]):
            yield Gain(gauge, amount, sign)
        if others:
            yield Gain(gauge, amount, sign, others=True)


def _amount(text: str) -> str:
    """A number or dice in plain form, or nothing if it cannot be rolled."""
    with suppress(Refused):
        return str(notation.parse(_WORDS.get(text, text))).lstrip("0")
    return ""


def _heading(text: str) -> str:
    """The few words that name a row, such as "Cracked rib"."""
    heading = re.split(r"[.!;:,(]| - ", text, maxsplit=1)[0].strip()
    if (
        len(heading) > _LONGEST_HEADING
        or len(heading.split()) > 5
        or _NO_CONDITION.search(heading.casefold())
    ):
        return ""
    return heading.capitalize() if heading.isupper() else capitalized(heading)


def _condition(name: str, sentence: str) -> Condition | None:
    if not (found := _EDGE.search(sentence)) or _OTHERS.search(sentence[: found.start()]):
        return None
    edge = Edge(found["mark"] or ("-" if found["word"].startswith("dis") else "+"))
    rolls = tuple(roll for roll in _ROLLS if re.search(rf"\b{roll}s?\b", sentence))
    if not rolls and re.search(r"\bsaves\b", sentence) and not re.search(r"\b(?:checks|rolls)\b", sentence):
        rolls = ("save",)
    if not (lasts := _LASTS.search(sentence)) or not (length := _amount(lasts["length"] or "1")):
        return Condition(name, edge, rolls)
    span = Span.ROUNDS if lasts["span"] in ("action", "roll") else Span(f"{lasts['span']}s")
    return Condition(name, edge, rolls, span, length)
