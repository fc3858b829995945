"""The few rolls between fights that mattered, as sentences."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from campaigns.engine.condition_words import without_marks
from campaigns.engine.events import Event
from campaigns.engine.wordings import varied
from campaigns.engine.words import in_turn, listed, number_word, with_article
from campaigns.journal.writing import passages
from campaigns.journal.writing.note_syntax import ParsedNote
from campaigns.journal.writing.phrases import with_capital
from campaigns.journal.writing.record import LULL, Moment
from campaigns.journal.writing.repeats import roots

KINDS = {"check", "panic", "roll"}
MOST = 10  # sentences in a session, beside Panics and rests

_ALWAYS = 100  # a weight
_PASSED = ("success", "critical success")
_RESULTS = {
    "critical failure": ("failed", " badly"),
    "failure": ("failed", ""),
    "success": ("passed", ""),
    "critical success": ("passed", " with ease"),
}
# What a skill's name says was tried: to do it, and having done it.
_SKILLS = {
    r"(pick|open) locks?|lock ?pick": ("pick a lock", "picked a lock"),
    r"pick(ing)? ?pocket": ("pick a pocket", "picked a pocket"),
    r"(disarm|remove) (trap|mechanism)": ("disarm a trap", "disarmed a trap"),
    r"climb": ("make a climb", "made a hard climb"),
    r"decipher": ("decipher some writing", "deciphered some writing"),
}
_ATTEMPT = re.compile(
    r"(?:to (?!(?:the|an?) )|(?=(?:pick|force|open|climb|jump|hack|fix|repair|lift|sneak|hide|dodge|spot|"
    r"find|search|read|swim|break|bend|disarm|bypass|override|restart|seal|cut|catch|grab|calm|convince|"
    r"persuade|patch|land|dock|resist|avoid|reach|cross|hold|decipher|track|stop|start|shut|close|push|pull) "
    r"(?:the|an?|it|them|him|her|up|down|out|in|into|past|through|over|across|for|from|locks?|doors?)\b))",
    re.IGNORECASE,
)
_CIRCUMSTANCE = re.compile(r"(against|for|on|at|from|after|while|in|under|when) ", re.IGNORECASE)
_ACTIVITY = re.compile(r"(?!\w*thing\b)\w{3,}ing\b", re.IGNORECASE)
_ADJECTIVE = re.compile(r"\w{3,}(ing|ed|ous)(?<!ceiling)(?<!thing)|black|white|red|green|dead|old|cold|sharp")
_TO_A_PLAYER = re.compile(r"\b(you|your|yours|yourself)\b|[?!]", re.IGNORECASE)
_VERB = re.compile(
    r"\w{2,}(ed|(?<![su'’])s)|is|are|was|were|has|have|had|go|went|come|came|fell|fall|rose|saw|see|took|got|"
    r"begin|began|broke|move|scream|attack|open|close|shut|hit|it|he|she|they|we|i"
)


@dataclass
class _Call:
    """The rolls that answered one call, or that were made for one thing."""

    first: Moment
    last: Moment
    title: str
    reason: str
    is_introduced: bool  # the note just before says what its reason says
    grades: dict[str, list[str]] = field(default_factory=dict)  # each roller's, in order
    whom: str = ""

    def who(self, *grades: str) -> list[str]:
        return [name for name, rolled in self.grades.items() if rolled[-1] in grades]

    @property
    def deed(self) -> tuple[str, str]:
        """What was tried, and if known the same in the past tense. Both are blank for a mere roll."""
        if not _TO_A_PLAYER.search(self.reason) and (attempt := _ATTEMPT.match(self.reason)):
            words = self.reason[attempt.end() :]
            return words[:1].lower() + words[1:], ""
        known = (words for skill, words in _SKILLS.items() if re.match(skill, self.title, re.IGNORECASE))
        return ("", "") if self.reason else next(known, ("", ""))

    @property
    def weight(self) -> int:
        """How much it mattered. One of no weight is left to the log."""
        if self.who("panic", "rested", "restless"):
            return _ALWAYS
        is_failed_save = self.title.endswith(" save") and self.who("failure", "critical failure")
        is_deed = self.who("wound", "cast", "miscast", "resisted") or (self.deed[0] and self.who(*_PASSED))
        is_critical = self.who("critical failure", "critical success")
        return 3 * bool(is_critical) + 2 * bool(is_failed_save) + 2 * bool(is_deed) + bool(self.reason)


def told(moments: Sequence[Moment], scenes: Container[str]) -> Iterator[Moment]:
    """The moments, with a sentence in place of the first roll of each call that mattered, and no other.

    The `scenes` have stories of their own, which tell their rolls.
    """
    calls = [call for call in _calls(moments, scenes) if call.weight]
    ranked = sorted(calls, key=lambda call: -call.weight)
    chosen = {call.first.key: call for call in ranked[: MOST + sum(call.weight == _ALWAYS for call in calls)]}
    for moment in moments:
        if moment.kind not in KINDS:
            yield moment
        elif call := chosen.get(moment.key):
            # A note can tell a deed as well as this can, but not that it was critical or who failed.
            is_plain = set(call.grades) == set(call.who("success", "cast", "panic"))
            gist = call.deed[0] or ("panic" if call.who("panic") else call.title)
            yield moment.saying(_sentence(call), gist=f"{' '.join(call.grades)} {gist}" if is_plain else "")


def _calls(moments: Sequence[Moment], scenes: Container[str]) -> list[_Call]:
    calls: list[_Call] = []
    latest: dict[tuple[str, str, str], _Call] = {}
    for before, moment in zip([None, *moments], moments, strict=False):
        latest = {} if moment.place else latest
        card = moment.what.card if isinstance(moment.what, Event) else None
        if not card or moment.kind not in KINDS or "grade" not in moment.data or moment.scene in scenes:
            continue
        reason = without_marks(moment.data.get("reason", "")).strip().rstrip(".")
        call = latest.get(key := (card.does, reason, card.whom))
        if not call or moment.at - call.last.at > LULL:
            is_noted = before and isinstance(before.what, ParsedNote) and not before.by
            noted = passages.seen(before.words, secrets=False) if before and is_noted else ""
            is_introduced = bool(roots(reason)) and roots(reason) <= roots(noted)
            call = latest[key] = _Call(moment, moment, card.does, reason, is_introduced, whom=card.whom)
            calls.append(call)
        call.grades.setdefault(card.who, []).append(moment.data["grade"])
        call.last = moment
    return calls


def _sentence(call: _Call) -> str:
    everyone = listed(call.grades)
    if call.who("rested", "restless"):
        return _rest(call)
    if call.who("cast", "miscast", "resisted"):
        return _spell(call)
    if call.who("wound"):
        return f"{everyone} {'was' if len(call.grades) == 1 else 'were'} wounded."
    if names := listed(call.who("panic")):
        words = varied(
            names, f"{names} panicked", f"Panic took hold of {names}", f"{names} gave way to panic"
        )
        return f"{words}{_aside(call)}."
    return _attempt(call) if call.deed[0] else _check(call)


def _rest(call: _Call) -> str:
    eased, restless = listed(call.who("rested")), listed(call.who("restless"))
    where = f" {call.reason}" if _CIRCUMSTANCE.match(call.reason) else ""
    if eased and restless:
        return f"A rest{where} did {eased} good, but not {listed(call.who('restless'), 'or')}."
    return f"A rest{where} did {eased} good." if eased else f"A rest{where} did {restless} no good."


def _spell(call: _Call) -> str:
    spell = call.title + (f" on {call.whom}" if call.whom else "")
    if casters := call.who("cast"):
        return f"{listed(casters)} cast {spell}."
    if casters := call.who("resisted"):
        return f"{listed(casters)} cast {spell}, to no effect."
    return f"{listed(call.grades)} tried to cast {spell}, and the spell failed."


def _attempt(call: _Call) -> str:
    deed, done = call.deed
    able, unable = listed(call.who(*_PASSED)), listed(call.who("failure", "critical failure"))
    if able and unable:
        return varied(
            deed,
            f"{unable} could not {deed}, but {able} did.",
            f"{unable} failed to {deed}; {able} managed it.",
        )
    if call.who("critical failure"):
        return f"{unable} tried to {deed}, and it went badly wrong."
    if unable:
        return varied(deed, f"{unable} could not {deed}.", f"{unable} tried to {deed}, and failed.")
    rolled = max(call.grades.values(), key=len)
    tries = len(rolled) if set(rolled[:-1]).isdisjoint(_PASSED) else 1
    how = f" after {number_word(tries)} tries" if tries > 2 else " at the second try" if tries == 2 else ""
    how = how or (" with ease" if call.who("critical success") else "")
    return f"{able} {done or f'managed to {deed}'}{how}."


def _check(call: _Call) -> str:
    title = with_article(call.title)
    results = [(listed(call.who(grade)), *words) for grade, words in _RESULTS.items() if call.who(grade)]
    if not results:
        return f"{listed(call.grades)} made {title}{_aside(call)}."
    clauses = [f"{names} {verb}{how}" for names, verb, how in results]
    if call.is_introduced or _is_a_subject(call.reason):
        cause = "That" if call.is_introduced else with_capital(call.reason)
        opening = f"{cause} {varied(call.reason, 'called for', 'meant')} {title}"
        return f"{opening}, which {clauses[0]}." if len(clauses) == 1 else f"{opening}: {in_turn(clauses)}."
    names, verb, how = results[0]
    rest = f"; {in_turn(clauses[1:])}" if clauses[1:] else ""
    return f"{names} {verb} {title}{how}{_aside(call)}{rest}."


def _is_a_subject(reason: str) -> bool:
    """Whether a sentence can begin with it, as with "the black thorns" but not "the door slams"."""
    if not reason or _CIRCUMSTANCE.match(reason) or _TO_A_PLAYER.search(reason):
        return False
    if _ACTIVITY.match(reason):
        return True
    head = re.split(r" (?:of|in|on|at|under|from|with|behind) ", reason.casefold())[0].split()
    words = head[1:] if head[0] in ("the", "a", "an") else head
    if len(words) == 2 and _ADJECTIVE.fullmatch(words[0]):
        return True
    return len(words) <= 3 and not any(map(_VERB.fullmatch, words[1:])) and head[0] not in ("it", "he", "she")


def _aside(call: _Call) -> str:
    """The Warden's reason, to follow a clause."""
    if not call.reason or call.is_introduced:
        return ""
    if _TO_A_PLAYER.search(call.reason):
        return f" (“{call.reason}”)"
    return f" {call.reason}" if _CIRCUMSTANCE.match(call.reason) else f" ({call.reason})"
