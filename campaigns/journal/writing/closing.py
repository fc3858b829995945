"""How a report closes: experience, where things stand, and the threads."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from campaigns.engine import condition_words
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.words import listed
from campaigns.journal.writing.markup import literal
from campaigns.journal.writing.names import KnownNames
from campaigns.journal.writing.parts import LINE, SPACE, Part, section, with_secrets_last
from campaigns.journal.writing.phrases import (
    in_prose,
    linked,
    sentence,
    spelt,
    subject_after,
    whereabouts,
    with_capital,
)
from campaigns.journal.writing.record import Attendee, Moment, Record, SessionSummary, Thread

LOOT = {"loot"}
EXPERIENCE = {"xp", "threshold", "level"}


def closing(record: Record, told: Sequence[Moment]) -> Iterator[Part]:
    """`told` are the moments as the story has them."""
    yield from section("Loot", _loot(told))
    yield from section("Experience", _experience(record.moments, record.party_name))
    yield from section("Where things stand", _ending(record))
    yield from _threads(record.threads, record.names_known(secrets=False))


def _loot(moments: Iterable[Moment]) -> list[Part]:
    """A list of what was too much for a sentence, or was found under a release that listed everything."""
    latest: dict[str, tuple[str, bool]] = {}
    for moment in moments:
        items = moment.data.get("loot", {})
        for item in sorted(items, key=lambda item: (len(item), item)):
            latest[f"secret loot {item}" if moment.secret else f"loot {item}"] = items[item], moment.secret
    lines = ((key, f"- {literal(text)}", secret) for key, (text, secret) in latest.items() if text)
    return with_secrets_last(lines, LINE)


def _experience(moments: Sequence[Moment], party_name: str) -> list[Part]:
    """Sentences on XP and levels. Only the last level that someone took is told, and not that it was due."""
    news: list[Moment] = []
    risen = set()
    for moment in reversed(moments):
        name = moment.what.data.get("name") if isinstance(moment.what, Event) else None
        if moment.kind in EXPERIENCE and not (moment.kind != "xp" and (name, moment.secret) in risen):
            news.insert(0, moment)
        if moment.kind == "level":
            risen.add((name, moment.secret))
    lines, before = [], ""
    for moment in _levels_together(_added_up(news)):
        text = in_prose(moment.words, party_name if moment.secret else subject_after(before, party_name))
        lines.append((moment.key, text, moment.secret))
        before = before if moment.secret else text
    return with_secrets_last(lines, SPACE)


def _levels_together(news: Sequence[Moment]) -> Iterator[Moment]:
    """One sentence for all who reached the same level, one after another."""
    for (level, _), group in groupby(news, lambda moment: (moment.data.get("level"), moment.secret)):
        first, *rest = group
        if level and rest:
            names = listed(moment.data.get("name", "") for moment in (first, *rest))
            yield first.saying(f"{names} reached level {level}.")
        else:
            yield from (first, *rest)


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


def stopping_place(summary: SessionSummary, place: Sequence[str]) -> str:
    where = [whereabouts(place, summary.ships, "at")] if place else []
    if road := summary.road:
        origin = f" from {whereabouts([road.origin])}" if road.origin else ""
        where.append(
            f"{spelt(road.days, 'day')} into the journey{origin} to {whereabouts([road.destination])}"
        )
    return ", ".join(where)


def where_left(summary: SessionSummary) -> str:
    """A sentence on where the session left the party, or "" if no place was ever named."""
    where = stopping_place(summary, summary.place)
    return f"We left the {summary.called} {where}." if where else ""


def _days_on_the_road(summary: SessionSummary | None) -> int:
    return summary.road.days if summary and summary.road else 0


def afflictions(party: Iterable[Attendee]) -> Iterator[tuple[str, str]]:
    """The id of each attendee who has conditions, with a sentence that lists them."""
    for attendee in party:
        if attendee.conditions:
            yield attendee.id, condition_words.still(attendee.name, list(attendee.conditions))


def _ending(record: Record) -> Iterator[Part]:
    summary, heard = record.summary, [moment for moment in record.moments if not moment.secret]
    if stopped := where_left(summary):
        yield Part("stopped", stopped)
    if days := _days(record, heard):
        yield Part("days", days, SPACE)
    told = {(moment.data.get("who"), moment.data.get("condition", "").casefold()) for moment in heard}
    untold = (
        replace(
            member, conditions=tuple(c for c in member.conditions if (member.id, c.casefold()) not in told)
        )
        for member in summary.party
    )
    for who, words in afflictions(untold):
        yield Part(f"condition {who}", literal(words), SPACE)
    for number, words in enumerate(summary.words):
        yield Part(f"closing {number}", in_prose(words, record.party_name), SPACE)


def _days(record: Record, heard: Sequence[Moment]) -> str:
    """The date, and how many days passed unless the story has said so in one sentence."""
    spans = [int(moment.data.get("days", 0)) for moment in heard if moment.kind in ("time", "journey")]
    # A journey tells its days as it ends, but each of them belongs to the session in which it passed.
    days = sum(spans) + _days_on_the_road(record.summary) - _days_on_the_road(record.before)
    date = literal(record.summary.date)
    if days <= 0:
        return ""
    if spans == [days]:
        return f"It is now {date}." if date else ""
    return f"In all, {spelt(days, 'day')} passed{f', and it is now {date}' if date else ''}."


def _threads(threads: Sequence[Thread], names: KnownNames) -> list[Part]:
    def line(thread: Thread) -> tuple[str, str, bool]:
        text = f"- {with_capital(linked(names.with_capitals(thread.name)))}"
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
