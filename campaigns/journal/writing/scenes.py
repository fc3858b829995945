"""Putting the sentences that tell a scene among the notes that were taken during it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.journal.writing.record import Moment

OUTCOME = "outcome"  # the kind of a scene's last words, which its log's link follows

# Only a lower-case word surely ends a sentence: "Dr. Imre" does not.
_FIRST_SENTENCE = re.compile(r"(.*?(?<!\S)[a-z]+\.)(?: |$)(.*)", re.DOTALL)


def with_scenes(moments: Sequence[Moment], stories: Mapping[str, Sequence[Moment]]) -> list[Moment]:
    """The moments with each scene's story, or else its summary. Its opening has the kind "scene"."""
    told = list(_with_summaries(moments, stories))
    for scene, story in stories.items():
        _weave_in(told, scene, story)
    return list(_with_fatal_falls(told))


def _with_fatal_falls(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Does not name someone again whose death comes straight after their fall."""
    before = ""
    for moment in moments:
        if moment.kind == "death" and not moment.secret:
            name = re.escape(str(moment.data.get("name")))
            fall = rf"(brought {name} down( again)?|\b{name} (fell|went down|was struck down)[^,]*)\.$"
            moment = moment.saying("It proved fatal.") if re.search(fall, before) else moment
        yield moment
        if not moment.secret:
            before = moment.words if moment.kind == "highlight" else ""


def _as(kind: str, moment: Moment, words: str) -> Moment:
    return replace(moment, what=Event(EVERYONE, words, kind=kind))


def _weave_in(moments: list[Moment], scene: str, story: Sequence[Moment]) -> None:
    """Puts the opening in place of the scene's heading, and the ending in place of its summary.

    A scene that spans sessions lacks one or both.
    """
    opening, *rest = story
    ends = {moment.kind: at for at, moment in enumerate(moments) if moment.scene == scene}
    if (last := ends.get("summary")) is not None:
        words = rest.pop().words if rest and rest[-1].at == moments[last].at else ""
        moments[last] = _as(OUTCOME, moments[last], words)
    if (first := ends.get("scene")) is not None:
        moments[first] = _as("scene", moments[first], opening.words)
    else:
        first = bisect_left(moments, opening.at, key=lambda moment: moment.at)
        moments.insert(first, _as("scene", opening, opening.words))
    for sentence in rest:
        first = bisect_left(moments, sentence.at, first + 1, key=lambda moment: moment.at)
        moments.insert(first, sentence)


def _with_summaries(moments: Sequence[Moment], stories: Mapping[str, object]) -> Iterator[Moment]:
    """Moves the first sentence of a summary to where its scene began, so that notes fall before the rest."""
    begun = {moment.scene for moment in moments if moment.kind == "scene"}
    halves = {
        moment.scene: match.groups() if (match := _FIRST_SENTENCE.match(moment.words)) else (moment.words, "")
        for moment in moments
        if moment.kind == "summary" and moment.scene in begun and not moment.secret
    }
    for moment in moments:
        if moment.scene in stories:
            yield moment
        elif moment.kind == "scene":
            if moment.scene in halves:
                yield _as("scene", moment, halves[moment.scene][0])
        elif moment.kind == "summary" and moment.scene in halves:
            yield _as(OUTCOME, moment, halves[moment.scene][1])
        else:
            yield moment
