"""The talk on the live screens, and the dialog of earlier talk."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.core.paginator import Paginator
from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.engine.words import listed
from campaigns.journal import digest as journal_digest
from campaigns.table.panels.log import microseconds
from campaigns.table.plugins import Request
from campaigns.table.state import TableState
from campaigns.talk import digest, reading
from campaigns.talk.reading import Said, TalkLine

LINES_IN_A_SCENE = 3
LINES_ON_THE_SCREEN = 4
LINES_A_PAGE = 30
_AN_EVENING = timedelta(hours=4)


class Talk(Struct, frozen=True):
    lines: list[TalkLine]  # unread whispers, and then the newest first
    in_scene: bool
    hearers: list[tuple[str, str]]  # to whom a player can whisper: ids, and words


class EarlierTalk(Struct, frozen=True):
    lines: list[TalkLine]
    only: str  # "whispers" or "all"
    page: int
    pages: int


def talk(state: TableState, viewer: Viewer) -> Talk | None:
    """It must not depend on the time, or a whisper to one viewer could redraw it for another."""
    stored, in_scene = state.once(digest.read), state.board.scene is not None
    unread = stored.unread_for(viewer)
    newest = sorted([*stored.public, *stored.private_for(viewer)], key=lambda said: -said.at)
    latest = newest[: LINES_IN_A_SCENE if in_scene else digest.LINES]
    shown = [*unread, *(said for said in latest if said not in unread)]
    if viewer.is_warden and not shown:
        return None
    hearers = [] if viewer.is_warden else _hearers(state, viewer, shown)
    return Talk([reading.line_for(state, viewer, said) for said in shown], in_scene, hearers)


def _hearers(state: TableState, viewer: Viewer, shown: Iterable[Said]) -> list[tuple[str, str]]:
    """The Warden alone, from each of the player's characters, and each group in a whisper that is shown."""
    own = [character.id for character in state.played_by(viewer)] or viewer.characters[:1]
    groups = dict.fromkeys([*((id,) for id in own), *(said.characters for said in shown if said.characters)])

    def words(group: tuple[str, ...]) -> str:
        if others := [reading.name_of(state, id) for id in group if not viewer.plays(id)]:
            return listed(["The Warden", *others])
        if len(viewer.characters) == 1:
            return "The Warden alone"
        return f"The Warden, as {listed(reading.name_of(state, id) for id in group)}"

    return [(" ".join(group), words(group)) for group in groups]


def unread_mark(state: TableState, viewer: Viewer) -> str | None:
    """What is unread, in a word."""
    if state.once(digest.read).unread_for(viewer):
        return "whisper"
    return "note" if viewer.is_warden and state.once(journal_digest.read).unread_notes else None


def on_screen(state: TableState, viewer: Viewer) -> Talk | None:
    since, in_scene = microseconds(state.now - _AN_EVENING), state.board.scene is not None
    latest = state.once(digest.read).public[: 1 if in_scene else LINES_ON_THE_SCREEN]
    lines = [reading.line_for(state, viewer, said) for said in latest if said.at > since]
    return Talk(lines, in_scene, []) if lines else None


def earlier(state: TableState, viewer: Viewer, about: str) -> EarlierTalk:
    """`about` is "all" or "whispers", and then a page's number."""
    only, _, number = about.partition(" ")
    only = "whispers" if only == "whispers" else "all"
    found = reading.visible(state.campaign, viewer).order_by("-at", "-id")
    paginator = Paginator(found.exclude(characters="") if only == "whispers" else found, LINES_A_PAGE)
    page = paginator.get_page(number)
    lines = [reading.line_for(state, viewer, reading.as_said(message)) for message in page]
    return EarlierTalk(lines, only, page.number, paginator.num_pages)


def requests(state: TableState, viewer: Viewer) -> Iterator[Request]:
    stored = state.once(digest.read)
    for said in stored.unread_for(viewer):
        yield Request(f"whisper {said.key}", "Read a whisper.")
    is_new = stored.narration_ended > microseconds(state.now - digest.PAUSE)
    if state.campaign.by_post and is_new and not viewer.is_warden:
        yield Request(f"narration {stored.narration_began}", "Read the Warden's new narration.", is_news=True)
