"""Adding, editing and deleting notes, with the pages that their links make."""

from collections.abc import Container, Iterator
from datetime import datetime
from functools import partial

from django.db.models import Q, QuerySet
from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.journal import allowance, pages, records, sessions
from campaigns.journal.models import Note, Page, Session
from campaigns.journal.writing import density, passages
from campaigns.journal.writing.links import Kind, links_in, without_kinds
from campaigns.journal.writing.markup import Reader, note_as_html
from campaigns.journal.writing.note_syntax import ParsedNote, Sort, says_more, thread_name
from campaigns.models import Campaign
from campaigns.table.panels.log import microseconds
from campaigns.table.plugins import Remark
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState

UNREAD = "unread notes"  # in a campaign's digests: keys of the secret notes that the Warden has yet to read


def visible(campaign: Campaign, viewer: Viewer) -> QuerySet[Note]:
    every = Note.objects.filter(session__campaign=campaign)
    return every if viewer.is_warden else every.filter(Q(secret=False) | Q(author__in=viewer.characters))


def secret_authors(state: TableState) -> set[str]:
    return set(visible(state.campaign, THE_WARDEN).filter(secret=True).values_list("author", flat=True))


def linking_to(page: Page, viewer: Viewer) -> Iterator[tuple[int, int, str]]:
    """The id, session number and sort of each visible note that links to the page.

    It builds no model instances, as there may be thousands.
    """
    written, entry = visible(page.campaign, viewer).filter(text__contains="[["), page.entry
    for id, number, sort, text in written.values_list("id", "session__number", "sort", "text"):
        if entry.is_linked_from(passages.seen(text, secrets=viewer.is_warden)):
            yield id, number, sort


def may_change(note: Note, viewer: Viewer) -> bool:
    return viewer.is_warden or viewer.plays(note.author)


def must_stay_secret(note: Note, viewer: Viewer) -> bool:
    """Whether this viewer is barred from making the note public. A player can show only what they hid."""
    return note.secret and not (viewer.is_warden or note.hidden_by_author)


def words_for(note: Note, viewer: Viewer) -> str:
    """The note's text for this viewer to edit, without any Warden's passage if they are a player."""
    return note.text if viewer.is_warden else passages.public(note.text)


class RenderedNote(Struct, frozen=True):
    key: str
    sort: str
    html: str
    secret: bool
    author: str
    author_name: str
    at: int = 0  # microseconds


def rendered(note: Note, reader: Reader, excerpt: str = "") -> RenderedNote:
    html = str(note_as_html(excerpt or note.text, reader))
    at = microseconds(note.at)
    return RenderedNote(note.key, note.sort, html, note.secret, note.author, note.author_name, at)


def written_by_others(campaign: Campaign, viewer: Viewer, after: datetime) -> Iterator[Remark]:
    """The notes since that time that this viewer may read, without their own."""
    own = ("",) if viewer.is_warden else viewer.characters
    reader = None
    for note in visible(campaign, viewer).filter(at__gt=after).exclude(author__in=own).iterator():
        reader = reader or pages.reader(campaign, secrets=viewer.is_warden)
        by = note.author_name or "The Warden"
        yield Remark(note.at, by, note_as_html(note.text, reader), note.secret, note.key)


def add(state: TableState, viewer: Viewer, session: Session, parsed: ParsedNote, at: datetime) -> list[Page]:
    """Stores a new note. Returns the pages that it made, or made known."""
    introduced = _store(note := _signed(state, viewer, session, at), parsed, viewer)
    if note.secret and not viewer.is_warden:
        state.campaign.digests.setdefault(UNREAD, []).append(note.key)
    return introduced


def mark_read(campaign: Campaign, keys: Container[str]) -> None:
    """The Warden has read those. Like `add`, it is stored by the digest's next refresh."""
    campaign.digests[UNREAD] = [key for key in campaign.digests.get(UNREAD, []) if key not in keys]


def add_verbatim(state: TableState, viewer: Viewer, parsed: ParsedNote, at: datetime) -> Note:
    """Adds words from elsewhere to this session. They make no page, and no player can lift a secret."""
    note = _signed(state, viewer, sessions.current(state.campaign), at)
    allowance.check_note(note, parsed.text, viewer)
    note.text, note.sort, note.secret = parsed.text, parsed.sort, parsed.secret
    note.save()
    return note


def _signed(state: TableState, viewer: Viewer, session: Session, at: datetime) -> Note:
    note = Note(session=session, at=at)
    if not viewer.is_warden:
        writer = next(iter(state.played_by(viewer)), None) or state.board.get(viewer.characters[0], Creature)
        note.author, note.author_name = writer.id, writer.name
    return note


def change(note: Note, parsed: ParsedNote, viewer: Viewer) -> list[Page]:
    """Edits a note. Returns the pages that it made, or made known."""
    earlier = note.introduced.split()
    if must_stay_secret(note, viewer):
        parsed = replace(parsed, secret=True)
    introduced = _store(note, parsed, viewer)
    take_back(note.session.campaign, earlier, viewer)
    return introduced


