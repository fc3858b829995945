"""Shortcuts through the journal's own routes."""

import re
from html import unescape

from django.urls import reverse

from campaigns.journal.models import Note, Report
from tests.cast import committing, text_of

JOURNAL_LINK = r'href="(/(?:c/\w+/(?:journal|sessions)|reports)/[^"#]*)'


def address(table, name, *args):
    return reverse(name, args=[table.id, *args])


def public(table, name="public-reports", *args):
    return reverse(name, args=[table.campaign.report_token, *args])


def post(person, name, /, *args, **data):
    with committing():
        return person.client.post(address(person.cast, name, *args), data)


def reads(person, name, *args, query=""):
    return text_of(person.page(address(person.cast, name, *args) + query))


def take_notes(person, *texts):
    for text in texts:
        person.do("note", text=text)


def page_of(table, name, **more):
    return table.campaign.pages.get(name=name, **more)


def edit_page(table, page, **changes):
    data = {"name": page.name, "kind": page.kind, "believed": page.believed, "truth": page.truth}
    data |= {"secret": page.secret, "former_names": page.former_names}
    return post(table.warden, "journal-page-edit", page.key, **data | changes)


def note_of(words):
    return Note.objects.get(text__contains=words)


def report_of(table, number=0):
    return Report.objects.get(session__campaign=table.campaign, session__number=number)


def end(table, which=0, **data):
    assert (
        post(table.warden, "session-details", which, **{"number": which, "end": "on"} | data).status_code
        == 302
    )
    return report_of(table, data.get("number", which))


def write(table, action="save", number=0, route="report-edit", **changes):
    report = report_of(table, number)
    data = {"version": report.version, "title": report.title, "warning": report.warning, "text": report.text}
    return post(table.warden, route, number, action=action, **data | changes)


def crawl(client, *starts):
    """Every page that can be reached from these by links, by address."""
    seen, queue = {}, list(starts)
    while queue:
        if (path := queue.pop()) not in seen:
            response = client.get(path)
            assert response.status_code == 200, path
            seen[path] = response.content.decode(errors="replace")  # a link may lead to a picture
            links = re.findall(JOURNAL_LINK, seen[path])
            queue += map(unescape, links)
    return seen
