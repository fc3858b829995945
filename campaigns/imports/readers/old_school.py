"""The numbers of B/X, its clones and Dolmenwood."""

import re

from campaigns.engine.notation import parse
from campaigns.engine.words import capitalized
from campaigns.games.old_school.adventurers import SAVES, UNARMOURED, flip_scale
from campaigns.imports.readers import attacks
from campaigns.imports.readers.cells import Cells, quoted, whole


def fill(cells: Cells) -> None:
    cells.words("kindred", "calling", "alignment", "leader_name")
    cells.flags("retainer", "leader", "mindless", "shield")
    for field in ("level", "xp", "next_level", "damage_bonus", "leader_morale", *SAVES):
        cells.number(field)
    _armour_class(cells)
    _hit_dice(cells)
    _hit_points(cells)
    _morale(cells)
    _bonus(cells)
    _saves(cells)
    attacks.fill(cells)


_OTHER_KIND = re.compile(r"([^\[(]{0,20})\[ ?([+-]?[0-9]{1,4}) ?\]?")
_BESIDE = re.compile(r"() ?[(/] ?([+-]?[0-9]{1,4}) ?\)?")


def _agree(first: int, second: int) -> bool:
    """Whether the two are the same number counted each way. Books count from an unarmoured AC of 9 or 10."""
    return first + second in (19, 20)


def _both_ways(cells: Cells, field: str, cell: str) -> tuple[int, int | None] | None:
    """Reads an AC or THAC0, and the same counted the other way if that follows: `6 [13]`, `19 [0]`."""
    if (found := whole(cells[cell].removeprefix("["))) is None:
        cells.leave_out(field, "is not a number", cell)
        return None
    first, rest = found
    other = _OTHER_KIND.match(rest)
    if not other and (other := _BESIDE.match(rest)) and not _agree(first, int(other[2])):
        other = None
    if other and not _agree(first, int(other[2])):
        cells.doubt(field, f"The two numbers of {quoted(cells[cell])} disagree. The one in brackets is used.")
    cells.remainder(field, other[1].rstrip() + rest[other.end() :] if other else rest, cell)
    return first, int(other[2]) if other else None


def _cross_check(cells: Cells, field: str, cell: str) -> None:
    """Adds a doubt if the cell that counts the other way disagrees, as only one may be up to date."""
    other = whole(cells[cell])
    if other and field in cells.values and not _agree(cells.values[field], other[0]):
        name = "THAC0" if cell == "thac0" else "descending AC"
        cells.doubt(field, f"{cells.values[field]} and the {name} of {other[0]} disagree. The first is used.")


def _armour_class(cells: Cells) -> None:
    if not (cell := next((cell for cell in ("aac", "dac", "ac") if cells[cell]), "")):
        return
    match _both_ways(cells, "ac", cell):
        case (first, None):
            descending = _lone_kind(cells, first) if cell == "ac" else cell == "dac"
            cells.put("ac", flip_scale(first) if descending else first, cell)
        case (first, int(second)):
            swapped = first > UNARMOURED > second and _agree(first, second)
            if swapped and cell == "ac":
                cells.doubt("ac", f"The ascending AC seems to come first here, so {first} is used.")
            cells.put("ac", first if swapped or cell == "aac" else second, cell)
    if cell == "aac":
        _cross_check(cells, "ac", "dac")


def _lone_kind(cells: Cells, ac: int) -> bool:
    """Whether an AC that stands alone is descending.

    The setting decides, unless the number can be of only one kind.
    """
    descending = ac <= 0 or (cells.context.descending and ac <= UNARMOURED)
    kind = f"descending: {ac} [{flip_scale(ac)}]" if descending else "ascending"
    other = None
    if 0 < ac <= UNARMOURED:  # it could be of either kind
        other = ac if descending else flip_scale(ac)
    routine = ac > UNARMOURED and not cells.context.descending
    cells.doubt("ac", f"AC {ac} stands alone, and is read as {kind}.", other, routine)
    return descending


def _bonus(cells: Cells) -> None:
    cells.number("bonus")
    if "bonus" in cells.values:
        _cross_check(cells, "bonus", "thac0")
    elif cells["thac0"] and (found := _both_ways(cells, "bonus", "thac0")):
        first, second = found
        is_bonus = cells["thac0"].startswith("+")  # notes made from one template put either under this label
        if second is None or is_bonus:
            second = first if is_bonus else flip_scale(first)
        cells.put("bonus", second, "thac0")
    elif re.fullmatch(r"[+-][0-9]{1,2}", cells["attacks"]):
        cells.number("bonus", "attacks")
    elif beside := re.search(r"\((?:AB )?(\+[0-9]{1,2})[,)]", cells["hd"]):  # Basic Fantasy's "HD 9 (+8)"
        cells.put("bonus", int(beside[1]), "hd")


