"""Gear as people write it: `Torch x6`, `Rope 50', 50 coins`, `Stimpak (2 uses)`, `Vaccsuit AP 3`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.engine.words import NUMBER_WORDS, capitalized, counted
from campaigns.games.gear import MOST_ARMOUR, MOST_OF_ONE, MOST_USES, MOST_WEIGHT, uses_left
from campaigns.games.money import tidy
from campaigns.games.old_school.adventurers import flip_scale
from campaigns.games.old_school.kit import usual_item
from campaigns.games.prices import EACH, IN_ALL, pattern

LINE_LENGTH = 400

Facts = dict[str, Any]

_N = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?![.,]?[0-9])"
_BULLET = pattern(r"^(?:[-*•·–—] ?|[0-9]{1,3}[.)] )(?:\[[ x]\] )?")
_HEADING = pattern(r"^(?:gear|equipment|inventory|items|kit|loadout|possessions) ?: ?")
_QUOTED = re.compile(r"“(.+)”(?!.*”)(.*)")
_MEASURE = r"(?:['’′\"”]|-? ?(?:foot|feet|ft|inch|inches|yards?|yd|lbs?|pounds?|oz|kg|m|cm|mm|l|gauge)\b\.?)"
_COUNT_WORDS = {word: number for number, word in enumerate(NUMBER_WORDS[1:], 1)} | {"a dozen": 12}
_COUNT_FIRST = pattern(rf"({_N})(?: ?[x×] | ?×| (?!{_MEASURE}))(.+)")
_COUNT_SPELT = pattern(rf"({'|'.join(_COUNT_WORDS)}) (?!hand|person|man\b|way\b)(.+)")
# What is used up one at a time is counted so: "3 days of rations", "a quiver of 20 arrows".
_SUPPLY = pattern(
    rf"^(?:({_N}) days?['’]?(?: of)?|(?:a )?(?:quiver|case|pouch) (?:of|with) ({_N})) "
    r"(?=(?:\w+ )?(?:rations|arrows|bolts|quarrels|stones|bullets)$)"
)
_MONEY = pattern(rf"{_N} ?(?:[cspeg]p|k?cr|credits?|coins?|(?:gold|silver|copper)(?: pieces| coins)?)")
# What follows a comma and still describes the thing before it: "Rations, iron", "Pole, 10'".
_DESCRIBES = pattern(
    rf"{_N} ?{_MEASURE}(?: long)?|{_MONEY.pattern}|{_N} (?:days?|weeks?)|\+[0-9]|(?:with|for|in|from|of) .+"
    r"|iron|standard|preserved|fresh|dried|hooded|bullseye|small|large|wooden|silver|steel|hemp|silk|empty"
    r"|full|flask|vial|magic|magical|broken"
)
_FLAGS: dict[str, Facts] = {
    **{word: {"worn": True} for word in ("worn", "equipped", "wearing")},
    "lit": {"light": True, "lit": True},
    "a light": {"light": True},
    "refills": {"refills": True},
    "destroyed": {"destroyed": True},
    "as a shield": {"shield": True},
}


def _number(text: str) -> int:
    return int(text.replace(",", ""))


def _weight(found: re.Match[str]) -> Facts:
    return {"weight": _number(found[1] or found[2]), "in_all": bool(found[3])}


def _uses(found: re.Match[str]) -> Facts:
    uses = _number(found[2])
    light = {"light": True} if found[3].lower().startswith("turn") else {}
    return {"uses": uses, "used": uses - _number(found[1] or found[2])} | light


def _ac(found: re.Match[str]) -> Facts:
    """Armour is better than none, so a number under 10 is on the descending scale."""
    if found[1]:
        return {"armour": int(found[1] + found[2]), "stacks": True}
    number = int(found[3] or found[2])
    return {"armour": number if number >= 10 else flip_scale(number), "stacks": False}


def _ap(found: re.Match[str]) -> Facts:
    return {"armour": int((found[1] or "") + found[2]), "stacks": bool(found[1])}


def _detail(text: str) -> re.Pattern[str]:
    return pattern(rf"(?<![^ ,;:(\[])(?:{text})(?![^ ,;)\]])")


_DETAILS: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], Facts]], ...] = (
    (
        _detail(
            rf"(?:(?:weigh(?:t|s|ing)|wt\.?):? ?({_N})(?: ?(?:cn|coins?))?(?! ?{_MEASURE})"
            rf"|(?<=.)(?<!of )({_N}) ?(?:cn|coins?(?: weight)?))(?: (?:{EACH}|({IN_ALL})))?"
        ),
        _weight,
    ),
    (
        _detail(rf"(?:({_N})(?: of | ?/ ?))?({_N}) ?(uses?|charges?|doses?|turns?)(?! of )(?: each| left)?"),
        _uses,
    ),
    (_detail(r"AC:? ?([+-])?([0-9]+)(?: ?\[([0-9]+)\])?"), _ac),
    (_detail(r"([+-])?([0-9]+) ?AC()"), _ac),
    (_detail(r"AP:? ?([+-])?([0-9]+)"), _ap),
    (_detail(r"([+-])?([0-9]+) ?AP"), _ap),
    (_detail(r"Block\(d([0-9]+)\),? Parry\(d([0-9]+)\)"), lambda m: {"guard": (int(m[1]), int(m[2]))}),
    (_detail(rf"(?<=.)(?:[x×*]|qty:?) ?({_N})"), lambda m: {"quantity": _number(m[1])}),
    (
        pattern(rf"(?<=[^\W\d])×({_N})|\(({_N})x?\)|(?:,| -|:) ({_N})x?$"),
        lambda m: {"quantity": _number(m[m.lastindex or 0])},
    ),
    (
        pattern(rf"(?:(?<=[,;(] )|(?<=[,;(]))({'|'.join(_FLAGS)})(?= ?(?:[,;)]|$))"),
        lambda m: _FLAGS[m[1].lower()],
    ),
)


def read_gear(text: str, *, old_school: bool) -> tuple[Item, ...]:
    """Everything in a pasted list. In an old-school game, armour and lights have their usual numbers."""
    return tuple(read_item(entry, old_school=old_school) for entry in entries(text))


def entries(text: str) -> list[str]:
    """The text of each thing in a list that has one to a line, or several with commas between."""
    found: list[str] = []
    for line in text.splitlines():
        line = _cleaned(line)
        if line.endswith(":"):
            continue
        parts = [line] if line.startswith("“") else _parts(_HEADING.sub("", line))
        for index, part in enumerate(parts):
            words = _details(f"_, {part}")[0].removeprefix("_").strip(" ,")
            if index and (not words or _DESCRIBES.fullmatch(words)):
                found[-1] += f", {part}"
            else:
                found.append(re.sub(r"(?i)^and ", "", part) if index else part)
    return found


def _cleaned(line: str) -> str:
    return _BULLET.sub("", tidy(line.strip().replace("\t", ", ")).replace("**", "")).removesuffix(".")


def _parts(line: str) -> list[str]:
    """Cuts at each comma or semicolon that is outside brackets and numbers."""
    if len(line) > limits.NOTE:
        raise Refused(f"A list of gear can have at most {limits.NOTE:,} characters.")
    parts, start, depth = [], 0, 0
    for mark in re.finditer(r"[()\[\];]|(?<![0-9]),|,(?![0-9]{3}\b)", line):
        depth = max(0, depth + (mark[0] in "([") - (mark[0] in ")]"))
        if mark[0] in ",;" and not depth:
            parts.append(line[start : mark.start()])
            start = mark.end()
    return [part.strip() for part in (*parts, line[start:]) if part.strip()]


def read_item(line: str, *, old_school: bool) -> Item:
    """One thing. A name in “curly quotes” is taken as it stands, with no usual numbers."""
    if len(line) > LINE_LENGTH:
        raise Refused(f"A line of gear can have at most {LINE_LENGTH} characters.")
    if quoted := _QUOTED.fullmatch(line.strip()):
        rest, facts = _details(f"_{quoted[2]}")
        if rest == "_":
            return _completed(Item(quoted[1]), facts)
    line = _cleaned(line)
    if _MONEY.fullmatch(line):
        raise Refused(f"“{line}” is money, which goes with the treasure. Leave it out here.")
    name, facts = _details(line)
    if "quantity" not in facts:
        name, facts["quantity"] = _counted(name)
    if not any(map(str.isalpha, name)):
        raise Refused(f"Say what “{line}” is, as in “Torch x6”.")
    name = capitalized(name) if name.split()[0].islower() else name
    return _completed(usual_item(name) if old_school else Item(name), facts)


def _details(text: str) -> tuple[str, Facts]:
    """Splits the text from what it says of weight, uses, armour and number."""
    facts: Facts = {}
    if len(text) > LINE_LENGTH + 3:
        raise Refused(f"A line of gear can have at most {LINE_LENGTH} characters.")
    for detail, read in _DETAILS:
        for found in detail.finditer(text):
            facts |= read(found)
        text = detail.sub("", text)
    text = re.sub(r"(?<=[(\[])[ ,;]+|[ ,;]+(?=[)\],;])", "", text)
    return " ".join(re.sub(r"\(\)|\[\]", "", text).split()).strip(" ,;:-–—"), facts


def _counted(name: str) -> tuple[str, int]:
    name = _SUPPLY.sub(r"\1\2 ", name)
    if first := _COUNT_FIRST.fullmatch(name):
        return first[2].strip() or name, _number(first[1])
    if (spelt := _COUNT_SPELT.fullmatch(name)) and spelt[1].lower() in _COUNT_WORDS:
        return spelt[2], _COUNT_WORDS[spelt[1].lower()]
    return re.sub(r"^(?:an?|An?) (?=[a-z0-9])", "", name), 1


def _completed(item: Item, facts: Facts) -> Item:
    in_all = facts.pop("in_all", False)
    item = replace(item, **facts)
    if item.shield:
        item = replace(item, stacks=False, armour=1 if item.armour is None else item.armour)
        if (item.armour or 0) > 10:  # "Shield AC 1" is what it adds, and is on no scale
            item = replace(item, armour=max(1, flip_scale(item.armour or 0)))
    if in_all and item.quantity:
        if item.weight % item.quantity:
            raise Refused(f"{item.name}: give the weight of one, as a whole number.")
        item = replace(item, weight=item.weight // item.quantity)
    return within_limits(replace(item, worn=item.worn and item.armour is not None))


def within_limits(item: Item) -> Item:
    if len(item.name) > limits.NAME:
        raise Refused(f"“{item.name[:20]}…” is too long: a name can have at most {limits.NAME} characters.")
    for what, number, least, most in (
        ("quantity", item.quantity, 1, MOST_OF_ONE),
        ("weight", item.weight, 0, MOST_WEIGHT),
        ("number of uses", item.uses, 1, MOST_USES),
        ("number of uses left", item.uses and item.uses - item.used, 0, item.uses or 0),
        ("armour", item.armour, -MOST_ARMOUR if item.stacks or item.shield else 0, MOST_ARMOUR),
    ):
        if number is not None and not least <= number <= most:
            raise Refused(f"{item.name}: the {what} can be from {least:,} to {most:,}.")
    return item


def write_item(item: Item, *, old_school: bool) -> str:
    """A line that `read_item` and `read_gear` read back as the same item."""
    count = f" ×{item.quantity}" if item.quantity != 1 else ""
    usual = usual_item(item.name) if old_school else Item(item.name)
    line = ", ".join((item.name + count, *_written_details(item, usual, old_school)))
    with suppress(Refused):
        if read_gear(line, old_school=old_school) == (item,):
            return line
    return ", ".join((f"“{item.name}”{count}", *_written_details(item, Item(item.name), old_school)))


def _written_details(item: Item, usual: Item, old_school: bool) -> list[str]:
    weight = counted(item.weight, "coin") if old_school else f"weight {item.weight}"
    sign = "+" if item.stacks or item.shield else ""
    scale = "AC" if old_school and (sign or (item.armour or 0) >= 10) else "AP"
    details = {
        f"{weight} each" if item.quantity > 1 else weight: item.weight != usual.weight,
        uses_words(item): item.uses is not None,
        f"{scale} {item.armour or 0:{sign}}": item.armour is not None,
        "as a shield": item.shield and not usual.shield,
        "Block(d{}) Parry(d{})".format(*item.guard or (0, 0)): item.guard,
        "a light": item.light and item.uses is None and not (usual.light or item.lit),
        "refills": item.refills and not usual.refills,
        "worn": item.worn,
        "lit": item.lit,
        "destroyed": item.destroyed,
    }
    return [words for words, holds in details.items() if holds]


def uses_words(item: Item) -> str:
    """Such as "2 uses", or "4 of 6 turns". Blank if its uses are not counted."""
    if item.uses is None:
        return ""
    return (f"{uses_left(item)} of " if item.used else "") + counted(
        item.uses, "turn" if item.light else "use"
    )
