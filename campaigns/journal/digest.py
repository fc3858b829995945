"""What the live screens show of the journal, kept ready on the campaign's row so that a push needs no query.

Each list is cut short for each audience apart, so a secret never pushes anything out of a player's view.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db.models import Count, Q
from msgspec import Struct

from campaigns.journal import notes, pages, sessions
from campaigns.journal.models import Memory, Note, Report, Session
from campaigns.journal.notes import RenderedNote
from campaigns.journal.page_lookup import PageLookup
from campaigns.journal.writing import passages
from campaigns.journal.writing.closing import afflictions, where_left
from campaigns.journal.writing.links import Kind, links_in
from campaigns.journal.writing.markup import Reader, as_html, literal
from campaigns.journal.writing.phrases import in_prose
from campaigns.models import Campaign
from campaigns.table.changing import changing
from campaigns.table.state import TableState

_NOTES = 3
_THREADS = 12
_EXCERPT = 300


class LastTime(Struct, frozen=True):
    """What the "Previously" panel shows of the session before."""

    number: int
    title: str
    published: bool
    html: str


class Digest(Struct, frozen=True):
    number: int = 1
    last: LastTime | None = None
    threads: tuple[tuple[str, str], ...] = ()  # keys and names
    secret_threads: tuple[tuple[str, str], ...] = ()
    secret_notes: tuple[RenderedNote, ...] = ()  # of the session before
    wardens_notes: tuple[RenderedNote, ...] = ()  # the newest first
    players_notes: tuple[RenderedNote, ...] = ()  # includes secret ones, each shown only to its author
    absent: tuple[str, ...] = ()
    unread_notes: tuple[RenderedNote, ...] = ()  # players' secret notes that are new to the Warden
    memories: tuple[tuple[int, int], ...] = ()  # each session's number, and how many wait for the Warden


def read(state: TableState) -> Digest:
    return stored(state.campaign)


def stored(campaign: Campaign) -> Digest:
    return msgspec.convert(campaign.digests.get("journal", {}), Digest)


@contextmanager
def revising(campaign_id: str) -> Iterator[TableState]:
    """Locks the table as `changing` does, and refreshes the digest afterwards."""
    with changing(campaign_id) as state:
        yield state
        refresh(state.campaign)


def refresh(campaign: Campaign) -> None:
    """Rebuilds the digest and stores it. Call it after any change to the journal."""
    session = sessions.current(campaign)
    earlier = sessions.before(session)
    threads = campaign.pages.filter(kind=Kind.THREAD, closed_in=None).order_by("-id")
    newest = _newest(session)
    earlier_secrets = earlier.notes.filter(secret=True).reverse()[:_NOTES] if earlier else ()
    for_players = list(_for_players(newest))
    shown = (*newest[:_NOTES], *for_players, *earlier_secrets)
    lookup = PageLookup(campaign, (link.name for note in shown for link in links_in(note.text[:_EXCERPT])))
    warden, player = (pages.reader(campaign, secrets=secrets, lookup=lookup) for secrets in (True, False))
    digest = Digest(
        session.number,
        _last_time(earlier, player) if earlier else None,
        tuple(threads.filter(secret=False).values_list("key", "name")[:_THREADS]),
        tuple(threads.filter(secret=True).values_list("key", "name")[:_THREADS]),
        tuple(_excerpt(note, warden) for note in earlier_secrets),
        tuple(_excerpt(note, warden) for note in newest[:_NOTES]),
        tuple(_excerpt(note, player) for note in for_players),
        sessions.absent(session),
        tuple(_excerpt(note, warden) for note in _unread(campaign)[:_NOTES]),
        _waiting_memories(campaign) if earlier else (),
    )
    campaign.digests["journal"] = msgspec.to_builtins(digest)
    campaign.save(update_fields=["digests"])


def _waiting_memories(campaign: Campaign) -> tuple[tuple[int, int], ...]:
    waiting = Memory.objects.filter(session__campaign=campaign, status=Memory.Status.WAITING)
    return tuple(waiting.order_by("-session__number").values_list("session__number").annotate(Count("id")))


def _newest(session: Session) -> list[Note]:
    """Those that a screen may show, the newest first. A session that is never ended has thousands more."""
    newest = session.notes.reverse()
    latest, public = newest.values("id")[:_NOTES], newest.filter(secret=False).values("id")[:_NOTES]
    return list(newest.filter(Q(id__in=latest) | Q(id__in=public) | (Q(secret=True) & ~Q(author=""))))


def _unread(campaign: Campaign) -> list[Note]:
    """The newest first. One that has been deleted or made public is passed over."""
    keys = campaign.digests.get(notes.UNREAD, [])
    unread = Note.objects.filter(session__campaign=campaign, key__in=keys, secret=True)
    return list(unread.reverse()) if keys else []


def _for_players(newest: list[Note]) -> Iterator[Note]:
    """The latest few public notes, and the latest few secret notes of each player."""
    taken: Counter[str] = Counter()
    for note in newest:
        audience = note.author if note.secret else "everyone"
        taken[audience] += 1
        if audience and taken[audience] <= _NOTES:
            yield note


def _excerpt(note: Note, reader: Reader) -> RenderedNote:
    text = note.text if reader.secrets else passages.public_note(note.text)
    return notes.rendered(note, reader, text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…")


def _last_time(session: Session, reader: Reader) -> LastTime:
    report = Report.objects.filter(session=session).exclude(published=None).first()
    return LastTime(
        session.number, report.edition_title if report else "", bool(report), recap(session, reader)
    )


def recap(session: Session, reader: Reader) -> str:
    """HTML that says where, when and in what state an ended session left the party."""
    summary = session.summary
    said = [stopped] if (stopped := where_left(summary)) else []
    said += [literal(f"It was {summary.date}.")] if summary.date else []
    standing = (*dict(afflictions(summary.party)).values(), *summary.reminders, *summary.words)
    said += [in_prose(words, f"The {summary.called}") for words in standing]
    return str(as_html(" ".join(said), reader))
