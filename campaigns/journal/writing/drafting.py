"""A session's record as a first draft of its report."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import groupby, pairwise
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.words import listed
from campaigns.journal.writing import passages
from campaigns.journal.writing.arranging import OUTCOME, STORY, arranged
from campaigns.journal.writing.markup import LOG, literal
from campaigns.journal.writing.note_syntax import ParsedNote, Sort
from campaigns.journal.writing.prose import capitalised, linked, retold, sentence, spelt, told
from campaigns.journal.writing.record import Attendee, Moment, Record, Road, SessionSummary, Thread, story_of

LOOT = {"loot"}
EXPERIENCE = {"xp", "threshold", "level"}
KINDS = STORY | LOOT | EXPERIENCE

LULL = timedelta(minutes=12)  # a pause this long at the table starts a paragraph
PARAGRAPH_LENGTH = 380

BREAK, LINE, SPACE = "\n\n", "\n", " "


class Part(Struct, frozen=True):
    """A sentence or so of a draft. The key names what it tells of, so that a later draft can be compared."""

    key: str
    text: str
    glue: str = BREAK  # between it and the part before


def assemble(parts: Iterable[Part]) -> str:
    return "".join(part.glue + part.text for part in parts).lstrip()


def draft(record: Record) -> tuple[Part, ...]:
    events = [(moment.key, moment.what) for moment in record.moments if isinstance(moment.what, Event)]
    party_name = f"The {record.summary.called}"
    return (
        *_attendance(record.summary.party, party_name),
        *_rules(record.summary, record.before),
        *_picking_up(record.before),
        *_story(_without_lone_links(arranged(record)), party_name),
        *_section("Loot", _loot(events)),
        *_section("Experience", _experience(record.moments, party_name)),
        *_section(
            "Where things stand", _ending(record.summary, record.before, [event for _, event in events])
        ),
        *_threads(record.threads),
    )


def _section(title: str, body: Iterable[Part]) -> list[Part]:
    """A heading and its parts, or nothing if there are none.

    A heading over nothing but secrets is secret too, or it would tell the reader that there are some.
    """
    if not (parts := list(body)):
        return []
    heading = f"## {title}"
    if not any(passages.public(part.text) for part in parts):
        heading = passages.for_warden(heading)
    return [Part(title, heading), Part(parts[0].key, parts[0].text), *parts[1:]]


def _with_secrets_last(lines: Iterable[tuple[str, str, bool]], glue: str) -> list[Part]:
    """Makes parts of (key, text, secret) lines, with the secret ones last as Warden's passages."""
    return [
        Part(key, passages.for_warden(text)) if secret else Part(key, text, glue)
        for key, text, secret in sorted(lines, key=lambda line: line[2])
    ]


def _attendance(party: Sequence[Attendee], party_name: str) -> Iterator[Part]:
    def introduced(attendee: Attendee) -> str:
        about = [attendee.described] if attendee.described else []
        if attendee.player:
            about.append(f"played by {attendee.player}")
        return f"**{literal(attendee.name)}**" + (f" ({literal(', '.join(about))})" if about else "")

    present = [introduced(attendee) for attendee in party if attendee.present and not attendee.npc]
    if present:
        yield Part("party", f"{party_name}: {listed(present)}.")
    if followers := [introduced(attendee) for attendee in party if attendee.present and attendee.npc]:
        yield Part("followers", f"With them went {listed(followers)}.", SPACE)
    for attendee in party:
        if not attendee.present and (attendee.waited or not attendee.npc):
            where = f", and waited {_at(attendee.waited)}" if attendee.waited else ""
            yield Part(f"absent {attendee.id}", sentence(f"{introduced(attendee)} was away{where}"), SPACE)


def _at(place: str) -> str:
    """The place with "at" before it, unless it starts with a preposition already."""
    prepositions = ("at", "in", "on", "with", "by", "aboard", "outside", "inside", "under", "near", "behind")
    first, _, rest = place.partition(" ")
    return literal(f"{first.lower()} {rest}" if first.lower() in prepositions else f"at {place}")


def _rules(now: SessionSummary, before: SessionSummary | None) -> Iterator[Part]:
    """Names the game and its house rules in the first report, and afterwards only when they change."""
    old = before.house_rules if before else {}
    said = []
    if now.system and not (before and before.system):
        said.append(f"We played {now.system}.")
    elif before and now.system and now.system != before.system:
        said.append(f"This session we changed from {before.system} to {now.system}.")
    changed = [
        f"{_lower(title)} ({_lower(rule)})"
        for title, rule in now.house_rules.items()
        if old.get(title) != rule
    ]
    if changed:
        said.append(f"{'New house rules' if before else 'House rules'}: {'; '.join(changed)}.")
    if dropped := [_lower(title) for title in old if title not in now.house_rules]:
        said.append(f"House rules dropped: {'; '.join(dropped)}.")
    if said:
        yield Part("rules", f"*{literal(' '.join(said))}*")


def _picking_up(before: SessionSummary | None) -> Iterator[Part]:
    if before and (where := _stopping_place(before.place[:1], before.road)):
        yield Part("picking up", f"We picked up where we left off, {where}.")


