"""What the players would learn from a merge, and what they can still read of a page that is hidden."""

from collections.abc import Collection, Iterator

from django.utils.text import Truncator
from msgspec import Struct

from campaigns.engine.words import listed
from campaigns.journal import editions, mentions, notes, pages
from campaigns.journal.models import Page
from campaigns.journal.writing import passages
from campaigns.journal.writing.links import Entry, PageIndex
from campaigns.journal.writing.markup import Reader, as_text
from campaigns.table.state import THE_SCREEN, THE_WARDEN

QUOTED = 5
_LENGTH = 300


class Disclosure(Struct, frozen=True):
    known: str  # the name of the page that the party has
    names: tuple[str, ...]  # those of the secret page, which would lead to it
    rewritten: tuple[tuple[str, str], ...]  # the first few lines that would change: before, and after
    more: int
    contents: tuple[str, ...]  # known pages that would be listed as found there


def of_merging(page: Page, other: Page) -> Disclosure | None:
    """What players would learn if these two pages were merged, or None if nothing."""
    if page.secret == other.secret:
        return None
    secret, known = (page, other) if page.secret else (other, page)
    names = tuple(name for name in (secret.name, *secret.entry.former) if not known.entry.is_called(name))
    contents = tuple(secret.contents.filter(secret=False).exclude(pk=known.pk).values_list("name", flat=True))
    if not (names or contents):
        return None
    entries = [page.entry for page in pages.visible(known.campaign, secrets=False)]
    merged = Entry(known.key, known.name, known.entry.kind, names)
    before, after = Reader(PageIndex(entries)), Reader(PageIndex([*entries, merged]))
    lines = dict.fromkeys(line for line in _players_lines(known) if secret.is_linked_from(line))
    changed = [line for line in lines if before.page_index.unlinked(line) != after.page_index.unlinked(line)]
    rewritten = tuple((_quoted(line, before), _quoted(line, after)) for line in changed[:QUOTED])
    return Disclosure(known.name, names, rewritten, len(changed) - len(rewritten), contents)


def left_by_hiding(page: Page) -> str:
    """A warning of where players can still read a hidden page's name, or "" if nowhere.

    Hiding a page does not rewrite the texts that name it.
    """
    if not (mentioned := mentions.by_session(page, THE_SCREEN)):
        return ""
    published = [number for number, mention in mentioned.items() if mention.in_report]
    advice = f" Publish {_sessions(published)} again to take it out of the report." if published else ""
    return f"The page is secret, but players can still read its name in {_sessions(mentioned)}.{advice}"


def _sessions(numbers: Collection[int]) -> str:
    return f"{'session' if len(numbers) == 1 else 'sessions'} {listed([str(number) for number in numbers])}"


def _quoted(line: str, reader: Reader) -> str:
    return Truncator(as_text(line, reader)).chars(_LENGTH)


def _players_lines(page: Page) -> Iterator[str]:
    """Every line of the page's journal that some player can read, their own secret notes included."""
    campaign = page.campaign
    for text in (
        *notes.visible(campaign, THE_WARDEN).exclude(secret=True, author="").values_list("text", flat=True),
        *pages.visible(campaign, secrets=False).values_list("believed", flat=True),
        *editions.published(campaign).values_list("edition_text", flat=True),
    ):
        for run in passages.read(text, secrets=False):
            yield from run.text.splitlines()
