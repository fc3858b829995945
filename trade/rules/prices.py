"""The disposition and haggle tables, and the price that they give."""

from bisect import bisect_left
from collections.abc import Iterable
from enum import StrEnum

from campaigns.engine.house_rules import Setting

# Rates are ten-thousandths of the true value, so that 75% and then 15% more is still a whole number.
WHOLE = 10_000
_ROW_TOPS = (2, 5, 8, 11)  # the highest total of each row but the last

HAGGLE_BASIS = Setting(
    "haggle_basis",
    "What a haggle's percentage is of",
    {
        "offer": "The offer: 15% more turns 500 into 575",
        "value": "The true value: 500 on a 1,000 lot becomes 650",
    },
    "trade#haggling",
)


class Disposition(StrEnum):
    """In the order of the table's rows."""

    TREACHEROUS = "treacherous"
    STINGY = "stingy"
    FAIR = "fair"
    FRIENDLY = "friendly"
    GENEROUS = "generous"

    @property
    def percent(self) -> int:
        return _TERMS[self][0]

    @property
    def modifier(self) -> int:
        return _TERMS[self][1]

    @property
    def rate(self) -> int:
        return self.percent * WHOLE // 100

    @property
    def terms(self) -> str:
        thugs = ", then hires thugs to take the coin back" if self is Disposition.TREACHEROUS else ""
        return f"offers {self.percent}%, haggles at {self.modifier:+}{thugs}"


# The percentage of true value that is offered, and the modifier to a haggle.
_TERMS = {
    Disposition.TREACHEROUS: (50, 0),
    Disposition.STINGY: (10, -1),
    Disposition.FAIR: (50, 0),
    Disposition.FRIENDLY: (50, 1),
    Disposition.GENEROUS: (75, 2),
}


class Haggle(StrEnum):
    """In the order of the table's rows."""

    STANDS = "the offer stands"
    FIVE = "5% more"
    TEN = "10% more"
    FIFTEEN = "15% more"
    FULL = "full value"


def _row(total: int) -> int:
    """The row that a 2d6 total falls on, in either table."""
    return bisect_left(_ROW_TOPS, total)


def disposition_for(total: int) -> Disposition:
    return list(Disposition)[_row(total)]


def haggle_for(total: int) -> Haggle:
    return list(Haggle)[_row(total)]


def haggled_rate(disposition: Disposition, haggle: Haggle, basis: str, covets: bool = False) -> int:
    if haggle is Haggle.FULL:
        return WHOLE * 125 // 100 if covets else WHOLE
    return _raised(disposition.rate, WHOLE, haggle, basis)


def haggled_price(offer: int, value: int, haggle: Haggle, basis: str, covets: bool = False) -> int:
    """The haggle's result on a price that the Warden named, which may be above the true value."""
    if haggle is not Haggle.FULL:
        return _raised(offer, value, haggle, basis)
    # The best roll must not do worse than the next best.
    return max(value * 125 // 100 if covets else value, _raised(offer, value, Haggle.FIFTEEN, basis))


def _raised(offer: int, value: int, haggle: Haggle, basis: str) -> int:
    percent = 5 * list(Haggle).index(haggle)
    return offer + (offer if basis == "offer" else value) * percent // 100


def price_of(lot: Iterable[tuple[int, int]]) -> int:
    """The price of pairs of a true value and a rate, summed exactly and rounded down once."""
    return sum(value * rate for value, rate in lot) // WHOLE
