"""Finds stat blocks in running text: labels that follow each other closely, each of them once."""

import re
from collections.abc import Iterator
from enum import Enum
from itertools import islice, pairwise
from typing import NamedTuple

from campaigns.engine.refusal import Refused
from campaigns.imports.readers.entries import Game
from campaigns.imports.readers.labels import Dialect, Label

# No search looks further than this, which keeps the time in step with the size of the text.
REACH = 400
MOST_LABELS = 60_000


class Block(NamedTuple):
    game: Game
    start: int
    end: int
    cells: dict[str, str]
    labels: dict[str, str]
    unread: list[str]


class Gap(Enum):
    """What lies between two labels."""

    VALUE = 1  # the first one's value
    NAME = 2  # more of the value, or else the next creature's name
    BREAK = 3  # the end of the block
    ASIDE = 4  # an open bracket, so the second label is part of the first one's value


_DECORATION = " -•▶|\t"
_BRACKETS = re.compile(r"[()\[\]]")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SENTENCE_END = re.compile(r"(?<!\bvs)(?<!\bft)(?<!\bNo)[.!?]\s+(?=[A-Z0-9“\"])")
_OWN_LABEL = re.compile(r"\n(?:[-•▶] ?)?[A-Z%][\w ./%]{1,30}: ?[^\s]")
_NAME_AFTER_VALUE = re.compile(r"(?:[;,|]|\band) (?:[0-9]+ )?[A-Z][a-z][\w' -]*[a-z] ?[-–—,]? ?$")
_NEXT_NAME = re.compile(r"(?:[;,|] |\sand |\s(?=[A-Z][a-z]))[^;,|()]*(?:(?<=[a-z] )\([0-9]+\): ?)?[(\[]?$")


def _left_open(text: str) -> int | None:
    """Where the last bracket is that the text does not close."""
    opened = []
    for bracket in _BRACKETS.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    return opened[-1] if opened else None


def _closer(text: str) -> int | None:
    """Where a bracket that was opened before the text is closed."""
    depth = 0
    for bracket in _BRACKETS.finditer(text):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            return bracket.start()
    return None


def _plain_gap(gap: str, wordy: bool) -> Gap:
    first, *lines = _BRACKETED.sub("()", gap).split("\n")
    lead = (lines[-1] if lines else first).strip(_DECORATION)
    if lead.endswith(":") or (lines and ":" in lead):
        return Gap.BREAK
    written = [line.strip(_DECORATION) for line in lines if not _OWN_LABEL.match(f"\n{line}")]
    value = "\n".join([first, *written])
    if re.search(r"\n\n[^\n]", value) or _SENTENCE_END.search(value):
        return Gap.BREAK
    if not wordy and any(re.match(r"(?:[0-9]+ )?[A-Z]", line) for line in written):
        return Gap.BREAK
    if any(re.match(r"(?:[0-9]+ )?[A-Z][^0-9(]*$", line) for line in written):
        return Gap.NAME
    return Gap.NAME if not lines and _NAME_AFTER_VALUE.search(first) else Gap.VALUE


def _may_open(label: Label) -> bool:
    """Whether a block can start at this label.

    Prose may start with "Attacks", but hardly with "Att", and a bare "DMG" ends a Mothership attack.
    """
    return label.firm or label.field in ("ac", "hd") or (len(label.word) <= 3 and label.field != "damage")


