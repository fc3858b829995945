"""Treasure as a Warden types it, one item to a line: `3 silver cups, 15 gp each`."""

import re
from collections import Counter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.engine.words import NUMBER_WORDS
from campaigns.games.loot_parts import VESSEL, Money, split_loot
from campaigns.games.money import NUMBER, Coinage, read_number, tidy
from campaigns.games.prices import EACH, IN_ALL, MEASURE, amount, find_price, is_for_all, is_for_each, pattern

LINE_LENGTH = 400
LARGEST_COUNT = 10**9


class Loot(Struct, frozen=True, kw_only=True):
    """Treasure that has been read, and is not yet in the hoard."""

    name: str
    quantity: int = 1
    value: int | None = None  # of one, in the smallest coin
    weight: int = 0  # of one, in coins
    magical: bool = False
    appraised: bool = False  # the players know its value
    coin: bool = False  # loose money, named by its coin
    holder: str = ""  # a character's name
    place: str = ""  # where it was left
    notes: str = ""


_BULLET = pattern(r"^(?:[-*•·–—]|[0-9]{1,3}[.)]) (?:\[[ x]\] )?")
_BREAK = pattern(r"((?<![0-9]),|,(?![0-9])|[;|()\[\]]|: | [-–—=] )")
_COUNT_FIRST = pattern(rf"([0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+)(?: ?[x×] | ?×| (?!{MEASURE} (?!of)))(.+)")
_COUNT_LAST = pattern(r"(?:(.*\D) )?(?:[x×]|qty:?) ?([0-9]+)")
_COUNT_WORDS = {word: number for number, word in enumerate(NUMBER_WORDS[2:], 2)} | {
    "a pair of": 2,
    "pair of": 2,
    "a dozen": 12,
}
_COUNT_SPELT = pattern(rf"({'|'.join(_COUNT_WORDS)}) (.+)")
_WEIGHT = pattern(
    rf"(?:(?:weigh(?:t|s|ing)|wt\.?):? ?({NUMBER})(?: ?(?:cn|coins?))?|({NUMBER}) ?(?:cn|coins? weight))"
    rf"(?: (?:{EACH}|({IN_ALL})))?"
)
_WEIGHT_NUMBER = r"[0-9]+(?:[.,][0-9]+| [0-9]{3}\b(?! \w{1,2}[pr]\b))*"  # not all of "100 250 gp"
_COUNT_AND_PRICE = pattern(r"^([0-9]{1,2}) (?=[0-9]{3} ?\w+ (?!in |of |worth )(?:[^\W\d]+ )?[^\W\d]+s$)")
_LOOSE_WEIGHT = pattern(
    rf"(?<=[\w)]) (?P<weight>(?:(?P<label>(?:weigh(?:t|s|ing)|wt\.?):? ?)(?>{_WEIGHT_NUMBER})(?! ?{MEASURE})"
    rf"(?: ?(?:cn|coins?)\b)?|(?<!weight )(?<!wt )[0-9][0-9,]* ?(?:cn|coins? weight)\b)"
    rf"(?: (?:{EACH}|{IN_ALL})\b)?)"
)
_LOOSE_DETAIL = pattern(
    r"(?<![,;:|–—-]) ((?:held|carried) by |left (?:at|in) "
    r"|(?:magic(?:al)?|(?:un)?appraised)(?=$|,| (?:held|carried|left|magic|appraised)))"
)
_TOTAL = pattern(r"(?:grand |sub-? ?)?total(?: (?:value|treasure|loot|haul))?(?::| [-–—=])? ~?[0-9]")
_SEVERAL = pattern(r"(.+?)(?: \(|[,:] | (?=worth ))(?:worth )?([0-9][^()]*)\)?")
_DANGLING = pattern(r"\b(?:with|of|and|plus|holding|holds|containing|contains|has|carrying|to) $")
_IN_VESSEL = pattern(rf"{VESSEL} (?:of|with|holding|containing) (?=[0-9]|(?:{'|'.join(_COUNT_WORDS)}) )")
_HOLDER = pattern(r"(?:held|carried) by (.+)")
_PLACE = pattern(r"left (?:at|in) (.+)")
_ENCHANTED = pattern(r"^magic(?:al)?\b|(?:^| )\+[1-5](?![0-9])")
_FLAGS: dict[str, dict[str, bool]] = {
    "magic": {"magical": True},
    "magical": {"magical": True},
    "appraised": {"appraised": True},
    **{
        words: {}
        for words in ("unappraised", "?", "unknown", "value unknown", "unknown value", "no value yet")
    },
}


