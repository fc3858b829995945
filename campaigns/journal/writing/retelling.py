"""The log's events as a report tells them: some merged, some reworded, and many left out."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from msgspec.structs import replace

from campaigns.engine import condition_words
from campaigns.engine.creatures import Side
from campaigns.engine.events import Event
from campaigns.engine.words import counted
from campaigns.journal.writing import finds, repeats, rolls
from campaigns.journal.writing.phrases import place_name
from campaigns.journal.writing.record import Moment, Record

JOINING = "seat"  # the kind of the event
KINDS = rolls.KINDS | {JOINING, "down", "halt"}  # those that are told only when they matter


def retold(record: Record) -> Record:
    """Open moments are retold apart from secret ones, so that no secret changes what readers get."""
    told: list[Moment] = []
    for secret in (False, True):
        moments = [moment for moment in record.moments if moment.secret is secret]
        moments = list(rolls.told(list(_joinings(moments, record)), record.scenes))
        for step in (_falls, _journeys, finds.told, _conditions, _days, repeats.without_repeats):
            moments = list(step(moments))
        told += moments
    order = {moment.key: index for index, moment in enumerate(record.moments)}
    return replace(
        record,
        moments=tuple(
            sorted(told, key=lambda moment: (moment.at, order[moment.key.removesuffix(" successor")]))
        ),
    )


def _joinings(moments: Sequence[Moment], record: Record) -> Iterator[Moment]:
    """Tells of a new character, except while the first party is still gathering."""
    party = {attendee.id: attendee for attendee in record.summary.party}
    is_news = bool(record.before and record.before.party)
    for moment in moments:
        is_news = is_news or moment.kind == "death"
        if moment.kind != JOINING:
            yield moment
        succeeds = moment.kind == "retired"
        if (succeeds or (is_news and moment.kind == JOINING)) and (
            new := party.get(moment.data.get("who", ""))
        ):
            who = f"{new.name} {new.about}".rstrip()
            joining = replace(moment, key=f"{moment.key} successor") if succeeds else moment
            yield joining.saying(f"{who} joined the {record.summary.called}.", newcomer=new.id)


def _falls(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Tells who went down between fights, unless the next thing is their death."""
    for moment, following in zip_longest(moments, moments[1:]):
        if moment.kind != "down":
            yield moment
        elif not moment.scene and moment.data.get("side") == Side.PARTY:
            name = moment.data.get("name")
            if not (following and following.kind == "death" and following.data.get("name") == name):
                yield moment.saying(f"{name} went down.", gist=f"{name} went")


def _journeys(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Names a journey's ends as places, and heads whatever happened on the way."""
    is_headed = False
    for moment, following in zip_longest(moments, moments[1:]):
        data = moment.data
        if moment.kind == "halt":
            if not is_headed and following and following.kind not in ("halt", "journey", "place"):
                yield moment.saying(f"On the way to {place_name(data.get('towards', ''))}", heading=True)
                is_headed = True
        elif moment.kind == "journey" and "hexes" in data and isinstance(moment.what, Event):
            origin = f" from {place_name(data['origin'])}" if data.get("origin") else ""
            way = f"{origin} to {place_name(data.get('destination', ''))}"
            length = f": {data['hexes']} {'hex' if data['hexes'] == 1 else 'hexes'}" if data["hexes"] else ""
            story = f"The party travelled{way}{length} in {counted(data.get('days', 0), 'day')}."
            yield replace(moment, what=replace(moment.what, data={**data, "story": story}))
            is_headed = False
        else:
            yield moment


def _conditions(moments: Sequence[Moment]) -> Iterator[Moment]:
    """One sentence for all who got or lost a condition together, or who got it and at once lost it."""
    for condition, group in groupby(moments, lambda moment: moment.data.get("condition")):
        if not condition:
            yield from group
            continue
        runs = [list(run) for _, run in groupby(group, lambda moment: bool(moment.data.get("ended")))]
        while runs:
            first, names = runs[0][0], _names(runs.pop(0))
            if first.data.get("ended"):
                yield first.saying(condition_words.ended(names, condition))
            elif runs and set(_names(runs[0])) == set(names):
                runs.pop(0)
                yield first.saying(condition_words.came_and_went(names, condition))
            else:
                yield first.saying(
                    condition_words.began(names, condition), gist=" ".join([*names, condition])
                )


def _names(moments: Sequence[Moment]) -> list[str]:
    return list(dict.fromkeys(str(moment.data.get("name", "")) for moment in moments))


def _days(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Adds up days that passed one after another, with nothing to tell between them."""
    for are_days, group in groupby(moments, lambda moment: "for_everyone" in moment.data):
        first, *rest = group
        if are_days and rest:
            days = sum(moment.data.get("days", 0) for moment in (first, *rest))
            yield first.saying(f"{days:,} days passed.")
        else:
            yield from (first, *rest)
