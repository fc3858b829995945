"""The Warden's narration, for a session's report to quote."""

from collections.abc import Iterator
from datetime import datetime

from campaigns.journal import sessions
from campaigns.journal.models import Session
from campaigns.table.records import WARDEN_KEY
from campaigns.talk.models import Message

SHORTEST = 12  # words; less is taken for small talk


def during(session: Session) -> Iterator[tuple[str, datetime, str]]:
    """What the Warden told everyone, except the lines that were kept as notes."""
    said = Message.objects.filter(campaign=session.campaign_id, author=WARDEN_KEY, characters="")
    if (earlier := sessions.before(session)) and earlier.ended:
        said = said.filter(at__gt=earlier.ended)
    if session.ended:
        said = said.filter(at__lte=session.ended)
    for message in said.filter(taken_back_by="", notes="").order_by("at", "id"):
        if len(message.text.split()) >= SHORTEST:
            yield f"said {message.key}", message.at, message.text
