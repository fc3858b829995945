"""Ending a session, and taking its report from a draft to its readers."""

from collections.abc import Container
from datetime import UTC, datetime, timedelta, tzinfo

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.journal import illustrations, pages, records, session_summary, sessions, unfinished
from campaigns.journal.models import Report, Session
from campaigns.journal.plugins import AfterPublished, AfterSessionReopened
from campaigns.journal.writing import density, exposures, passages, sources
from campaigns.journal.writing.drafting import draft
from campaigns.journal.writing.exposures import Exposure
from campaigns.journal.writing.note_syntax import clean_text
from campaigns.journal.writing.redrafting import Redraft, redraft
from campaigns.table import registry
from campaigns.table.state import TableState

LONGEST_EVENING = timedelta(hours=12)


class Outdated(Refused):
    """The report has been saved from somewhere else since this copy was opened."""

    def __init__(self) -> None:
        super().__init__("Not saved: another tab changed it.")


def end_session(state: TableState, session: Session, zone: tzinfo = UTC) -> Report:
    """Ends the session and drafts its report, unless it has ended already.

    `zone` is the players' time zone, which may not be the server's.
    """
    if not session.ended:
        unfinished.wind_up(state)
        session.summary = session_summary.of(state, session)
        session.played_on = session.played_on or _began(state, session).astimezone(zone).date()
        session.ended = state.now
        session.save()
        sessions.current(state.campaign)
        bring_up_to_date(state, report_of(session))
    return report_of(session)


def _began(state: TableState, session: Session) -> datetime:
    """The start of the last stretch of play, even if it ran past midnight or is ended days later."""
    noted = session.notes.values_list("at", flat=True)
    times = [*noted, *sessions.lines(session).values_list("created", flat=True)]
    last = max(times, default=state.now)
    return min((at for at in times if last - at < LONGEST_EVENING), default=last)


def reopen(state: TableState, session: Session) -> None:
    """Takes back the ending of the latest session. Whatever has happened since joins it."""
    following = sessions.current(state.campaign)
    if sessions.before(following) != session:
        raise Refused("Only the latest session can be reopened. You can still add notes to this one.")
    following.notes.update(session=session)
    following.memories.update(session=session)
    state.campaign.pages.filter(opened_in=following).update(opened_in=session)
    state.campaign.pages.filter(closed_in=following).update(closed_in=session)
    following.delete()
    session.ended = None
    session.save(update_fields=["ended"])
    session_summary.keep_only_marks(state, session)
    for plugin in registry.every(AfterSessionReopened):
        plugin.run(state)


def may_renumber(report: Report) -> bool:
    """Only the latest session to end, and only while no reader has its address."""
    session = report.session
    return not report.published and sessions.before(sessions.current(session.campaign)) == session


def renumber(state: TableState, report: Report, number: int) -> None:
    """Gives the report's session another number. The open session follows on from it."""
    session, following = report.session, sessions.current(state.campaign)
    if number == session.number:
        return
    if not may_renumber(report):
        raise Refused("Only the latest session can be renumbered, while it is unpublished.", "number")
    sessions.check_number(session, number)
    moves = [(session, number), (following, number + 1)]
    # In this order no two sessions ever share a number.
    for moved, to in reversed(moves) if number > session.number else moves:
        moved.number = to
        moved.save(update_fields=["number"])
    for plugin in registry.every(AfterSessionReopened):
        plugin.run(state)


def report_of(session: Session) -> Report:
    return Report.objects.get_or_create(session=session, defaults={"warning": _last_warning(session)})[0]


def _last_warning(session: Session) -> str:
    """The spoiler warning of the report before, since an adventure usually lasts several sessions."""
    earlier = Report.objects.filter(session=sessions.before(session)).first()
    return earlier.warning if earlier else ""


def compare(state: TableState, report: Report) -> Redraft:
    """What redrafting the report would do, without saving it."""
    return redraft(report.text, report.parts, draft(records.record(state, report.session)))


