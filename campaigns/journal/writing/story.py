"""A report's story: the notes and events, laid out in paragraphs under each place."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from urllib.parse import quote

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.journal.writing import passages
from campaigns.journal.writing.arranging import OUTCOME, arranged
from campaigns.journal.writing.markup import LOG
from campaigns.journal.writing.note_syntax import ParsedNote, Sort
from campaigns.journal.writing.parts import BREAK, SPACE, Part, section
from campaigns.journal.writing.prose import capitalised, retold, subject_after, told, whereabouts
from campaigns.journal.writing.record import LULL, Moment, Record

PARAGRAPH_LENGTH = 380


def story(record: Record) -> list[Part]:
    return _story(_without_lone_links(arranged(record)), record.party_name)


def _tell(moment: Moment, subject: str) -> tuple[str, bool]:
    """The moment's text in the report, and whether it ends its paragraph."""
    what = moment.what
    if isinstance(what, ParsedNote):
        text = told(what, subject)
        return text, what.sort in (Sort.QUOTE, Sort.CLUE) or "\n" in text
    if path := what.data.get("path") if what.kind == "place" else None:
        return f"## {capitalised(whereabouts(path))}", True
    if what.kind in ("summary", OUTCOME) and moment.scene:
        link = f"[Blow by blow]({LOG}{quote(moment.scene, safe='')})"
        return f"{retold(moment.words, subject)} {link}".lstrip(), True
    return retold(moment.words, subject), False


def _without_lone_links(moments: Sequence[Moment]) -> list[Moment]:
    """Joins the link to a scene's log to the scene's opening, where it would be a paragraph by itself."""
    lone = {
        moment.scene
        for before, moment in pairwise(moment for moment in moments if not moment.secret)
        if moment.kind == OUTCOME and not moment.words and _tell(before, "")[1]
    }
    return [
        replace(moment, what=Event(EVERYONE, moment.words, kind="summary"))
        if moment.kind == "scene" and moment.scene in lone
        else moment
        for moment in moments
        if not (moment.kind == OUTCOME and moment.scene in lone)
    ]


def _story(moments: Sequence[Moment], party_name: str) -> list[Part]:
    """The story's parts.

    It is laid out as if it had no secrets, and each secret then follows the paragraph in which it fell.
    """
    open_parts = {
        part.key: part
        for part in _paragraphs([moment for moment in moments if not moment.secret], party_name)
    }
    parts: list[Part] = []
    held: list[Part] = []
    for moment in moments:
        if moment.secret:
            held.append(Part(moment.key, passages.for_warden(_tell(moment, party_name)[0])))
        elif part := open_parts.get(moment.key):
            if part.glue == BREAK:
                parts, held = parts + held, []
            parts.append(part)
    headed = next((part.text.startswith("## ") for part in open_parts.values()), False)
    return parts + held if headed else section("What happened", parts + held)


def _paragraphs(moments: Sequence[Moment], party_name: str) -> Iterator[Part]:
    length, last, text, in_scene = 0, None, "", False
    for moment, following in zip(moments, [*moments[1:], None], strict=False):
        lull = last is None or (moment.at - last > LULL and not in_scene)
        in_scene = moment.kind == "scene" or (in_scene and moment.kind != OUTCOME)
        fresh = lull or length > PARAGRAPH_LENGTH or moment.kind in ("journey", "scene")
        subject = party_name if fresh else subject_after(text, party_name)
        text, closes = _tell(moment, subject)
        if moment.kind == "place" and (following is None or following.kind in ("place", "journey")):
            text, closes = f"{subject} went on to {text.removeprefix('## ')}.", False
        fresh = fresh or (closes and moment.kind != OUTCOME)
        yield Part(moment.key, text, BREAK if fresh else SPACE)
        length, last = len(text) + (0 if fresh else length), None if closes else moment.at
        if moment.kind == "scene":
            text = ""  # after the foes are named, "They" would be taken for them
