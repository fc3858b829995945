"""Parses a line typed in the note box: its sort, whether it is secret, and its text."""

import re
from enum import StrEnum

from msgspec import Struct

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.journal.writing import passages
from campaigns.journal.writing.links import LINK, PageIndex, clean_name, links_in


class Sort(StrEnum):
    NOTE = "note"
    CLUE = "clue"
    QUOTE = "quote"
    THREAD = "thread"  # opens a loose end
    PLACE = "place"  # says where the party now is


class ParsedNote(Struct, frozen=True):
    text: str
    sort: Sort = Sort.NOTE
    secret: bool = False

    @property
    def path(self) -> list[str]:
        """The places that an arrival names in the open, the outermost first."""
        return place_path(passages.public(self.text)) if self.sort is Sort.PLACE and not self.secret else []

    def without_arrival(self) -> "ParsedNote":
        """The same note, but one that does not move the party."""
        return ParsedNote(self.text, Sort.NOTE, self.secret) if self.sort is Sort.PLACE else self


def thread_name(text: str) -> str:
    return clean_name(PageIndex().unlinked(text).rstrip("."))


def place_path(text: str) -> list[str]:
    """`Wood > Barrow > Crypt` names places one inside another. In a sentence, the first link is the place."""
    return [
        clean_name(links[0].name if (links := links_in(step)) else step.strip().rstrip("."))
        for step in text.split(">")
        if step.strip()
    ]


def says_more(arrival: str) -> bool:
    """Whether an arrival is a sentence about a place, and not only its name."""
    linked = bool(LINK.search(arrival)) and not LINK.fullmatch(arrival)
    return passages.has_marks(arrival) or (linked and ">" not in arrival)


UNPRINTABLE = re.compile(r"[\x00-\x08\v\f\x0e-\x1f\ufffe\uffff]")  # no feed may hold these
# "![" opens an image, but "![[" is the mark and then a link.
_SECRET = re.compile(r"([!！](?!\[[^\[])|(secret|warden|gm) *:)\s*", re.IGNORECASE)
_OPENINGS = {
    Sort.CLUE: re.compile(r"(\?|clue *:)\s*", re.IGNORECASE),
    Sort.QUOTE: re.compile(r"(>|quote *:)\s*|(?=[\"“][^\"“”]+[\"”]\s*($|[-–—~]))", re.IGNORECASE),
    Sort.THREAD: re.compile(r"thread *:\s*", re.IGNORECASE),
    Sort.PLACE: re.compile(r"@\s*"),
}


def clean_text(typed: str, limit: int, what: str, field: str = "text") -> str:
    text = UNPRINTABLE.sub("", re.sub(r"\r\n?|[\v\f]", "\n", typed))
    if len(text) > limit:
        raise Refused(f"{what} can have {limit:,} characters, and this has {len(text):,}.", field)
    return text


def parse_note(typed: str, sort: Sort = Sort.NOTE, secret: bool = False) -> ParsedNote:
    """Reads the marks that a note may open with. They do what the buttons do, from the keyboard."""
    text = clean_text(typed, limits.NOTE, "A note").strip()
    if mark := _SECRET.match(text):
        text, secret = text[mark.end() :], True
    for meant, opening in _OPENINGS.items():
        if sort in (Sort.NOTE, meant) and (mark := opening.match(text)):
            text, sort = text[mark.end() :], meant
            break
    # The secret mark may also follow the other one, but "> Warden: …" quotes the Warden.
    may_be_secret = sort is not Sort.QUOTE or text.startswith("!")
    if may_be_secret and (mark := _SECRET.match(text)):
        text, secret = text[mark.end() :], True
    if not text:
        raise Refused("Type the note first.", "text")
    return ParsedNote(text, sort, secret)
