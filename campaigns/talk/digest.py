"""The latest talk, kept ready on the campaign's row so that a push needs no query.

Each reader's whispers are cut short apart, so one never pushes anything out of another's view.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise

import msgspec
from django.db.models import Q, QuerySet
from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.models import Campaign
from campaigns.table.panels.log import microseconds
from campaigns.table.records import WARDEN_KEY
from campaigns.table.state import THE_WARDEN, TableState
from campaigns.talk.models import Message
from campaigns.talk.reading import Said, as_said, is_among

LINES = 6  # the most that a screen shows, besides unread whispers
UNREAD = 4  # the most unread whispers that a reader is shown at once
PAUSE = timedelta(minutes=30)  # narration with no such gap in it is notified once
_LONGEST_RUN = 200


class Digest(Struct, frozen=True):
    public: tuple[Said, ...] = ()  # the newest first
    private: tuple[Said, ...] = ()
    narration_began: int = 0  # microseconds: the first and last line of the Warden's latest run
    narration_ended: int = 0

    def private_for(self, viewer: Viewer) -> list[Said]:
        theirs = (said for said in self.private if is_among(viewer, said.readers))
        # A Warden who is viewing as a player has no seat, and is not shown what that player took back.
        return [said for said in theirs if viewer.is_warden or viewer.seat or not said.taken_back_by]

    def unread_for(self, viewer: Viewer) -> list[Said]:
        whispers = (said for said in self.private_for(viewer) if not said.taken_back_by)
        return [said for said in whispers if is_among(viewer, said.unread_by)][:UNREAD]


def read(state: TableState) -> Digest:
    return _stored(state.campaign)


def awaits_warden(campaign: Campaign) -> bool:
    return bool(_stored(campaign).unread_for(THE_WARDEN))


def _stored(campaign: Campaign) -> Digest:
    return msgspec.convert(campaign.digests.get("talk", {}), Digest)


def refresh(campaign: Campaign) -> None:
    """Rebuilds the digest and stores it. Call it after any change to a message."""
    newest = campaign.messages.order_by("-at", "-id")
    spoken = newest.filter(characters="", taken_back_by="")
    public = list(spoken[:LINES])
    private = newest.exclude(characters="", taken_back_by="")
    if len(public) == LINES:
        # An older one that has been read is off every screen.
        private = private.filter(Q(at__gte=public[-1].at) | ~Q(unread_by=""))
    digest = Digest(tuple(map(as_said, public)), tuple(_latest_of_each(private)), *_narration(spoken))
    campaign.keep_digest("talk", msgspec.to_builtins(digest))


def _latest_of_each(private: QuerySet[Message]) -> Iterator[Said]:
    """Each reader's latest few, and their latest few that are unread."""
    lines: Counter[str] = Counter()
    unread: Counter[str] = Counter()
    for said in map(as_said, private.iterator()):
        waiting = () if said.taken_back_by else said.unread_by
        lines.update(said.readers)
        unread.update(waiting)
        if any(lines[who] <= LINES for who in said.readers) or any(unread[who] <= UNREAD for who in waiting):
            yield said


def _narration(spoken: QuerySet[Message]) -> tuple[int, int]:
    times = list(spoken.filter(author=WARDEN_KEY).values_list("at", flat=True)[:_LONGEST_RUN])
    if not times:
        return 0, 0
    began = next((later for later, earlier in pairwise(times) if later - earlier > PAUSE), times[-1])
    return microseconds(began), microseconds(times[0])
