"""Telling a hurried note from a written sentence, and finding where one still stands in a report."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from campaigns.journal.writing import passages, sources
from campaigns.journal.writing.links import PageIndex
from campaigns.journal.writing.parts import Part

_TOO_FEW, _ENOUGH = 6, 16  # words
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_ABBREVIATION = re.compile(
    r"\b(w/|b/c|(abt|bc|btw|dmg|esp|idk|npcs?|pcs?|ppl|prob|tho|thru|vs|x\d+|\d+x)\b)|[-=]>|\?\?| [&+=@] ",
    re.IGNORECASE,
)
# What is left out first when typing in a hurry.
_OFTEN_DROPPED = re.compile(r"\b(an?|the|his|her|their|its|our|my|was|were|had|that|who)\b", re.IGNORECASE)
_NO_SUBJECT = re.compile(
    r"(^|[.!?] )(says|said|claims|thinks|knows|wants|needs|seems|looks|owes|offers|asks|works|lives|swears|"
    r"has|had|is|was|won['’]t|can['’]t|doesn['’]t|didn['’]t|wouldn['’]t) (?![^.!]*\?)",
    re.IGNORECASE,
)
_PAST_TENSE = re.compile(
    r"\b(\w{2,}ed|\w+[ao]ught|was|were|had|did|[cw]ould|ate|began|bit|bled|blew|broke|burnt|came|chose|crept|"
    r"cut|drank|drew|fed|fell|felt|fled|flew|found|gave|got|grew|heard|held|hid|hit|hung|kept|knew|lay|led|"
    r"left|let|lit|lost|made|met|paid|put|ran|rang|read|rode|rose|said|sang|sank|sat|saw|sent|set|shook|shot|"
    r"shut|slept|sold|spent|spoke|stole|stood|struck|swam|swore|threw|told|took|tore|went|woke|won|wore)\b",
    re.IGNORECASE,
)


class Shorthand(Struct, frozen=True):
    """A terse note that stands in the report just as it was drafted."""

    note: str  # its key
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def is_shorthand(text: str) -> bool:
    """Whether it is abbreviated, very short or lacks a subject, or is short and unlike a told story."""
    words = PageIndex().unlinked(text).replace("\\", "")
    count = len(_WORD.findall(words))
    if count < _TOO_FEW or _ABBREVIATION.search(words) or _NO_SUBJECT.search(words):
        return True
    return count < _ENOUGH and not (_PAST_TENSE.search(words) and _OFTEN_DROPPED.search(words))


def find(text: str, parts: Sequence[Part], notes: Mapping[str, str]) -> Iterator[Shorthand]:
    """The shorthand that readers would get word for word, in order. `notes` are as typed, by key."""
    by_opening: dict[str, list[Part]] = defaultdict(list)
    for part in parts:
        is_a_line = "\n" not in part.text and not part.text.startswith(("#", ">"))
        if part.key in notes and is_a_line and not passages.has_marks(part.text):
            for opening in sources.split(part.text)[:1]:
                by_opening[opening.text].append(part)
    if not by_opening:
        return
    done = 0
    for sentence in sources.split(text):
        waiting = by_opening.get(sentence.text, [])
        if told := next((part for part in waiting if text.startswith(part.text, sentence.start)), None):
            waiting.remove(told)
            if not sentence.secret and sentence.start >= done:
                done = sentence.start + len(told.text)
                # The subject that the draft adds counts as words. A clue's label does not.
                if is_shorthand(notes[told.key] if re.search("[:“]", told.text) else told.text):
                    yield Shorthand(told.key, told.text, sentence.start)
