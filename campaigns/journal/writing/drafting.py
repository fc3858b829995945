"""A session's record as a first draft of its report."""

from campaigns.journal.writing.arranging import STORY
from campaigns.journal.writing.closing import EXPERIENCE, LOOT, closing
from campaigns.journal.writing.opening import opening
from campaigns.journal.writing.parts import Part
from campaigns.journal.writing.record import Record
from campaigns.journal.writing.retelling import retold
from campaigns.journal.writing.story import story

KINDS = STORY | LOOT | EXPERIENCE


def draft(record: Record) -> tuple[Part, ...]:
    told = retold(record)
    return (*opening(told), *story(told), *closing(record, told.moments))