def read_loot(line: str, coinage: Coinage) -> tuple[Loot, ...]:
    """Each thing on the line, and a pile of each coin of its loose money. A blank line gives nothing."""
    if len(line) > LINE_LENGTH:
        raise Refused(f"A line of treasure can have at most {LINE_LENGTH} characters.")
    text = _BULLET.sub("", tidy(line.strip().replace("\t", "; ")).replace("**", "")).removesuffix(".")
    if not text:
        return ()
    if _TOTAL.match(text):
        raise Refused("A total would count the treasure twice. Leave this line out.")
    text = _punctuated(text, coinage)
    bare, details = _details(text)
    if len(parts := split_loot(bare, coinage)) > 1:
        # A weight or a flag belongs to one thing, but a holder or a place to them all.
        details = {key: details[key] for key in ("holder", "place") if key in details}
        parts = split_loot(_details(text, tuple(details))[0], coinage)
    return tuple(
        loot
        for part in parts
        for loot in (
            _coin_piles(part, coinage, details) if isinstance(part, Money) else _items(part, coinage, details)
        )
    )


def _items(text: str, coinage: Coinage, shared: dict[str, Any]) -> list[Loot]:
    """The item that the text names, or several if each has its own price: "3 gems (10 gp, 50 gp, 50 gp)"."""
    text, details = _details(text)
    if several := _SEVERAL.fullmatch(text):
        name, count = _counted(several[1], each=True)
        prices = re.split(r",? and |, |; ", several[2])
        if len(prices) == count > 1 and all(map(amount(coinage).fullmatch, prices)):
            counts = Counter(map(coinage.read, prices))
            if len({coinage.counts(price)[0][1] for price in prices}) < count:
                lines = (f"{number} {name}, {coinage.write(value)} each" for value, number in counts.items())
                return [_item(line, coinage, shared | details) for line in lines]
    return [_item(text, coinage, shared | details)]


def _item(text: str, coinage: Coinage, details: dict[str, Any]) -> Loot:
    weight = details.pop("weight", None)
    name, price, total = _priced(_COUNT_AND_PRICE.sub(r"\1 x ", text), coinage)
    name, quantity = _counted(name, each=bool(price and is_for_each(price)))
    if not name:
        _valued(Loot(name=""), price, coinage)  # a faulty amount is the likelier cause
        raise Refused("Say what it is, as in “3 silver cups, 15 gp each”.")
    loot = Loot(name=name, quantity=details.pop("quantity", quantity), **details)
    loot = _valued(replace(loot, magical=loot.magical or bool(_ENCHANTED.search(name))), price, coinage)
    if total and coinage.read(total["amount"]) != loot.quantity * (loot.value or 0):
        each = coinage.write(loot.value or 0)
        raise Refused(f"This line has two prices, and {loot.quantity:,} at {each} is not {total['amount']}.")
    if weight:
        loot = replace(loot, weight=_weight(weight, loot.quantity))
    return _within_limits(loot)


def _punctuated(text: str, coinage: Coinage) -> str:
    """Puts in the commas that "Idol 250 gp weight 100 carried by Wren" leaves out."""

    def set_off(found: re.Match[str]) -> str:
        money = amount(coinage).match(text, found.start("weight") + len(found["label"] or ""))
        is_price = money and not re.match(r" [0-9]", text[found.end() :])
        return found[0] if is_price else f", {found['weight']},"

    text = _LOOSE_WEIGHT.sub(set_off, text)
    if money := amount(coinage).search(text):
        text = text[: money.end()] + _LOOSE_DETAIL.sub(r", \1", text[money.end() :])
    return re.sub(r",(?= ?(?:[,;)]|$))", "", text)


def _details(text: str, only: tuple[str, ...] | None = None) -> tuple[str, dict[str, Any]]:
    """Splits the text from its details: a weight, a count, a holder, a place, or a flag such as "magic"."""
    first, *rest = _BREAK.split(text)
    kept, details = [first], dict[str, Any]()
    for separator, part in zip(rest[::2], rest[1::2], strict=True):
        found = _detail(part.strip())
        if found is None or (only is not None and not found.keys() & only):
            kept += [separator, part]
        else:
            details |= found
            kept += [separator] if separator in "()[]" else []
    return _trimmed("".join(kept)), details


def _detail(part: str) -> dict[str, Any] | None:
    if weight := _WEIGHT.fullmatch(part):
        return {"weight": weight}
    if holder := _HOLDER.fullmatch(part):
        return {"holder": holder[1]}
    if place := _PLACE.fullmatch(part):
        return {"place": place[1]}
    if (count := _COUNT_LAST.fullmatch(part)) and not count[1]:
        return {"quantity": int(count[2])}
    return _FLAGS.get(part.lower())


def _trimmed(text: str) -> str:
    text = re.sub(r"([(\[])[ ,;]+", r"\1", text)
    text = re.sub(r"[ ,;]+([)\]])", r"\1", text)
    text = " ".join(re.sub(r"\(\)|\[\]", "", text).split()).replace(" ,", ",")
    return text.lstrip(" ,;:|").rstrip(" ,;:|-–—=")


