"""Resolving a round: Priority, up to three beats of simultaneous actions, Bleeding, then Panic checks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import named_target, standing_target
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Event, half_secret
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.stories.deeds import Deed, Verb, noting, noting_first
from campaigns.engine.stories.deeds import actor as as_actor
from campaigns.engine.words import roll_call
from campaigns.games.mothership.checks import Check, Grade
from campaigns.games.mothership.offers import with_offers
from campaigns.games.mothership.spacers import (
    Cover,
    Spacer,
    check_title,
    panic_check,
)
from campaigns.games.mothership.weapon_lines import shots_left
from combat.rules.mothership import cards, cover, damage
from combat.rules.mothership.bleeding import bleed
from combat.rules.mothership.declarations import (
    ELSEWHERE,
    OTHER,
    Declaration,
    attack_with,
    victim_name,
    weapon_of,
    weapon_to_reload,
)
from combat.rules.mothership.priority import Turn, try_for_priority
from combat.rules.mothership.progress import Progress, roll_under_conditions

BEATS = "mothership#beats"
SHOTS = "mothership#weapons"

_HEADINGS = ("First, with Priority", "Together", "Late")


def resolve_round(
    board: Board, declared: Mapping[str, Declaration], dice: Dice, rules: HouseRules
) -> Outcome:
    progress, turns = Progress(board), []
    for spacer in board.all(Spacer):
        if spacer.standing and spacer.id in declared:
            progress, turn = try_for_priority(progress, spacer, declared[spacer.id], dice, rules)
            turns.append(turn)
    dice.settle()
    beats: dict[int, list[Turn]] = {}
    for turn in sorted(turns, key=lambda turn: turn.beat):
        beats.setdefault(turn.beat, []).append(turn)
    for number, beat in beats.items():
        if len(beats) > 1:
            progress = progress.told([Event(EVERYONE, _HEADINGS[number], BEATS, "heading")])
        progress = _play_beat(progress, beat, dice, rules)
    if not progress.events:
        progress = progress.told([Event(EVERYONE, "Nobody acts.")])
    bled = bleed(progress.board, dice, rules)
    progress = replace(progress, board=bled.board).told(bled.events)
    shaken = [spacer for spacer in progress.board.all(Spacer) if spacer.id in progress.shaken]
    progress = progress.told([panic_check(spacer, dice, rules) for spacer in shaken])
    order = [[board.get(turn.who, Spacer).name for turn in beat] for beat in beats.values()]
    return Outcome(with_offers(progress.board, progress.events), progress.events, {"order": order})


class Attempt(Struct, frozen=True):
    """An action, judged against the board as it stood when the beat began."""

    actor: Spacer
    declaration: Declaration
    targets: tuple[Spacer, ...] = ()
    check: Check | None = None
    note: str = ""  # the conditions that changed the check


def _play_beat(progress: Progress, turns: Sequence[Turn], dice: Dice, rules: HouseRules) -> Progress:
    start = progress.board
    roster = start.all(Spacer)
    attempts = []
    for turn in turns:
        actor = start.get(turn.who, Spacer)
        if actor.down:
            progress = progress.told([Event(EVERYONE, f"{actor.name} is down before acting.", BEATS)])
        elif not turn.lost:
            attempts.append(_attempt(start, roster, actor, turn, dice))
    dice.settle()
    if rules[cover.FIRING_FROM_COVER] == "exposed":
        firing = {
            attempt.actor.id
            for attempt in attempts
            if attempt.targets and not weapon_of(attempt.actor, attempt.declaration).melee
        }
        progress = replace(progress, exposed=progress.exposed | firing)
    hits: dict[str, list[damage.Hit]] = defaultdict(list)
    for attempt in attempts:
        progress = _tell(progress, start, attempt)
        if attempt.targets and attempt.check and attempt.check.passed:
            for target, hit, events in _roll_damage(attempt, hits, progress.exposed, dice):
                hits[target.id].append(hit)
                progress = progress.told(events)
        if attempt.targets:
            progress = _spend_shot(progress, attempt)
    dice.settle()
    return _move(_land(progress, hits, dice, rules), attempts)


def _attempt(start: Board, roster: Sequence[Spacer], actor: Spacer, turn: Turn, dice: Dice) -> Attempt:
    declaration = turn.declaration
    if targets := _targets(start, roster, actor, declaration):
        purpose, stat = "attack", "combat"
    elif declaration.action == OTHER and declaration.check:
        purpose, stat = "check", declaration.check
    else:
        return Attempt(actor, declaration)
    check, note = roll_under_conditions(
        actor, purpose, stat, dice, declaration.skill, declaration.edge, turn.edge
    )
    return Attempt(actor, declaration, targets, check, note)


def _targets(
    start: Board, roster: Sequence[Spacer], actor: Spacer, declaration: Declaration
) -> tuple[Spacer, ...]:
    """Whom the attack lands on. One that passes on from the fallen goes to someone whom it would not hit."""
    if not declaration.victims or (weapon := weapon_of(actor, declaration)).empty:
        return ()
    victims = declaration.victims[: max(1, weapon.targets)]
    targets, spoken_for = [], {actor.id, *victims}
    for victim in victims:
        others = (spacer for spacer in roster if spacer.id not in spoken_for)
        if target := standing_target(named_target(start, victim, Spacer), others):
            targets.append(target)
            spoken_for.add(target.id)
    return tuple(targets)


def _tell(progress: Progress, start: Board, attempt: Attempt) -> Progress:
    actor, declaration, check = attempt.actor, attempt.declaration, attempt.check
    if attempt.targets and check:
        card = cards.attack(actor, weapon_of(actor, declaration), attempt.targets, check)
        how = "critical" if check.grade is Grade.CRITICAL_FAILURE else ""
        missed = [] if check.passed else [_blow("miss", attempt, attempt.targets[0], how)]
        title = _attack_title(start, attempt)
        progress = progress.checked(actor.id, title, check, BEATS, card=card, deeds=missed)
        if check.grade in (Grade.CRITICAL_SUCCESS, Grade.CRITICAL_FAILURE):
            flag = f"A critical {'hit' if check.passed else 'miss'} by {actor.name}: yours to rule on."
            return progress.told([Event(WARDEN, flag, damage.RULE)])
        return progress
    if declaration.victims and (weapon := weapon_of(actor, declaration)).empty:
        return progress.told([Event(EVERYONE, f"{actor.name} cannot fire: {weapon.name} is empty.", SHOTS)])
    if declaration.victims:
        return progress.told([Event(EVERYONE, f"{actor.name} has no target left.", BEATS)])
    if declaration.reloads:
        return _reload(progress, attempt)
    if declaration.action == OTHER:
        said = Event(EVERYONE, f"{actor.name}: {declaration.text or 'something else.'}", BEATS)
        fared = "" if check is None else "passed" if check.passed else "failed"
        progress = progress.told(
            [noting(said, Deed("try", as_actor(actor), means=declaration.text, how=fared))]
        )
    if check is None:
        return progress
    return progress.checked(actor.id, check_title(declaration.check) + attempt.note, check, BEATS)


def _blow(verb: Verb, attempt: Attempt, target: Spacer, how: str, damage: int = 0) -> Deed:
    weapon = weapon_of(attempt.actor, attempt.declaration)
    return Deed(verb, as_actor(attempt.actor), replace(as_actor(target), low=False), weapon.name, how, damage)


def _attack_title(start: Board, attempt: Attempt) -> str:
    named, struck = attempt.declaration.victims, {target.id for target in attempt.targets}
    meant = roll_call(victim_name(victim, start) for victim in named if victim not in struck)
    passed_on = "" if struck.issubset(named) else f" (in place of {meant})"
    return f"attack on {roll_call(target.name for target in attempt.targets)}{passed_on}{attempt.note}"


def _spend_shot(progress: Progress, attempt: Attempt) -> Progress:
    weapon = weapon_of(attempt.actor, attempt.declaration).fired()
    if weapon.left is None:
        return progress
    actor = progress.board.get(attempt.actor.id, Spacer)
    audience, text = WARDEN if actor.transient else EVERYONE, f"{actor.name}'s {shots_left(weapon)}."
    event = Event(audience, text, SHOTS, card=ResultCard(note="Empty." if weapon.empty else "", adds=True))
    if weapon.empty and weapon.shots != 1:  # A grenade is always its own last shot.
        event = noting(event, Deed("empty", as_actor(actor), means=weapon.name))
    return replace(progress, board=progress.board.put(actor.with_weapon(weapon))).told([event])


def _reload(progress: Progress, attempt: Attempt) -> Progress:
    actor = progress.board.get(attempt.actor.id, Spacer)
    if (weapon := weapon_to_reload(actor, attempt.declaration)) is None:
        return progress.told([Event(EVERYONE, f"{actor.name} no longer has that weapon to reload.", SHOTS)])
    if weapon.spare == 0:
        return progress.told([Event(EVERYONE, f"{actor.name} has no spare for {weapon.name}.", SHOTS)])
    progress = replace(progress, board=progress.board.put(actor.with_weapon(weapon.reloaded())))
    return progress.told([Event(EVERYONE, f"{actor.name} reloads {weapon.name}.", SHOTS)])


def _roll_damage(
    attempt: Attempt, earlier: Mapping[str, Sequence[damage.Hit]], exposed: frozenset[str], dice: Dice
) -> Iterator[tuple[Spacer, damage.Hit, tuple[Event, ...]]]:
    """One roll of damage, which meets each target's own cover and armour."""
    weapon = weapon_of(attempt.actor, attempt.declaration)
    total = dice.total(attempt.actor.id, "damage", weapon.damage)
    for target in attempt.targets:
        hit = damage.judge_hit(total.value, weapon, target, exposed=target.id in exposed)
        opening = f"{attempt.actor.name} hits {target.name}: {total.sum}."
        if any(other.breaks_cover or other.breaks_armor for other in earlier.get(target.id, ())):
            opening = f"{attempt.actor.name} hits {target.name} in the same instant: {total.sum}."
        if attempt.declaration.action != attack_with(weapon):
            opening = f"The weapon on the slip has left the sheet, so {weapon.name} stands in. {opening}"
        seen = hit.seen if target.transient else hit.sum
        card = cards.damage(total, target, hit, attempt.targets)
        public, private = f"{opening} {seen}".strip(), f"{opening} {hit.sum}".strip()
        is_critical = attempt.check and attempt.check.grade is Grade.CRITICAL_SUCCESS
        deed = _blow("hit", attempt, target, "critical" if is_critical else "", total.value)
        if not hit.through:
            deed = _blow("miss", attempt, target, hit.stopped_by)
        yield target, hit, noting_first(half_secret(public, private, damage.RULE, card=card), deed)