def bring_up_to_date(state: TableState, report: Report) -> Redraft:
    """Redrafts the report from the session's record, keeping the Warden's edits, and saves it."""
    parts = draft(records.record(state, report.session))
    result = redraft(report.text, report.parts, parts)
    report.sentences = sources.after_redraft(_traced(report), result.text, parts)
    report.parts = parts
    _rewrite(report, result.text)
    report.save()
    return result


def _traced(report: Report) -> tuple[sources.Sentence, ...]:
    return sources.trace(report.sentences, report.text)


def exposed(state: TableState, report: Report) -> list[Exposure]:
    """The passages that readers would get, though they come from a secret or are a picture not yet shown."""
    return _exposed(state, report, _traced(report))


def _exposed(state: TableState, report: Report, sentences: tuple[sources.Sentence, ...]) -> list[Exposure]:
    record = records.record(state, report.session)
    known, every = (pages.page_index(state.campaign, secrets=secrets) for secrets in (False, True))
    return exposures.find(
        report.text,
        sentences,
        draft(record),
        lambda name: bool(every.find(name) and not known.find(name)),
        illustrations.unseen(state.campaign, report.text),
        record.names_known(secrets=True),
    )


def edit(
    report: Report, version: int, title: str, warning: str, text: str, *, tab: str = "", edits: int = 0
) -> None:
    """Saves an edit, or raises Outdated if `version` is not the stored one. Call it with the table locked.

    A closing tab cannot wait to hear the version of a save that is on its way. So a `tab` may always
    replace its own save, and `edits`, its count of changes, tells which of the two is the later.
    """
    words = title, warning, clean_text(text, max(limits.REPORT, len(report.text)), "A report")
    density.check(words[2], "A report", report.text)
    follows_own_save = bool(tab) and tab == report.saved_tab
    if follows_own_save and edits < report.saved_edits:
        return
    if words != (report.title, report.warning, report.text):
        if version != report.version and not follows_own_save:
            raise Outdated
        report.title, report.warning, report.text = words
        report.version += 1
    report.saved_tab, report.saved_edits = tab, edits
    report.save(update_fields=["title", "warning", "text", "version", "saved_tab", "saved_edits"])


def replace_text(report: Report, text: str) -> None:
    _rewrite(report, text)
    report.save(update_fields=["text", "saved_tab", "version"])


def _rewrite(report: Report, text: str) -> None:
    """Makes a version that no tab has typed, so that every open copy is outdated."""
    report.text, report.saved_tab = text, ""
    report.version += 1


def _edition(report: Report) -> tuple[str, str, str]:
    return report.title, report.warning, passages.public(report.text)


def is_current(report: Report) -> bool:
    """Whether the published edition matches the working copy."""
    edition = report.edition_title, report.edition_warning, report.edition_text
    return report.published is not None and edition == _edition(report)


def publish(state: TableState, report: Report, shown: Container[str] = ()) -> int:
    """Publishes the report, and returns how many exposed passages it hid.

    Each exposed passage becomes the Warden's, unless its key is in `shown`.
    """
    sentences = _traced(report)
    found = _exposed(state, report, sentences)
    hidden = [exposure for exposure in found if exposure.key not in shown]
    text = exposures.hide(report.text, hidden)
    if not passages.public(text):
        raise Refused("There is nothing here that readers could see. Write something first.", "text")
    allowed = exposures.allow(sentences, [exposure for exposure in found if exposure.key in shown])
    report.sentences = sources.trace(allowed, text)
    if hidden:
        _rewrite(report, text)
    report.edition_title, report.edition_warning, report.edition_text = _edition(report)
    is_new = report.published is None
    report.published, report.revised = report.published or state.now, state.now
    report.save()
    if is_new:
        for hook in registry.every(AfterPublished):
            hook.run(state, report.session.number)
    return len(hidden)


def withdraw(report: Report) -> None:
    report.published = report.revised = None
    report.edition_title = report.edition_warning = report.edition_text = ""
    report.save()
