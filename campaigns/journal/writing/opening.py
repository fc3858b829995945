"""How a report opens: who came, under which rules, and where they were."""

from collections.abc import Iterator, Sequence

from campaigns.engine.words import listed
from campaigns.journal.writing.closing import stopping_place
from campaigns.journal.writing.markup import literal
from campaigns.journal.writing.parts import SPACE, Part
from campaigns.journal.writing.phrases import sentence
from campaigns.journal.writing.record import Attendee, Record, SessionSummary


def opening(record: Record) -> Iterator[Part]:
    """Whoever joins in the course of the story is introduced there."""
    newcomers = {moment.data.get("newcomer") for moment in record.moments}
    party = [member for member in record.summary.party if member.id not in newcomers]
    yield from _attendance(party, record.party_name)
    yield from _rules(record.summary, record.before)
    yield from _picking_up(record.before)


def _attendance(party: Sequence[Attendee], party_name: str) -> Iterator[Part]:
    def introduced(attendee: Attendee) -> str:
        return f"**{literal(attendee.name)}**" + (f" {literal(attendee.about)}" if attendee.about else "")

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
    if before and (where := stopping_place(before, before.place[:1])):
        yield Part("picking up", f"We picked up where we left off, {where}.")


def _lower(words: str) -> str:
    """Lower-cases the words for the middle of a sentence.

    A name, such as Armour Class, keeps its capitals.
    """
    return words if words.istitle() and " " in words else words[:1].lower() + words[1:]