def _land(
    progress: Progress, hits: Mapping[str, list[damage.Hit]], dice: Dice, rules: HouseRules
) -> Progress:
    struck = [target for target in progress.board.all(Spacer) if target.id in hits]
    landed = [damage.land(target, hits[target.id], dice) for target in struck]
    dice.settle()
    for after, wounds in landed:
        if through := [hit.through for hit in hits[after.id] if hit.through]:
            events = damage.aftermath(after, sum(through), wounds, dice, rules, hits=len(through))
            progress = progress.told(events)
    return replace(progress, board=progress.board.put(*(after for after, _ in landed)))


def _move(progress: Progress, attempts: Sequence[Attempt]) -> Progress:
    """Applies the beat's moves. They come after the hits, so that a hit destroys only the old cover."""
    moved, events = [], []
    for attempt in attempts:
        spacer, move = progress.board.get(attempt.actor.id, Spacer), attempt.declaration.move
        if move:
            reached = Cover.NONE if move == ELSEWHERE else Cover(move)
            moved.append(replace(spacer, cover=reached))
            went = f"reaches {reached} cover" if reached is not Cover.NONE else "moves, in the open"
            events.append(Event(EVERYONE, f"{spacer.name} {went}.", cover.RULE))
    return replace(progress, board=progress.board.put(*moved)).told(events)
