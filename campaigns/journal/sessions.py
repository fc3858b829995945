"""Finding the current session, the one before, and each one's part of the log."""

from django.db.models import Max, QuerySet

from campaigns.engine.refusal import Refused
from campaigns.journal.models import Session
from campaigns.models import Campaign
from campaigns.table.models import Line


def current(campaign: Campaign) -> Session:
    """The open session. It is made if there is none, so play never waits for one."""
    defaults = {"number": lambda: max(1, first_number(campaign))}
    return campaign.sessions.get_or_create(ended=None, defaults=defaults)[0]


def first_number(campaign: Campaign) -> int:
    """The lowest number that the current session can have, whatever number the Warden has given it."""
    last = campaign.sessions.exclude(ended=None).aggregate(last=Max("number"))["last"]
    return 0 if last is None else int(last) + 1


def check_number(session: Session, number: int) -> None:
    if (earlier := before(session)) and number <= earlier.number:
        raise Refused(f"The last session was number {earlier.number}, so this one is later.", "number")


def absent(session: Session) -> tuple[str, ...]:
    """The ids of the characters whom the Warden has marked absent."""
    return tuple(attendee.id for attendee in session.summary.party if not attendee.present)


def before(session: Session) -> Session | None:
    return Session.objects.filter(campaign_id=session.campaign_id, number__lt=session.number).last()


def lines(session: Session) -> QuerySet[Line]:
    """The session's lines of the log in order, including undone ones."""
    found = Line.objects.filter(campaign_id=session.campaign_id)
    if (earlier := before(session)) and earlier.ended:
        found = found.filter(created__gt=earlier.ended)
    return (found.filter(created__lte=session.ended) if session.ended else found).order_by("created", "id")
