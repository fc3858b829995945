"""Rolls as people type them at dice bots: `/r 4d6 drop lowest`, `2-in-6 surprise`, `6#3d6`."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Total
from campaigns.engine.notation import SPELLINGS, Edge, Expression, net_edge, parse, range_as_dice, refuse_long
from campaigns.engine.refusal import Refused
from campaigns.engine.result_cards import ResultCard, Throw
from campaigns.engine.words import NUMBER_WORDS

MOST_REPEATS = 20


class TargetNumber(Struct, frozen=True):
    target: int
    under: bool

    def met_by(self, total: int) -> bool:
        return total <= self.target if self.under else total >= self.target

    def __str__(self) -> str:
        return f"{self.target} or {'less' if self.under else 'more'}"


class TypedRoll(Struct, frozen=True):
    dice: Expression
    repeats: int = 1
    aim: TargetNumber | None = None
    label: str = ""
    read_as: str = ""  # tells the user how it was read, if it could mean something else

    def told(self, totals: Sequence[Total], briefly: bool = False) -> str:
        """The results in words. With `briefly`, several rolls give their totals without their dice."""
        bare = briefly and self.repeats > 1
        results = [(str(total.value) if bare else total.sum) + self._verdict(total) for total in totals]
        if self.repeats > 1:
            each = (result.removeprefix(f"{self.dice} ").removeprefix("= ") for result in results)
            results = [f"{self.repeats} rolls of {self.dice}: {'; '.join(each)}"]
        return results[0] + (f" (needing {self.aim})" if self.aim else "")

    def card(self, totals: Sequence[Total]) -> ResultCard:
        if self.repeats > 1:
            return ResultCard(throws=tuple(Throw(total=total.value) for total in totals))
        total = totals[0]
        if not self.aim:
            return ResultCard(throws=(total.throw(),), outcome=str(total.value))
        outcome = "Success" if self.aim.met_by(total.value) else "Failure"
        return ResultCard(throws=(total.throw(),), outcome=outcome, note=f"Needing {self.aim}.")

    def _verdict(self, total: Total) -> str:
        if not self.aim:
            return ""
        return ", success" if self.aim.met_by(total.value) else ", failure"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_COUNT = rf"(\d+|{'|'.join(NUMBER_WORDS[1:])})"
_A_DIE = r"\(?\d*d[\d%]"
_INLINE = _pattern(r"\[\[(.+)\]\]|`(.+)`")
_BOT_COMMAND = _pattern(r"(?:[/!.](?:roll|rr|r)|roll\b:?|dice:) ?")
_LABEL_FIRST = _pattern(rf"(?!.*\b(?:adv|dis|keep|drop|half).*:)([^\d:/!#\[]+): ?(?={_A_DIE}|\d+.?in)")
_UNIT = _pattern(r"(?<=\d)(?=(?:dmg|hp|xp|[cseg]p|[km]?cr)\b)")
_REPEATS = [
    _pattern(rf"^{_COUNT}(?: ?# ?| (?:rolls? of|sets? of) | times,? | (?=\d+d[\d%]))(?={_A_DIE}|\d+.in)"),
    _pattern(rf"(?<=[\d%\])a-z]),?(?: ?x ?| ){_COUNT} times$"),
]
_REPEAT_CALL = _pattern(r"^repeat ?\((.+), ?(\d+)\)")
_COMMENT = _pattern(r"(?:(?<!^\d)(?<!^\d\d)(?<!^\d )#| ! | // )(.*)")
_TAG = _pattern(r"\[([^\[\]]*[^\[\] +-][^\[\]]*)\]")
_KEEP_IN_WORDS = _pattern(
    rf"(?<=[\d%]),? ?(\()?(?:and )?(keep|drop)(?:p?ing)?(?: the)?(?: {_COUNT})?"
    rf"(?: (high|best|top|low|worst)(?:est|er)?)?(?: {_COUNT})?(?: dice| die)?\b(?(1)\))"
)
_KEEP_APART = _pattern(r"(?<=[\d%]) (?=(?:k[hl]?|d[hl])\d*\b)")
_MINUS_ONE_DIE = _pattern(r"(?<=\d) ?- ?([lh])\b")
_EDGE = _pattern(r",? \(?(?:with |w/ ?|at )?(adv|dis|disadv)(?:antage)?\)?(?=$| [+-]| (?:vs|dc)\b| ?[<>])")
_EDGE_FIRST = _pattern(r"\(?(?:with |w/ ?|at )?(adv|dis|disadv)(?:antage)?\b\)?")
_EDGE_AHEAD = _pattern(r"^(\[[+-]\]|(?:adv|dis|disadv)(?:antage)?):? ?(\d*d[\d%]\S*)")
_EDGE_MARK = _pattern(r" ?\[([+-])\]")
_CHANCE = _pattern(
    r"^(?:(?:1 ?[-–] ?(?=\d+ on))?(\d+)(?:[ -]?in[ -]?| on (?:a )?1?d)(\d+)|(\d+) ?%)"
    r"(?: chance\b)?(?: ?([+-]) ?(\d+)\b)?"
)
_AIM = _pattern(r" ?(<=|>=|<|>|(?<= )(?:vs\.?(?: dc)?|dc)|(?<=[\d%\]] )(?:under|over)) ?(\d+)\b")
_RANGE = _pattern(r"^(\d+) ?- ?(\d+)(?= ?(?:[-+x\[]|$))")
_DIGIT_DICE = _pattern(r"(?<![\dx])(\d*)d(44|66|88|666)\b")
_MULTIPLIED = _pattern(r"(\d+) ?x ?(\(?\d*d.*)|(\d*d[\w%]+?) ?x ?([2-9])")
# Words begin at the first letter that no expression could have there.
_LABEL = _pattern(r"(?:[,:;] ?| )(?!d ?[\d%]|x ?[\d(]|x ?d[\d%])(?=\(?[a-z\"']|\(?[^\x00-\x7f×–—−＋])")
_MORE_DICE = _pattern(
    r"\b\d*d[\d%]|(?:^| )[+×*/-] ?\d|[a-z][+]\d|^\(?(?:plus|minus|times|half|halved|doubled)\b"
    r"|\b(?:keep|drop)\w*(?: the)? (?:\d|high|best|top|low|worst)|\b(?:min|max)(?:imum)?\.?(?: of)? \d"
)
_UNREAD = {
    "Exploding dice are": _pattern(r"d[\d%]+(?:!| ?i?e\d|e\b| explod)"),
    "Rerolls are": _pattern(r"d[\d%]+,? ?(?:r[ro]?[<>=]?\d|re-?roll)"),
    "Fate dice are": _pattern(r"^\d*df\b"),
    "Division is": _pattern(r"[\d%)] ?/ ?\d"),
}


def read_roll(text: str) -> TypedRoll:
    refuse_long(text)
    text, *comment = _COMMENT.split(_REPEAT_CALL.sub(r"\2#\1", _bare(text)), maxsplit=1)
    tags = _TAG.findall(text)
    if ahead := _LABEL_FIRST.match(text):
        text, tags = text[ahead.end() :], [ahead[1], *tags]
    text = " ".join(_TAG.sub("", _UNIT.sub(" ", text)).split())
    text, repeats = _without_repeats(_EDGE_AHEAD.sub(r"\2 \1", text))
    text, edge = _without_edge(_short_keeps(text))
    text, aim, read_as = _without_aim(text)
    text, label = _without_label(text)
    if first := _EDGE_FIRST.match(label):
        edge, label = _edge_of(first[1]), label[first.end() :]
    marks = [Edge(mark) for mark in _EDGE_MARK.findall(label)]
    label = _EDGE_MARK.sub("", label)
    dice, dice_read_as = _expression(text)
    dice = replace(dice, edge=net_edge(dice.edge, edge, *marks))
    under = bool(aim and aim.under)
    if dice.edge and (edge or under):
        higher = (dice.edge is Edge.ADVANTAGE) != under
        dice = replace(dice, edge=Edge.ADVANTAGE if higher else Edge.DISADVANTAGE)
        read_as += f" The {'higher' if higher else 'lower'} of two rolls is kept."
    label = ", ".join(filter(None, map(str.strip, (*tags, label, *comment))))
    return TypedRoll(dice, repeats, aim, label, f"{dice_read_as} {read_as.strip()}".strip())


def read_dice(text: str) -> Expression:
    """Reads dice for a field that takes one total. Repeats, a target and most labels are refused."""
    typed = read_roll(text)
    if typed.repeats > 1 or typed.aim or typed.label.lower() not in ("", "dmg", "damage", "hp"):
        raise Refused(f"Give only the dice here, such as {typed.dice}.")
    return typed.dice


def _bare(text: str) -> str:
    """Without a bot's command or brackets, or a sentence's full stop."""
    text = " ".join(text.replace("≥", ">=").replace("≤", "<=").split())
    if inline := _INLINE.fullmatch(text):
        text = (inline[1] or inline[2]).strip()
    if command := _BOT_COMMAND.match(text):
        text = text[command.end() :]
    return re.sub(r"(?<=\d)\.$", "", text)


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else NUMBER_WORDS.index(word.lower())


def _without_repeats(text: str) -> tuple[str, int]:
    text = re.sub(r"(?i) twice$", " 2 times", text)
    for pattern in _REPEATS:
        if found := pattern.search(text):
            if not 1 <= (repeats := _number(found[1])) <= MOST_REPEATS:
                raise Refused(f"A roll can be made from 1 to {MOST_REPEATS} times.")
            return pattern.sub("", text, count=1), repeats
    return text, 1


def _short_keeps(text: str) -> str:
    """Rewrites keep and drop in short form: "4d6 drop lowest" and "4d6-L" become "4d6dl1"."""

    def short(found: re.Match[str]) -> str:
        _, verb, before, end, after = (word and word.lower() for word in found.groups())
        if not (before or end or after):  # "2d6 keep watch"
            return found[0]
        low = end in ("low", "worst") if end else verb == "drop"
        return f"{verb[0]}{'l' if low else 'h'}{_number(before or after or '1')}"

    return _MINUS_ONE_DIE.sub(r"d\g<1>1", _KEEP_APART.sub("", _KEEP_IN_WORDS.sub(short, text)))


def _edge_of(word: str) -> Edge:
    return Edge.ADVANTAGE if word.lower() == "adv" else Edge.DISADVANTAGE


def _without_edge(text: str) -> tuple[str, Edge]:
    found = _EDGE.search(text)
    return (_EDGE.sub("", text, count=1), _edge_of(found[1])) if found else (text, Edge.NONE)


def _without_aim(text: str) -> tuple[str, TargetNumber | None, str]:
    if found := _CHANCE.match(text):
        target, sides = int(found[1] or found[3]), int(found[2] or 100)
        if target > sides:
            raise Refused(f"A chance can be at most {sides} in {sides}.")
        read_as = ""
        if found[4]:
            target = min(max(0, target + int(found[4] + found[5])), sides)
            read_as = f"Read as a chance of {target} in {sides}."
        dice = f"1-{sides}{text[found.end() :]}" if sides > 1 else "1d1"
        return dice, TargetNumber(target, under=True), read_as
    if not (found := _AIM.search(text)):
        return text, None, ""
    sign = {"under": "<", "over": ">"}.get(found[1].lower(), found[1])
    text = _AIM.sub("", text, count=1)
    aim = TargetNumber(int(found[2]) + {"<": -1, ">": 1}.get(sign, 0), under=sign[0] == "<")
    # Some bots count each die that beats the number.
    pool = sign[0] in "<>" and re.match(r"(?!1d)\d+d", text, re.IGNORECASE)
    return text, aim, f"The total is compared with {found[2]}, not each die." if pool else ""


def _without_label(text: str) -> tuple[str, str]:
    for what, pattern in _UNREAD.items():
        if pattern.search(text):
            raise Refused(f"{what} not rolled here. If it is part of a label, put # before the label.")
    text = re.sub(r"^(\d+) to (?=\d)", r"\1-", text)
    dice, *rest = _LABEL.split(text, maxsplit=1)
    label = "".join(rest)
    if _MORE_DICE.search(label) and re.search(r"\d", dice):
        raise Refused(
            f"“{label}” would not be counted. Put all the dice and numbers first, or # before a label."
        )
    if not re.search(r"[\d%]", dice) or dice.endswith(("+", "-")):
        return text, ""
    return dice, label[1:-1] if label.startswith("(") and label.endswith(")") else label


def _expression(text: str) -> tuple[Expression, str]:
    """The dice, and a note on how they were read if they could mean something else."""
    text = re.sub(r"(?i)d00\b", "d100", text)
    plain = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower().translate(SPELLINGS))
    if (span := _RANGE.match(plain)) and (low := int(span[1])) < (high := int(span[2])):
        dice = _range(low, high)
        read_as = "" if low == 1 else f"The range {low}–{high} is read as {dice}."
        return parse(f"({dice}){plain[span.end() :]}"), read_as
    if found := _DIGIT_DICE.search(plain):
        sides = found[2]
        read_as = f"d{sides} is read as a d{sides[0]} for each digit. For {sides} sides, type 1-{sides}."
        return parse(_DIGIT_DICE.sub(_digit_dice, plain)), read_as
    expression = parse(text)
    if (found := _MULTIPLIED.fullmatch(plain)) and 1 < (times := int(found[1] or found[4])) <= MOST_REPEATS:
        dice = found[2] or found[3]
        return expression, f"Read as one roll, multiplied by {times}. For {times} rolls, type {times}#{dice}."
    return expression, ""


def _range(low: int, high: int) -> str:
    """The dice for a range. In the old books 10-60 is 1d6×10."""
    scale = 1
    while low and low % 10 == 0 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        low, high, scale = low // 10, high // 10, scale * 10
    return range_as_dice(low, high) + (f"×{scale}" if scale > 1 else "")


def _digit_dice(found: re.Match[str]) -> str:
    count, digits = found.groups()
    places = reversed(range(len(digits)))
    return f"({'+'.join(f'{count}d{digits[0]}x{10**place}' for place in places)})"
