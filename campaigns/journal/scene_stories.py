"""Reading the deeds of a session's scenes back from the log, for their procedures to tell."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.stories.deeds import DEEDS, Deed, deeds_in
from campaigns.engine.stories.telling import Account
from campaigns.journal import sessions
from campaigns.journal.models import Session
from campaigns.journal.writing.record import Moment
from campaigns.table import registry
from campaigns.table.models import Line


def told_in(session: Session) -> dict[str, tuple[Moment, ...]]:
    """The sentences of each scene that was played in the session, by its id.

    A scene that an earlier release began has none, and is told by its summary.
    """
    played = (
        sessions.lines(session).filter(to_table=True, undone=False, data__has_key=DEEDS).exclude(scene="")
    )
    scenes = set(played.order_by().values_list("scene", flat=True))
    began = earlier.ended if (earlier := sessions.before(session)) else None
    stories = {scene: tuple(_story(session, scene, began)) for scene in sorted(scenes)}
    return {scene: story for scene, story in stories.items() if story}


def _story(session: Session, scene: str, began: datetime | None) -> Iterator[Moment]:
    heard = Line.objects.filter(campaign_id=session.campaign_id, scene=scene, to_table=True, undone=False)
    heading = heard.filter(kind="scene").values_list("data", flat=True).first() or {}
    if (procedure := registry.procedures.get(str(heading.get("procedure")))) is None:
        return
    lines = heard.filter(created__lte=session.ended) if session.ended else heard
    times: list[datetime] = []
    deeds: list[Deed] = []
    for created, data in (
        lines.filter(data__has_key=DEEDS).order_by("created", "id").values_list("created", "data")
    ):
        deeds += deeds_in(data)
        times += [created] * (len(deeds) - len(times))
    if next((deed.number for deed in deeds if deed.verb == "round"), 0) != 1:
        return
    noted = session.notes.filter(secret=False, at__range=(times[0], times[-1])).values_list("at", flat=True)
    breaks = [bisect_right(times, at) for at in noted]
    headings = Line.objects.filter(campaign_id=session.campaign_id, kind="scene", to_table=True, undone=False)
    earlier = headings.filter(created__lt=times[0]).exclude(scene=scene).count()
    account = Account(deeds, bisect_right(times, began) if began else 0, scene, breaks, earlier)
    for at, sentences in groupby(procedure.story(account), lambda sentence: sentence.at):
        for nth, sentence in enumerate(sentences):
            event = Event(EVERYONE, sentence.text, kind="highlight")
            yield Moment(f"{scene} {at}.{nth}", times[at], event, scene)
