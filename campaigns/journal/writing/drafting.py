"""A session's record as a first draft of its report."""

from campaigns.journal.writing.arranging import STORY
from campaigns.journal.writing.closing import EXPERIENCE, LOOT, afflictions, closing, where_left
from campaigns.journal.writing.opening import opening
from campaigns.journal.writing.parts import BREAK, LINE, Part, assemble
from campaigns.journal.writing.record import Record
from campaigns.journal.writing.story import story

__all__ = ["BREAK", "KINDS", "LINE", "Part", "afflictions", "assemble", "draft", "where_left"]

KINDS = STORY | LOOT | EXPERIENCE


def draft(record: Record) -> tuple[Part, ...]:
    return (*opening(record), *story(record), *closing(record))
