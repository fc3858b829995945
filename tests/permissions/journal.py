from campaigns.engine.creatures import characters
from campaigns.engine.events import EVERYONE, Event
from campaigns.journal import notes, pages, reports, sessions
from campaigns.journal.digest import revising
from campaigns.journal.models import Note, Report
from campaigns.journal.writing.links import Kind
from campaigns.journal.writing.note_syntax import ParsedNote
from campaigns.pictures import library
from campaigns.table.state import THE_WARDEN, TableState
from tests.permissions.kit import MARKER, PLAYER, READER, WARDEN, Route
from tests.pictures.files import plain

SCENE = "abc123"


def a_page(campaign):
    with revising(campaign.id) as state:
        key = pages.refer(state.campaign, MARKER, Kind.THREAD).key
        campaign.pages.update(believed=MARKER, truth=MARKER)
    return [campaign.id, key]


def a_note(campaign):
    with revising(campaign.id) as state:
        notes.add(state, THE_WARDEN, sessions.current(campaign), ParsedNote(f"[[{MARKER}]]"), state.now)
    return [campaign.id, Note.objects.filter(session__campaign=campaign).last().key]


def a_report(campaign):
    a_note(campaign)
    with revising(campaign.id) as state:
        state.say(Event(EVERYONE, MARKER, kind="summary"))
        state.write_log()
        campaign.lines.filter(kind="summary").update(scene=SCENE)
        report = reports.end_session(state, sessions.current(campaign))
        report.title = report.warning = MARKER
        reports.publish(state, report)
    return [campaign.id, report.session.number]


def a_memory(campaign):
    found = a_report(campaign)
    session = campaign.sessions.get(number=found[1])
    for author in characters(TableState(campaign.id).board):
        session.memories.create(author=author.id, author_name=MARKER, text=MARKER)
    return found


def a_note_in_a_report(campaign):
    return [*a_report(campaign), Note.objects.filter(session__campaign=campaign).last().key]


def its_link(campaign):
    return [campaign.report_token, a_report(campaign)[1]]


def a_published_picture(campaign):
    a_report(campaign)
    key = library.add(campaign, plain(), MARKER).key
    Report.objects.filter(session__campaign=campaign).update(edition_text=f"![](picture:{key})")
    return [campaign.report_token, key]


ROUTES = {
    "journal": Route(WARDEN | PLAYER, lambda campaign: a_page(campaign)[:1]),
    "journal-names": Route(WARDEN | PLAYER),
    "journal-plot": Route(WARDEN),
    "journal-page-new": Route(WARDEN),
    "journal-page": Route(WARDEN | PLAYER, a_page),
    "journal-page-edit": Route(WARDEN, a_page),
    "journal-page-merge": Route(WARDEN, a_page),
    "journal-page-settle": Route(WARDEN, a_page),
    "journal-page-delete": Route(WARDEN, a_page),
    "journal-note": Route(WARDEN, a_note),  # and the player who wrote it
    "sessions": Route(WARDEN | PLAYER, lambda campaign: a_report(campaign)[:1]),
    "reports-link": Route(WARDEN),
    "session": Route(WARDEN | PLAYER, a_report),
    "session-details": Route(WARDEN, a_report),
    "session-reopen": Route(WARDEN, a_report),
    "report": Route(WARDEN | PLAYER, a_report),
    "report-log": Route(WARDEN | PLAYER, lambda campaign: [*a_report(campaign), SCENE]),
    "memories": Route(WARDEN | PLAYER, a_memory),  # the Warden is sent to the editor
    "report-edit": Route(WARDEN, a_memory),
    "report-around": Route(WARDEN, a_note_in_a_report),
    "report-publish": Route(WARDEN, a_report),
    "report-autosave": Route(WARDEN, a_report),
    "report-export": Route(WARDEN, a_report),
    "report-file": Route(WARDEN, lambda campaign: [*a_report(campaign), "html"]),
    "public-reports": Route(READER, lambda campaign: its_link(campaign)[:1]),
    "public-feed": Route(READER, lambda campaign: its_link(campaign)[:1]),
    "public-report": Route(READER, its_link),
    "public-picture": Route(READER, a_published_picture),
    "public-log": Route(READER, lambda campaign: [*its_link(campaign), SCENE]),
}
