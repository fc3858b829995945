"""A check, save or other roll that is waiting on a character's phone, in a round or out of one."""

from functools import lru_cache

from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Dice, TableDice, Wanted
from campaigns.engine.events import WARDEN, Tone, half_secret
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import Edge, Expression, net_edge, parse
from campaigns.engine.odds import odds
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.words import listed, percent
from campaigns.games.mothership.checks import Grade, grade_odds, roll_check
from campaigns.games.mothership.spacers import (
    MAX_STRESS,
    SAVES,
    SKILL_BONUSES,
    STATS,
    Spacer,
    after_check,
    check_title,
    panic_check,
)
from campaigns.games.mothership.wounds import wound_roll

PANIC, WOUND = "panic", "wound"
MOTHERSHIP_CHECKS = {stat: check_title(stat) for stat in (*STATS, *SAVES, "instinct")} | {
    PANIC: "Panic check"
}
_MOST_TOTALS = 2_000  # past this, the odds would hold up every tap at the table


class Call(Piece, frozen=True, kw_only=True, tag="call"):
    """A roll that a creature has been asked to make. Its name is its title, such as "Fear save"."""

    who: str
    stat: str  # a number on the sheet, PANIC or WOUND
    edge: Edge = Edge.NONE
    reason: str = ""
    for_foe: bool = False

    @property
    def transient(self) -> bool:
        return self.for_foe


class DiceCall(Call, frozen=True, kw_only=True, tag="dice_call"):
    """Any dice against a number: the sheet's `stat`, as for an old-school save, or else `target`."""

    dice: str
    target: int | None = None
    under: bool = False

    @property
    def expression(self) -> Expression:
        """The dice as they are shown: [+] is advantage, whether it was typed with the dice or ticked."""
        typed = parse(self.dice)
        return replace(typed, edge=net_edge(typed.edge, self.edge))

    @property
    def rolled(self) -> Expression:
        """The dice as they are rolled. [+] keeps the higher total, so the edge is reversed to roll under."""
        opposite = {Edge.ADVANTAGE: Edge.DISADVANTAGE, Edge.DISADVANTAGE: Edge.ADVANTAGE}
        dice = self.expression
        return replace(dice, edge=opposite.get(dice.edge, dice.edge)) if self.under else dice

    def aim(self, target: int) -> str:
        return f"{target} or {'less' if self.under else 'more'}"

    def passes(self, total: int, target: int) -> bool:
        return total <= target if self.under else total >= target


def panic_call(id: str, who: str, reason: str = "") -> Call:
    return Call(id=id, name="Panic check", who=who, stat=PANIC, reason=reason)


def wound_call(id: str, who: str) -> Call:
    return Call(id=id, name="Wound roll", who=who, stat=WOUND)


def answer_call(board: Board, call: Call, dice: Dice, rules: HouseRules, skill: int = 0) -> Outcome:
    """Rolls the call and takes it off the board.

    A foe that has been hidden since the call rolls for the Warden alone.
    """
    outcome = _answer(board, call, dice, rules, skill)
    if not board.get(call.who, Creature).hidden:
        return outcome
    heard = [event for event in outcome.events if event.audience.warden]
    return Outcome(outcome.board, [replace(event, audience=WARDEN, twin=False) for event in heard])


def _answer(board: Board, call: Call, dice: Dice, rules: HouseRules, skill: int) -> Outcome:
    """A critical failure leaves a Panic check waiting in its place."""
    board, title = board.without(call.id), call.name + (f" ({call.reason})" if call.reason else "")
    if isinstance(call, DiceCall):
        return _roll_against(board, call, title, dice)
    spacer = board.get(call.who, Spacer)
    if call.stat == PANIC:
        return Outcome(board, (panic_check(spacer, dice, rules),))
    if call.stat == WOUND:
        return Outcome(board, [replace(event, kind="check") for event in wound_roll(spacer, dice, rules)])
    check = roll_check(dice, spacer.id, call.stat, spacer.stat(call.stat, dice), skill, call.edge)
    spacer, events = after_check(spacer, title, check)
    if check.grade is Grade.CRITICAL_FAILURE and spacer.is_character:
        board = board.put(panic_call(f"{call.id}-panic", spacer.id, "a critical failure"))
    return Outcome(board.put(spacer), tuple(replace(event, kind="check") for event in events))


def _roll_against(board: Board, call: DiceCall, title: str, dice: Dice) -> Outcome:
    creature = board.get(call.who, Creature)
    target = dice.number(creature, call.stat, call.name) if call.stat else call.target
    total = dice.total(creature.id, "save" if call.stat else "roll", call.rolled)
    working = total.sum.replace(call.rolled.edge.mark, call.expression.edge.mark, 1)
    rolled, needs, ending = f"{creature.name}, {title}: {working}", "", "."
    tone: Tone = ""
    if target is not None:
        passed = call.passes(total.value, target)
        needs, ending = f", needing {call.aim(target)}", ". Success." if passed else ". Failure."
        if not creature.transient:
            tone = "good" if passed else "bad"
    seen = "" if creature.transient and call.stat else needs
    events = half_secret(
        rolled + seen + ending, rolled + needs + ending, "old-school#saves" if call.stat else "", tone
    )
    return Outcome(board, tuple(replace(event, kind="check") for event in events))


def skill_choices(call: Call, roller: Creature) -> list[tuple[int, str]]:
    """Each bonus that they could add to this roll, with the skills that give it."""
    if call.stat in (PANIC, WOUND) or isinstance(call, DiceCall) or not isinstance(roller, Spacer):
        return []
    named = {
        bonus: [skill.name for skill in roller.skills if skill.bonus == bonus] for bonus in SKILL_BONUSES
    }
    return [(bonus, listed(names, "or")) for bonus, names in named.items() if names]


def skill_bonus(chosen: str) -> int:
    return next((bonus for bonus in SKILL_BONUSES if chosen == str(bonus)), 0)


def call_needs(board: Board, call: Call, rules: HouseRules) -> Wanted:
    """The dice that this call takes, and the number if the sheet lacks it."""
    dice = TableDice(by_hand=lambda who: True)
    try:
        answer_call(board, call, dice, rules)
        dice.settle()
    except Wanted as wanted:
        return wanted
    return Wanted((), ())


def call_odds(call: Call, creature: Creature) -> str:
    if isinstance(call, DiceCall):
        return _dice_odds(call, getattr(creature, call.stat) if call.stat else call.target)
    if call.stat == PANIC and isinstance(creature, Spacer):
        return f"{percent(min(creature.stress, MAX_STRESS) / 20)} to panic at Stress {creature.stress}."
    if call.stat == WOUND or (target := getattr(creature, call.stat)) is None:
        return ""
    grades = grade_odds(target, call.edge)
    return (
        f"Under {target}: " + ", ".join(f"{percent(float(grades[grade]))} {grade}" for grade in Grade) + "."
    )


@lru_cache(maxsize=256)
def _dice_odds(call: DiceCall, target: int | None) -> str:
    dice = call.expression
    if target is None:
        return f"Roll {dice}."
    asked = f"Roll {dice}, needing {call.aim(target)}"
    if sum(term.count * term.sides * abs(term.times) for term in dice.terms) > _MOST_TOTALS:
        return f"{asked}."
    totals = odds(call.rolled).distribution or {}
    chance = sum(share for total, share in totals.items() if call.passes(total, target))
    return f"{asked}: {percent(round(chance, 9))}."
