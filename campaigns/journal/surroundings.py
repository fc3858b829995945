"""For the Warden alone: what the record has from around the time of a note, and the draft leaves out."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from string import digits

from django.db.models import Q

from campaigns.journal import pages, records, sessions
from campaigns.journal.models import Note, Report
from campaigns.journal.plugins import Happening, Happenings, Narration
from campaigns.journal.writing.drafting import KINDS
from campaigns.journal.writing.markup import note_as_html
from campaigns.journal.writing.retelling import JOINING
from campaigns.pictures import showings
from campaigns.table import registry
from campaigns.table.models import Line

# A note is typed after the thing that it tells of.
BEFORE, AFTER = timedelta(minutes=10), timedelta(minutes=3)
MOST_OF_A_KIND = 8
MAKING = "characters#making-one"  # the rule that a new character's dice cite


def around(note: Note) -> list[Happening]:
    """The nearest few rolls, lines of talk, pictures and notes, in order, with the note among them."""
    session = note.session
    start, end = note.at - BEFORE, note.at + AFTER
    if (earlier := sessions.before(session)) and earlier.ended:
        start = max(start, earlier.ended)
    end = min(end, session.ended or end)
    quoted = {(at, words) for plugin in registry.every(Narration) for _, at, words in plugin.during(session)}
    others = (
        [said for said in plugin.between(session.campaign, start, end) if (said.at, said.words) not in quoted]
        for plugin in registry.every(Happenings)
    )
    kinds = (_results(note, start, end), _shown(note, start, end), *others)
    nearest = [happening for kind in kinds for happening in _nearest(kind, note.at)]
    return sorted((*nearest, *_notes(note, start, end)), key=lambda happening: happening.at)


def _nearest(happenings: Iterable[Happening], at: datetime) -> list[Happening]:
    return sorted(happenings, key=lambda happening: _distance(happening.at, at))[:MOST_OF_A_KIND]


def _distance(time: datetime, noted: datetime) -> float:
    """As a share of how far we look on that side of the note."""
    return (noted - time) / BEFORE if time <= noted else (time - noted) / AFTER


def _results(note: Note, start: datetime, end: datetime) -> Iterator[Happening]:
    """Rolls and what came of them, which are the lines that have a card or cite a rule.

    The making of a character is no part of the story.
    """
    lines = sessions.lines(note.session).filter(created__range=(start, end), to_warden=True, undone=False)
    results = lines.filter(Q(data__has_key=Line.CARD) | ~Q(rule="")).exclude(kind__in=KINDS)
    joinings = lines.filter(kind=JOINING).values("created")
    results = results.exclude(rule=MAKING).exclude(created__in=joinings)
    report = Report.objects.filter(session=note.session).first()
    drafted = {part.key.rstrip(digits) for part in report.parts} if report else set()
    told = {_call(line) for line in results if records.key_prefix(line) in drafted}
    for line in results:
        if _call(line) not in told:
            yield Happening(line.created, "", line.text, private=not (line.to_table or line.twin))


def _call(line: Line) -> tuple[object, ...]:
    """What the rolls of one call have in common. The draft tells them all at the first."""
    return line.kind, line.scene, line.data.get(Line.CARD, {}).get("does"), line.data.get("reason")


def _shown(note: Note, start: datetime, end: datetime) -> Iterator[Happening]:
    for showing in showings.kept(note.session.campaign):
        if start <= showing.at <= end:
            words, picture = showing.text or showing.name, showing.key if showing.size else ""
            yield Happening(showing.at, "Shown", words, bool(showing.characters), picture)


def _notes(note: Note, start: datetime, end: datetime) -> Iterator[Happening]:
    """The note itself, and the nearest secret ones. The rest are beside it in the report already."""
    reader = pages.reader(note.session.campaign, secrets=True)
    others = note.session.notes.filter(at__range=(start, end), secret=True).exclude(pk=note.pk)
    for near in (note, *sorted(others, key=lambda other: _distance(other.at, note.at))[:MOST_OF_A_KIND]):
        by = f"{near.author_name}'s note" if near.author_name else "Your note"
        words = note_as_html(near.text, reader).striptags()
        yield Happening(near.at, by, words, near.secret, chosen=near is note)
