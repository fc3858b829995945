"""Which session it is, and which part of the log is whose."""

from django.db.models import Max, QuerySet

from campaigns.journal.models import Session
from campaigns.models import Campaign
from campaigns.table.models import Line


def current(campaign: Campaign) -> Session:
    """There always is one, so play never waits for it to be opened."""
    return campaign.sessions.get_or_create(ended=None, defaults={"number": lambda: first_number(campaign)})[0]


def first_number(campaign: Campaign) -> int:
    """The number that the current session opened with, whatever the Warden has made it since."""
    last = campaign.sessions.exclude(ended=None).aggregate(last=Max("number"))["last"]
    return 0 if last is None else int(last) + 1


def absent(session: Session) -> tuple[str, ...]:
    """The ids of those whom the Warden has marked so."""
    return tuple(attendee.id for attendee in session.summary.party if not attendee.present)


def before(session: Session) -> Session | None:
    return Session.objects.filter(campaign_id=session.campaign_id, number__lt=session.number).last()


def lines(session: Session) -> QuerySet[Line]:
    """Undone ones too."""
    found = Line.objects.filter(campaign_id=session.campaign_id)
    if (earlier := before(session)) and earlier.ended:
        found = found.filter(created__gt=earlier.ended)
    return (found.filter(created__lte=session.ended) if session.ended else found).order_by("created", "id")
