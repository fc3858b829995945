"""Turning hurried notes into sentences."""

import re
from collections.abc import Sequence

from campaigns.engine.words import NUMBER_WORDS
from campaigns.journal.writing import figures, passages
from campaigns.journal.writing.links import LINK
from campaigns.journal.writing.markup import literal
from campaigns.journal.writing.note_syntax import ParsedNote, Sort

# A note often leaves out who did it. These verbs cannot be read as the start of "Broken glass everywhere".
_PAST_VERBS = re.compile(
    r"(met|found|took|went|saw|bought|sold|gave|ran|fled|slept|came|spoke|fought|swore|got|made|paid|spent|"
    r"asked|agreed|arrived|bribed|camped|climbed|crossed|decided|entered|followed|learned|learnt|heard|"
    r"opened|promised|reached|rested|returned|searched|talked|tried|walked|told|woke|hid|stole|rode|threw|"
    r"ate|drank|began|sent|won|waited|escaped|refused|noticed|discovered|explored|headed|hired|docked|"
    r"(left|lost|broke|set|kept|killed|burned|burnt|buried|questioned|rescued|freed|chased|examined|"
    r"boarded|repaired|looted|picked|pulled|pushed|forced|offered|visited|helped|fed|carried|dragged)"
    r"(?= (an?|the|some|their|him|her|them|it|out|off|up)\b| \[\[))"
    r"\b(?! by\b)",
    re.IGNORECASE,
)
_THE_PARTY = re.compile(r"^The (party|crew)(?= (?!(is|was|has)\b))")
_SMALL_COUNT = re.compile(r"(?<!\S)([1-9]|1[0-2])(?= (days?|rounds?|hex|hexes)\b)")
_SAID_THEN_WHO = re.compile(r"[\"“](?P<said>.+)[\"”]\s*(?:[-–—~,]+\s*(?P<who>[^\"“”]+))?", re.DOTALL)
_SAID_DASH_WHO = re.compile(
    r"(?P<said>.*\S) [-–—~]{1,2} ?(?P<who>\[\[[^\[\]]+\]\]|[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)*)"
)
_WHO_THEN_SAID = re.compile(r"(?P<who>[^:\"“\n]{1,84}):\s+[\"“]?(?P<said>.+?)[\"”]?", re.DOTALL)


def spelt(number: int, noun: str) -> str:
    """A count for prose, such as "one day", "twelve days" or "13 days"."""
    count = NUMBER_WORDS[number] if 0 <= number < 13 else f"{number:,}"
    return f"{count} {noun}" if number == 1 else f"{count} {noun}s"


def capitalised(text: str) -> str:
    first = re.match(r"(?:\[\[|[*_\"“(])*([^\W\d_])(?![\w.]*(?:://|@)|\d)", text)
    return text[: first.start(1)] + first[1].upper() + text[first.end(1) :] if first else text


def sentence(text: str) -> str:
    text = capitalised(text.strip().rstrip(",;"))
    ended = re.search(r"[.!?…:][\"”’')*_\]]*$", text[-12:]) or "://" in text.rsplit(" ", 1)[-1]
    return text if ended or not text else f"{text}."


def linked(name: str) -> str:
    """The name as a [[link]], or as plain words if it cannot be one."""
    return f"[[{name}]]" if LINK.fullmatch(f"[[{name}]]") and not passages.has_marks(name) else literal(name)


def retold(words: str, subject: str) -> str:
    """An event's sentence as the report tells it."""
    text = _SMALL_COUNT.sub(lambda count: NUMBER_WORDS[int(count[1])], _THE_PARTY.sub(subject, words))
    return literal(capitalised(text) if words[:1].isdigit() else text)


def told(note: ParsedNote, subject: str = "The party") -> str:
    """A note as the report tells it. Nothing in it can change how the text around it is read.

    It brings in no picture, since only the Warden may put one in a report.
    """
    parts = [
        passages.Run(figures.disarmed(run.text), run.secret, run.fold)
        for run in passages.read(figures.as_captions(note.text), secrets=True)
    ]
    if not any(part.secret or part.fold for part in parts) and "\n" not in note.text:
        return _line(parts[0].text if parts else "", note.sort, subject)
    first, *rest = parts or [passages.Run("")]
    if not (first.secret or first.fold or "\n" in first.text) and all(run.secret or run.fold for run in rest):
        first = passages.Run(_line(first.text, Sort.NOTE, subject))  # one line, then only passages
    return re.sub(r"`{3,}|~{3,}", lambda fence: literal(fence[0]), passages.write([first, *rest]))


def _line(text: str, sort: Sort, subject: str) -> str:
    text = re.sub(r"^(?:[-*+•] +)?(?=(#|>|```|~~~)?)", lambda match: "\\" if match[1] else "", text)
    if sort is Sort.QUOTE:
        return _quotation(text)
    if sort is Sort.CLUE:
        return _clue(text)
    if sort is Sort.THREAD and LINK.fullmatch(text):
        return ""  # the report lists its threads at the end
    return sentence(f"{subject} {text[0].lower()}{text[1:]}" if _PAST_VERBS.match(text) else text)


def _clue(text: str) -> str:
    """A clue as the report tells it. A link at its end names its thread, and moves to the front."""
    tag = re.search(r"(?<=[.!?\"”]) +(\[\[[^\[\]]+\]\])$| \((\[\[[^\[\]]+\]\])\)$", text)
    if tag:
        return f"**A clue** ({tag[1] or tag[2]}): {sentence(text[: tag.start()])}"
    return f"**A clue:** {sentence(text)}"


def _quotation(text: str) -> str:
    match = _SAID_THEN_WHO.fullmatch(text) or _WHO_THEN_SAID.fullmatch(text) or _SAID_DASH_WHO.fullmatch(text)
    said, who = (match["said"], match["who"]) if match else (text, "")
    return f"> “{sentence(said)}”" + (f"\n> — {who.strip()}" if who else "")


def subject_after(before: str, party_name: str) -> str:
    """What to call the party after this sentence: "They" if it was that sentence's subject too."""
    return "They" if before.startswith((f"{party_name} ", "They ")) else party_name


def whereabouts(place: Sequence[str]) -> str:
    return ", in ".join(linked(name) for name in place)
