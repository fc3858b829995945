"""Coins, and amounts as people write them. An amount is a whole number of the smallest coin."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from campaigns.engine.pieces import Board, Piece
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed

AMOUNT_LENGTH = 100
LARGEST_AMOUNT = 10**13
MOST_COINS = 12


class Coin(Struct, frozen=True):
    code: str  # "gp"
    name: str  # "gold"
    worth: Annotated[int, Meta(ge=1, le=LARGEST_AMOUNT)]  # in the smallest coin
    everyday: bool = True  # amounts are written in these; any other is only read

    @property
    def spellings(self) -> tuple[str, ...]:
        code, name = self.code.casefold(), self.name.casefold()
        kinds = (f"{name} {kind}" for kind in ("pieces", "piece", "coins", "coin"))
        return (code, f"{code}s", *kinds, name, f"{name}s") if name else (code, f"{code}s")


class Coinage(Piece, frozen=True, kw_only=True, tag="coinage"):
    """A campaign's coins, largest first."""

    id: str = "coinage"
    coins: tuple[Coin, ...]

    def __post_init__(self) -> None:
        # Checked here because a coinage from an archive does not pass through `make_coinage`.
        if min((coin.worth for coin in self.coins if coin.everyday), default=0) != 1:
            raise ValueError("The smallest everyday coin must be worth 1.")

    @property
    def standard(self) -> Coin:
        """The coin that prices are thought of in, and that earns 1 XP."""
        return next(coin for coin in self.coins if coin.everyday)

    def find(self, word: str) -> Coin | None:
        word = " ".join(word.casefold().replace(".", "").split())
        by_code = (coin for coin in self.coins if word == coin.code.casefold())
        return next(by_code, None) or next((coin for coin in self.coins if word in coin.spellings), None)

    def write(self, amount: int) -> str:
        rest, parts = abs(amount), []
        for coin in self.coins:
            if coin.everyday and rest >= coin.worth:
                count, rest = divmod(rest, coin.worth)
                parts.append(f"{count:,} {coin.code}")
        return ("−" if amount < 0 else "") + (" ".join(parts) or f"0 {self.standard.code}")

    def read(self, text: str, bare: Coin | None = None) -> int:
        """Parses an amount.

        `bare` is the coin of a number that names none, as under a column headed "Value (gp)".
        """
        amount = sum(count * coin.worth for count, coin in self.counts(text, bare))
        if amount > LARGEST_AMOUNT:
            raise Refused(f"An amount can be at most {self.write(LARGEST_AMOUNT)}.")
        if amount.denominator != 1:
            raise Refused(f"“{text.strip()}” is not a whole number of {self.coins[-1].code}.")
        return int(amount)

    def counts(self, text: str, bare: Coin | None = None) -> list[tuple[Fraction, Coin]]:
        """How many there are of each coin named."""
        parts = _parts(text, self.standard)
        found: list[tuple[Fraction, Coin]] = []
        for number, word in parts:
            count = read_number(number)
            if word:
                coin = self._named(word)
            elif len(parts) == 1 and (bare or self.standard.worth == 1 or not count):
                coin = bare or self.standard
            else:
                raise Refused(f"{number} of which coin? Write it as {number} {self.standard.code}.")
            if any(coin == earlier for _, earlier in found):
                raise Refused(f"“{text.strip()}” gives {coin.code} twice. Give one amount.")
            found.append((count, coin))
        return found

    def _named(self, word: str) -> Coin:
        if (coin := self.find(word)) is None:
            raise Refused(
                f"“{word}” is not a coin here. Use {listed((known.code for known in self.coins), 'or')}."
            )
        return coin


_GOLD, _SILVER, _COPPER = Coin("gp", "gold", 100), Coin("sp", "silver", 10), Coin("cp", "copper", 1)
BX = Coinage(
    name="B/X",
    coins=(Coin("pp", "platinum", 500, False), _GOLD, Coin("ep", "electrum", 50, False), _SILVER, _COPPER),
)
DOLMENWOOD = Coinage(
    name="Dolmenwood", coins=(Coin("pp", "pellucidium", 1000, False), _GOLD, _SILVER, _COPPER)
)
CREDITS = Coinage(
    name="Mothership",
    coins=(
        Coin("bcr", "", 10**9, False),
        Coin("mcr", "", 10**6, False),
        Coin("kcr", "", 1000, False),
        Coin("cr", "credit", 1),
    ),
)


def coinage_of(board: Board, otherwise: Coinage = BX) -> Coinage:
    return board.find("coinage", Coinage) or otherwise


