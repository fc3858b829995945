"""Creatures in running text: one or many, on one line or several, with prose around them."""

import re
from collections.abc import Iterable, Iterator

from campaigns.imports.readers import sizes
from campaigns.imports.readers.blocks import Block, Scanner
from campaigns.imports.readers.building import build, doubted
from campaigns.imports.readers.cells import quoted
from campaigns.imports.readers.damage import DICE
from campaigns.imports.readers.entries import Context, Doubt, Entry, Game, Kind, Reading
from campaigns.imports.readers.labels import MOTHERSHIP, OLD_SCHOOL
from campaigns.imports.readers.names import Naming, counted_name, find_name

# "2 HD, 9 hp" is turned round before the labels are looked for.
_NUMBER_FIRST = re.compile(
    r"(?:^|(?<=[,;(] )|(?<=[a-z]: )|(?<=[a-z] \())(?<![Dd]ice: )"
    r"([0-9]{1,3}(?:[+-][0-9])?) ?(HD|hp|XP)(?=[,;.]|\)(?!,)|$)",
    re.MULTILINE,
)
_BARE_ATTACK = re.compile(r"[,;] ((?:[0-9] )?[A-Za-z][A-Za-z ]{2,30}\(?[0-9]*d[0-9].*)")
_ODD_STAT = re.compile(r"[^\s0-9]+(?= [^\W\d].*[0-9]d[0-9])")  # such as "C:high", before an attack
_STAT = re.compile(
    r"[+-]?[0-9]++(?!d[0-9])%?(?: ?[(\[] ?[0-9][^()\[\]]{0,20}(?:[)\]]|$)|/[0-9]+| ?\[[+-]\])?"
)
_SHIP_CLASS = re.compile(r"\b(?:J[0-9] ?C|(?:Jump-[0-9],? )?Class)-(?:[IVX]{1,4}|0)\b[ ,;|]*$")
_DAMAGE = (
    rf"(?:{DICE.pattern}|[0-9]{{1,3}}(?= ?(?:dmg|damage)))(?: ?(?:dmg|damage))?(?: ?\[[+-]\]| \(?AA\)?)*"
)
_ATTACKS_FIRST = re.compile(
    rf"(?:(?<=[|:—–] )|(?<= - )|(?<=\n))(?!#)(?:[^\W\d][\w'’-]*+ ){{0,3}}{_DAMAGE}[^|\n:]*+[|\s]*$",
    re.IGNORECASE,
)
_ATTACK_FIRST = re.compile(rf"(?<= )[^\W\d][\w'’-]*+ {_DAMAGE}[ ,;]*$", re.IGNORECASE)
_MID_SENTENCE = re.compile(
    r"\b(?:ha(?:s|ve|ving)|with|of|is|are|and|gains?|gets?)\s(?:(?:an?|only)\s)?(?:[0-9½][0-9+*-]*\s)?$"
)
_NUMBER_AND_LABEL = re.compile(r"\b[a-z]+ [0-9½][0-9+*-]* (?:Hit Dic?e|HD|hit points|hp)(?:,|,? and) $")
_AS_PROSE = re.compile(r"^(?:of|and|is)\b|\b(?:ha(?:s|ve|ving)|these|they|who|which|whose)\b|\band$")


def read_stat_blocks(text: str, bold: frozenset[str], context: Context) -> Reading:
    text = "\n".join(map(_labels_first, text.split("\n")))
    blocks = _blocks(text) or (_blocks(text, lenient=True) if _is_one_line(text) else [])
    blocks, remarks = _without_remarks(text, _widened(text, blocks))
    sizes.check(len(blocks), sizes.MOST_ENTRIES, "entries")
    starts, ends = [block.start for block in blocks], [0, *(block.end for block in blocks)]
    namings = [find_name(text[end:start], bold) for end, start in zip(ends, starts, strict=False)]
    afters = [*(naming.before for naming in namings[1:]), text[ends[-1] :]]
    entries = [
        _entry(block, naming, [naming.before if index == 0 else "", naming.between, after], context)
        for index, (block, naming, after) in enumerate(zip(blocks, namings, afters, strict=False))
    ]
    return Reading(tuple(entries), remarks)


def _widened(text: str, blocks: list[Block]) -> Iterator[Block]:
    """Extends each Mothership block that has no bracket back over an attack or a ship's class before it."""
    end = 0
    for block in blocks:
        start = max(end, block.start - 200)
        lead = text[start : block.start]
        bare = block.game is Game.MOTHERSHIP and text[block.start] not in "(["
        found = bare and (
            _SHIP_CLASS.search(lead) or _ATTACKS_FIRST.search(lead) or _ATTACK_FIRST.search(lead)
        )
        if found and re.search(r"\w", lead[: found.start()]):
            before = {"before": found[0].strip(" \n,;|")}
            yield block._replace(start=start + found.start(), cells=block.cells | before)
        else:
            yield block
        end = block.end


def _without_remarks(text: str, blocks: Iterable[Block]) -> tuple[list[Block], tuple[str, ...]]:
    """Drops the blocks that are only numbers in a sentence about the creature above, and says which.

    Their text then goes in that creature's notes.
    """
    kept, remarks = list[Block](), []
    for block in blocks:
        if kept and _is_remark(text, block):
            words = quoted(text[block.start : block.end])
            remarks.append(f"{words} is read as a remark about the entry above it, and is in its notes.")
        else:
            kept.append(block)
    return kept, tuple(remarks)


