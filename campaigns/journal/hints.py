"""What the editor marks in the Warden's preview: shorthand, and pictures that could go in.

None of it is stored, or written into the report, so no reader can get it.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from secrets import token_hex

from django.utils.html import format_html
from markupsafe import Markup

from campaigns.journal import records, sessions
from campaigns.journal.models import Report
from campaigns.journal.writing import figures, shorthand
from campaigns.journal.writing.markup import Reader, as_html
from campaigns.journal.writing.note_syntax import Sort
from campaigns.journal.writing.parts import BREAK
from campaigns.journal.writing.placing import Places
from campaigns.journal.writing.shorthand import Shorthand
from campaigns.models import Campaign
from campaigns.pictures import showings
from campaigns.pictures.showings import Showing

MOST_SHORTHAND, MOST_PICTURES = 100, 30  # at a time


@dataclass(frozen=True)
class Offer:
    """A picture that was shown in the session and is not in its report."""

    showing: Showing
    at: int  # where in the text it would go

    @property
    def figure(self) -> str:
        return f"![{figures.fit_caption(self.showing.caption)}]({figures.SCHEME}{self.showing.key})"


@dataclass(frozen=True)
class Hints:
    shorthand: list[Shorthand]
    pictures: list[Offer]

    @property
    def may_be_more(self) -> bool:
        return len(self.shorthand) == MOST_SHORTHAND


def of(campaign: Campaign, report: Report) -> Hints:
    """It runs at every autosave, so it reads the log only if there is a picture to place."""
    parts, session = report.parts, report.session
    public = session.notes.filter(sort__in=(Sort.NOTE, Sort.CLUE), secret=False, author="")
    terse = shorthand.find(report.text, parts, dict(public.values_list("key", "text")))
    offers = []
    if left_out := _left_out(campaign, report):
        places, moments = Places(report.text, parts), records.moments(session)
        times = {moment.key: moment.at for moment in moments}
        times |= {moment.scene: moment.at for moment in moments if moment.kind == "scene"}
        offers = [Offer(showing, places.at_time(showing.at, times)) for showing in left_out]
    return Hints(list(islice(terse, MOST_SHORTHAND)), offers)


def _left_out(campaign: Campaign, report: Report) -> list[Showing]:
    """Each picture's first showing in the session: to the whole table, if it had one."""
    session, earlier = report.session, sessions.before(report.session)
    then = [
        showing
        for showing in showings.kept(campaign)
        if showing.size
        and not (earlier and earlier.ended and showing.at <= earlier.ended)
        and not (session.ended and showing.at > session.ended)
        and f"({figures.SCHEME}{showing.key})" not in report.text
    ]
    first: dict[str, Showing] = {}
    for showing in sorted(then, key=lambda showing: bool(showing.characters)):
        first.setdefault(showing.key, showing)
    return sorted(first.values(), key=lambda showing: showing.at)[:MOST_PICTURES]


def marked(text: str, reader: Reader, hints: Hints, offered: Callable[[Offer], str]) -> Markup:
    """The text as HTML with the hints in it. `offered` gives the HTML that offers a picture.

    Each goes through Markdown as a stand-in that nobody can type, between brackets that it leaves alone.
    """
    inserts, secret = list(_inserts(hints, offered)), token_hex(4)
    pieces, done = [], 0
    for index, (at, _, is_block) in sorted(enumerate(inserts), key=lambda insert: insert[1][0]):
        stand_in = f"⸦{secret}{index}⸧"
        pieces += [text[done:at], f"{BREAK}{stand_in}{BREAK}" if is_block else stand_in]
        done = at
    html = str(as_html("".join(pieces) + text[done:], reader))
    html = re.sub(rf"<p>(⸦{secret}\d+⸧)</p>", r"\1", html)
    return Markup(re.sub(rf"⸦{secret}(\d+)⸧", lambda match: inserts[int(match[1])][1], html))


def _inserts(hints: Hints, offered: Callable[[Offer], str]) -> Iterator[tuple[int, str, bool]]:
    """Where each piece of HTML goes, and whether it is a paragraph of its own."""
    opening = '<mark data-shorthand="{}" data-words="{}" data-start="{}">'
    for passage in hints.shorthand:
        yield passage.start, format_html(opening, passage.note, passage.text, passage.start), False
        yield passage.end, "</mark>", False
    for offer in hints.pictures:
        yield offer.at, offered(offer), True
