"""Where a picture or a player's memory goes in a report, however much has been rewritten."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property

from campaigns.journal.writing import passages
from campaigns.journal.writing.parts import BREAK, Part
from campaigns.journal.writing.sources import stems

_STORY_HEADING = "What happened"
_PARTS_TRIED = 12  # before a place is looked for only by the headings
_SHARED_WORDS = 2


class Places:
    """Finds places in `text`, which was drafted as `parts`. Each is the end of a paragraph."""

    def __init__(self, text: str, parts: Sequence[Part]) -> None:
        self.text = text
        closing = next((index for index, part in enumerate(parts) if _heads_a_total(part)), len(parts))
        self.story, self.totals = parts[:closing], parts[closing:]

    def at_time(self, at: datetime, times: Mapping[str, datetime]) -> int:
        """After what the story tells up to then. `times` has the time of each note and event, by key."""
        later = (index for index, part in enumerate(self.story) if times.get(part.key.split(" ")[0], at) > at)
        earlier = self.story[: next(later, None)][::-1]
        headings = [part for part in earlier[_PARTS_TRIED:] if part.text.startswith("## ")]
        for part in (*earlier[:_PARTS_TRIED], *headings[:_PARTS_TRIED]):
            if (start := self.text.find(part.text)) >= 0:
                return self._end_of_paragraph(start)
            if end := self._most_like(part.text, len(stems(part.text)) // 2):
                return end
        return self.end_of_story

    def beside(self, words: str) -> int:
        """After the paragraph that seems to tell of the same thing, or else after the story."""
        return self._most_like(words, 0) or self.end_of_story

    @cached_property
    def end_of_story(self) -> int:
        headings = {part.text for part in self.totals if _heads_a_total(part)}
        first = next((start for start, end in self._spans if self.text[start:end].strip() in headings), None)
        return len(self.text[:first].rstrip())

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return passages.paragraphs(self.text)

    @cached_property
    def _story_stems(self) -> dict[int, frozenset[str]]:
        """The words of each paragraph of the story, by where it ends."""
        party = {part.text for part in self.story[:1] if part.key == "party"}
        return {
            end: stems(self.text[start:end])
            for start, end in self._spans
            if start < self.end_of_story and not self.text.startswith(tuple(party), start)
        }

    def _end_of_paragraph(self, offset: int) -> int:
        return self._spans[bisect_left(self._spans, offset, key=lambda span: span[1])][1]

    def _most_like(self, words: str, least: int) -> int:
        """The end of the paragraph that shares most of these words, or 0 if none shares enough."""
        wanted = stems(words)
        shared = {end: len(wanted & theirs) for end, theirs in self._story_stems.items()}
        best = max(shared, key=shared.__getitem__, default=0)
        return best if best and shared[best] >= max(least, _SHARED_WORDS) else 0


def _heads_a_total(part: Part) -> bool:
    """Whether it is the heading of a section after the story, such as the loot. Its title is its key."""
    return part.key != _STORY_HEADING and f"## {part.key}" in part.text.splitlines()


def put_in(text: str, at: int, paragraph: str) -> str:
    return BREAK.join(filter(None, (text[:at].rstrip(), paragraph, text[at:].lstrip("\n"))))


def take_out(text: str, paragraph: str) -> str:
    """The text without that paragraph, if it stands there word for word."""
    for start, end in passages.paragraphs(text):
        if text[start:end].strip() == paragraph:
            return BREAK.join(filter(None, (text[:start].rstrip(), text[end:].lstrip("\n"))))
    return text
