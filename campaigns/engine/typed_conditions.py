"""A condition in words: read from a typed line such as "Dazed [-] on Fear for 2 rounds", and told back."""

import re
from collections.abc import Mapping

from campaigns.engine.conditions import KINDS_OF_ROLL, LONGEST, length_of
from campaigns.engine.notation import SPELLINGS, Edge
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.engine.words import listed

RollNames = Mapping[str, str]  # the words for each roll that a condition can name, by its key

_LENGTH = re.compile(
    r"(?:\bfor )?(?<![\w.-])(?P<count>[0-9]{1,4}|an?) ?(?P<span>round|turn|day)s?\b", re.IGNORECASE | re.ASCII
)
_EDGE = re.compile(r"\[ ?([-+–—−]) ?\]")
_JOINTS = " ,;:.()"


def read_condition(text: str, names: RollNames) -> Effect:
    """A line that cannot be read in full is only a label, under the whole of its text."""
    length, edge = _LENGTH.search(text), _EDGE.search(text)
    begins = min((found.start() for found in (length, edge) if found), default=len(text))
    name = text[:begins].rstrip(" ,;:(")
    rest = _EDGE.sub(" ", _LENGTH.sub(" ", text[begins:], count=1), count=1)
    rolls = _read_rolls(" ".join(rest.casefold().split()).strip(_JOINTS), names)
    left = 0 if not length else int(length["count"]) if length["count"].isdigit() else 1
    if not (length or edge) or not name or rolls is None or (rolls and not edge):
        return Effect(text)
    if length and not 1 <= left <= LONGEST:
        return Effect(text)
    span = Span(f"{length['span'].lower()}s") if length else Span.UNTIL_LIFTED
    return Effect(name, Edge(edge[1].translate(SPELLINGS)) if edge else Edge.NONE, rolls, span, left)


def _read_rolls(text: str, names: RollNames) -> tuple[str, ...] | None:
    """The keys of the rolls that are named: none for all of them, or None if one is not known."""
    text = re.sub(r"^(on|to) (all )?", "", text)
    if text in ("", "all", "rolls", "all rolls", "everything"):
        return ()
    keys = {word.casefold(): key for key, words in names.items() for word in (key, words)}
    found = [
        keys.get(word) or keys.get(re.sub(r" (check|save|roll)s?$", "", word))
        for word in re.split(r" ?, ?(?:and )?| and | & ", text)
    ]
    return None if None in found else tuple(dict.fromkeys(filter(None, found)))


def looks_unread(effect: Effect) -> bool:
    """Whether a mere label was probably meant to do something."""
    return not (effect.edge or effect.span) and bool(_EDGE.search(effect.name) or _LENGTH.search(effect.name))


def effect_words(effect: Effect, names: RollNames = KINDS_OF_ROLL) -> str:
    """Such as "[-] on Fear and attacks, for 2 rounds". Blank for a mere label."""
    rolls = listed(names.get(key, key) for key in effect.rolls) or "all rolls"
    parts = (effect.edge and f"[{effect.edge}] on {rolls}", effect.span and f"for {length_of(effect)}")
    return ", ".join(filter(None, parts))
