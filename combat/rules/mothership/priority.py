"""Priority: the Speed check that moves an action to the first beat, or the last."""

from msgspec import Struct

from campaigns.engine.dice import Dice
from campaigns.engine.house_rules import HouseRules, Setting
from campaigns.engine.notation import Edge
from campaigns.games.mothership.checks import Grade
from campaigns.games.mothership.spacers import (
    Spacer,
    check_card,
)
from combat.rules.mothership.declarations import (
    Declaration,
)
from combat.rules.mothership.progress import Progress, roll_under_conditions

PRIORITY = "mothership#priority"

CRITICAL_SUCCESS = Setting(
    "priority_critical_success",
    "A critical success on Priority gives",
    {"advantage": "Advantage on the action", "free_action": "A free action, which the Warden rules on"},
    PRIORITY,
)
CRITICAL_FAILURE = Setting(
    "priority_critical_failure",
    "A critical failure on Priority means",
    {"late": "Acting after everyone else", "loses_action": "Losing the action and the move"},
    PRIORITY,
)

FIRST, TOGETHER, LATE = range(3)  # the beats


class Turn(Struct, frozen=True):
    who: str
    declaration: Declaration
    beat: int = TOGETHER
    lost: bool = False
    edge: Edge = Edge.NONE  # won by Priority


def try_for_priority(
    progress: Progress, spacer: Spacer, declaration: Declaration, dice: Dice, rules: HouseRules
) -> tuple[Progress, Turn]:
    if not declaration.priority:
        return progress, Turn(spacer.id, declaration)
    check, note = roll_under_conditions(spacer, "priority", "speed", dice)
    match check.grade:
        case Grade.CRITICAL_SUCCESS if rules[CRITICAL_SUCCESS] == "advantage":
            turn, then = (
                Turn(spacer.id, declaration, FIRST, edge=Edge.ADVANTAGE),
                "Goes first, with advantage.",
            )
        case Grade.CRITICAL_SUCCESS:
            turn, then = (
                Turn(spacer.id, declaration, FIRST),
                "Goes first, with a free action for the Warden to rule on.",
            )
        case Grade.SUCCESS:
            turn, then = Turn(spacer.id, declaration, FIRST), "Goes first."
        case Grade.FAILURE:
            turn, then = Turn(spacer.id, declaration), "Acts with the foes."
        case Grade.CRITICAL_FAILURE:
            lost = rules[CRITICAL_FAILURE] == "loses_action"
            turn, then = (
                Turn(spacer.id, declaration, LATE, lost),
                "Loses the action." if lost else "Acts last.",
            )
    card = check_card(spacer, "Priority", check)
    return progress.checked(spacer.id, f"Speed check for Priority{note}", check, PRIORITY, then, card), turn
