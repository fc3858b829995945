"""The chase's scene, its slip and its house rules."""

from enum import StrEnum

from msgspec import Struct

from campaigns.engine.house_rules import Setting
from ships.rules.encounter import Encounter

RULE = "ships#the-chase"
SLIPS, RESULT = "slips", "result"


class Range(StrEnum):
    DETECTION = "detection"
    FIRING = "firing"
    CONTACT = "contact"


class Course(StrEnum):
    EVADE = "E"
    PURSUE = "P"
    HOLD = "hold"


class Bid(Struct, frozen=True):
    slip: Course = Course.HOLD
    fuel: int = 0
    quarry: str = ""
    up_to: int = 0  # a fleet's bid, in place of `fuel`: each ship burns as much of it as it has

    @property
    def course(self) -> Course:
        return self.slip if self.fuel or self.up_to else Course.HOLD


CHASE_TIE = Setting(
    "chase_tie",
    "A tied chase",
    {"evader": "The evader escapes", "pursuer": "The pursuer makes contact"},
    RULE,
)
MINIMUM_FUEL = {
    range_: Setting(
        f"minimum_fuel_{range_}",
        f"Least fuel to evade at {range_} range",
        {str(fuel): f"{fuel} fuel" for fuel in (usual, *range(1, 11))},
        "ships#range",
    )
    for usual, range_ in enumerate(Range, 1)
}


class Chase(Encounter, frozen=True, kw_only=True, tag="chase"):
    procedure: str = "chase"
    range: Range = Range.DETECTION
    speeds: dict[str, int] = {}  # as they were when the dice landed
    results: tuple[str, ...] = ()  # in stored chases; cards now tell them
    totals: dict[str, int] = {}
    contacts: tuple[tuple[str, str], ...] = ()  # pursuer, quarry

    @property
    def minimum(self) -> int:
        return int(self.rules[MINIMUM_FUEL[self.range]])

    @property
    def ties_escape(self) -> bool:
        return self.rules[CHASE_TIE] == "evader"