_HIT_DICE = re.compile(
    r"(?:(?P<part>[½¼⅛]|1[/⁄][248](?![0-9/])|0?[.,][0-9]{1,3}|< ?1|less than 1|NH\b)"
    r"|(?P<points>[0-9]{1,3}(?:[d-][0-9]{1,3})?) ?(?:hp|hit points?)\b"
    r"|(?P<count>[0-9]{1,3}+)?(?:d(?P<sides>[0-9]{1,3}))?"
    r"(?: ?(?P<plus>[+-] ?[0-9]{1,3}+)(?![d0-9]| ?hp))?)\**",
    re.IGNORECASE,
)
_SIDES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 20, 100)
_POINTS = re.compile(
    r"[(\[,] ?(?:hp:? ?)?([0-9][0-9 /,]{0,40}|[0-9]+ to [0-9]+ ?)"
    r"(?:hp|hit points?)? ?(?:each ?)?(?:[)\]]|$)",
    re.IGNORECASE,
)
_ROLLED = re.compile(
    r"([0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?)\** ?(?:[(\[] ?([0-9]{1,9}) ?(?:hp)?[)\]])?", re.IGNORECASE
)


def _hit_dice(cells: Cells) -> None:
    if not (text := cells["hd"]):
        if "level" in cells.values:
            cells.values["hd"] = cells.values["level"]
        return
    found = _HIT_DICE.match(text)
    if not found or not any(found.group("part", "points", "count", "sides")):
        cells.leave_out("hd", "is not a number of Hit Dice")
        return
    rest = text[found.end() :]
    with cells.reading("hd"):
        count, dice = _dice_of(cells, found)
        cells.values |= {"hit_dice": str(parse(dice)), "hd": count}
        if dice.isdecimal():
            cells.put("hp", int(dice), "hd")
    if points := _POINTS.search(rest):
        _points(cells, points[1], "hd")
        rest = rest[: points.start()] + rest[points.end() :]
    cells.remainder("hd", rest)


def _dice_of(cells: Cells, found: re.Match[str]) -> tuple[int, str]:
    """The whole number of Hit Dice, and the dice to roll for hp."""
    if found["part"]:
        return 0, "1d4"
    if points := found["points"]:
        return 0, points.replace("1-", "1d")
    count, sides = int(found["count"] or 1), int(found["sides"] or 8)
    plus = int((found["plus"] or "0").replace(" ", ""))
    if not found["sides"] and -plus > count:
        cells.first_of_several("hd")
        plus = 0
    if sides not in _SIDES:
        cells.doubt("hd", f"{quoted(cells['hd'])} is read as dice of {sides} sides, which may be a slip.")
    if not count:
        return 0, "1d4"
    under_one = count == 1 and (plus < 0 or sides <= 4)
    return 0 if under_one else count, f"{count}d{sides}" + (f"{plus:+}" if plus else "")


def _points(cells: Cells, text: str, cell: str) -> None:
    """Reads hp. A list with commas is one for each of a group, and any other choice gets a doubt."""
    numbers = tuple(map(int, re.findall(r"[0-9]+", text)))
    cells.put("hp", numbers[0], cell)
    if numbers[1:] and "," in text and all(0 < number < 1_000 for number in numbers):
        cells.values["each_hp"] = numbers
    elif numbers[1:]:
        cells.first_of_several("hp", cell)


def _hit_points(cells: Cells) -> None:
    text = cells["hp"]
    if rolled := _ROLLED.match(text):
        with cells.reading("hp"):
            cells.values["hit_dice"] = str(parse(rolled[1]))
        if rolled[2]:
            cells.put("hp", int(rolled[2]))
        cells.remainder("hp", text[rolled.end() :])
    elif re.fullmatch(r"[0-9]{1,3}(?:(?:,| and|, and) ?[1-9][0-9]?)+(?: each)?", text):
        _points(cells, text, "hp")
    else:
        cells.track("hp", "max_hp")


_LED = re.compile(
    r" ?(?:[(\[,/]|or) ?(?P<morale>[0-9]{1,2}) (?:(?:(?:when|if|while) )?(?:with|w/|led by|under) ?"
    r"(?:(?:a|an|the|their) )?(?P<with>[^\W\d][^()\[\],;0-9]{0,60})"
    r"|(?:when|if|while) (?:(?:a|the|their) )?(?P<there>[^\W\d][^()\[\],;]{0,40}?)"
    r" (?:is )?(?:present|alive|lives)"
    r"|(?:when|if) led)",
    re.IGNORECASE,
)
_NO_LEADER = re.compile(r"young|cubs|eggs|fire|group|pack|herd|others|more|at least", re.IGNORECASE)


def _morale(cells: Cells) -> None:
    found = whole(cells["morale"])
    led = _LED.match(found[1]) if found else None
    if (
        not found
        or not led
        or _NO_LEADER.match(name := (led["with"] or led["there"] or "leader").strip(" ."))
    ):
        cells.number("morale")
        return
    cells.put("morale", found[0])
    cells.put("leader_morale", int(led["morale"]), "morale")
    cells.values["leader_name"] = capitalized(name)
    cells.remainder("morale", found[1][led.end() :])


_SAVES = re.compile(
    "[ ,;/]*".join(rf"(?:{letters}):? ?([0-9]{{1,2}}|-)" for letters in ("D", "W|R", "P|H", "B", "S")),
    re.IGNORECASE,
)


def _saves(cells: Cells) -> None:
    """Reads five lettered saves.

    Any other form, such as "as Fighter 3", goes in the notes, since its table is not shipped.
    """
    if found := _SAVES.match(cells["saves"]):
        for save, number in zip(SAVES, found.groups(), strict=True):
            if number != "-":
                cells.put(save, int(number), "saves")
    elif cells["saves"]:
        cells.keep("saves")
