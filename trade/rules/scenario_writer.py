"""A finished bargain as a scenario file."""

from campaigns.engine.played import Played, Table, Written, without_defaults
from campaigns.games.money import BX
from trade.rules.counter import counter_of
from trade.rules.prices import Disposition

# A roll that gives each disposition, for a merchant whose own was settled at an earlier meeting.
_ROLLS = dict(zip(Disposition, ([1, 1], [2, 2], [3, 4], [5, 5], [6, 6]), strict=True))


def write_bargain(played: Played) -> Written:
    """Writes the first lot that was sold, or else the one that the party walked away from."""
    before_sale = [found for found in map(counter_of, played.boards) if not found.scene.sales]
    counter = before_sale[-1]
    purposes = {die.purpose for die, _ in played.dice}
    gold, copper = divmod(counter.value, BX.standard.worth)
    round: Table = {"value": counter.value / BX.standard.worth if copper else gold}
    remarks = []
    if "disposition" in purposes:
        round |= without_defaults({"modifier": counter.scene.modifier}, modifier=0)
    elif counter.merchant.disposition:
        round["dice"] = {"merchant disposition": _ROLLS[counter.merchant.disposition]}
        remarks.append("The merchant was known already: the disposition dice stand in for the kept result.")
    if counter.scene.faces:
        round |= without_defaults({"haggle": True, "haggle_modifier": counter.scene.bonus}, haggle_modifier=0)
    if counter.scene.named_price is not None or counter.is_all_they_have:
        remarks.append("A price that the Warden names, or that a purse limits, cannot be expressed.")
    round["expect"] = {
        "price": counter.price,
        "thugs": counter.merchant.disposition is Disposition.TREACHEROUS,
    }
    return Written(round=round, remarks=tuple(remarks))