def _is_remark(text: str, block: Block) -> bool:
    if block.game is not Game.OLD_SCHOOL or text[block.start] in "([":
        return False
    lead = text[max(0, block.start - 200) : block.start].rpartition("\n\n")[2]
    if not (_MID_SENTENCE.search(lead) or _NUMBER_AND_LABEL.search(lead)):
        return False
    counted = any(re.match(r"[0-9½]", block.cells.get(field, "")) for field in ("hd", "hp", "level"))
    return not counted or any(_AS_PROSE.search(value) for value in block.cells.values())


def _labels_first(line: str) -> str:
    line = re.sub(r"^(?:- )?(?:Stats|Saves): (?=STR|Strength|SAN|Sanity)", "", line)
    return _NUMBER_FIRST.sub(r"\2 \1", line) if re.search(r"\bAC\b", line) else line


def _is_one_line(text: str) -> bool:
    return len(text.split(maxsplit=12)) <= 8


def _blocks(text: str, lenient: bool = False) -> list[Block]:
    """The blocks of both games.

    Old-school ones are blanked before Mothership's are looked for, since their saves look like `W15`.
    """
    old = list(Scanner(text, OLD_SCHOOL).blocks(lenient))
    parts, position = [], 0
    for block in old:
        parts += [text[position : block.start], "\n# ".ljust(block.end - block.start)]
        position = block.end
    new = Scanner("".join(parts) + text[position:], MOTHERSHIP).blocks(lenient)
    return sorted([*old, *new], key=lambda block: block.start)


def _entry(block: Block, naming: Naming, prose: list[str], context: Context) -> Entry:
    name, count = counted_name(naming.name)
    cells = _mothership_cells(block) if block.game is Game.MOTHERSHIP else _old_school_cells(block)
    notes = [cells.pop("before", ""), *block.unread, *(part.lstrip(" .,;") for part in prose)]
    cells |= {"name": name, "notes": "\n".join(filter(None, map(_tidy, notes)))}
    kind = _kind(cells, context)
    if count.isdecimal() or (count and kind is Kind.FOE):
        cells["count"] = count
    if kind is Kind.FOE and re.search(r"[—–|-] ?mindless ?[—–|-]", naming.between, re.IGNORECASE):
        cells["mindless"] = "yes"
    entry = build(kind, block.game, cells, context, block.labels)
    in_passing = block.game is Game.OLD_SCHOOL and not cells.keys() & {"hd", "hp", "level"}
    doubt = naming.doubt
    if in_passing and not doubt:
        doubt = "With no Hit Dice or hp, this may be only a remark about another."
    return doubted(entry, [Doubt("name", doubt)] if doubt else [])


def _tidy(prose: str) -> str:
    lines = (line.removeprefix("# ") for line in prose.split("\n"))
    return "\n".join(line for line in lines if line.strip(" -=_|"))


def _old_school_cells(block: Block) -> dict[str, str]:
    cells = dict(block.cells)
    if "challenge" in cells:
        cells.setdefault("xp", cells.pop("challenge").partition("/")[2])
    is_dolmenwood = "level" in cells and ("d" in cells.get("hp", "") or "R" in cells.get("saves", ""))
    if is_dolmenwood and "ac" in cells and not cells.keys() & {"hd", "thac0", "aac"}:
        cells["aac"] = cells.pop("ac")
    if not cells.keys() & {"attacks", "damage", "weapon"}:
        for field in ("ac", "hd", "hp"):
            if attack := _BARE_ATTACK.search(cells.get(field, "")):
                cells |= {field: cells[field][: attack.start()], "attacks": attack[1]}
    return cells


def _mothership_cells(block: Block) -> dict[str, str]:
    """A Mothership block's cells. Attacks have no label there: they are whatever follows a stat's number."""
    cells = dict(block.cells)
    if reduction := re.search(r" ?\(DR:? ?([0-9]+)\)", cells.get("armor", "")):
        cells |= {"armor": cells["armor"].replace(reduction[0], ""), "reduction": reduction[1]}
    before = cells.pop("before", "")
    attacks, others = ([], [before]) if _SHIP_CLASS.search(before) else ([before], [])
    for field in [
        field for field in cells if field not in ("attacks", "damage", "skills", "calling", "player")
    ]:
        if stat := _STAT.match(cells[field]) or (field == "combat" and _ODD_STAT.match(cells[field])):
            rest = cells[field][stat.end() :].strip(" \n,;|/")
            if re.search(r"[0-9]d[0-9]|\bd[0-9]|dmg|damage|wound", rest, re.IGNORECASE):
                attacks.append(rest)
            elif field == "combat" and not re.match(r"[-–] ?[0-9]|[0-9]", rest):
                others.append(rest)
            else:
                continue
            cells[field] = stat[0]
    if text := ", ".join(filter(None, [*attacks, cells.get("attacks", "")])):
        cells["attacks"] = text
    return cells | {"before": " ".join(others)}


def _kind(cells: dict[str, str], context: Context) -> Kind:
    could_fly = cells.keys() & {"combat", "speed"} and not cells.keys() & {"instinct", "wounds", "max_wounds"}
    if cells.keys() & {"fuel", "hull", "systems"} or (context.expected is Kind.SHIP and could_fly):
        return Kind.SHIP
    if cells.keys() & {"player", "calling", "stress"} or context.expected is Kind.CHARACTER:
        return Kind.CHARACTER
    return Kind.FOE
