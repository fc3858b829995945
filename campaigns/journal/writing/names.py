"""Known names in a text that was typed without brackets, and perhaps without capitals.

In doubt a word is left alone: a missing link is better than a wrong one.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from campaigns.journal.writing.links import LINK, Entry, Kind, Link, PageIndex, fold
from campaigns.journal.writing.ordinary_words import (
    DETERMINERS,
    KINDS_OF_PLACE,
    ORDINARY,
    SMALL_WORDS,
    TITLES,
)

_WORD = re.compile(r"[^\W_]+(?:['’](?![sS]\b)[^\W_]+)*(?:['’][sS]\b)?")
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)
_JOINT = re.compile(r"\.? |-")
# Links, pictures, code, addresses, and the line that opens a spoiler.
_LEFT_ALONE = re.compile(
    r"\[\[[^\[\]\n]*\]\]|\[(?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])*+\]\([^()\s]*\)|(?<!\\)`+[^`]*`+"
    r"|(?<!\S)(?=\S*?(?:[/@]|\w\.\w))\S+|^(?::::| {4}|\t).*",
    re.MULTILINE,
)
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?…:\n>])[\s\"“'‘(*_]*$")
_OPENS_CLAUSE = re.compile(r"(?:^|[.!?…:;,\n]|\b(?:and|but|then|so|when|while))[\s\"“(]*$", re.IGNORECASE)
_DOES_SOMETHING = re.compile(
    r" (?:\w{2,}[^\We]ed|is|was|has|had|says|said|went|took|got|saw|ran|fell|found|gave|knows|knew|wants|"
    r"kept|left|lost|made|came|told|did|hid|held|won't|wouldn't|can't|couldn't|didn't|will|would)\b"
)
_DONE_TO_SOMEONE = re.compile(
    r"\b(?:met|asked|told|paid|thanked|followed|bribed|questioned|helped|healed|saved|carried|woke|seen|"
    r"saw|gave|trust|trusts|trusted|(?:talked|spoke) to) $",
    re.IGNORECASE,
)
_LEADS_TO_SOMEONE = re.compile(r"(?:\b(?:to|with|for|from|about|by|tell|ask)|[-–—]) $", re.IGNORECASE)
_REACH = 24  # characters before a word that bear on how it is read
_SURELY_A_NAME = 7  # letters, after "the": "the bellwether", but not "the hob"


class Name(NamedTuple):
    words: str  # as they are properly written, without a leading "the"
    page: Entry | None = None
    is_someone: bool = False  # and so never "a" or "the" anything
    is_part: bool = False  # of a longer name, as Hob is of Hob Tarrant


class Found(NamedTuple):
    start: int
    end: int
    name: Name


def _key(words: str) -> tuple[str, ...]:
    return tuple(word.casefold().replace("’", "'") for word in _WORD.findall(words))


def _bare(name: str) -> str:
    return re.sub(r"^the +", "", name, flags=re.IGNORECASE)


def _parts(name: str) -> list[str]:
    """What a person is called for short: "Hob" or "Tarrant", and "Imre" for Dr. Imre."""
    words = [word for word in re.sub(r"\.|-\d+$", " ", name).split() if word.casefold() not in TITLES]
    if words and words[-1].casefold() in KINDS_OF_PLACE:
        return []
    if name == _bare(name) and len(words) <= 2 and all(word.istitle() for word in words):
        return [word for word in words if len(word) > 2 and word.isalpha() and word != name]
    return words[:1] if words[1:2] in (["the"], ["of"]) and words[0].istitle() else []


class KnownNames:
    """The names that one reader may know. Finding them costs the same however many there are."""

    def __init__(
        self,
        pages: Iterable[Entry] = (),
        characters: Iterable[str] = (),
        foes: Iterable[str] = (),
        ships: Iterable[str] = (),
    ) -> None:
        self._pages, self._characters, self._foes = list(pages), list(characters), list(foes)
        self.ships = list(ships)

    @cached_property
    def index(self) -> PageIndex:
        return PageIndex(self._pages)

    @cached_property
    def _by_key(self) -> dict[tuple[str, ...], Name]:
        pages = sorted((page for page in self._pages if page.kind is not Kind.THREAD), key=lambda p: p.secret)
        people = [(page.name, page) for page in pages if page.kind is Kind.PERSON]
        short: dict[tuple[str, ...], Name] = {}
        for whole, page in (*people, *((name, None) for name in self._characters)):
            for part in _parts(whole) if _is_plain(whole) else ():
                # What two are called is still a name, but leads to neither.
                key = _key(part)
                short[key] = Name(part, None if key in short else page, page is None, is_part=True)
        names = (
            *(Name(_bare(name), None, name == _bare(name)) for name in self._foes),
            *(Name(_bare(name)) for name in self.ships),
            *(Name(_bare(former), page) for page in pages for former in page.former),
            *(Name(_bare(page.name), page) for page in pages),
            *(Name(_bare(name), self.index.find(name), name == _bare(name)) for name in self._characters),
        )
        return short | {_key(name.words): name for name in names if _is_plain(name.words)}

    @cached_property
    def _beginnings(self) -> set[tuple[str, ...]]:
        return {key[:length] for key in self._by_key for length in range(1, len(key))}

    def is_thread(self, name: str) -> bool:
        return bool((page := self.index.find(name)) and page.kind is Kind.THREAD)

    def found_in(self, text: str) -> Iterator[Found]:
        """The names outside links, code and addresses. Where several begin at a word, it is the longest."""
        masked = _LEFT_ALONE.sub(lambda match: "\0" * len(match[0]), text)
        words, end = list(_WORD.finditer(masked)), 0
        for first, word in enumerate(words):
            if word.start() >= end:
                candidates = reversed(list(self._beginning_at(masked, words, first)))
                if found := next((found for found in candidates if _is_meant(masked, found)), None):
                    end = found.end
                    yield found

    def _beginning_at(self, text: str, words: list[re.Match[str]], first: int) -> Iterator[Found]:
        key: tuple[str, ...] = ()
        for index in range(first, len(words)):
            word = words[index]
            if key and not _JOINT.fullmatch(text, words[index - 1].end(), word.start()):
                return
            typed = word[0].casefold().replace("’", "'")
            if typed.endswith("'s") and (name := self._by_key.get((*key, typed[:-2]))):
                yield Found(words[first].start(), word.end() - 2, name)
            if name := self._by_key.get(key := (*key, typed)):
                yield Found(words[first].start(), word.end(), name)
            if key not in self._beginnings:
                return

    def with_capitals(self, text: str) -> str:
        """The text with its names in their proper case, and nothing else changed, as for a thread's name."""
        for start, end, name in list(self.found_in(text)):
            if name.words.lower() == text[start:end] and name.words.casefold() not in KINDS_OF_PLACE:
                text = text[:start] + name.words + text[end:]
        return text

    def mention(self, page: Entry, text: str) -> bool:
        """Whether the text names the page without linking it."""
        return any(found.name.page and found.name.page.key == page.key for found in self.found_in(text))

    def words_for(self, page: Entry) -> set[str]:
        """A text that has none of these words does not name the page."""
        named = (key for key, name in self._by_key.items() if name.page and name.page.key == page.key)
        return {max(key, key=len).partition("'")[0] for key in named}


