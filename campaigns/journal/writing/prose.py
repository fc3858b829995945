"""Turning hurried notes into sentences."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from campaigns.engine.wordings import varied
from campaigns.journal.writing import figures, passages
from campaigns.journal.writing.links import LINK, Link, PageIndex
from campaigns.journal.writing.markup import literal
from campaigns.journal.writing.names import KnownNames, Linker
from campaigns.journal.writing.note_syntax import ParsedNote, Sort
from campaigns.journal.writing.ordinary_words import TITLES
from campaigns.journal.writing.phrases import sentence, with_capital

# A note often leaves out who did it. These verbs cannot be read as the start of "Broken glass everywhere".
_PAST_VERBS = re.compile(
    r"(met|found|took|went|saw|bought|sold|gave|ran|fled|slept|came|spoke|fought|swore|got|made|paid|spent|"
    r"asked|agreed|arrived|bribed|camped|climbed|crossed|decided|entered|followed|learned|learnt|heard|"
    r"opened|promised|reached|rested|returned|searched|talked|tried|walked|told|woke|hid|stole|rode|threw|"
    r"ate|drank|began|sent|won|waited|escaped|refused|noticed|discovered|explored|headed|hired|docked|"
    r"(left|lost|broke|set|kept|killed|burned|burnt|buried|questioned|rescued|freed|chased|examined|"
    r"boarded|repaired|looted|picked|pulled|pushed|forced|offered|visited|helped|fed|carried|dragged)"
    r"(?= (an?|the|some|their|him|her|them|it|out|off|up)\b| \[\[| (?-i:[A-Z])))"
    r"\b(?! by\b)",
    re.IGNORECASE,
)
_SAID_THEN_WHO = re.compile(r"[\"“](?P<said>.+)[\"”]\s*(?:[-–—~,]+\s*(?P<who>[^\"“”]+))?", re.DOTALL)
_SAID_DASH_WHO = re.compile(
    r"(?P<said>.*\S) [-–—~]{1,2} ?(?P<who>\[\[[^\[\]]+\]\]|me|[A-Z][\w'’.-]+(?: [A-Z][\w'’-]+)*)"
)
_WHO_THEN_SAID = re.compile(r"(?P<who>[^:\"“\n]{1,170}):\s+[\"“]?(?P<said>.+?)[\"”]?", re.DOTALL)
# Code and links come first, so that nothing in them is taken for the rest.
_WANTS_A_CAPITAL = re.compile(
    r"`[^`]*`|\[\[[^\[\]]*(?=\]\])|(?<![^\s\"“(])i(?=['’][a-z]| [a-z])"
    r"|(?P<word>\b[^\W\d]{2,}|\]\]|\d)[.!?] +(?=[a-z]+\b)[a-z](?![\w.]*[@/]|\w*://)"
)
_ABBREVIATIONS = TITLES | {"etc", "vs", "approx", "cf", "ft", "no", "lb", "lbs", "min", "max"}
_LEAD_IN = 4  # words
_NEEDS_AN_OBJECT = re.compile("a|the|of|in|on|at|to|for|with|about|behind|is|opens|fits", re.IGNORECASE)
_TAG_AT_END = re.compile(rf"(?P<before>[.!?\"”]?)(?P<gap>[ ,:;(–—-]+)(?P<link>{LINK.pattern})\)?\.?$", re.I)
_TAG_AT_START = re.compile(rf"(?P<link>{LINK.pattern})(?P<gap>[ .,:;–—-]+)(?=\S)", re.IGNORECASE)


class Voice(NamedTuple):
    """Who is telling a note, and where."""

    subject: str = "The party"  # for a note of the Warden's that leaves it out
    by: str = ""  # the player who wrote it
    is_adding: bool = False  # the sentence before is theirs too
    linker: Linker | None = None

    def named(self, text: str) -> str:
        return self.linker(text) if self.linker else text

    @property
    def names(self) -> KnownNames:
        return self.linker.names if self.linker else KnownNames()


def told(note: ParsedNote, voice: Voice = Voice()) -> str:  # noqa: B008 (it is immutable)
    """A note as the report tells it, with its Warden's passages last."""
    return "\n\n".join(filter(None, (open_words(note, voice), secret_words(note, voice))))


def open_words(note: ParsedNote, voice: Voice) -> str:
    """The note without its Warden's passages, closed up where they were.

    Nothing in it can change how the text around it is read.
    """
    runs = _runs(note, secrets=False)
    if not runs:
        return ""
    first, *rest = runs
    if not (first.fold or "\n" in first.text) and all(run.fold for run in rest):
        opening = passages.Run(_line(first.text, note.sort, voice))
    else:
        opening, rest = passages.Run(f"{literal(voice.by)} wrote:" if voice.by else ""), runs
    named = [passages.Run(voice.named(run.text), fold=run.fold) for run in rest]
    quoted = [
        run if run.fold or not voice.by else passages.Run(re.sub("(?m)^", "> ", run.text)) for run in named
    ]
    return passages.write(replace(run, text=_contained(run.text)) for run in (opening, *quoted) if run.text)


