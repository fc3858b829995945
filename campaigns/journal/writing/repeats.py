"""Finding what a session's record says twice, so that its report can say it once."""

import re
from collections.abc import Iterable, Iterator, Sequence

from campaigns.journal.writing import passages
from campaigns.journal.writing.note_syntax import ParsedNote, Sort
from campaigns.journal.writing.ordinary_words import SMALL_WORDS
from campaigns.journal.writing.record import LULL, Moment

_NEAR = 6  # moments either side
_DOUBT = re.compile(r"\b(not|no|never|nearly|almost|if|might|would|will|tried|tries)\b|n['’]t\b|\?")


def roots(text: str) -> set[str]:
    """The words that carry its sense, cut so that "picked the locks" is "pick a lock"."""
    words = re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", text.casefold()))
    return {re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word) for word in words if word not in SMALL_WORDS}


def notes_near(moments: Sequence[Moment], index: int, *, players: bool = False) -> Iterator[str]:
    """The plain notes around that moment, in lower case: the Warden's, and perhaps the players'."""
    for moment in moments[max(0, index - _NEAR) : index + _NEAR + 1]:
        note = moment.what
        is_plain = isinstance(note, ParsedNote) and note.sort is Sort.NOTE and (players or not moment.by)
        if is_plain and abs(moment.at - moments[index].at) <= LULL:
            yield passages.seen(note.text, secrets=False).casefold()


def is_noted(words: str, notes: Iterable[str]) -> bool:
    """Whether one of the notes says all of that, and without a doubt."""
    wanted = roots(words)
    return bool(wanted) and any(wanted <= roots(note) and not _DOUBT.search(note) for note in notes)


def is_death_noted(name: str, notes: Iterable[str]) -> bool:
    died = re.compile(
        rf"(^|[.,;] )(\[\[)?{re.escape(name.casefold())}(\]\])? (died|dies|is dead|was killed)\b"
    )
    return any(died.search(note) and not _DOUBT.search(note) for note in notes)


def without_repeats(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Leaves out a note that was sent twice, and an event that a note or the event before has told."""
    for index, moment in enumerate(moments):
        earlier = moments[index - 1] if index else None
        is_again = earlier and (earlier.what, earlier.by) == (moment.what, moment.by)
        if earlier and is_again and moment.kind in ("", "story") and moment.at - earlier.at <= LULL:
            continue
        notes = notes_near(moments, index)
        if moment.kind == "death" and is_death_noted(str(moment.data.get("name")), notes):
            continue
        if not (moment.data.get("gist") and is_noted(moment.data["gist"], notes)):
            yield moment
