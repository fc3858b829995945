"""Finds the money in a line of treasure."""

import re
from functools import lru_cache

from campaigns.engine.words import NUMBER_WORDS
from campaigns.games.money import LETTER, NUMBER, Coinage

EACH = r"each|apiece|ea|per item|a piece"
IN_ALL = r"in all|in total|total|together|altogether|for all|for both|(?:for )?the (?:lot|set|pair)"
MEASURE = r"(?:foot|feet|ft|inch|inches|yards?|yd|lbs?|pounds?|oz|kg|m|cm|years?|charges?|doses?|uses?)\b"
PREPOSITION = r"from|for|in|inside|under|beneath|behind|on|off|at|as|among|by"
ROUGHLY = r"(?:(?:about|around|roughly|approx(?:imately|\.)?|at least|up to) |~ ?)?"
_WORTH = (
    r"(?:worth|valued(?: at)?|(?:with )?(?:a )?value of|value|val|costs?|priced? at|price|sells? for|@):? ?"
)


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_COUNT = pattern(rf"(?:[0-9]+|{'|'.join(NUMBER_WORDS[2:])}) ?[x× ] ?")


@lru_cache(maxsize=32)
def amount(coinage: Coinage) -> re.Pattern[str]:
    """Money in this coinage. A metal's name does not count before a noun, as in "2 gold rings"."""
    # No word may match in two ways, or a run of amounts would be tried in every combination of them.
    words = {word for coin in coinage.coins for word in coin.spellings if word != coin.code.casefold()}
    spellings = sorted(words, key=lambda word: (-len(word), word))
    follows = rf"{EACH}|{IN_ALL}|{PREPOSITION}|and an?|plus|worth of|found|hidden|taken|reward|bounty"
    ends = rf"(?= ?(?:$|[^\w -])| [0-9]| - | and [0-9]| (?:{follows})\b(?!-))"
    codes = "|".join(re.escape(coin.code) for coin in coinage.coins)
    one_coin = rf"{NUMBER} ?(?:(?:{'|'.join(map(re.escape, spellings))}){ends}|(?:{codes})(?!{LETTER}))"
    return pattern(rf"(?<![0-9]){one_coin}(?:(?: ?[,+&;]| and|, and)? ?{one_coin})*")


@lru_cache(maxsize=32)
def _prices(coinage: Coinage) -> tuple[re.Pattern[str], ...]:
    """The patterns for a price, in the order to try them.

    The first finds known coins. The others find what is placed like a price, so that a refusal can say what
    is wrong with it.
    """
    before = rf"(?P<before>(?:\b(?:{EACH}|{IN_ALL}):? )?(?:(?<!{LETTER}){_WORTH}|\bat )?{ROUGHLY})"
    after = rf"(?P<after>(?:,? |/)?\(?(?:{EACH}|{IN_ALL})\b\.?(?:(?<=\(each)\))?)?"
    doubt = r"(?:[0-9]+ ?(?:[-–—−/d]|to|or) ?|[0-9]*d[0-9]+ ?[x×*] ?|(?<![^ (,])[-–−])?"
    loose = rf"[-–−]?{NUMBER}(?! ?{MEASURE})(?: ?(?!(?:{EACH}|{IN_ALL})\b){LETTER}+)?"
    bracket = rf"(?<=\()(?!{NUMBER} {LETTER}{{4,}}\))"  # "(2 spells)" is part of a name
    start = r"(?<![0-9+])(?!(?<=[x×#d])[0-9]+ [0-9])"  # the 2 of "Potion x2 100 gp" is not thousands
    known = rf"{start}(?P<amount>{doubt}{amount(coinage).pattern}(?: {NUMBER}$)?)"
    return (
        pattern(rf"{before}{known}(?P<worth> (?:in )?value\b| worth(?: of)?\b)?{after}"),
        pattern(
            rf"(?:(?<=[,;:(-] )|{bracket}|(?= ?\b{_WORTH}|@)){before}(?P<amount>{loose}){after}(?=$|[,;)])"
        ),
        pattern(rf"(?<= ){before}(?P<amount>[-–−]?{NUMBER} ?{LETTER}p){after}$"),
    )


def find_price(text: str, coinage: Coinage) -> re.Match[str] | None:
    return next(filter(None, (price.search(text) for price in _prices(coinage))), None)


def is_for_each(price: re.Match[str]) -> bool:
    """Whether the price is for one item.

    It is if it says so, or if it stands between a count and the name, as in "2 x 50 gp gems".
    """
    before, after = price.string[: price.start("amount")], price.string[price.end("amount") :]
    between = _COUNT.fullmatch(before) and re.match(rf" (?!(?:of|in|worth|{IN_ALL})\b){LETTER}", after)
    return bool(between or re.search(rf"\b(?:{EACH})\b|\bat\b(?! least)|@", _words(price)))


def is_for_all(price: re.Match[str]) -> bool:
    return bool(re.search(IN_ALL, _words(price)))


def _words(price: re.Match[str]) -> str:
    return f"{price['before']} {price['after'] or ''}".lower()
