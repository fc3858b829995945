"""The pictures on pages and in reports: their addresses for one reader, and who may fetch them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from django.db.models import Q
from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.journal import sessions
from campaigns.journal.models import Report, Session
from campaigns.journal.writing.figures import Image, fit_caption, keys_in
from campaigns.journal.writing.markup import Reader
from campaigns.models import Campaign
from campaigns.pictures import serving, showings
from campaigns.table.jinja import url
from campaigns.table.state import THE_SCREEN


class Choice(Struct, frozen=True):
    """A picture that the Warden can put in a text."""

    name: str
    caption: str
    shown: bool  # to the whole table


def choices(campaign: Campaign, session: Session | None = None) -> dict[str, Choice]:
    """The campaign's pictures by key: those shown to the table in the session, then the newest."""
    shown = {showing.key for showing in showings.shown_to_the_table(campaign)}
    earlier = sessions.before(session) if session else None
    began = earlier.ended if earlier else None
    then = showings.shown_to_the_table(campaign, began, session.ended) if session else []
    pictures = {picture.key: picture for picture in campaign.pictures.order_by("-id")}
    first = [showing.key for showing in then if showing.key in pictures]
    return {
        key: Choice(pictures[key].name, fit_caption(pictures[key].caption), shown=key in shown)
        for key in (*first, *pictures)
    }


def _sizes(campaign: Campaign, keys: Iterable[str]) -> list[tuple[str, int, int]]:
    """The key, width and height of those of these pictures that exist."""
    if not (wanted := set(keys)):
        return []
    return [row for row in campaign.pictures.values_list("key", "width", "height") if row[0] in wanted]


def with_pictures(reader: Reader, campaign: Campaign, text: str, address: Callable[[str], str]) -> Reader:
    """The reader, with an address for each picture in what they may read of a page or a report.

    A note is never read so, since a player can type any key into one.
    """
    sizes = _sizes(campaign, keys_in(text, secrets=reader.secrets))
    return replace(reader, pictures={key: Image(address(key), *size) for key, *size in sizes})


def for_member(reader: Reader, campaign: Campaign, text: str) -> Reader:
    return with_pictures(reader, campaign, text, lambda key: url("picture", campaign.id, key))


def for_public(reader: Reader, campaign: Campaign, text: str, origin: str = "") -> Reader:
    token = campaign.report_token
    return with_pictures(reader, campaign, text, lambda key: origin + url("public-picture", token, key))


def _shows(texts: Iterable[str], key: str) -> bool:
    return any(key in keys_in(text, secrets=False) for text in texts)


def is_published(campaign: Campaign, key: str) -> bool:
    reports = Report.objects.filter(session__campaign=campaign, edition_text__contains=key)
    return _shows(reports.exclude(published=None).values_list("edition_text", flat=True), key)


def _is_on_a_known_page(campaign: Campaign, key: str) -> bool:
    known = campaign.pages.filter(secret=False, believed__contains=key)
    return _shows(known.values_list("believed", flat=True), key)


def is_in_the_journal(campaign: Campaign, viewer: Viewer, key: str) -> bool:
    """Whether a player finds the picture there. The table screen has no journal."""
    return bool(viewer.characters) and (_is_on_a_known_page(campaign, key) or is_published(campaign, key))


def unseen(campaign: Campaign, text: str) -> set[str]:
    """The pictures in the text's public parts that the whole table has not been given to see."""
    return {
        key
        for key, *_ in _sizes(campaign, keys_in(text, secrets=False))
        if not (_is_on_a_known_page(campaign, key) or serving.may_see(campaign, THE_SCREEN, key))
    }


def uses(campaign: Campaign, key: str) -> Iterator[str]:
    def holds(*texts: str) -> bool:
        return any(key in keys_in(text, secrets=True) for text in texts)

    for page in campaign.pages.filter(Q(believed__contains=key) | Q(truth__contains=key)):
        if holds(page.believed, page.truth):
            yield f"the page “{page.name}”"
    reports = Report.objects.filter(session__campaign=campaign).order_by("session__number")
    naming = reports.filter(Q(text__contains=key) | Q(edition_text__contains=key))
    for number, *texts in naming.values_list("session__number", "text", "edition_text"):
        if holds(*texts):
            yield f"the report of session {number}"
