"""Dice of damage, as stat blocks write them."""

import re

from campaigns.engine import limits
from campaigns.engine.notation import parse, range_as_dice
from campaigns.engine.refusal import Refused
from campaigns.engine.words import capitalized

MOST_ATTACKS = 12

_N = r"[0-9]{1,9}+"
_NOT_DAMAGE = (
    r"(?! ?(?:['’′%]|ft\b|feet|turns?\b|rounds?\b|days?\b|hours?\b|levels?\b|wounds?\b|stress|bleed|targets))"
)
_DIE = rf"(?:{_N})?d(?:{_N}|%)"
DICE = re.compile(
    rf"(?<![\w.]){_DIE}(?: ?[x×] ?{_N}(?= ?[^ a-z]| ?$| ?dmg| ?dam))?+"
    rf"(?: ?[+-] ?(?>{_DIE}|{_N}){_NOT_DAMAGE}(?! ?(?:hp ?)?(?:/|per |each |a )(?:round|turn))){{0,5}}+"
    rf"(?: ?\[[+-]\])?+{_NOT_DAMAGE}",
    re.IGNORECASE,
)
_RANGE = re.compile(rf"(?<![\w+.-])({_N}) ?- ?({_N})(?: ?\+ ?({_N}))?+(?![d\d]){_NOT_DAMAGE}", re.IGNORECASE)
_FIXED = re.compile(
    rf" ?({_N}) ?(?:$|[+/,;)]|or\b|plus\b|each\b|hp\b|dmg\b|damage\b|points?\b|hit points?\b)", re.IGNORECASE
)
_TWO_SIGNS = re.compile(r"(?!--)([+-]) ?(\()?([+-]) ?([0-9]{1,9}+)(?(2)\))")


def one_sign(text: str) -> str:
    """Merges doubled signs, since programs that fill in templates write `1d6 + -1` and `1d6++1`."""
    return _TWO_SIGNS.sub(lambda found: ("+" if found[1] == found[3] else "-") + found[4], text)


def dice_in(text: str, fixed: bool = True) -> str:
    """The first damage in the text, in plain form: `1d4 + 1`, `2-7` and `1 point` all count. Or nothing."""
    text = one_sign(text)
    if fixed and (number := _FIXED.match(text)):
        return str(parse(number[1])) if int(number[1]) else ""
    dice, span = DICE.search(text), _RANGE.search(text)
    if span and not (dice and dice.start() < span.start()):
        return str(parse(_range_as_dice(int(span[1]), int(span[2]), int(span[3] or 0))))
    return str(parse(dice[0])) if dice else ""


def _range_as_dice(low: int, high: int, extra: int) -> str:
    if high <= low:
        raise Refused(f"{low}-{high} is not a range of damage.")
    return range_as_dice(low, high, extra)


def attack_name(text: str) -> str:
    name = " ".join(text.split()).strip(" .:-+,[]()")[: limits.NAME] or "Attack"
    return capitalized(name)