def _lower(words: str) -> str:
    """Lower-cases the words for the middle of a sentence.

    A name, such as Armour Class, keeps its capitals.
    """
    return words if words.istitle() and " " in words else words[:1].lower() + words[1:]


def _tell(moment: Moment, subject: str) -> tuple[str, bool]:
    """The moment's text in the report, and whether it ends its paragraph."""
    what = moment.what
    if isinstance(what, ParsedNote):
        text = told(what, subject)
        return text, what.sort in (Sort.QUOTE, Sort.CLUE) or "\n" in text
    if path := what.data.get("path") if what.kind == "place" else None:
        return f"## {capitalised(whereabouts(path))}", True
    if what.kind in ("summary", OUTCOME) and moment.scene:
        link = f"[Blow by blow]({LOG}{quote(moment.scene, safe='')})"
        return f"{retold(moment.words, subject)} {link}".lstrip(), True
    return retold(moment.words, subject), False


def _without_lone_links(moments: Sequence[Moment]) -> list[Moment]:
    """Joins the link to a scene's log to the scene's opening, where it would be a paragraph by itself."""
    lone = {
        moment.scene
        for before, moment in pairwise(moment for moment in moments if not moment.secret)
        if moment.kind == OUTCOME and not moment.words and _tell(before, "")[1]
    }
    return [
        replace(moment, what=Event(EVERYONE, moment.words, kind="summary"))
        if moment.kind == "scene" and moment.scene in lone
        else moment
        for moment in moments
        if not (moment.kind == OUTCOME and moment.scene in lone)
    ]


def _story(moments: Sequence[Moment], party_name: str) -> list[Part]:
    """The story's parts.

    It is laid out as if it had no secrets, and each secret then follows the paragraph in which it fell.
    """
    open_parts = {
        part.key: part
        for part in _paragraphs([moment for moment in moments if not moment.secret], party_name)
    }
    parts: list[Part] = []
    held: list[Part] = []
    for moment in moments:
        if moment.secret:
            held.append(Part(moment.key, passages.for_warden(_tell(moment, party_name)[0])))
        elif part := open_parts.get(moment.key):
            if part.glue == BREAK:
                parts, held = parts + held, []
            parts.append(part)
    headed = next((part.text.startswith("## ") for part in open_parts.values()), False)
    return parts + held if headed else _section("What happened", parts + held)


def _paragraphs(moments: Sequence[Moment], party_name: str) -> Iterator[Part]:
    length, last, text, in_scene = 0, None, "", False
    for moment, following in zip(moments, [*moments[1:], None], strict=False):
        lull = last is None or (moment.at - last > LULL and not in_scene)
        in_scene = moment.kind == "scene" or (in_scene and moment.kind != OUTCOME)
        fresh = lull or length > PARAGRAPH_LENGTH or moment.kind in ("journey", "scene")
        subject = party_name if fresh else _subject_after(text, party_name)
        text, closes = _tell(moment, subject)
        if moment.kind == "place" and (following is None or following.kind in ("place", "journey")):
            text, closes = f"{subject} went on to {text.removeprefix('## ')}.", False
        fresh = fresh or (closes and moment.kind != OUTCOME)
        yield Part(moment.key, text, BREAK if fresh else SPACE)
        length, last = len(text) + (0 if fresh else length), None if closes else moment.at
        if moment.kind == "scene":
            text = ""  # after the foes are named, "They" would be taken for them


def _subject_after(before: str, party_name: str) -> str:
    """What to call the party after this sentence: "They" if it was that sentence's subject too."""
    return "They" if before.startswith((f"{party_name} ", "They ")) else party_name


def _loot(events: Iterable[tuple[str, Event]]) -> list[Part]:
    """A list of the loot, with each item once, as its latest event describes it."""
    latest: dict[str, tuple[str, bool]] = {}
    for key, event in events:
        items = event.data.get("loot", {key: story_of(event.text, event.data)} if event.kind in LOOT else {})
        for item in sorted(items, key=lambda item: (len(item), item)):
            secret = not event.audience.table
            latest[f"secret loot {item}" if secret else f"loot {item}"] = items[item], secret
    lines = ((key, f"- {literal(text)}", secret) for key, (text, secret) in latest.items() if text)
    return _with_secrets_last(lines, LINE)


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
        text = retold(moment.words, party_name if moment.secret else _subject_after(before, party_name))
        lines.append((moment.key, text, moment.secret))
        before = before if moment.secret else text
    return _with_secrets_last(lines, SPACE)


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


def whereabouts(place: Sequence[str]) -> str:
    return ", in ".join(linked(name) for name in place)


def _stopping_place(place: Sequence[str], road: Road | None) -> str:
    where = [f"at {whereabouts(place)}"] if place else []
    if road:
        origin = f" from {linked(road.origin)}" if road.origin else ""
        where.append(f"{spelt(road.days, 'day')} into the journey{origin} to {linked(road.destination)}")
    return ", ".join(where)


def where_left(summary: SessionSummary) -> str:
    """A sentence on where the session left the party, or "" if no place was ever named."""
    where = _stopping_place(summary.place, summary.road)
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
        *_section("Settled", _with_secrets_last((line(thread) for thread in threads if thread.closed), LINE)),
        *_section(
            "Loose ends", _with_secrets_last((line(thread) for thread in threads if not thread.closed), LINE)
        ),
    ]
