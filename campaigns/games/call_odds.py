"""The chance that a called roll succeeds, as a number and in words."""

from functools import lru_cache

from campaigns.engine.creatures import Creature
from campaigns.engine.notation import Expression
from campaigns.engine.odds import odds
from campaigns.engine.words import percent
from campaigns.games.calls import PANIC, WOUND, Call, DiceCall, as_rolled_by, call_edge
from campaigns.games.mothership.checks import Grade, grade_odds, pass_chance
from campaigns.games.mothership.spacers import (
    REST,
    Spacer,
    panic_chance,
)

_MOST_TOTALS = 2_000  # past this, the odds would hold up every tap at the table


def call_number(call: Call, roller: Creature) -> int | None:
    """The number on the sheet that the call goes by, if it is there: a stat, a score, a target or Stress."""
    number: int | None
    if isinstance(call, DiceCall):
        number = getattr(roller, field) if (field := call.stat or call.adds) else call.target
    elif not isinstance(roller, Spacer) or call.stat == WOUND:
        number = None
    else:
        number = roller.stress if call.stat == PANIC else getattr(roller, call.stat)
        number = roller.instinct if number is None else number
    return number


def call_chance(call: Call, roller: Creature, skill: int = 0) -> float | None:
    """The chance of success, or for a Panic check of panic. None if it cannot be told."""
    if (number := call_number(call, roller)) is None:
        return None
    if isinstance(call, DiceCall):
        return _dice_chance(as_rolled_by(call, roller), number if call.stat else call.target)
    if call.stat == PANIC and isinstance(roller, Spacer):
        return panic_chance(roller)
    return pass_chance(number + skill, call_edge(call, roller).edge)


def call_odds(call: Call, roller: Creature, skill: int = 0) -> str:
    """The odds in a sentence, which names any condition that changes them."""
    number, chance = call_number(call, roller), call_chance(call, roller, skill)
    edge = call_edge(call, roller)
    if isinstance(call, DiceCall):
        rolled = as_rolled_by(call, roller)
        target = number if call.stat else call.target
        needing = "" if target is None else f", needing {rolled.aim(target)}"
        return f"Roll {rolled.dice}{edge.note}{needing}" + (
            "." if chance is None else f": {percent(chance)}."
        )
    if number is None or chance is None:
        return ""
    if call.stat == PANIC:
        return f"{percent(chance)} to panic at Stress {number}{edge.note}."
    grades = grade_odds(number + skill, edge.edge)
    told = ", ".join(f"{percent(float(grades[grade]))} {grade}" for grade in Grade)
    resting = " It is against the lowest save, and a pass takes its units digit off Stress."
    return f"Under {number + skill}{edge.note}: {told}.{resting if call.stat == REST else ''}"


def _dice_chance(call: DiceCall, target: int | None) -> float | None:
    if target is None or (totals := _totals(call.rolled)) is None:
        return None
    return round(sum(share for total, share in totals.items() if call.passes(total, target)), 9)


@lru_cache(maxsize=256)
def _totals(dice: Expression) -> dict[int, float] | None:
    if sum(term.count * term.sides * abs(term.times) for term in dice.terms) > _MOST_TOTALS:
        return None
    return odds(dice).distribution
