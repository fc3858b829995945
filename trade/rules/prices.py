"""The disposition and haggle tables, and the price that they give."""

from collections.abc import Iterable
from enum import StrEnum

from campaigns.engine.house_rules import Setting

WHOLE = 10_000  # a rate is so many parts in this of true value, which keeps 75% and then 15% more exact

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


_TERMS = dict(zip(Disposition, ((50, 0), (10, -1), (50, 0), (50, 1), (75, 2)), strict=True))


class Haggle(StrEnum):
    """In the order of the table's rows."""

    STANDS = "the offer stands"
    FIVE = "5% more"
    TEN = "10% more"
    FIFTEEN = "15% more"
    FULL = "full value"


def _row(total: int) -> int:
    return sum(total > top for top in (2, 5, 8, 11))


def disposition_for(total: int) -> Disposition:
    return list(Disposition)[_row(total)]


def haggle_for(total: int) -> Haggle:
    return list(Haggle)[_row(total)]


def haggled_rate(disposition: Disposition, haggle: Haggle, basis: str, covets: bool = False) -> int:
    if haggle is Haggle.FULL:
        return WHOLE * 125 // 100 if covets else WHOLE
    return _raised(disposition.rate, WHOLE, haggle, basis)


def haggled_price(offer: int, value: int, haggle: Haggle, basis: str, covets: bool = False) -> int:
    """For a price that the Warden named, which may be above the true value already."""
    if haggle is not Haggle.FULL:
        return _raised(offer, value, haggle, basis)
    # The best roll must not do worse than the next best.
    return max(value * 125 // 100 if covets else value, _raised(offer, value, Haggle.FIFTEEN, basis))


def _raised(offer: int, value: int, haggle: Haggle, basis: str) -> int:
    percent = 5 * list(Haggle).index(haggle)
    return offer + (offer if basis == "offer" else value) * percent // 100


def price_of(lot: Iterable[tuple[int, int]]) -> int:
    """Each true value at its rate, summed exactly and rounded down once."""
    return sum(value * rate for value, rate in lot) // WHOLE