def secret_words(note: ParsedNote, voice: Voice) -> str:
    """The note's Warden's passages as one."""
    runs = _runs(note, secrets=True)
    words = "\n\n".join(
        (_lead_in(runs[index - 1].text) if 0 < index < len(runs) - 1 else "")
        + _passage(voice.named(run.text))
        for index, run in enumerate(runs)
        if run.secret
    )
    return passages.for_warden(_contained(words)) if words else ""


def _passage(text: str) -> str:
    return text if "\n" in text else _sentences(_disarmed(text))


def _lead_in(before: str) -> str:
    """The words that led up to a passage in mid-sentence, without which it may make no sense."""
    if before.endswith((".", "!", "?")):
        return ""
    words = PageIndex().unlinked(before).split()
    return f"“{'…' if words[_LEAD_IN:] else ''}{literal(' '.join(words[-_LEAD_IN:]))}” "


def _runs(note: ParsedNote, *, secrets: bool) -> list[passages.Run]:
    """They bring in no picture, since only the Warden may put one in a report."""
    text = figures.as_captions(note.text)
    runs = passages.read(text, secrets=True) if secrets else passages.open_runs(text)
    return [replace(run, text=figures.disarmed(run.text)) for run in runs]


def _contained(text: str) -> str:
    """Escapes a code fence, and any mark of a passage that a link or a quotation mark has completed."""
    text = re.sub("[:;：]", r"\\\g<0>", text) if passages.has_marks(text) else text
    return re.sub(r"`{3,}|~{3,}", lambda fence: literal(fence[0]), text)


def _disarmed(text: str) -> str:
    return re.sub(r"^(?:[-*+•] +)?(?=(#|>|```|~~~)?)", lambda match: "\\" if match[1] else "", text)


def _sentences(text: str) -> str:
    def capital(match: re.Match[str]) -> str:
        if match[0] != "i" and (not match["word"] or match["word"].casefold() in _ABBREVIATIONS):
            return match[0]
        return match[0][:-1] + match[0][-1].upper()

    # Twice, since the first letter of one match can belong to the word that begins the next.
    return sentence(_WANTS_A_CAPITAL.sub(capital, _WANTS_A_CAPITAL.sub(capital, text)))


def _line(text: str, sort: Sort, voice: Voice) -> str:
    text = _disarmed(text)
    if sort is Sort.QUOTE:
        return _quotation(text, voice)
    if sort is Sort.CLUE:
        return _clue(text, voice)
    if sort is Sort.THREAD and LINK.fullmatch(text):
        return ""  # the report lists its threads at the end
    if voice.by:
        return _in_their_words(text, voice)
    text = voice.named(text)
    return _sentences(f"{voice.subject} {text[0].lower()}{text[1:]}" if _PAST_VERBS.match(text) else text)


def _in_their_words(text: str, voice: Voice) -> str:
    """A player's note is quoted, since "I", "we" or a missing subject could be anyone in another voice."""
    name = literal(voice.by)
    words = _sentences(voice.named(text.removeprefix(f"{name}: ")))
    words = re.sub(r'"([^"]*)"', r"‘\1’", words).replace("“", "‘").replace("”", "’")
    opening = varied(text, f"{name} noted:", f"{name} wrote:", f"In {name}'s words:")
    return f"{f'{name} added:' if voice.is_adding else opening} “{words}”"


def _clue(text: str, voice: Voice) -> str:
    """A clue as the report tells it. A link that only files it under its thread moves to the front."""
    thread, words = _thread_and_clue(text, voice.names)
    thread = thread and f"[[{voice.names.with_capitals(thread[2:-2])}]]"
    source = f" from {literal(voice.by)}" if voice.by else ""
    label = (
        f"**A clue**{source}{f' ({with_capital(thread)})' if thread else ''}:"
        if source or thread
        else "**A clue:**"
    )
    words = _sentences(voice.named(words))
    return f"{label} “{words}”" if voice.by else f"{label} {words}"


def _thread_and_clue(text: str, names: KnownNames) -> tuple[str, str]:
    if tag := _TAG_AT_END.search(text[-400:]):
        words = text[: len(text) - len(tag[0])] + tag["before"]
        is_set_apart = tag["before"] or "(" in tag["gap"]
        is_its_object = tag["gap"] == " " and _NEEDS_AN_OBJECT.fullmatch(words.rpartition(" ")[2])
        if words and (is_set_apart or (names.is_thread(Link.read(tag).name) and not is_its_object)):
            return tag["link"], words
    if (tag := _TAG_AT_START.match(text)) and names.is_thread(Link.read(tag).name):
        words = text[tag.end() :]
        if tag["gap"] != " " or not re.match(r"(is|was|has|had|will|can|must|only|opens|needs)\b", words):
            return tag["link"], words
    return "", text


def _quotation(text: str, voice: Voice) -> str:
    text = voice.named(text)
    match = _SAID_THEN_WHO.fullmatch(text) or _WHO_THEN_SAID.fullmatch(text) or _SAID_DASH_WHO.fullmatch(text)
    said, who = (match["said"], (match["who"] or "").strip()) if match else (text, "")
    if voice.by and who.casefold() in ("me", "i", ""):
        who = literal(voice.by) if who else f"noted by {literal(voice.by)}"
    elif who.islower() and " " not in who:
        who = with_capital(who)
    return f"> “{_sentences(said)}”" + (f"\n> — {who}" if who else "")
