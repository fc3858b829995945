"""A report's story: the notes and events, laid out in paragraphs under each place."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from urllib.parse import quote

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.journal.writing import passages
from campaigns.journal.writing.arranging import arranged
from campaigns.journal.writing.markup import LOG, literal
from campaigns.journal.writing.names import Linker
from campaigns.journal.writing.note_syntax import ParsedNote, Sort
from campaigns.journal.writing.parts import BREAK, SPACE, Part, section
from campaigns.journal.writing.phrases import in_prose, subject_after, whereabouts, with_capital
from campaigns.journal.writing.prose import Voice, open_words, secret_words, told
from campaigns.journal.writing.record import LULL, NARRATED, Moment, Record
from campaigns.journal.writing.scenes import OUTCOME

PARAGRAPH_LENGTH = 380
SCENE_PARAGRAPH_LENGTH = 550


def story(record: Record) -> list[Part]:
    """The story's parts.

    It is laid out as if it had no secrets, and each secret then follows the paragraph in which it fell.
    """
    moments, party_name = _without_lone_links(arranged(record)), record.party_name
    known, every = (record.names_known(secrets=secrets) for secrets in (False, True))
    public = [moment for moment in moments if _is_public(moment)]
    open_parts = {part.key: part for part in _paragraphs(public, party_name, Linker(known))}
    parts: list[Part] = []
    held: list[Part] = []
    for moment in moments:
        if not moment.secret and (part := open_parts.get(moment.key)):
            if part.glue == BREAK:
                parts, held = parts + held, []
            parts.append(part)
        held += _secret_part(moment, Voice(party_name, moment.by, linker=Linker(every)))
    headed = next((part.text.startswith("## ") for part in open_parts.values()), False)
    return parts + held if headed else section("What happened", parts + held)


def _is_public(moment: Moment) -> bool:
    note = moment.what
    return not moment.secret and not (isinstance(note, ParsedNote) and not open_words(note, Voice()))


def _secret_part(moment: Moment, voice: Voice) -> list[Part]:
    """A secret moment as a Warden's passage, or else any passages of a note."""
    note = moment.what if isinstance(moment.what, ParsedNote) else None
    if moment.secret:
        return [Part(moment.key, passages.for_warden(told(note, voice) if note else _tell(moment, voice)[0]))]
    words = secret_words(note, voice) if note else ""
    return [Part(f"{moment.key} secret", words)] if words else []


def _tell(moment: Moment, voice: Voice) -> tuple[str, bool]:
    """The moment's text in the report, and whether it ends its paragraph."""
    what = moment.what
    if isinstance(what, ParsedNote):
        text = open_words(what, voice)
        return text, what.sort in (Sort.QUOTE, Sort.CLUE) or "\n" in text
    if path := what.data.get("path") if what.kind == "place" else None:
        return f"## {with_capital(whereabouts(path, voice.names.ships))}", True
    if "heading" in what.data:
        return f"## {literal(what.text)}", True
    if NARRATED in what.data:
        return f"> {voice.named(literal(what.text))}", True
    text = in_prose(moment.words, voice.subject)
    text = text if what.kind == "journey" else voice.named(text)  # its end is about to be a heading
    if what.kind in ("summary", OUTCOME) and moment.scene:
        link = f"[Blow by blow]({LOG}{quote(moment.scene, safe='')})"
        return f"{text} {link}".lstrip(), True
    return text, what.kind == "vote"


def _without_lone_links(moments: Sequence[Moment]) -> list[Moment]:
    """Joins the link to a scene's log to the scene's opening, where it would be a paragraph by itself."""
    lone = {
        moment.scene
        for before, moment in pairwise(moment for moment in moments if not moment.secret)
        if moment.kind == OUTCOME and not moment.words and _tell(before, Voice())[1]
    }
    return [
        replace(moment, what=Event(EVERYONE, moment.words, kind="summary"))
        if moment.kind == "scene" and moment.scene in lone
        else moment
        for moment in moments
        if not (moment.kind == OUTCOME and moment.scene in lone)
    ]


def _paragraphs(moments: Sequence[Moment], party_name: str, linker: Linker) -> Iterator[Part]:
    length, last, text, in_scene, last_writer = 0, None, "", False, ""
    for moment, following in zip(moments, [*moments[1:], None], strict=False):
        lull = last is None or (moment.at - last > LULL and not in_scene)
        in_scene = moment.kind == "scene" or (in_scene and moment.kind != OUTCOME)
        is_ending = OUTCOME in (moment.kind, following and following.kind)
        is_full = length > (SCENE_PARAGRAPH_LENGTH if in_scene else PARAGRAPH_LENGTH) and not is_ending
        fresh = lull or is_full or moment.kind in ("journey", "scene", "vote", "sale")
        subject = party_name if fresh else subject_after(text, party_name)
        is_adding, last_writer = not fresh and moment.by == last_writer, moment.by
        text, closes = _tell(moment, Voice(subject, moment.by, is_adding, linker))
        moves_on = following is None or following.kind in ("place", "journey") or "heading" in following.data
        if moment.kind == "place" and moves_on:
            text, closes = (
                f"{subject} went on to {whereabouts(moment.data.get('path', ()), linker.names.ships)}.",
                False,
            )
        elif text.startswith("## "):
            linker.begin_section(text)
        fresh = fresh or (closes and moment.kind != OUTCOME)
        yield Part(moment.key, text, BREAK if fresh else SPACE)
        length, last = len(text) + (0 if fresh else length), None if closes else moment.at
        if moment.kind == "scene":
            text = ""  # after the foes are named, "They" would be taken for them
