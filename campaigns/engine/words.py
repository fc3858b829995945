"""Small parts of sentences."""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import TypeVar

K = TypeVar("K", bound=Hashable)

NUMBER_WORDS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_SOUNDS_LIKE_A_VOWEL = re.compile(
    r"(?i:(?!uni|us[eu]|eu|one\b)[aeiou]|hour|hon[eo]|heir)|[FHLMNRSX][A-Z]{0,2}\b|8"
)


def listed(names: Iterable[str], joint: str = "and") -> str:
    """Joins names as a sentence does: "Ash, Bo and Cy"."""
    *rest, last = list(names) or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def in_turn(clauses: Sequence[str]) -> str:
    """Joins clauses as a sentence does: "Ash ran, and Bo hid"."""
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}" if clauses[1:] else "".join(clauses)


def counted(number: int, singular: str, many: str = "") -> str:
    """A number with its noun: "1 hit" or "3 hits"."""
    noun = singular if number == 1 else many or f"{singular}s"
    return f"{number:,} {noun}"


def number_word(number: int) -> str:
    return NUMBER_WORDS[number] if 0 <= number < len(NUMBER_WORDS) else f"{number:,}"


def with_article(noun: str) -> str:
    return f"{'an' if _SOUNDS_LIKE_A_VOWEL.match(noun) else 'a'} {noun}"


def quoted(words: str, stop: str = ".") -> str:
    """What someone typed, as a sentence in quotation marks. `stop` ends it if nothing else does."""
    words = words.strip('"“” ').replace("“", "‘").replace("”", "’")
    return f"“{capitalized(words)}{'' if words.endswith(('.', '!', '?', '…')) else stop}”"


def capitalized(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """A whole percentage that never rounds a risk away or promises what is not certain."""
    if 0 < chance < 0.005:
        return "under 1%"
    if 0.995 <= chance < 1:
        return "over 99%"
    return f"{chance:.0%}"


def ruled(overruled: bool) -> str:
    return ", by the Warden's ruling" if overruled else ""


def unlabelled(name: str) -> str:
    """A foe's name without the number that tells it from the rest of its mob."""
    return re.sub(r"(?<=.) [1-9][0-9]*$", "", name)


def short(name: str, most: int = 24) -> str:
    """Shortens a name for a button or a hint. A foe keeps its number."""
    kind = unlabelled(name)
    return name if len(kind) <= most else f"{kind[: most - 1].rstrip()}…{name.removeprefix(kind)}"


def names_by_value(pairs: Iterable[tuple[str, K]]) -> dict[K, list[str]]:
    """Groups pairs of a name and a value, such as what it wrote: each value once, with all its names."""
    names: dict[K, list[str]] = {}
    for name, value in pairs:
        names.setdefault(value, []).append(name)
    return names


def roll_call(names: Iterable[str]) -> str:
    """Lists names, with a mob's folded together: "Goblin 1–3, 7 and Chief"."""
    mobs: dict[str, list[int]] = {}
    for name in names:
        if (kind := unlabelled(name)) == name:
            mobs[name] = []
        else:
            mobs.setdefault(f"{kind} ", []).append(int(name.removeprefix(kind)))
    return listed(kind + _ranges(labels) for kind, labels in mobs.items())


def runs_of(numbers: Iterable[int]) -> list[list[int]]:
    """Cuts the numbers wherever one does not follow from the last."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in runs]


def _ranges(labels: list[int]) -> str:
    """Numbers with each run of three or more as a range: "1–3, 7"."""
    runs = runs_of(labels)
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def head_count(names: Iterable[str]) -> str:
    """Lists names, with a mob's counted: "Chief and 8 Goblins"."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(unlabelled(name), []).append(name)
    return listed(f"{len(mob)} {plural(kind)}" if len(mob) > 1 else mob[0] for kind, mob in kinds.items())


_PLURAL_ENDINGS = {
    "man": "men",
    "Man": "Men",
    "lf": "lves",
    "arf": "arves",
    "ief": "ieves",
    "ss": "sses",
    "s": "s",
}


def plural(name: str) -> str:
    """An English plural, near enough for a monster's name. One that may be plural already is left alone."""
    head, joint, rest = name.partition(" of ")
    if joint:
        return plural(head) + joint + rest
    for ending, many in _PLURAL_ENDINGS.items():
        if name.endswith(ending) and not name.casefold().endswith(("human", "shaman", "chief")):
            return name.removesuffix(ending) + many
    if name.endswith("y") and name[-2:-1] not in "aeou":
        return f"{name[:-1]}ies"
    return name + ("es" if name.endswith(("ch", "sh", "x")) else "s")


def plain_name(name: str) -> str:
    """For comparing names, whatever their case and spacing. A phone types ’ where a laptop types '."""
    return " ".join(name.split()).replace("’", "'").casefold()
