"""[[Links]] to the journal's pages. Text is stored as it was typed, and a page remembers its former names."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Self

from msgspec import Struct

from campaigns.engine import limits
from campaigns.engine.refusal import Refused


class Kind(StrEnum):
    PERSON = "person"
    PLACE = "place"
    ITEM = "item"
    LORE = "lore"
    THREAD = "thread"


LINK = re.compile(
    rf"\[\[ *+(?:(?P<kind>{'|'.join(Kind)}) *:)?"
    r"(?P<name> *[^\[\]|\s][^\[\]|\n]*)(?:\|(?P<label>[^\[\]\n]*))?\]\]",
    re.IGNORECASE,
)
_LEADS_TO_A_PLACE = re.compile(
    r"\b(in|at|into|inside|near|reach(ed)?|enter(ed)?|towards?|through|under)\s+(the\s+)?$", re.IGNORECASE
)
_LEADS_TO_AN_ITEM = re.compile(
    r"\b(an?|took|takes?|bought|stole|carries|carrying)\s+(the\s+)?$", re.IGNORECASE
)


class Link(Struct, frozen=True):
    name: str
    label: str = ""
    kind: Kind = Kind.PERSON  # of the page to make, if there is none

    @classmethod
    def read(cls, match: re.Match[str]) -> Self:
        name = " ".join(match["name"].split())
        before = match.string[max(0, match.start() - 20) : match.start()]
        kind = Kind(fold(match["kind"])) if match["kind"] else _guess_kind(name, before)
        return cls(name, (match["label"] or "").strip(), kind)


def _guess_kind(name: str, before: str) -> Kind:
    if _LEADS_TO_A_PLACE.search(before):
        return Kind.PLACE
    return Kind.ITEM if name.islower() or _LEADS_TO_AN_ITEM.search(before) else Kind.PERSON


def links_in(text: str) -> list[Link]:
    return [Link.read(match) for match in LINK.finditer(text)]


def without_kinds(text: str) -> str:
    """`[[place:Mill]]` as `[[Mill]]`: once the page is made, it knows what it is."""
    return LINK.sub(lambda match: f"[[{match.string[match.start('name') : match.end()].lstrip()}", text)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared, so that "the  Miller’s Wife" matches "Miller's wife"."""
    plain = unicodedata.normalize("NFKC", name).replace("İ", "i").replace("ı", "i").casefold()
    return " ".join(plain.replace("’", "'").split()).removeprefix("the ")


def clean_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not name:
        raise Refused("A page needs a name.", "name")
    if len(name) > limits.NAME:
        raise Refused(
            f"A name can have {limits.NAME} characters, and “{name[:20]}…” has {len(name)}.", "name"
        )
    # Brackets, bars and ::: would end a link or a passage, so they are replaced.
    return re.sub(":{3,}", ":", name.translate(str.maketrans("[]|", "()/")))


class Entry(Struct, frozen=True, omit_defaults=True):
    """As much of a page as a link needs."""

    key: str
    name: str
    kind: Kind
    former: tuple[str, ...] = ()
    secret: bool = False

    def is_called(self, name: str) -> bool:
        return fold(name) == fold(self.name) or fold(name) in map(fold, self.former)

    def is_linked_from(self, text: str) -> bool:
        return any(self.is_called(name) for _, name, _ in LINK.findall(text))


class PageIndex:
    """The pages that one reader may know of. To that reader, a link to any other is only its words."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        # Where the party has begun a page under the name of a secret one, the Warden's link is to the secret.
        ranked = sorted(entries, key=lambda entry: entry.secret)
        self._by_name = {fold(name): entry for entry in ranked for name in entry.former}
        self._by_name |= {fold(entry.name): entry for entry in ranked}
        self._read: dict[str, str] = {}

    def find(self, name: str) -> Entry | None:
        return self._by_name.get(fold(name))

    def words(self, link: Link) -> str:
        """The words to show for a link: its label, or the name as typed, or the page's new name."""
        entry = self.find(link.name)
        return link.label or (entry.name if entry and fold(entry.name) != fold(link.name) else link.name)

    def unlinked(self, text: str) -> str:
        """The text with each link replaced by its words."""
        return LINK.sub(self._words_of, text)

    def _words_of(self, match: re.Match[str]) -> str:
        # Cached, since a search reads every note and they have the same few links.
        if (words := self._read.get(match[0])) is None:
            words = self._read[match[0]] = self.words(Link.read(match))
        return words
