"""Small parts of a report's sentences."""

import re
from collections.abc import Callable, Iterable, Sequence

from campaigns.engine.condition_words import without_marks
from campaigns.engine.words import number_word, plural
from campaigns.journal.writing import passages
from campaigns.journal.writing.links import LINK, fold
from campaigns.journal.writing.markup import literal
from campaigns.journal.writing.ordinary_words import DETERMINERS, KINDS_OF_PLACE, SMALL_WORDS

_THE_PARTY = re.compile(r"^The (party|crew)(?= (?!(is|was|has)\b))")
_SMALL_COUNT = re.compile(
    r"(?<!\S)(?=\d+ (?:days?|rounds?|hex|hexes|hits?)\b|(?<=defeating ))([1-9]|1[0-2])(?= )"
)


def spelt(number: int, noun: str) -> str:
    """A count for prose, such as "one day", "twelve days" or "13 days"."""
    return f"{number_word(number)} {noun if number == 1 else plural(noun)}"


def with_capital(text: str) -> str:
    """Markdown with a capital first letter, even inside a link or emphasis, but not in an address."""
    first = re.match(r"(?:\[\[(?:[^\[\]|]*\|)?|[*_\"“(])*([^\W\d_])(?![\w.]*(?:://|@)|\d)", text)
    return text[: first.start(1)] + first[1].upper() + text[first.end(1) :] if first else text


def sentence(text: str) -> str:
    text = with_capital(text.strip().rstrip(",;"))
    ended = re.search(r"[.!?…:][\"”’')*_\]]*$", text[-12:]) or "://" in text.rsplit(" ", 1)[-1]
    return text if ended or not text else f"{text}."


def linked(name: str) -> str:
    """The name as a [[link]], or as plain words if it cannot be one."""
    return f"[[{name}]]" if LINK.fullmatch(f"[[{name}]]") and not passages.has_marks(name) else literal(name)


def in_prose(words: str, subject: str) -> str:
    """An event's sentence as the report tells it."""
    text = _THE_PARTY.sub(subject, without_marks(words))
    text = re.sub(r"^The party's ", "Their " if subject == "They" else f"{subject}'s ", text)
    text = _SMALL_COUNT.sub(lambda count: number_word(int(count[1])), text)
    return literal(with_capital(text) if words[:1].isdigit() else text)


def subject_after(before: str, party_name: str) -> str:
    """What to call the party after this sentence: "They" if it was that sentence's subject too."""
    return "They" if before.startswith((f"{party_name} ", "They ")) else party_name


def whereabouts(place: Sequence[str], ships: Iterable[str] = (), first: str = "") -> str:
    """A place and those that hold it. `first` is a preposition to open with, unless that is "aboard"."""
    ships, words = set(map(fold, ships)), list[str]()
    for name in place:
        preposition = "in" if words else first
        if preposition and fold(name) in ships:
            words.append(f"aboard {'' if name.casefold().startswith('the ') else 'the '}{linked(name)}")
        else:
            words.append(f"{preposition} {place_name(name, linked)}".lstrip())
    return ", ".join(words)


def place_name(name: str, write: Callable[[str], str] = str) -> str:
    """A place that was typed in lower case is "the crypt" if that says what it is, and else "Ludder"."""
    first, *_ = words = name.split() or [""]
    if not name.islower() or first in DETERMINERS:
        return write(name)
    if words[-1] in KINDS_OF_PLACE or first in KINDS_OF_PLACE:
        return f"the {write(name)}"
    return write(" ".join(word if word in SMALL_WORDS else with_capital(word) for word in words))
