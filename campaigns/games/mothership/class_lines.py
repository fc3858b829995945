"""Reading and writing the parts of a Mothership class, as a book words them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused, prefixed
from campaigns.engine.words import NUMBER_WORDS, capitalized
from campaigns.games.mothership.classes import MOST_PICKS, TIERS, Picks, SpacerClass
from campaigns.games.mothership.spacers import SAVES, STATS
from campaigns.games.pasted_tables import plain, records

MOST_SKILLS = 60
HEADINGS = "Class | Adjustments | Wounds | Has | Picks"

_COLUMNS = {"adjustments": "adjust|mod|stat", "wounds": "(?:max )?wound", "picks": "pick|bonus"}
_COLUMNS |= {"skills": "has|skill"}
_AMOUNT = re.compile(r"[+-] ?[0-9]+")


def _parts(text: str, joints: str = r"[,;\n]") -> list[str]:
    return [part for piece in re.split(joints, text) if (part := plain(piece).strip(". ")) not in ("", "-")]


def read_adjustments(text: str) -> dict[str, Any]:
    """The class's `adjustments` and `one_stat`, from "Combat +10, every save +5, -10 to one stat"."""
    adjustments: dict[str, int] = {}
    one_stat = 0
    for part in _parts(text, r"[,;\n]|\band\b"):
        amounts, words = _AMOUNT.findall(part), _AMOUNT.sub(" ", part).lower()
        if len(amounts) != 1 or abs(amount := int(amounts[0].replace(" ", ""))) > 99:
            raise Refused(f"“{part}” needs one number from -99 to +99, with its sign, as in “Combat +10”.")
        if re.search(r"\b(?:one|1|any|a) stat\b", words):
            one_stat = amount
            continue
        group = re.search(r"\b(?:every|all|each) (stat|save)", words)
        named = [name for name in (*STATS, *SAVES) if name in words]
        if not (fields := (STATS if group[1] == "stat" else SAVES) if group else named):
            raise Refused(f"“{part}” names no stat or save. “Every stat” and “one stat” work too.")
        adjustments |= {field: max(-99, min(99, adjustments.get(field, 0) + amount)) for field in fields}
    return {"adjustments": adjustments, "one_stat": one_stat}


def write_adjustments(calling: SpacerClass) -> str:
    left, parts = dict(calling.adjustments), []
    for word, group in (("stat", STATS), ("save", SAVES)):
        if group[0] in left and len({left.get(field) for field in group}) == 1:
            parts.append(f"every {word} {left[group[0]]:+}")
            left = {field: amount for field, amount in left.items() if field not in group}
    parts += [f"{field.capitalize()} {amount:+}" for field, amount in left.items()]
    text = ", ".join([*parts, *([f"one stat {calling.one_stat:+}"] if calling.one_stat else [])])
    return capitalized(text)


def read_picks(text: str) -> tuple[Picks, ...]:
    """Reads "1 expert or 2 trained", or "1 master, 1 expert, 2 trained"."""
    options = []
    for option in _parts(text.lower(), r"\bor\b"):
        counts = dict.fromkeys(TIERS.values(), 0)
        for part in _parts(option, r"[,;&+]|\band\b"):
            found = re.fullmatch(rf"(\w{{1,6}}) ?({'|'.join(counts)})(?: skills?)?", part)
            word = found[1] if found else ""
            if not (found and (word.isdecimal() or word in NUMBER_WORDS)):
                raise Refused(f"Write the picks like “1 expert or 2 trained”, not “{part}”.")
            counts[found[2]] += int(word) if word.isdecimal() else NUMBER_WORDS.index(word)
        if max(counts.values()) > MOST_PICKS:
            raise Refused(f"A class picks at most {MOST_PICKS} skills of a kind.")
        options.append((counts["trained"], counts["expert"], counts["master"]))
    return tuple(dict.fromkeys(options))


def write_picks(options: Iterable[Picks]) -> str:
    def counted(picks: Picks) -> str:
        tiers = reversed(list(zip(picks, TIERS.values(), strict=True)))
        return ", ".join(f"{count} {tier}" for count, tier in tiers if count)

    return " or ".join(filter(None, map(counted, options)))


def read_names(text: str) -> tuple[str, ...]:
    """Skills' names, with commas or line breaks between them."""
    names = {name.casefold(): name for name in _parts(text)}
    if len(names) > MOST_SKILLS or any(len(name) > limits.NAME for name in names.values()):
        raise Refused(f"Give at most {MOST_SKILLS} skills, with names of {limits.NAME} characters.")
    return tuple(names.values())


def read_classes(text: str, known: Callable[[str], SpacerClass | None]) -> list[SpacerClass]:
    """Reads one class from each row. A class that is `known` keeps whatever its row does not give."""
    classes = []
    for row in records(text, _COLUMNS, HEADINGS):
        cells = {key: cell for key, (_, cell) in row.items()}
        name = cells["name"]
        with prefixed(name):
            classes.append(replace(known(name) or SpacerClass(name), **_fields(cells)))
    return classes


def _fields(cells: dict[str, str]) -> dict[str, Any]:
    fields = read_adjustments(cells["adjustments"]) if "adjustments" in cells else {}
    if wounds := cells.get("wounds"):
        if not re.fullmatch(r"[1-9][0-9]?", wounds):
            raise Refused(f"Wounds are a whole number from 1 to 99, not “{wounds}”.")
        fields["wounds"] = int(wounds)
    if "skills" in cells:
        fields["skills"] = read_names(cells["skills"])
    if "picks" in cells:
        fields["picks"] = read_picks(cells["picks"])
    return fields
