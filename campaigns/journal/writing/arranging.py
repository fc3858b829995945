"""Which moments a report's story tells, and in what order."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.journal.writing.links import fold
from campaigns.journal.writing.note_syntax import ParsedNote, says_more
from campaigns.journal.writing.prose import told
from campaigns.journal.writing.record import Moment, Record
from campaigns.journal.writing.scenes import with_scenes

STORY = {
    *("scene", "summary", "story", "journey", "place", "time", "condition", "vote"),
    *("death", "raising", "ritual", "soul", "retired", "recalled", "sale", "gift"),
}


def arranged(record: Record) -> list[Moment]:
    moments = [
        moment
        for moment in _with_late_arrivals(record.moments)
        if (told(moment.what) if isinstance(moment.what, ParsedNote) else _is_story(moment.what))
    ]
    return list(_with_arrivals(with_scenes(moments, record.scenes), record))


def _is_story(event: Event) -> bool:
    """Whether the story tells this event. Loot has its own list, and is told only if it has a sentence."""
    return event.kind in STORY or (event.kind == "loot" and "story" in event.data)


def _with_late_arrivals(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Turns each arrival that was added afterwards, as a note, into the event that a step gives."""
    for moment in moments:
        if isinstance(moment.what, ParsedNote) and moment.place:
            arrival = Event(EVERYONE, "", kind="place", data={"place": moment.place})
            yield Moment(f"{moment.key} arrival", moment.at, arrival)
            if says_more(moment.what.text):
                yield replace(moment, what=moment.what.without_arrival())
        else:
            yield moment


def _with_arrivals(moments: Sequence[Moment], record: Record) -> Iterator[Moment]:
    """Adds an arrival at a journey's end if anything happens there, and drops one at the same place.

    Each arrival gets a `path`: the place, and the one around it if the reader has not been there.
    """
    here, visited = "", set(map(fold, record.before.place if record.before else ()))
    for index, moment in enumerate(moments):
        if moment.kind != "place" or not moment.place or moment.secret:
            yield moment
        if not moment.place or moment.secret or fold(moment.place) == here:
            continue
        here = fold(moment.place)
        around = [name for name in record.around.get(moment.place, ()) if fold(name) not in visited]
        visited |= {here, *map(fold, around)}
        arrival = Event(EVERYONE, "", kind="place", data={"path": [moment.place, *around[:1]]})
        later = (
            following
            for following in moments[index + 1 :]
            if not following.secret and fold(following.place) != here
        )
        if moment.kind == "place":
            yield replace(moment, what=arrival)
        elif (following := next(later, None)) and not following.place:
            yield Moment(f"{moment.key} arrival", moment.at, arrival)
