"""The note box and "previously", as each viewer may see them."""

from collections.abc import Iterator

from msgspec import Struct

from campaigns.engine.creatures import characters
from campaigns.engine.events import Viewer
from campaigns.engine.journal_pieces import Plot
from campaigns.journal import digest, pages
from campaigns.journal.digest import LastTime
from campaigns.journal.notes import RenderedNote
from campaigns.table.plugins import Request
from campaigns.table.state import TableState


class NoteBox(Struct, frozen=True):
    number: int
    notes: tuple[RenderedNote, ...]
    characters: tuple[str, ...] = ()  # whose notes this player may edit
    seated: tuple[tuple[str, str], ...] = ()  # ids and names of those to whom the Warden can whisper
    unread: tuple[RenderedNote, ...] = ()
    signers: tuple[tuple[str, str], ...] = ()  # ids and names of a player's living characters


class Previously(Struct, frozen=True):
    last: LastTime | None
    threads: tuple[tuple[str, str], ...]
    secret_threads: tuple[tuple[str, str], ...] = ()
    secret_notes: tuple[RenderedNote, ...] = ()
    plots: tuple[Plot, ...] = ()
    memories: tuple[tuple[int, int], ...] = ()


def note_box(state: TableState, viewer: Viewer) -> NoteBox:
    stored = state.once(digest.read)
    if viewer.is_warden:
        seated = tuple((who.id, who.name) for who in characters(state.board) if state.seats_of(who.id))
        others = tuple(note for note in stored.wardens_notes if note not in stored.unread_notes)
        return NoteBox(stored.number, others, seated=seated, unread=stored.unread_notes)
    mine = (note for note in stored.players_notes if not note.secret or viewer.plays(note.author))
    signers = tuple((who.id, who.name) for who in state.played_by(viewer) if not who.dead)
    return NoteBox(stored.number, tuple(mine), viewer.characters, signers=signers)


def requests(state: TableState, viewer: Viewer) -> Iterator[Request]:
    for note in state.once(digest.read).unread_notes if viewer.is_warden else ():
        yield Request(f"note {note.key}", "Read a player's secret note.")


def previously(state: TableState, viewer: Viewer) -> Previously | None:
    if state.board.scene:
        return None
    stored = state.once(digest.read)
    view = Previously(stored.last, stored.threads)
    if viewer.is_warden:
        plots = tuple(plot for plot in state.board.all(Plot) if not plot.closed)
        view = Previously(
            stored.last, stored.threads, stored.secret_threads, stored.secret_notes, plots, stored.memories
        )
    return None if view == Previously(None, ()) else view


def closing(state: TableState, viewer: Viewer, key: str) -> object:
    thread = pages.thread(state.campaign, key)
    return {"key": thread.key, "name": thread.name}