def remove(note: Note, viewer: Viewer) -> None:
    """Deletes a note. If a player does, the Warden's passages in it stay as a secret note."""
    if not viewer.is_warden and (kept := passages.private(note.text)):
        Note.objects.create(session=note.session, at=note.at, text=kept, sort=Sort.NOTE, secret=True)
    note.delete()
    take_back(note.session.campaign, note.introduced.split(), viewer)


def _store(note: Note, parsed: ParsedNote, viewer: Viewer) -> list[Page]:
    campaign, by_warden = note.session.campaign, viewer.is_warden
    density.check(parsed.text, "A note", note.text)
    allowance.check_note(note, parsed.text, viewer)
    text = _as_thread(campaign, parsed) if parsed.sort is Sort.THREAD else parsed.text
    introduced: list[Page] = []
    if parsed.sort is Sort.PLACE:
        places, introduced = _places(campaign, parsed.path)
        text = text if says_more(text) else places
    was_open = "" if note.secret else note.text
    introduced += pages.introduce_links(
        campaign,
        text,
        secret=parsed.secret,
        by_warden=by_warden,
        was_open=was_open,
        check=partial(allowance.check_pages, note, viewer),
    )
    keys = [page.key for page in introduced]
    if keys:
        campaign.pages.filter(key__in=keys).update(opened_in=note.session)
    text = without_kinds(text) if by_warden else _with_wardens_passages(without_kinds(text), note.text)
    secret = parsed.secret or not passages.public(text)
    if secret != note.secret:
        note.hidden_by_author = secret and not by_warden
    note.text, note.sort, note.secret = text, parsed.sort, secret
    note.introduced = " ".join(dict.fromkeys((*note.introduced.split(), *keys)))
    note.save()
    return introduced


def _with_wardens_passages(edited: str, stored: str) -> str:
    """Puts the Warden's passages back into a note that a player has edited without seeing them."""
    if not (kept := passages.private(stored)):
        return edited
    if edited == passages.public(stored):
        return stored
    return f"{passages.write(passages.read(edited, secrets=True))}\n\n{kept}"


def _places(campaign: Campaign, path: list[str]) -> tuple[str, list[Page]]:
    """Makes a page for each place, inside the one before.

    Returns the path as links, and the pages made or made known.
    """
    if not path:
        raise Refused("Name the place.", "text")
    links = " > ".join(f"[[place:{name}]]" for name in path)
    introduced, outer = pages.introduce_links(campaign, links, secret=False), None
    for name in path:
        outer = pages.refer(campaign, name, Kind.PLACE, within=outer)
    return links, introduced


def _as_thread(campaign: Campaign, parsed: ParsedNote) -> str:
    """The note's text as a link to a thread's page, unless it has one already or holds a passage."""
    if passages.has_marks(parsed.text) or any(link.kind is Kind.THREAD for link in links_in(parsed.text)):
        return parsed.text
    name = thread_name(parsed.text)
    if (page := pages.named(campaign, name, secrets=False)) and page.kind != Kind.THREAD:
        raise Refused(f"{page} has a page already. Word the thread as a question or a task.", "text")
    return f"[[thread:{name}]]"


def take_back(campaign: Campaign, keys: list[str], viewer: Viewer, nested: Container[str] = ()) -> None:
    """Takes back the pages that a changed, deleted or undone text brought in.

    A page that is empty and named nowhere else is deleted, and one that only the Warden's texts still name is
    hidden again. The keys in `nested` were put inside a place by that same text, so being there does not keep
    them.
    """
    for page in campaign.pages.filter(key__in=keys).reverse():
        placed = page.within_id and page.key not in nested
        bare = not (page.believed or page.truth or placed or page.former_keys or page.closed_in_id)
        if bare and not page.contents.exists() and not _is_named(page, secrets=True):
            page.delete()
        elif viewer.is_warden and not _is_named(page, secrets=False):
            page.secret = True
            page.save(update_fields=["secret"])


def hide_again(campaign: Campaign, keys: list[str], since: datetime) -> None:
    """Makes these pages secret, except those that the Warden has linked in a public note since then."""
    written = visible(campaign, THE_SCREEN).filter(author="", at__gt=since).values_list("text", flat=True)
    said = " ".join(map(passages.public, written))
    hidden = [page.pk for page in campaign.pages.filter(key__in=keys) if not page.is_linked_from(said)]
    campaign.pages.filter(pk__in=hidden).update(secret=True)


def _is_named(page: Page, *, secrets: bool) -> bool:
    """Whether any note, other page or line of the log still refers to the page."""
    campaign = page.campaign
    others = pages.visible(campaign, secrets=secrets).exclude(pk=page.pk)
    texts = (
        f"{other.believed} {other.truth}" if secrets else passages.public(other.believed) for other in others
    )
    return (
        any(linking_to(page, THE_WARDEN if secrets else THE_SCREEN))
        or any(map(page.is_linked_from, texts))
        or any(page.is_named_in(data) for *_, data in records.story_lines(campaign, secrets=secrets))
    )
