"""Resolving a round: Priority checks, up to three beats of simultaneous actions, then Panic checks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import named_target, standing_target
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Event, half_secret
from campaigns.engine.house_rules import HouseRules, Setting
from campaigns.engine.notation import Edge, net_edge
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.games.mothership.checks import Check, Grade, roll_check
from campaigns.games.mothership.spacers import Cover, Spacer, after_check, check_title, panic_check
from combat.rules.mothership import damage
from combat.rules.mothership.declarations import (
    ELSEWHERE,
    OTHER,
    Declaration,
    attack_with,
    victim_name,
    weapon_of,
)

PRIORITY = "mothership#priority"
BEATS = "mothership#beats"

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
_HEADINGS = ("First, with Priority", "Together", "Late")


class Turn(Struct, frozen=True):
    who: str
    declaration: Declaration
    beat: int = TOGETHER
    lost: bool = False


class Progress(Struct, frozen=True):
    """The round so far."""

    board: Board
    events: tuple[Event, ...] = ()
    shaken: frozenset[str] = frozenset()  # owe a Panic check

    def told(self, events: Iterable[Event]) -> "Progress":
        return replace(self, events=(*self.events, *events))

    def checked(self, who: str, title: str, check: Check, rule: str, then: str = "") -> "Progress":
        """Records a check, with its Stress and any Panic check that it leaves owing."""
        spacer, events = after_check(self.board.get(who, Spacer), title, check, rule, then)
        shaken = {who} if check.grade is Grade.CRITICAL_FAILURE and spacer.is_character else set()
        return Progress(self.board.put(spacer), (*self.events, *events), self.shaken | shaken)


def resolve_round(
    board: Board, declared: Mapping[str, Declaration], dice: Dice, rules: HouseRules
) -> Outcome:
    progress, turns = Progress(board), []
    for spacer in board.all(Spacer):
        if spacer.standing and spacer.id in declared:
            progress, turn = _try_for_priority(progress, spacer, declared[spacer.id], dice, rules)
            turns.append(turn)
    dice.settle()
    beats: dict[int, list[Turn]] = {}
    for turn in sorted(turns, key=lambda turn: turn.beat):
        beats.setdefault(turn.beat, []).append(turn)
    for number, beat in beats.items():
        if len(beats) > 1:
            progress = progress.told([Event(EVERYONE, _HEADINGS[number], BEATS, "heading")])
        progress = _play_beat(progress, beat, dice, rules)
    shaken = [spacer for spacer in progress.board.all(Spacer) if spacer.id in progress.shaken]
    progress = progress.told([panic_check(spacer, dice, rules) for spacer in shaken])
    order = [[board.get(turn.who, Spacer).name for turn in beat] for beat in beats.values()]
    return Outcome(progress.board, progress.events or [Event(EVERYONE, "Nobody acts.")], {"order": order})


def _try_for_priority(
    progress: Progress, spacer: Spacer, declaration: Declaration, dice: Dice, rules: HouseRules
) -> tuple[Progress, Turn]:
    if not declaration.priority:
        return progress, Turn(spacer.id, declaration)
    check = roll_check(dice, spacer.id, "priority", spacer.stat("speed", dice))
    match check.grade:
        case Grade.CRITICAL_SUCCESS if rules[CRITICAL_SUCCESS] == "advantage":
            advantaged = replace(declaration, edge=net_edge(declaration.edge, Edge.ADVANTAGE))
            turn, then = Turn(spacer.id, advantaged, FIRST), "Goes first, with advantage."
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
    return progress.checked(spacer.id, "Speed check for Priority", check, PRIORITY, then), turn


class Attempt(Struct, frozen=True):
    """An action, judged against the board as it stood when the beat began."""

    actor: Spacer
    declaration: Declaration
    target: Spacer | None
    check: Check | None


def _play_beat(progress: Progress, turns: Sequence[Turn], dice: Dice, rules: HouseRules) -> Progress:
    start = progress.board
    roster = start.all(Spacer)
    attempts = []
    for turn in turns:
        actor = start.get(turn.who, Spacer)
        if actor.down:
            progress = progress.told([Event(EVERYONE, f"{actor.name} is down before acting.", BEATS)])
        elif not turn.lost:
            attempts.append(_attempt(start, roster, actor, turn.declaration, dice))
    dice.settle()
    hits: dict[str, list[damage.Hit]] = defaultdict(list)
    for attempt in attempts:
        progress = _tell(progress, start, attempt)
        if attempt.target and attempt.check and attempt.check.passed:
            hit, events = _roll_damage(attempt, attempt.target, hits[attempt.target.id], dice)
            hits[attempt.target.id].append(hit)
            progress = progress.told(events)
    dice.settle()
    return _move(_land(progress, hits, dice, rules), attempts)


def _attempt(
    start: Board, roster: Sequence[Spacer], actor: Spacer, declaration: Declaration, dice: Dice
) -> Attempt:
    target, purpose = None, "check"
    stat = declaration.check if declaration.action == OTHER else ""
    if declaration.victim:
        others = (spacer for spacer in roster if spacer.id != actor.id)
        target = standing_target(named_target(start, declaration.victim, Spacer), others)
        stat = "combat" if target else ""
        purpose = "attack"
    if not stat:
        return Attempt(actor, declaration, target, None)
    check = roll_check(dice, actor.id, purpose, actor.stat(stat, dice), declaration.skill, declaration.edge)
    return Attempt(actor, declaration, target, check)


def _tell(progress: Progress, start: Board, attempt: Attempt) -> Progress:
    actor, declaration, target, check = attempt.actor, attempt.declaration, attempt.target, attempt.check
    if target and check:
        meant = victim_name(declaration, start)
        passed_on = "" if target.id == declaration.victim else f" (in place of {meant})"
        progress = progress.checked(actor.id, f"attack on {target.name}{passed_on}", check, BEATS)
        if check.grade in (Grade.CRITICAL_SUCCESS, Grade.CRITICAL_FAILURE):
            flag = f"A critical {'hit' if check.passed else 'miss'} by {actor.name}: yours to rule on."
            return progress.told([Event(WARDEN, flag, damage.RULE)])
        return progress
    if declaration.victim:
        return progress.told([Event(EVERYONE, f"{actor.name} has no target left.", BEATS)])
    if declaration.action == OTHER:
        progress = progress.told(
            [Event(EVERYONE, f"{actor.name}: {declaration.text or 'something else.'}", BEATS)]
        )
    return progress.checked(actor.id, check_title(declaration.check), check, BEATS) if check else progress


def _roll_damage(
    attempt: Attempt, target: Spacer, earlier: Sequence[damage.Hit], dice: Dice
) -> tuple[damage.Hit, tuple[Event, ...]]:
    weapon = weapon_of(attempt.actor, attempt.declaration)
    total = dice.total(attempt.actor.id, "damage", weapon.damage)
    hit = damage.judge_hit(total.value, weapon, target)
    opening = f"{attempt.actor.name} hits {target.name}: {total.sum}."
    if any(other.breaks_cover or other.breaks_armor for other in earlier):
        opening = f"{attempt.actor.name} hits {target.name} in the same instant: {total.sum}."
    if (named := attempt.declaration.action).startswith("attack:") and named != attack_with(weapon):
        opening = f"The weapon on the slip has left the sheet, so {weapon.name} stands in. {opening}"
    seen = hit.seen if target.transient else hit.sum
    return hit, half_secret(f"{opening} {seen}".strip(), f"{opening} {hit.sum}".strip(), damage.RULE)


def _land(
    progress: Progress, hits: Mapping[str, list[damage.Hit]], dice: Dice, rules: HouseRules
) -> Progress:
    struck = [target for target in progress.board.all(Spacer) if target.id in hits]
    landed = [damage.land(target, hits[target.id], dice) for target in struck]
    dice.settle()
    for before, after in zip(struck, landed, strict=True):
        if through := sum(hit.through for hit in hits[before.id]):
            progress = progress.told(damage.aftermath(before, after, through, dice, rules))
    return replace(progress, board=progress.board.put(*landed))


def _move(progress: Progress, attempts: Sequence[Attempt]) -> Progress:
    """Applies the beat's moves. They come after the hits, so that a hit destroys only the old cover."""
    moved, events = [], []
    for attempt in attempts:
        spacer, move = progress.board.get(attempt.actor.id, Spacer), attempt.declaration.move
        if move:
            cover = Cover.NONE if move == ELSEWHERE else Cover(move)
            moved.append(replace(spacer, cover=cover))
            went = f"reaches {cover} cover" if cover is not Cover.NONE else "moves, in the open"
            events.append(Event(EVERYONE, f"{spacer.name} {went}.", "mothership#cover"))
    return replace(progress, board=progress.board.put(*moved)).told(events)
