"""How a report closes: experience, where things stand, and the threads."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.words import listed
from campaigns.journal.writing.markup import literal
from campaigns.journal.writing.parts import LINE, SPACE, Part, section, with_secrets_last
from campaigns.journal.writing.prose import (
    capitalised,
    linked,
    retold,
    sentence,
    spelt,
    subject_after,
    whereabouts,
)
from campaigns.journal.writing.record import Attendee, Moment, Record, Road, SessionSummary, Thread, story_of

LOOT = {"loot"}
EXPERIENCE = {"xp", "threshold", "level"}


def closing(record: Record) -> Iterator[Part]:
    events = [(moment.key, moment.what) for moment in record.moments if isinstance(moment.what, Event)]
    yield from section("Loot", _loot(events))
    yield from section("Experience", _experience(record.moments, record.party_name))
    yield from section(
        "Where things stand", _ending(record.summary, record.before, [event for _, event in events])
    )
    yield from _threads(record.threads)


def _loot(events: Iterable[tuple[str, Event]]) -> list[Part]:
    """A list of the loot, with each item once, as its latest event describes it."""
    latest: dict[str, tuple[str, bool]] = {}
    for key, event in events:
        items = event.data.get("loot", {key: story_of(event.text, event.data)} if event.kind in LOOT else {})
        for item in sorted(items, key=lambda item: (len(item), item)):
            secret = not event.audience.table
            latest[f"secret loot {item}" if secret else f"loot {item}"] = items[item], secret
    lines = ((key, f"- {literal(text)}", secret) for key, (text, secret) in latest.items() if text)
    return with_secrets_last(lines, LINE)


def _experience(moments: Sequence[Moment], party_name: str) -> list[Part]:
    """Sentences on XP and levels. That someone is due a level is left out if they went on to take it."""
    news: list[Moment] = []
    risen = set()
    for moment in reversed(moments):
        name = moment.what.data.get("name") if isinstance(moment.what, Event) else None
        if moment.kind == "level":
            risen.add(name)
        if moment.kind in EXPERIENCE and not (moment.kind == "threshold" and name in risen):
            news.insert(0, moment)
    lines, before = [], ""
    for moment in _added_up(news):
        text = retold(moment.words, party_name if moment.secret else subject_after(before, party_name))
        lines.append((moment.key, text, moment.secret))
        before = before if moment.secret else text
    return with_secrets_last(lines, SPACE)


def _added_up(news: Sequence[Moment]) -> list[Moment]:
    """Merges several public awards of XP into one sentence, with each character's total."""
    awards = {
        moment.key: moment.what.data
        for moment in news
        if isinstance(moment.what, Event) and "shares" in moment.what.data and not moment.secret
    }
    if len(awards) < 2:
        return list(news)
    amounts: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for award in awards.values():
        amounts[award["reason"]] += award["amount"]
        totals.update(award["shares"])
    earned = listed(f"{amount:,} XP" + (f" for {why}" if why else "") for why, amount in amounts.items())
    alike = groupby(sorted(totals, key=lambda name: (-totals[name], name)), totals.__getitem__)
    groups = [(total, list(names)) for total, names in alike]
    split = "; ".join(
        f"{total:,}{' each' if len(names) > 1 else ''} to {listed(names)}" for total, names in groups
    )
    first = next(moment for moment in news if moment.key in awards)
    whole = replace(first, what=Event(EVERYONE, f"The party earned {earned}. In all: {split}.", kind="xp"))
    return [whole, *(moment for moment in news if moment.key not in awards)]


def stopping_place(place: Sequence[str], road: Road | None) -> str:
    where = [f"at {whereabouts(place)}"] if place else []
    if road:
        origin = f" from {linked(road.origin)}" if road.origin else ""
        where.append(f"{spelt(road.days, 'day')} into the journey{origin} to {linked(road.destination)}")
    return ", ".join(where)


def where_left(summary: SessionSummary) -> str:
    """A sentence on where the session left the party, or "" if no place was ever named."""
    where = stopping_place(summary.place, summary.road)
    return f"We left the {summary.called} {where}." if where else ""


def _days_on_the_road(summary: SessionSummary | None) -> int:
    return summary.road.days if summary and summary.road else 0


def afflictions(party: Iterable[Attendee]) -> Iterator[tuple[str, str]]:
    """The id of each attendee who has conditions, with a sentence that lists them."""
    for attendee in party:
        if attendee.conditions:
            yield attendee.id, f"{attendee.name} is still {listed(attendee.conditions).lower()}."


def _ending(
    summary: SessionSummary, before: SessionSummary | None, events: Iterable[Event]
) -> Iterator[Part]:
    passing = (event for event in events if event.kind in ("time", "journey") and event.audience.table)
    days = sum(int(event.data.get("days", 0)) for event in passing)
    # A journey tells its days as it ends, but each of them belongs to the session in which it passed.
    days += _days_on_the_road(summary) - _days_on_the_road(before)
    if stopped := where_left(summary):
        yield Part("stopped", stopped)
    if days > 0:
        date = f", and it is now {literal(summary.date)}" if summary.date else ""
        yield Part("days", f"In all, {spelt(days, 'day')} passed{date}.", SPACE)
    for who, words in afflictions(summary.party):
        yield Part(f"condition {who}", literal(words), SPACE)
    for number, words in enumerate(summary.words):
        yield Part(f"closing {number}", literal(words), SPACE)


def _threads(threads: Sequence[Thread]) -> list[Part]:
    def line(thread: Thread) -> tuple[str, str, bool]:
        text = f"- {capitalised(linked(thread.name))}"
        if thread.closed and thread.outcome:
            text += f"{'' if thread.name.endswith(('?', '!')) else ':'} {sentence(literal(thread.outcome))}"
        elif thread.clues and not thread.closed:
            text += f" ({spelt(thread.clues, 'clue')} so far)"
        return f"thread {thread.key} {thread.closed}", text, thread.secret

    return [
        *section("Settled", with_secrets_last((line(thread) for thread in threads if thread.closed), LINE)),
        *section(
            "Loose ends", with_secrets_last((line(thread) for thread in threads if not thread.closed), LINE)
        ),
    ]
