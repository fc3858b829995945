"""A published report, in each of the forms that it leaves in. None of them ever holds a Warden's passage."""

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

from campaigns.journal import pages, records
from campaigns.journal.models import Report, Session
from campaigns.journal.writing import passages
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
    """What publishing it now, with this text, would give."""
    session = report.session
    return Edition(session.number, session.played_on, report.title, report.warning, passages.public(text))


def with_logs(reader: Reader, session: Session, address: Callable[[str], str]) -> Reader:
    scenes = records.scene_summaries(session).values_list("scene", flat=True)
    return replace(reader, logs={scene: address(scene) for scene in scenes})


def public_reader(campaign: Campaign) -> Reader:
    """Someone with the reports' link, who has no way into the journal."""
    return Reader(pages.page_index(campaign, secrets=False))


def with_public_logs(reader: Reader, campaign: Campaign, session: Session, origin: str = "") -> Reader:
    token = campaign.report_token
    return with_logs(reader, session, lambda scene: origin + url("public-log", token, session.number, scene))


def teaser(one: Edition, reader: Reader) -> str:
    """The first paragraph of the story. A report with a spoiler warning gives nothing away before it."""
    if one.warning:
        return one.caution
    unfolded = (run.text for run in passages.read(one.text, secrets=False) if not run.fold)
    blocks = (block for text in unfolded for block in text.split("\n\n"))
    first = next((block for block in blocks if not block.startswith(_PRELIMINARIES)), "")
    return Truncator(as_text(first, reader)).chars(_TEASER)


def as_post(one: Edition, reader: Reader) -> str:
    """HTML to paste into a blog."""
    caution = format_html("<p><strong>{}</strong></p>\n", one.caution) if one.warning else ""
    return f"{caution}{as_html(one.text, reader)}"


def as_file(one: Edition, campaign: Campaign, reader: Reader) -> str:
    """Markdown with front matter. A JSON string is also a YAML one, whatever it holds."""
    quoted = {"title": one.full_title, "campaign": campaign.name, "spoilers": one.warning}
    front = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in quoted.items() if value]
    front += [f"session: {one.number}", *([f"date: {one.played_on}"] if one.played_on else [])]
    caution = as_markdown(f"**{literal(one.caution)}**", reader) + "\n" if one.warning else ""
    return "\n".join(("---", *front, "---", "", caution + as_markdown(one.text, reader)))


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
        one = edition(report)
        atom.add_item(
            title=UNPRINTABLE.sub("", one.full_title),
            link=origin + url("public-report", token, one.number),
            description=UNPRINTABLE.sub(
                "", as_post(one, with_public_logs(reader, campaign, report.session, origin))
            ),
            unique_id=uuid5(campaign.uuid, str(one.number)).urn,
            pubdate=one.published,
            updateddate=one.revised,
        )
    return atom.writeString("utf-8")
