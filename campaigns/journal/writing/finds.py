"""Loot as a report tells it: where it was found, and only what the notes have not said."""

import re
from collections.abc import Iterator, Sequence

from campaigns.engine.words import NUMBER_WORDS, capitalized, in_turn, listed
from campaigns.journal.writing import repeats
from campaigns.journal.writing.phrases import with_capital
from campaigns.journal.writing.record import LULL, Moment

MOST_FINDS = 6  # in a sentence; more are a list

_TAKING = re.compile(
    r"\b(found|finds?|took|takes?|got|loot(ed)?|grabbed|pocketed|recovered|salvaged|stole|picked up|kept)\b"
)
_MONEY = re.compile(
    r"\b(coins?|money|cash|credits|(some|the|of) (gold|silver)(?! (?!(in|on|off|and|from|under)\b)))\b"
)
_COIN = re.compile(r"[\d,.]+\s[a-z]{1,3}")
_COUNT = re.compile(rf"(\d[\d,]*|{'|'.join(NUMBER_WORDS[2:])}) (?=\S+s\b|\S+ )")
_WORTH = re.compile(r"\(worth ([^()]+?)(?:, magical)?(?:, left behind)?\)$")


def told(moments: Sequence[Moment]) -> Iterator[Moment]:
    """The moments, with a sentence or two in place of each find, as it was later corrected."""
    for index, moment in enumerate(moments):
        if not (found := moment.data.get("found")):
            yield moment
            continue
        things = _corrected(found, moment, moments[index + 1 :])
        if len(things) > MOST_FINDS:
            lines = {key: f"{with_capital(words)}." for key, words in things.items()}
            yield moment.saying("The party found a hoard, which is listed below.", loot=lines)
            continue
        notes = [note for note in repeats.notes_near(moments, index, players=True) if _TAKING.search(note)]
        noted = [thing for thing in things.values() if repeats.is_noted(_noun(thing), notes)]
        untold = [thing for thing in things.values() if thing not in noted]
        if said := " ".join(filter(None, (_the_rest(untold, notes, bool(noted)), _details(noted, notes)))):
            yield moment.saying(said)


def _the_rest(things: Sequence[str], notes: Sequence[str], is_more: bool) -> str:
    if not things:
        return ""
    if all(map(_COIN.fullmatch, things)) and any(map(_MONEY.search, notes)):
        return f"The money came to {listed(things)}."
    return f"The party {'also found' if is_more else 'found'} {listed(things)}."


def _details(things: Sequence[str], notes: Sequence[str]) -> str:
    """The counts and values that the notes leave out, of things that they do name."""
    clauses = []
    for thing in things:
        noun, count, worth = _noun(thing), _COUNT.match(thing), _WORTH.search(thing)
        if count and not (_COIN.fullmatch(thing) or _is_counted(count[1], noun, notes)):
            counted = f"{count[1]} {noun}"
        else:
            counted = ""
        if worth and not repeats.is_noted(f"{noun} {worth[1].split()[0]}", notes):
            is_plural = count or re.search("[^su]s$", noun)
            clauses.append(f"the {counted or noun} {'were' if is_plural else 'was'} worth {worth[1]}")
        elif counted:
            clauses.append(f"there were {counted}")
    return f"{capitalized(in_turn(clauses))}." if clauses else ""


def _is_counted(count: str, noun: str, notes: Sequence[str]) -> bool:
    forms = (count, str(NUMBER_WORDS.index(count))) if count in NUMBER_WORDS else (count,)
    return any(repeats.is_noted(f"{form} {noun}", notes) for form in forms)


def _corrected(found: dict[str, str], find: Moment, later: Sequence[Moment]) -> dict[str, str]:
    """What is removed at once was entered by mistake. After a sale, a count is no longer what was found."""
    things = {key: found[key] for key in sorted(found, key=lambda key: (len(key), key))}
    for moment in later:
        if moment.kind in ("sale", "gift"):
            break
        for key, words in moment.data.get("corrected", {}).items():
            if key in things and (words or moment.at - find.at <= LULL):
                things[key] = words
    return {key: words for key, words in things.items() if words}


def _noun(thing: str) -> str:
    """The word that says what it is: "cup", of "a silver cup of wine (40 gp)". Coin needs its amount too."""
    words = re.split(r" \(| of (?!the\b)| with ", thing)[0].split()
    return " ".join(words if len(words) == 2 and len(words[1]) <= 2 else words[-1:])
