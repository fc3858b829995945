"""A report as its readers get it: a page, a blog post, a file or a feed.

None of them ever holds a Warden's passage.
"""

import json
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime
from uuid import uuid5

from django.db.models import QuerySet
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html
from django.utils.text import Truncator
from msgspec import Struct

from campaigns.journal import illustrations, pages, records
from campaigns.journal.models import Report, Session
from campaigns.journal.writing import figures, passages
from campaigns.journal.writing.markup import Reader, as_html, as_markdown, as_text, literal
from campaigns.journal.writing.note_syntax import UNPRINTABLE
from campaigns.models import Campaign
from campaigns.table.jinja import url

FEED_LENGTH = 20
_TEASER = 220
_PRELIMINARIES = ("#", "*", "The party: ", "The crew: ", "We picked up ")


class Edition(Struct, frozen=True):
    number: int
    played_on: date | None
    title: str
    warning: str
    text: str
    published: datetime | None = None
    revised: datetime | None = None

    @property
    def full_title(self) -> str:
        return f"Session {self.number}" + (f": {self.title}" if self.title else "")

    @property
    def caution(self) -> str:
        """The spoiler warning as a sentence."""
        if not self.warning or "spoil" in self.warning.lower():
            return self.warning
        return f"Spoilers ahead for {self.warning.rstrip('.')}."


def published(campaign: Campaign) -> QuerySet[Report]:
    reports = Report.objects.filter(session__campaign=campaign).exclude(published=None)
    return reports.select_related("session").defer("text", "stored_parts").order_by("session__number")


def edition(report: Report) -> Edition:
    words = report.edition_title, report.edition_warning, report.edition_text
    return Edition(report.session.number, report.session.played_on, *words, report.published, report.revised)


def preview(report: Report, text: str) -> Edition:
    """The edition that publishing the report now, with this text, would give."""
    session = report.session
    return Edition(session.number, session.played_on, report.title, report.warning, passages.public(text))


def with_logs(reader: Reader, session: Session, address: Callable[[str], str]) -> Reader:
    """The reader, with an address for the log of each scene that ended in the session."""
    scenes = records.scene_summaries(session).values_list("scene", flat=True)
    return replace(reader, logs={scene: address(scene) for scene in scenes})


def public_reader(campaign: Campaign) -> Reader:
    """The reader for someone who has only the reports' link, and so gets no links into the journal."""
    return Reader(pages.page_index(campaign, secrets=False))


def with_public_logs(reader: Reader, campaign: Campaign, session: Session, origin: str = "") -> Reader:
    token = campaign.report_token
    return with_logs(reader, session, lambda scene: origin + url("public-log", token, session.number, scene))


def teaser(edition: Edition, reader: Reader) -> str:
    """The first paragraph of the story. A report with a spoiler warning gives nothing away before it."""
    if edition.warning:
        return edition.caution
    unfolded = (run.text for run in passages.read(edition.text, secrets=False) if not run.fold)
    blocks = (block for text in unfolded for block in text.split("\n\n"))
    worded = filter(None, (figures.FIGURE.sub("", block).strip() for block in blocks))
    first = next((block for block in worded if not block.startswith(_PRELIMINARIES)), "")
    return Truncator(as_text(first, reader)).chars(_TEASER)


def as_post(edition: Edition, reader: Reader) -> str:
    """HTML to paste into a blog."""
    caution = format_html("<p><strong>{}</strong></p>\n", edition.caution) if edition.warning else ""
    return f"{caution}{as_html(edition.text, reader)}"


def as_file(edition: Edition, campaign: Campaign, reader: Reader) -> str:
    """Markdown with YAML front matter. Values are quoted as JSON strings, which are always valid YAML."""
    quoted = {"title": edition.full_title, "campaign": campaign.name, "spoilers": edition.warning}
    front = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in quoted.items() if value]
    front += [f"session: {edition.number}", *([f"date: {edition.played_on}"] if edition.played_on else [])]
    caution = as_markdown(f"**{literal(edition.caution)}**", reader) + "\n" if edition.warning else ""
    return "\n".join(("---", *front, "---", "", caution + as_markdown(edition.text, reader)))


def feed(campaign: Campaign, origin: str) -> str:
    token, reader = campaign.report_token, public_reader(campaign)
    name = UNPRINTABLE.sub("", campaign.name)
    atom = Atom1Feed(
        title=name,
        link=origin + url("public-reports", token),
        description="",
        feed_url=origin + url("public-feed", token),
        feed_guid=campaign.uuid.urn,
        author_name=name,
        language="en",
    )
    for report in published(campaign).reverse()[:FEED_LENGTH]:
        entry = edition(report)
        linked = with_public_logs(reader, campaign, report.session, origin)
        atom.add_item(
            title=UNPRINTABLE.sub("", entry.full_title),
            link=origin + url("public-report", token, entry.number),
            description=UNPRINTABLE.sub(
                "", as_post(entry, illustrations.for_public(linked, campaign, entry.text, origin))
            ),
            unique_id=uuid5(campaign.uuid, str(entry.number)).urn,
            pubdate=entry.published,
            updateddate=entry.revised,
        )
    return atom.writeString("utf-8")
