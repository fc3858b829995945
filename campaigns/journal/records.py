"""Reading a session back from its notes and the log."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.journal_pieces import Plot
from campaigns.engine.stories.deeds import DEEDS, deeds_in
from campaigns.engine.stories.naming import is_a_kind
from campaigns.engine.words import unlabelled
from campaigns.journal import scene_stories, session_summary, sessions
from campaigns.journal.models import Note, Session
from campaigns.journal.page_lookup import entries
from campaigns.journal.plugins import Narration
from campaigns.journal.writing import passages, retelling
from campaigns.journal.writing.drafting import KINDS
from campaigns.journal.writing.links import Kind
from campaigns.journal.writing.note_syntax import Sort
from campaigns.journal.writing.record import NARRATED, Moment, Record, SessionSummary, Thread, story_of
from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.models import Line
from campaigns.table.state import TableState

LATE_NOTE_GAP = timedelta(seconds=1)


def moments(session: Session) -> list[Moment]:
    """The session's notes and events in order, secret ones too. Undone steps are left out."""
    written = (Moment(note.key, note.at, note.parsed) for note in session.notes.all())
    return sorted((*_events(session, KINDS), *written), key=lambda moment: moment.at)


def story_lines(campaign: Campaign, *, secrets: bool) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """The session number, story and data of every log line that a report can use, newest first."""
    session_ends = list(campaign.sessions.values_list("number", "ended"))
    ends = [ended for _, ended in session_ends if ended]
    heard = Q(to_table=True) | Q(to_warden=True) if secrets else Q(to_table=True)
    lines = campaign.lines.filter(heard, kind__in=KINDS, undone=False).order_by("-id")
    for created, text, data in lines.values_list("created", "text", "data"):
        if (index := bisect_left(ends, created)) < len(session_ends):
            yield session_ends[index][0], story_of(text, data), data


def _events(session: Session, kinds: set[str]) -> Iterator[Moment]:
    lines = sessions.lines(session).filter(Q(to_table=True) | Q(to_warden=True), kind__in=kinds)
    for at, together in groupby(lines, lambda line: line.created):
        counts: Counter[str] = Counter()
        for line in together:
            prefix = key_prefix(line)
            if not (line.undone or (line.twin and line.kind not in KINDS)):
                yield Moment(f"{prefix}{counts[prefix]}", at, line.event, line.scene)
            counts[prefix] += 1


def key_prefix(line: Line) -> str:
    """The key of a line's moment, less its count. A line's id changes when it is restored, but not its time.

    Each kind outside KINDS is counted apart, so that telling it changes no key in a stored draft.
    """
    return f"{line.created:%Y%m%d%H%M%S%f}-{'' if line.kind in KINDS else line.kind}"


def slot_after(session: Session, key: str, now: datetime) -> datetime:
    """A time that puts a late note just after the moment with this key, or first if there is no key."""
    timeline = moments(session)
    if not key:
        return timeline[0].at - LATE_NOTE_GAP if timeline else now
    earlier = next((moment.at for moment in timeline if moment.key == key), None)
    later = next((moment.at for moment in timeline if earlier and moment.at > earlier), None)
    if earlier and later:
        return earlier + min(LATE_NOTE_GAP, (later - earlier) / 2)
    return timeline[-1].at + LATE_NOTE_GAP if timeline and session.ended else now


def record(state: TableState, session: Session) -> Record:
    """Gathers all that the session's report is drafted from."""
    summary, earlier = session_summary.of(state, session), sessions.before(session)
    plots = (
        Thread(plot.id, plot.name, secret=True) for plot in state.board.all(Plot) if plot.id in summary.plots
    )
    threads = (*_threads(state, session), *plots)
    story = tuple(_story(session, summary))
    paths = session_summary.place_paths(state.campaign, {moment.place for moment in story if moment.place})
    around = {name: path[1:] for name, path in paths.items()}
    return Record(
        summary,
        story,
        threads,
        earlier.summary if earlier else None,
        around,
        scene_stories.told_in(session),
        pages=tuple(entries(state.campaign.pages.all())),
        foes=_foes(session),
    )


def _story(session: Session, summary: SessionSummary) -> list[Moment]:
    """The session's moments with their authors, its rolls, and the Warden's narration."""
    written = (
        Moment(note.key, note.at, note.parsed, by=_author(note, summary)) for note in session.notes.all()
    )
    narrated = (
        Moment(key, at, Event(EVERYONE, words, kind="story", data={NARRATED: True}))
        for plugin in registry.every(Narration)
        for key, at, words in plugin.during(session)
    )
    events = _events(session, KINDS | retelling.KINDS)
    return sorted((*events, *written, *narrated), key=lambda moment: moment.at)


def _author(note: Note, summary: SessionSummary) -> str:
    """The character as they were called when the session ended, or the player of several."""
    if not (member := next((member for member in summary.party if member.id == note.author), None)):
        return note.author_name
    return member.player or f"{member.name}'s player" if member.shares_player else member.name


def _foes(session: Session) -> tuple[str, ...]:
    """The foes with names of their own. They leave the board with their scene, but its log names them."""
    heard = sessions.lines(session).filter(to_table=True, undone=False, data__has_key=DEEDS)
    deeds = (deed for data in heard.values_list("data", flat=True) for deed in deeds_in(data))
    names = {deed.who.name for deed in deeds if not deed.who.ours}
    return tuple(sorted(name for name in names if name == unlabelled(name) and not is_a_kind(name)))


def _threads(state: TableState, session: Session) -> Iterator[Thread]:
    threads = state.campaign.pages.filter(kind=Kind.THREAD).exclude(opened_in__number__gt=session.number)
    written = Note.objects.filter(session__campaign=state.campaign, session__number__lte=session.number)
    clues = [passages.public(note.text) for note in written.filter(sort=Sort.CLUE, secret=False)]
    for page in threads.exclude(closed_in__number__lt=session.number):
        count = sum(map(page.is_linked_from, clues))
        yield Thread(page.key, page.name, page.secret, page.closed_in_id == session.pk, page.outcome, count)


def scene_summaries(session: Session) -> QuerySet[Line]:
    """The log's summary line for each scene that ended in the session."""
    return sessions.lines(session).filter(kind="summary", to_table=True, undone=False).exclude(scene="")


def scene_log(session: Session, scene: str, *, secrets: bool) -> list[Line]:
    if not scene_summaries(session).filter(scene=scene).exists():
        return []
    lines = Line.objects.filter(campaign_id=session.campaign_id, scene=scene, undone=False)
    lines = lines.exclude(kind="undo").order_by("id")
    return list(lines.filter(to_warden=True) if secrets else lines.filter(to_table=True))