class Scanner:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text = text
        self.dialect = dialect
        self.labels = list(islice(dialect.labels(text), MOST_LABELS + 1))
        if len(self.labels) > MOST_LABELS:
            raise Refused(f"At most {MOST_LABELS:,} stats can be read at once. Bring them in parts.")

    def blocks(self, lenient: bool = False) -> Iterator[Block]:
        """The stat blocks in the text. If `lenient`, one label is enough to make one."""
        runs = [run for run in self._runs() if self._is_block(run, lenient)]
        for run, following in pairwise([*runs, None]):
            if run:
                yield self._block(run, following[0].start if following else len(self.text))

    def _runs(self) -> Iterator[list[Label]]:
        """Groups the labels into runs, each of which may be one creature's block."""
        run: list[Label] = []
        named = 0  # the index in the run of the last label that may have come after a name
        for label in self.labels:
            gap = self._gap(run, label) if run else Gap.BREAK
            repeated = any(label.field == earlier.field for earlier in run)
            if gap is Gap.ASIDE or (gap is Gap.VALUE and repeated and not label.firm):
                continue
            if gap is Gap.BREAK or (repeated and (gap is Gap.NAME or self._starts_again(run, label))):
                yield run
                run, named = [], 0
            elif repeated and named and len(run) - named <= 2 and label.field in self.dialect.core:
                yield run[:named]
                run, named = [earlier for earlier in run[named:] if earlier.field != label.field], 0
            elif repeated:
                continue
            elif gap is Gap.NAME:
                named = len(run)
            if run or _may_open(label):
                run.append(label)
        yield run

    def _starts_again(self, run: list[Label], label: Label) -> bool:
        return label.field == run[0].field and "\n" in self.text[run[-1].end : label.start]

    def _gap(self, run: list[Label], label: Label) -> Gap:
        if label.start - run[-1].end > REACH:
            return Gap.BREAK
        gap = self.text[run[-1].end : label.start]
        if "\n# " in f"\n{gap}" or (self._opener(run[0]) is not None and _closer(gap) is not None):
            return Gap.BREAK
        wordy = run[-1].field in self.dialect.wordy
        if (bracket := _left_open(gap)) is not None:
            if _plain_gap(gap[:bracket], wordy) is Gap.BREAK:
                return Gap.BREAK
            ahead = self.text[label.start : label.start + REACH // 2]
            closer = _closer(ahead)
            if gap.rstrip()[-1] in "([" and self._opens_block(ahead[:closer]):
                return Gap.BREAK
            if closer is not None and "\n\n" not in gap:
                return Gap.ASIDE
        return _plain_gap(gap, wordy)

    def _opens_block(self, text: str) -> bool:
        return len({label.field for label in islice(self.dialect.labels(text), 4)} & self.dialect.core) > 1

    def _opener(self, first: Label) -> int | None:
        """Where the bracket is that holds the whole block. A Mothership attack may come first inside it."""
        before = self.text[max(0, first.start - 80) : first.start]
        if (bracket := _left_open(before)) is None:
            return None
        inside = before[bracket + 1 :].strip()
        is_attack = self.dialect.game is Game.MOTHERSHIP and re.search(r"[0-9]d[0-9]|DMG", inside)
        if inside and (not is_attack or any(self.dialect.labels(inside))):
            return None
        return first.start - len(before) + bracket

    def _is_block(self, run: list[Label], lenient: bool) -> bool:
        fields = {label.field for label in run}
        firm = {label.field for label in run if label.firm} & self.dialect.core
        if not firm or not (fields & self.dialect.distinctive or {"level", "hp"} <= firm):
            return False
        if lenient or len(firm) > 2:
            return True
        if len(fields & self.dialect.core) > 1:
            return len(run) > 2 or run[1].start - run[0].end < 60
        if self.dialect.game is Game.OLD_SCHOOL or (opener := self._opener(run[0])) is None:
            return False
        return self.text[opener] == "[" or ":" in self.text[run[0].start : run[0].end]

    def _block(self, run: list[Label], limit: int) -> Block:
        opener = self._opener(run[0])
        start = run[0].start if opener is None else opener
        end = run[-1].end + self._last_value(run[-1], limit)
        cells, unread = {}, []
        if before := self.text[start : run[0].start].strip("([ \n"):
            cells["before"] = before
        for label, stop in zip(run, [*(label.start for label in run[1:]), end], strict=True):
            value = self.text[label.end : stop]
            if own := _OWN_LABEL.search(value):
                value, more = value[: own.start()], value[own.start() :]
                unread.append(more.strip(" \n-•"))
            cells[label.field] = re.sub(r"\n[-•▶]$", "", value.strip()).strip(" \n\t,;.|•·")
        if self.text[end : end + 1] in (")", "]"):
            end += 1
        return Block(self.dialect.game, start, end, cells, {label.field: label.word for label in run}, unread)

    def _last_value(self, label: Label, limit: int) -> int:
        """The length of a block's last value.

        It runs to the end of the line or sentence, unless it plainly goes on.
        """
        text = self.text[label.end : min(limit, label.end + REACH)]
        text = text[: _closer(text)]
        wordy = label.field in self.dialect.wordy
        for stop in re.finditer(rf"\n|{_SENTENCE_END.pattern}", text):
            value, rest = text[: stop.start()], text[stop.end() :]
            if _left_open(value) is not None and _closer(rest.partition("\n\n")[0]) is not None:
                continue
            unfinished = re.search(r"(?:[×+/]|\b(?:or|and|x)|^[0-9]+ \w+|\),)$", value) and rest[:1].strip()
            goes_on = re.match(r"[(\[] ?[+-]?[0-9]", rest) or (
                wordy and (unfinished or rest.startswith("or "))
            )
            if stop[0] != "\n" or not goes_on or (not value.endswith(",") and _starts_afresh(rest)):
                return stop.start()
        if label.end + len(text) == limit < len(self.text) and (name := _NEXT_NAME.search(text)):
            return name.start()
        return len(text)


def _starts_afresh(line: str) -> bool:
    return bool(re.match(r"[A-Z#][^\n(]*(?:\n|$|:)", line))
