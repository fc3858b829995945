"""Searching the journal. Secrets are taken out before anything is matched, so no result hints at one."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.journal import notes, pages, records
from campaigns.journal.models import Report
from campaigns.journal.writing import figures, passages
from campaigns.journal.writing.markup import Reader, as_text, literal
from campaigns.models import Campaign
from campaigns.table.jinja import url

MOST = 50  # results
_AROUND = 90
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(r"\w+(?:['-]\w+|[.,]\d+)*")
_ENDINGS = (
    *(("'s", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man")),
    *(("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men")),
)
_SHORTEST_FORM = 3


class Found(Struct, frozen=True):
    title: str
    sort: str
    url: str
    text: str
    secret: bool = False


def search(campaign: Campaign, viewer: Viewer, query: str) -> list[Found]:
    """Whatever holds every word of the query, regardless of case, accents, punctuation and plurals."""
    if not (words := [_pattern(word) for word in _WORD.findall(_plain(query)) or _plain(query).split()]):
        return []
    reader = pages.reader(campaign, secrets=viewer.is_warden)

    def holds(title: str, *texts: str) -> bool:
        seen = figures.as_captions(" ".join([passages.seen(text, secrets=reader.secrets) for text in texts]))
        plain = _plain(f"{title} {reader.page_index.unlinked(seen)}")
        return all(word.search(plain) for word in words)

    hits = islice(_matches(campaign, viewer, holds), MOST)
    return [replace(hit, text=_snippet(hit.text, words, reader)) for hit in hits]


def _pattern(word: str) -> re.Pattern[str]:
    """Matches the word anywhere, and its singular or plural as a whole word only.

    Otherwise "bees" would find "been".
    """
    forms = (
        word.removesuffix(ending) + other
        for ending, other in _ENDINGS
        if word.endswith(ending) and len(word) - len(ending) + len(other) >= _SHORTEST_FORM
    )
    return re.compile("|".join([re.escape(word), *(rf"\b{re.escape(form)}\b" for form in forms)]))


def _matches(campaign: Campaign, viewer: Viewer, holds: Callable[..., bool]) -> Iterator[Found]:
    """Each page, report, note and log line whose texts pass `holds`.

    It builds no model instances, since a long campaign has thousands of notes.
    """
    warden = viewer.is_warden
    parts = ("believed", "outcome", *(("truth", "former_names") if warden else ()))
    known = pages.visible(campaign, secrets=warden)
    for key, kind, secret, name, *texts in known.values_list("key", "kind", "secret", "name", *parts):
        if holds(name, *texts):
            closed = (passages.write(passages.read(text, secrets=warden)) for text in texts)
            yield Found(name, kind, url("journal-page", campaign.id, key), "\n\n".join(closed), secret)
    reports = Report.objects.filter(session__campaign=campaign).order_by("-session__number")
    editions = reports.exclude(published=None).values_list("session__number", "edition_title", "edition_text")
    for number, title, text in (
        reports.values_list("session__number", "title", "text") if warden else editions
    ):
        if holds(title := title or f"Session {number}", text):
            yield Found(
                title, "report", url("report-edit" if warden else "report", campaign.id, number), text
            )
    written = notes.visible(campaign, viewer).reverse()
    for number, key, sort, secret, text in written.values_list(
        "session__number", "key", "sort", "secret", "text"
    ):
        if holds("", text):
            address = f"{url('session', campaign.id, number)}#note-{key}"
            yield Found("", f"{sort}, session {number}", address, text, secret)
    for number, story, _ in records.story_lines(campaign, secrets=warden):
        if holds(story):
            yield Found("", f"log, session {number}", url("session", campaign.id, number), literal(story))


def _plain(text: str) -> str:
    text = text.replace("’", "'").replace("*", "").replace("\\", "").casefold()
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def _snippet(text: str, words: list[re.Pattern[str]], reader: Reader) -> str:
    """The words around the first match. A spoiler can be found, but is not quoted."""
    runs = passages.read(text, secrets=reader.secrets)
    unfolded = filter(None, (figures.as_captions(run.text).strip() for run in runs if not run.fold))
    blocks = sorted("\n\n".join(unfolded).split("\n\n"), key=lambda block: block.startswith("#"))
    # Of a long report, only the paragraph with the match is worth rendering.
    matching = (
        block for word in words for block in blocks if word.search(_plain(reader.page_index.unlinked(block)))
    )
    shown = as_text(next(matching, blocks[0]), reader)
    at = next((match.start() for word in words if (match := word.search(_plain(shown)))), 0)
    start = shown.rfind(" ", 0, max(0, at - _AROUND)) + 1
    end = shown.find(" ", at + _AROUND, at + 2 * _AROUND)
    end = end if end > 0 else at + 2 * _AROUND
    return ("…" if start > 0 else "") + shown[start:end] + ("…" if end < len(shown) else "")