def _is_plain(name: str) -> bool:
    """Whether it is only words, so that writing it into a text can add no mark."""
    return bool(re.fullmatch(r"[^\W_](?:[^\W_]|[ '’.-])*(?<![ .'’-])", name)) and not name.isdigit()


def _is_meant(text: str, found: Found) -> bool:
    """Whether these words are the name here, and not the ordinary words that spell it."""
    name, typed = found.name, text[found.start : found.end]
    before, after = text[max(0, found.start - _REACH) : found.start], text[found.end : found.end + _REACH]
    if re.search(r"\w[-_]$|[\\#&]$", before) or re.match(r"[-_]\w", after):
        return False
    if len(key := _key(typed)) > 1:
        across_sentences = ". " in typed and ". " not in name.words
        return not (across_sentences or SMALL_WORDS.issuperset(key))
    if key[0] in SMALL_WORDS:
        return False
    if typed.istitle() and not _OPENS_SENTENCE.search(before):
        return not (name.is_part and re.match(r" [A-Z]", after))
    is_person = name.is_someone or bool(name.page and name.page.kind is Kind.PERSON)
    leading = before.casefold().split()[-1] if before.endswith(" ") and before.strip() else ""
    if leading in DETERMINERS and (is_person or key[0] in ORDINARY):
        has_article = bool(name.page and name.page.name != _bare(name.page.name))
        is_title = not (name.is_someone or name.is_part) and (has_article or len(typed) >= _SURELY_A_NAME)
        return leading == "the" and is_title and key[0] not in ORDINARY
    acts = bool(_OPENS_CLAUSE.search(before) and _DOES_SOMETHING.match(after))
    is_surely_someone = acts or bool(_DONE_TO_SOMEONE.search(before) or _POSSESSIVE.match(after[:2]))
    if key[0] in ORDINARY:
        return is_person and is_surely_someone
    if name.is_part and not name.is_someone:
        # A page's kind is often a guess, and "Copper Kettle" may be no person.
        return is_surely_someone or bool(_OPENS_CLAUSE.search(before) or _LEADS_TO_SOMEONE.search(before))
    return True


class Linker:
    """Gives names their capitals, and links each page where it first comes up in a section."""

    def __init__(self, names: KnownNames) -> None:
        self.names = names
        self.linked: set[str] = set()  # the keys of pages

    def begin_section(self, heading: str) -> None:
        self.linked.clear()
        self(heading)

    def __call__(self, text: str) -> str:
        text = LINK.sub(self._typed_link, text)
        pieces, start = [], 0
        for found in self.names.found_in(text):
            pieces += [text[start : found.start], self._written(text, found)]
            start = found.end
        return "".join(pieces) + text[start:]

    def _typed_link(self, match: re.Match[str]) -> str:
        link = Link.read(match)
        if not (page := self.names.index.find(link.name)):
            return match[0]
        self.linked.add(page.key)
        if link.label or not link.name.islower() or fold(link.name) != fold(page.name):
            return match[0]
        return f"[[{page.name if link.name != _bare(link.name) else _bare(page.name)}]]"

    def _written(self, text: str, found: Found) -> str:
        name, page, typed = found.name, found.name.page, text[found.start : found.end]
        is_common = name.words.islower() or (
            page and page.kind is Kind.PLACE and name.words.casefold() in KINDS_OF_PLACE
        )
        words = typed if is_common else name.words
        if not page or page.key in self.linked or text[found.start - 1 : found.start] in ("!", "["):
            return words
        self.linked.add(page.key)
        return f"[[{words}]]" if page.is_called(words) else f"[[{page.name}|{words}]]"