def _priced(text: str, coinage: Coinage) -> tuple[str, re.Match[str] | None, re.Match[str] | None]:
    """The text without its price, the price, and any total that follows it."""
    if (price := find_price(text, coinage)) is None:
        return text, None, None
    rest, total = _without(price), None
    if amount(coinage).search(rest):
        total = find_price(rest, coinage)
        if (
            not total
            or not is_for_each(price)
            or is_for_each(total)
            or amount(coinage).search(_without(total))
        ):
            raise Refused("This line has two prices. Put each item on a line of its own.")
        rest = _without(total)
    return rest, price, total


def _without(price: re.Match[str]) -> str:
    """The text that this price was found in, without the price."""
    before, after = price.string[: price.start()], price.string[price.end() :]
    if price.groupdict().get("worth"):
        before = _DANGLING.sub("", before) if not after.strip() else before
    elif not price["before"] and _DANGLING.search(before):
        advice = "Put a comma before a price, and coin on a line of its own."
        raise Refused(f"Is {price['amount']} its price, or coin that is with it? {advice}")
    before = re.sub(r"(?i)\b(?:for|is|are) $", "", before)
    after = after if before.strip() else re.sub(r"(?i)^ (?:of|in) ", "", after)
    return _trimmed(f"{before.rstrip(' ,;:-–—=')} {after}")


def _counted(name: str, *, each: bool) -> tuple[str, int]:
    """Splits a name from its quantity.

    A number in words counts only beside a price for each, or it would make two of a two handed sword.
    """
    if each and (vessel := _IN_VESSEL.match(name)):
        name = name[vessel.end() :]
    if each and (spelt := _COUNT_SPELT.fullmatch(name)) and spelt[1].lower() in _COUNT_WORDS:
        return spelt[2], _COUNT_WORDS[spelt[1].lower()]
    if first := _COUNT_FIRST.fullmatch(name):
        return first[2].strip(), int(first[1].replace(",", ""))
    if (last := _COUNT_LAST.fullmatch(name)) and last[1]:
        return _trimmed(last[1]), int(last[2])
    if each and (last := re.fullmatch(r"(.+) \(([0-9]{1,9})\)", name)):
        return last[1], int(last[2])
    return name, 1


def _valued(loot: Loot, price: re.Match[str] | None, coinage: Coinage) -> Loot:
    """The loot with the value of one item, from a price for each or for all."""
    if price is None:
        return loot
    value = coinage.read(price["amount"])
    if (
        loot.quantity == 1
        and "each" in price[0].lower()
        and re.search(r"(?<![+\w])(?!1 )[0-9]+ \w+s\b", loot.name)
    ):
        raise Refused("How many are there? Start the line with the count, as in “3 silver cups, 15 gp each”.")
    if loot.quantity <= 1 or not value or is_for_each(price):
        return replace(loot, value=value)
    if not is_for_all(price):
        said = price["amount"]
        raise Refused(
            f"Is that for one or for all {loot.quantity:,}? Write “{said} each” or “{said} in all”."
        )
    if value % loot.quantity:  # no whole price for one, so they stay a set
        return replace(loot, name=f"{loot.quantity:,} {loot.name}", quantity=1, value=value)
    return replace(loot, value=value // loot.quantity)


def _weight(found: re.Match[str], quantity: int) -> int:
    weight = read_number(found[1] or found[2]) / (max(quantity, 1) if found[3] else 1)
    if weight.denominator != 1:
        raise Refused("Give the weight of one as a whole number of coins.")
    return int(weight)


def _coin_piles(money: Money, coinage: Coinage, details: dict[str, Any]) -> list[Loot]:
    text = money.amount
    coinage.read(text)
    piles, weighed = [], details["weight"][0] if "weight" in details else ""
    notes = ", ".join(filter(None, (money.remark, weighed)))
    for count, coin in coinage.counts(text):
        count *= money.times
        # Part of a coin is so many of the smallest, and so is money that is only ever counted, like credits.
        if count.denominator != 1 or coinage.standard.worth == 1:
            count, coin = count * coin.worth, coinage.coins[-1]
        if count.denominator != 1:
            raise Refused(f"“{text}” is not a whole number of {coin.code}.")
        weight = int(coinage.standard.worth > 1)
        pile = Loot(name=coin.code, quantity=int(count), value=coin.worth, weight=weight, coin=True)
        where = {key: details.get(key, "") for key in ("holder", "place")}
        piles.append(_within_limits(replace(pile, appraised=True, notes=notes, **where)))
    return piles


def _within_limits(loot: Loot) -> Loot:
    if max(len(loot.name), len(loot.place)) > limits.NAME:
        raise Refused(f"A name can have at most {limits.NAME} characters.")
    if not 1 <= loot.quantity <= LARGEST_COUNT:
        raise Refused(f"A quantity can be from 1 to {LARGEST_COUNT:,}.")
    if loot.weight > LARGEST_COUNT:
        raise Refused(f"A weight can be at most {LARGEST_COUNT:,} coins.")
    return loot
