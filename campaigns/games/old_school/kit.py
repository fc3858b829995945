"""The few things of which the rules know the numbers: armour, shields, lights and oil."""

import re

from campaigns.engine.sheet_entries import Item

TORCH_TURNS = 6
OIL_TURNS = 24
SHIELD_WEIGHT = 100
SUITS = {"leather": (12, 200), "chain": (14, 400), "plate": (16, 500)}  # ascending AC, and weight in coins

# A bare "chain" or "plate" is armour, but not an "iron chain" or a "silver plate".
_SUIT = re.compile(r"(leather|chain|plate)|(?:.+ )?(leather|chain|plate)[ -]?(?:mail(?: armou?r)?|armou?r)")
_PLUS = re.compile(r"(?:^| )\(?\+([0-9])\)?(?= |$)")


def usual_item(name: str) -> Item:
    """The thing of this name, with its usual numbers if it has any. "Chain mail +1" is one better."""
    plus = int(found[1]) if (found := _PLUS.search(name)) else 0
    words = re.split(r",| \(| of | with ", _PLUS.sub("", name.casefold()).strip())[0]
    if suit := _SUIT.fullmatch(words):
        ac, weight = SUITS[suit[1] or suit[2]]
        return Item(name, weight=weight, armour=ac + plus)
    match words.rpartition(" ")[2]:
        case "shield" | "shields" | "buckler":
            return Item(name, weight=SHIELD_WEIGHT, armour=1 + plus, shield=True)
        case "torch" | "torches":
            return Item(re.sub(r"(?i)(?<=torch)es", "", name), uses=TORCH_TURNS, light=True)
        case "lantern" | "lanterns" | "lamp":
            return Item(name, uses=OIL_TURNS, light=True, refills=True)
        case "candle" | "candles":
            return Item(name, light=True)
    return Item(name)


def is_oil(item: Item) -> bool:
    """Whether it can fill a lantern: "Oil flask" can, and "Oil of slipperiness" cannot."""
    return not item.light and bool(re.search(r"(?i)(?<!holy )\boils?\b(?! of | paint)", item.name))