def make_coinage(coins: Iterable[Coin]) -> Coinage:
    """A Warden's own coins, if every amount can be written in them and read back."""
    coins = sorted(coins, key=lambda coin: -coin.worth)
    if len(coins) > MOST_COINS:
        raise Refused(f"There can be at most {MOST_COINS} coins.")
    taken: set[str] = set()
    for coin in coins:
        if not _WORD.fullmatch(coin.code) or coin.code.casefold() in ("k", "and") or len(coin.code) > 12:
            raise Refused(f"“{coin.code}” cannot stand for a coin. Use one short word, such as gp.")
        if coin.name and not all(_WORD.fullmatch(word) for word in coin.name.split(" ")):
            raise Refused(f"A coin's name can hold only letters, unlike “{coin.name}”.")
        if not 1 <= coin.worth <= LARGEST_AMOUNT:
            raise Refused(f"A {coin.code} must be worth from 1 to {LARGEST_AMOUNT:,} of the smallest coin.")
        if twice := taken & set(coin.spellings):
            raise Refused(f"Two coins are called {min(twice, key=len)}.")
        taken |= set(coin.spellings)
    if not any(coin.worth == 1 and coin.everyday for coin in coins):
        raise Refused("The smallest coin must be worth 1, and be one that amounts are written in.")
    return Coinage(name="This table's own", coins=tuple(coins))


LETTER = r"[^\W\d_]"
# The space that groups thousands is taken only before exactly three digits.
NUMBER = r"(?:[0-9]++(?:[.,'’][0-9]++| [0-9]{3}(?![0-9])){0,8}|\.[0-9]+)(?:k\b)?"
_WORD = re.compile(rf"{LETTER}+|[$£€¥₡]")
_COIN = rf"(?:{LETTER}|[$£€¥₡])(?:{LETTER}|\.(?![0-9])| (?!and\b)(?={LETTER}))*"
_PART = re.compile(rf"({NUMBER}) ?({_COIN})?(?: ?[,+&;])?(?: ?and\b)? ?", re.IGNORECASE)
_COIN_FIRST = re.compile(rf"({_COIN}) ?({NUMBER})", re.IGNORECASE)
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,. '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_PLAIN = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")


def _parts(text: str, standard: Coin) -> list[tuple[str, str]]:
    """Each number, with the word for its coin."""
    if len(text) > AMOUNT_LENGTH:
        raise Refused(f"An amount can have at most {AMOUNT_LENGTH} characters.")
    shown = " ".join(text.split())
    text = tidy(text).removesuffix(".")
    if re.search(r"(?:^|[0-9])[dD][0-9]+ ?(?:[x×*]|[^\W\d_]p)", text):
        raise Refused(f"Roll “{shown}” first, and give the amount.")
    if re.search(r"[0-9]\D{0,4}(?:[-–—−]| to | or ) ?[0-9]", text):
        raise Refused(f"“{shown}” could mean more than one amount. Give just one.")
    if re.search(r"[-–—−] ?\W?[0-9]|^\(.*\)$", text):
        raise Refused(f"An amount cannot be negative, as “{shown}” is.")
    if first := _COIN_FIRST.fullmatch(text):
        return [(first[2], first[1])]
    parts, position = [], 0
    while found := _PART.match(text, position):
        parts.append((found[1], found[2] or ""))
        position = found.end()
    if not parts or position < len(text):
        start = f"“{shown}” is not an amount" if shown else "Give an amount"
        raise Refused(f"{start}. Write it like 1,200 {standard.code}.")
    return parts


def tidy(text: str) -> str:
    """One line of text with plain digits and spaces, and none of the invisible marks that pasting brings."""
    kept = (
        str(unicodedata.decimal(char)) if char.isdecimal() else char
        for char in unicodedata.normalize("NFC", text)
        if char.isspace() or char == "\u200d" or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(kept).split())


def read_number(text: str) -> Fraction:
    """`1,200`, `1 200`, `12.5`, `12,5`, `1.200,50` or `2k`. A comma before three digits marks thousands."""
    digits, times = (text[:-1], 1000) if text.endswith(("k", "K")) else (text, 1)
    if grouped := _GROUPED.fullmatch(digits):
        whole, mark, fraction = grouped.groups("")
        if mark == "." and whole.count(".") == 1 and not fraction:
            small = digits.rstrip("0").rstrip(".")
            either = f"{whole.replace('.', '')} or {small if small != digits else digits + '0'}"
            raise Refused(f"“{text}” could be thousands or a decimal. Write {either}.")
        whole = whole.replace(mark, "")
    elif digits and (plain := _PLAIN.fullmatch(digits)) and not re.fullmatch(r"[0-9]{4,},[0-9]{3}", digits):
        whole, fraction = plain.groups("")
    else:
        raise Refused(f"“{text}” has its commas or points in odd places. Write it like 1,200.5.")
    return Fraction(int(whole + fraction), 10 ** len(fraction)) * times
