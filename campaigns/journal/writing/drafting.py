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
    company = f"The {record.summary.called}"
    return (
        *_company(record.summary.party, company),
        *_rules(record.summary, record.before),
        *_picking_up(record.before),
        *_story(_without_lone_links(arranged(record)), company),
        *_section("Loot", _loot(events)),
        *_section("Experience", _experience(record.moments, company)),
        *_section(
            "Where things stand", _ending(record.summary, record.before, [event for _, event in events])
        ),
        *_threads(record.threads),
    )


def _section(title: str, body: Iterable[Part]) -> list[Part]:
    """A heading over nothing but secrets would tell the reader that there are some, so it is one too."""
    if not (parts := list(body)):
        return []
    heading = f"## {title}"
    if not any(passages.public(part.text) for part in parts):
        heading = passages.for_warden(heading)
    return [Part(title, heading), Part(parts[0].key, parts[0].text), *parts[1:]]


def _with_secrets_last(lines: Iterable[tuple[str, str, bool]], glue: str) -> list[Part]:
    """Takes the key, text and secrecy of each line."""
    return [
        Part(key, passages.for_warden(text)) if secret else Part(key, text, glue)
        for key, text, secret in sorted(lines, key=lambda line: line[2])
    ]


def _company(party: Sequence[Attendee], company: str) -> Iterator[Part]:
    def introduced(one: Attendee) -> str:
        about = [one.described] * bool(one.described) + [f"played by {one.player}"] * bool(one.player)
        return f"**{literal(one.name)}**" + (f" ({literal(', '.join(about))})" if about else "")

    present = [introduced(one) for one in party if one.present and not one.npc]
    if present:
        yield Part("party", f"{company}: {listed(present)}.")
    if followers := [introduced(one) for one in party if one.present and one.npc]:
        yield Part("followers", f"With them went {listed(followers)}.", SPACE)
    for one in party:
        if not one.present and (one.waited or not one.npc):
            where = f", and waited {_at(one.waited)}" if one.waited else ""
            yield Part(f"absent {one.id}", sentence(f"{introduced(one)} was away{where}"), SPACE)


def _at(place: str) -> str:
    prepositions = ("at", "in", "on", "with", "by", "aboard", "outside", "inside", "under", "near", "behind")
    first, _, rest = place.partition(" ")
    return literal(f"{first.lower()} {rest}" if first.lower() in prepositions else f"at {place}")


def _rules(now: SessionSummary, before: SessionSummary | None) -> Iterator[Part]:
    """Told in the first report, and afterwards only when they change."""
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
    """For the middle of a sentence. A name, such as Armour Class, keeps its capitals."""
    return words if words.istitle() and " " in words else words[:1].lower() + words[1:]


def _tell(moment: Moment, doers: str) -> tuple[str, bool]:
    """Its words, and whether they end their paragraph."""
    what = moment.what
    if isinstance(what, ParsedNote):
        text = told(what, doers)
        return text, what.sort in (Sort.QUOTE, Sort.CLUE) or "\n" in text
    if path := what.data.get("path") if what.kind == "place" else None:
        return f"## {capitalised(whereabouts(path))}", True
    if what.kind in ("summary", OUTCOME) and moment.scene:
        link = f"[Blow by blow]({LOG}{quote(moment.scene, safe='')})"
        return f"{retold(moment.words, doers)} {link}".lstrip(), True
    return retold(moment.words, doers), False


def _without_lone_links(moments: Sequence[Moment]) -> list[Moment]:
    """With no outcome to tell and no paragraph to join, the link to a scene's log follows its opening."""
    lone = {
        one.scene
        for before, one in pairwise(one for one in moments if not one.secret)
        if one.kind == OUTCOME and not one.words and _tell(before, "")[1]
    }
    return [
        replace(one, what=Event(EVERYONE, one.words, kind="summary"))
        if one.kind == "scene" and one.scene in lone
        else one
        for one in moments
        if not (one.kind == OUTCOME and one.scene in lone)
    ]


def _story(moments: Sequence[Moment], company: str) -> list[Part]:
    """The story is laid out as if it had no secrets. Each then follows the paragraph in which it fell."""
    open_parts = {part.key: part for part in _paragraphs([one for one in moments if not one.secret], company)}
    parts: list[Part] = []
    held: list[Part] = []
    for moment in moments:
        if moment.secret:
            held.append(Part(moment.key, passages.for_warden(_tell(moment, company)[0])))
        elif part := open_parts.get(moment.key):
            if part.glue == BREAK:
                parts, held = parts + held, []
            parts.append(part)
    headed = next((part.text.startswith("## ") for part in open_parts.values()), False)
    return parts + held if headed else _section("What happened", parts + held)


