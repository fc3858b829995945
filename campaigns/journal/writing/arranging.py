"""Which moments a report's story tells, and in what order."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.journal.writing.links import fold
from campaigns.journal.writing.note_syntax import ParsedNote, says_more
from campaigns.journal.writing.prose import told
from campaigns.journal.writing.record import Moment, Record

STORY = {
    *("scene", "summary", "story", "journey", "place", "time", "condition"),
    *("death", "raising", "ritual", "soul", "retired", "recalled", "sale", "gift"),
}
OUTCOME = "outcome"  # the kind of what is left of a summary, once its first sentence has gone ahead

# Only a lower-case word surely ends a sentence: "Dr. Imre" does not.
_FIRST_SENTENCE = re.compile(r"(.*?(?<!\S)[a-z]+\.)(?: |$)(.*)", re.DOTALL)


def arranged(record: Record) -> list[Moment]:
    moments = [
        one
        for one in _with_late_arrivals(record.moments)
        if (told(one.what) if isinstance(one.what, ParsedNote) else _is_story(one.what))
    ]
    return list(_with_arrivals(list(_framed(moments)), record))


def _is_story(event: Event) -> bool:
    """Loot has a list of its own, so the story tells only of what comes with a sentence."""
    return event.kind in STORY or (event.kind == "loot" and "story" in event.data)


def _with_late_arrivals(moments: Sequence[Moment]) -> Iterator[Moment]:
    """One that was added afterwards is a note, and is told as the step would have been."""
    for one in moments:
        if isinstance(one.what, ParsedNote) and one.place:
            arrival = Event(EVERYONE, "", kind="place", data={"place": one.place})
            yield Moment(f"{one.key} arrival", one.at, arrival)
            if says_more(one.what.text):
                yield replace(one, what=one.what.without_arrival())
        else:
            yield one


def _framed(moments: Sequence[Moment]) -> Iterator[Moment]:
    """A summary's first sentence goes where its scene began, so the notes taken during it fall inside."""
    begun = {one.scene for one in moments if one.kind == "scene"}
    halves = {
        one.scene: match.groups() if (match := _FIRST_SENTENCE.match(one.words)) else (one.words, "")
        for one in moments
        if one.kind == "summary" and one.scene in begun and not one.secret
    }
    for one in moments:
        if one.kind == "scene":
            if one.scene in halves:
                yield replace(one, what=Event(EVERYONE, halves[one.scene][0], kind="scene"))
        elif one.kind == "summary" and one.scene in halves:
            yield replace(one, what=Event(EVERYONE, halves[one.scene][1], kind=OUTCOME))
        else:
            yield one


def _with_arrivals(moments: Sequence[Moment], record: Record) -> Iterator[Moment]:
    """A journey's end is an arrival too, if anything happens there. Arriving where one is, is none.

    Each gets a `path`: the place, and the one around it if the reader has not been there.
    """
    here, visited = "", set(map(fold, record.before.place if record.before else ()))
    for index, one in enumerate(moments):
        if one.kind != "place" or not one.place or one.secret:
            yield one
        if not one.place or one.secret or fold(one.place) == here:
            continue
        here = fold(one.place)
        around = [name for name in record.around.get(one.place, ()) if fold(name) not in visited]
        visited |= {here, *map(fold, around)}
        arrival = Event(EVERYONE, "", kind="place", data={"path": [one.place, *around[:1]]})
        later = (then for then in moments[index + 1 :] if not then.secret and fold(then.place) != here)
        if one.kind == "place":
            yield replace(one, what=arrival)
        elif (then := next(later, None)) and not then.place:
            yield Moment(f"{one.key} arrival", one.at, arrival)
