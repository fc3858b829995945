"""Where a page comes up, session by session."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from campaigns.engine.events import Viewer
from campaigns.journal import notes, pages, records
from campaigns.journal.models import Note, Page, Report
from campaigns.journal.notes import RenderedNote
from campaigns.journal.page_lookup import entries
from campaigns.journal.writing import passages
from campaigns.journal.writing.links import Kind
from campaigns.journal.writing.markup import Reader
from campaigns.journal.writing.names import KnownNames
from campaigns.journal.writing.note_syntax import Sort

QUOTED = 60  # notes and lines, after which earlier sessions are only counted


@dataclass
class Mentions:
    """Where a page comes up in one session."""

    ids: list[int] = field(default_factory=list)  # of its notes
    clues: list[int] = field(default_factory=list)  # ids of clue notes, which a thread's page lists apart
    lines: list[str] = field(default_factory=list)
    in_report: bool = False
    quoted: bool = False

    @property
    def count(self) -> int:
        return len(self.ids) + len(self.lines)


def by_session(page: Page, viewer: Viewer, opened: str = "") -> dict[int, Mentions]:
    """The page's mentions by session number, in order.

    The latest sessions are quoted in full, and so is the one whose number is `opened`.
    """
    campaign, warden, thread = page.campaign, viewer.is_warden, page.kind == Kind.THREAD
    found: dict[int, Mentions] = defaultdict(Mentions)
    for id, number, sort in _naming(page, viewer):
        mentions = found[number]
        if thread and sort == Sort.CLUE:
            mentions.clues.append(id)
        elif not (thread and sort == Sort.THREAD):  # the note that opens a thread is only its name
            mentions.ids.append(id)
    for number, story, data in records.story_lines(campaign, secrets=warden):
        if page.is_named_in(data):
            found[number].lines.insert(0, story)
    reports = Report.objects.filter(session__campaign=campaign)
    for number, text in reports.values_list("session__number", "text" if warden else "edition_text"):
        if page.is_linked_from(text):
            found[number].in_report = True
    room = QUOTED
    for number in sorted(found, reverse=True):
        room -= found[number].count
        found[number].quoted = room >= 0 or str(number) == opened
    return dict(sorted(found.items()))


def _naming(page: Page, viewer: Viewer) -> Iterator[tuple[int, int, str]]:
    """The id, session number and sort of each visible note that names the page, with brackets or without."""
    entry, secrets = page.entry, viewer.is_warden
    names = KnownNames(entries(pages.visible(page.campaign, secrets=secrets)))
    words = names.words_for(entry)
    written = notes.visible(page.campaign, viewer)
    for id, number, sort, text in written.values_list("id", "session__number", "sort", "text"):
        may_name = any(map(text.casefold().count, words))
        if may_name or "[[" in text:
            seen = "\n".join(run.text for run in passages.read(text, secrets=secrets))
            if entry.is_linked_from(seen) or (may_name and names.mention(entry, seen)):
                yield id, number, sort


def rendered_notes(mentioned: dict[int, Mentions], reader: Reader) -> dict[int, RenderedNote]:
    """The clues and the quoted notes among these mentions, by id."""
    ids = [
        id
        for mentions in mentioned.values()
        for id in (*mentions.clues, *(mentions.ids if mentions.quoted else ()))
    ]
    return {id: notes.rendered(note, reader) for id, note in Note.objects.in_bulk(ids).items()}