def _paragraphs(moments: Sequence[Moment], company: str) -> Iterator[Part]:
    length, last, text, in_scene = 0, None, "", False
    for moment, following in zip(moments, [*moments[1:], None], strict=False):
        lull = last is None or (moment.at - last > LULL and not in_scene)
        in_scene = moment.kind == "scene" or (in_scene and moment.kind != OUTCOME)
        fresh = lull or length > PARAGRAPH_LENGTH or moment.kind in ("journey", "scene")
        doers = company if fresh else _doers(text, company)
        text, closes = _tell(moment, doers)
        if moment.kind == "place" and (following is None or following.kind in ("place", "journey")):
            text, closes = f"{doers} went on to {text.removeprefix('## ')}.", False
        fresh = fresh or (closes and moment.kind != OUTCOME)
        yield Part(moment.key, text, BREAK if fresh else SPACE)
        length, last = len(text) + (0 if fresh else length), None if closes else moment.at
        if moment.kind == "scene":
            text = ""  # after the foes are named, "They" would be taken for them


def _doers(before: str, company: str) -> str:
    """What to call the party after that sentence."""
    return "They" if before.startswith((f"{company} ", "They ")) else company


def _loot(events: Iterable[tuple[str, Event]]) -> list[Part]:
    """Each item once, as it was last heard of."""
    latest: dict[str, tuple[str, bool]] = {}
    for key, event in events:
        items = event.data.get("loot", {key: story_of(event.text, event.data)} if event.kind in LOOT else {})
        for item in sorted(items, key=lambda item: (len(item), item)):
            secret = not event.audience.table
            latest[f"{'secret ' * secret}loot {item}"] = items[item], secret
    lines = ((key, f"- {literal(text)}", secret) for key, (text, secret) in latest.items() if text)
    return _with_secrets_last(lines, LINE)


def _experience(moments: Sequence[Moment], company: str) -> list[Part]:
    """That someone is due a level is news only until they take it."""
    news: list[Moment] = []
    risen = set()
    for one in reversed(moments):
        name = one.what.data.get("name") if isinstance(one.what, Event) else None
        if one.kind == "level":
            risen.add(name)
        if one.kind in EXPERIENCE and not (one.kind == "threshold" and name in risen):
            news.insert(0, one)
    lines, before = [], ""
    for one in _added_up(news):
        text = retold(one.words, company if one.secret else _doers(before, company))
        lines.append((one.key, text, one.secret))
        before = before if one.secret else text
    return _with_secrets_last(lines, SPACE)


def _added_up(news: Sequence[Moment]) -> list[Moment]:
    """Several awards make one sentence, with each character's total."""
    awards = {
        one.key: one.what.data
        for one in news
        if isinstance(one.what, Event) and "shares" in one.what.data and not one.secret
    }
    if len(awards) < 2:
        return list(news)
    amounts: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for award in awards.values():
        amounts[award["reason"]] += award["amount"]
        totals.update(award["shares"])
    earned = listed(f"{amount:,} XP{f' for {why}' * bool(why)}" for why, amount in amounts.items())
    alike = groupby(sorted(totals, key=lambda name: (-totals[name], name)), totals.__getitem__)
    groups = [(total, list(names)) for total, names in alike]
    split = "; ".join(f"{total:,}{' each' * bool(names[1:])} to {listed(names)}" for total, names in groups)
    first = next(one for one in news if one.key in awards)
    whole = replace(first, what=Event(EVERYONE, f"The party earned {earned}. In all: {split}.", kind="xp"))
    return [whole, *(one for one in news if one.key not in awards)]


def whereabouts(place: Sequence[str]) -> str:
    return ", in ".join(linked(name) for name in place)


def _stopping_place(place: Sequence[str], road: Road | None) -> str:
    where = [f"at {whereabouts(place)}"] if place else []
    if road:
        origin = f" from {linked(road.origin)}" if road.origin else ""
        where.append(f"{spelt(road.days, 'day')} into the journey{origin} to {linked(road.destination)}")
    return ", ".join(where)


def where_left(summary: SessionSummary) -> str:
    """A sentence, or nothing if no place was ever named."""
    where = _stopping_place(summary.place, summary.road)
    return f"We left the {summary.called} {where}." if where else ""


def _days_on_the_road(summary: SessionSummary | None) -> int:
    return summary.road.days if summary and summary.road else 0


def afflictions(party: Iterable[Attendee]) -> Iterator[tuple[str, str]]:
    for one in party:
        if one.conditions:
            yield one.id, f"{one.name} is still {listed(one.conditions).lower()}."


def _ending(
    summary: SessionSummary, before: SessionSummary | None, events: Iterable[Event]
) -> Iterator[Part]:
    passing = (one for one in events if one.kind in ("time", "journey") and one.audience.table)
    days = sum(int(one.data.get("days", 0)) for one in passing)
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
        *_section("Settled", _with_secrets_last((line(one) for one in threads if one.closed), LINE)),
        *_section("Loose ends", _with_secrets_last((line(one) for one in threads if not one.closed), LINE)),
    ]
