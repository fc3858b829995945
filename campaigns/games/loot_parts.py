"""Splits a line of treasure into its money and its things: `Bag with 30 gp and a key`."""

import re
from functools import lru_cache
from typing import NamedTuple

from campaigns.engine.words import NUMBER_WORDS
from campaigns.games.money import Coinage
from campaigns.games.prices import EACH, IN_ALL, PREPOSITION, ROUGHLY, amount, pattern


class Money(NamedTuple):
    amount: str
    remark: str = ""
    times: int = 1


_VESSELS = (
    r"(?:sack|bag|pouch|purse|chest|coffer|pile|heap|box|strongbox|crate|urn|jar|pot|stash|cache|hoard)"
)
VESSEL = rf"(?:an? |the )?(?:[^\W\d][\w’'-]* ){{0,3}}?{_VESSELS}(?:e?s)?"
_BARE_VESSEL = pattern(r"(?:in )?(?:an? )?(?:\w+ )?(?:sack|bag|pouch|purse|chest|coffer|pile|heap)s?")
_HOLDS = r"with|holding|holds|containing|contains|carrying|has|full of|filled with"
_HOLDER = pattern(rf"(?:({VESSEL})(?: (?:of|{_HOLDS}):?|:(?=.+(?:,| and) )) |(.+?),? (?:{_HOLDS}):? )")
_EACH_HOLDS = pattern(rf"([0-9]{{1,4}}) {VESSEL},? (?:each )?(?:of|{_HOLDS}) (.+?)(?: each)?")
_THING = rf"(?:[0-9]|(?:an?|some|the|{'|'.join(NUMBER_WORDS[1:])}) (?!piece\b|lot\b))"
_NEXT = pattern(rf"[()\[\]]|(?P<and>[,;]? (?:and|&|\+|plus) )|(?:(?<![0-9]),|,(?![0-9])|;) ?(?={_THING})")
_FOUND = r"found|hidden|buried|stashed|taken|stolen|looted|recovered|earned|won|paid|received|got|left|given"
_CASH = r"(?:(?:loose|mixed|assorted|gold|silver|copper) )?(?:coins?|coinage|cash|money|change)"
_PAYMENT = rf"reward|bounty|payment|pay|wages?|ransom|bribe|fee|tribute|{_CASH}"
# "200 gp in gems" is the gems' value, and "200 gp in the well" is coin.
_WHERE = (
    rf"in (?:(?:an?|the|his|her|its|their) |{VESSEL}\b|{_CASH}\b|(?:gold|silver|copper)$|\w+['’]s |room )"
)
_REMARK = (
    rf"(?!(?:{IN_ALL}|{EACH})\b)(?:{_WHERE}|(?!in )(?:{PREPOSITION}|{_FOUND}) "
    rf"|(?:{_FOUND}|inside)$|(?:{_PAYMENT})(?:$|\)| (?:{PREPOSITION}) ))"
)
_LEAD = (
    rf"(?:{_FOUND}|(?:an? )?(?:{_PAYMENT})(?: of)?|(?:gold|silver|copper)(?!,)|loot|treasure"
    rf"|(?:(?:{_FOUND}|{_PAYMENT}) )?(?:{PREPOSITION}) [^0-9:]+(?=:)|(?:{_PAYMENT}) (?:for|from) [^0-9]+?)"
)


def split_loot(text: str, coinage: Coinage) -> list[Money | str]:
    """The line's parts.

    It is split only where it holds loose money, or where each of its things has a price.
    """
    if money := _money(text, coinage):
        return [money]
    if " each" in text and (bags := _EACH_HOLDS.fullmatch(text)) and amount(coinage).fullmatch(bags[2]):
        return [Money(bags[2], times=int(bags[1]))]
    if holder := _HOLDER.match(text):
        vessel, parts = holder[1] or holder[2], _parts(text[holder.end() :], coinage)
        if isinstance(parts[0], Money) or (holder[1] and _is_list(parts, coinage)):
            return _held(vessel, parts, coinage) if holder[1] else [*split_loot(vessel, coinage), *parts]
    parts = _parts(text, coinage)
    return parts if _is_list(parts, coinage) else [text]


def _held(vessel: str, parts: list[Money | str], coinage: Coinage) -> list[Money | str]:
    """The contents of a container. An ordinary bag is dropped, and any other stays as an item or a remark."""
    if _BARE_VESSEL.fullmatch(vessel):
        return parts
    if isinstance(first := parts[0], Money):
        return [first._replace(remark=f"{vessel} {first.remark}".strip()), *parts[1:]]
    return [vessel, *parts]


def _is_list(parts: list[Money | str], coinage: Coinage) -> bool:
    things = [part for part in parts if isinstance(part, str)]
    priced = [thing for thing in things if amount(coinage).search(thing)]
    return len(things) < len(parts) or len(priced) > 1


def _parts(text: str, coinage: Coinage) -> list[Money | str]:
    """Cuts the text before "and" or a comma, outside brackets, where another thing or loose money starts."""
    amounts = [found.span() for found in amount(coinage).finditer(text)]
    pieces, start, depth = list[str](), 0, 0
    for separator in _NEXT.finditer(text):
        if separator[0] in "([":
            depth += 1
        elif separator[0] in ")]":
            depth -= 1
        in_amount = separator[0] != ", and " and any(low < separator.start() < high for low, high in amounts)
        if depth or separator[0] in ")]" or in_amount:
            continue
        if _starts_another(
            before := text[start : separator.start()],
            bool(separator["and"]),
            text[separator.end() :],
            coinage,
        ):
            pieces.append(before)
            start = separator.end()
    return [_money(piece, coinage) or piece for piece in (*pieces, text[start:])]


def _starts_another(before: str, after_and: bool, after: str, coinage: Coinage) -> bool:
    """Whether `after` is a new part of the line.

    Money after a comma is the price or the total of the thing before it, unless that has its own.
    """
    if not re.match(_THING, after, re.IGNORECASE):
        return bool(amount(coinage).fullmatch(before))
    if not (money := amount(coinage).match(after)):
        return True
    is_price = re.match(rf" (?:{EACH}|{IN_ALL})\b", after[money.end() :], re.IGNORECASE)
    return not is_price and (after_and or bool(amount(coinage).search(before)))


def _money(text: str, coinage: Coinage) -> Money | None:
    if not (found := _loose(coinage).fullmatch(text)):
        return None
    remark = " ".join(filter(None, (found["lead"], (found["remark"] or "").strip("() "))))
    if amount(coinage).search(remark) or re.search(r"(?:,| and| plus) (?:an? |[0-9])", remark):
        return None
    return Money(found["amount"], "" if _BARE_VESSEL.fullmatch(remark) else remark)


@lru_cache(maxsize=32)
def _loose(coinage: Coinage) -> re.Pattern[str]:
    """Money, with words before or after it that say where it is from and name no thing."""
    return pattern(
        rf"(?:(?P<lead>{_LEAD})(?:[:,]| [-–—])? )?{ROUGHLY}(?P<amount>{amount(coinage).pattern})"
        rf"(?:(?:[,:;]| [-–—])? (?P<remark>\(?{_REMARK}.*|\([^()]+\)))?"
    )
