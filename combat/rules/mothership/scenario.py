"""Scenario files with `procedure = "mothership"`."""

from typing import Any, Literal

from msgspec.structs import replace

from campaigns.engine import notation, scenario
from campaigns.engine.creatures import Side
from campaigns.engine.house_rules import read_house_rules
from campaigns.engine.notation import Edge
from campaigns.engine.pieces import Board, Scene
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused, prefixed
from campaigns.engine.scenario import ANY_FACE, Count, Positive, Round, Scenario, Strict
from campaigns.games.mothership.scenario_conditions import Condition, with_conditions
from campaigns.games.mothership.spacers import MAX_STRESS, MOST_BLEEDING, Cover, Spacer, Weapon, WoundType
from combat.rules.mothership.cover import with_best_cover
from combat.rules.mothership.declarations import (
    MOVE_ONLY,
    OTHER,
    PLAIN_ATTACK,
    Declaration,
    attack_with,
    reloading,
)
from combat.rules.mothership.round import MothershipRound

_D100, _D10 = range(100), range(1, 11)
_EITHER_D10 = range(11)  # read 0 to 9, and 10 is the same face as 0
_DICE = {
    "priority": _D100,
    "attack": _D100,
    "check": _D100,
    "damage": ANY_FACE,
    "panic": range(1, 21),
    "wound": _EITHER_D10,
    "death": _EITHER_D10,
    "initiative": _D10,
}


class Actor(scenario.Actor, frozen=True, kw_only=True):
    side: Side
    group: str = ""
    npc: bool = False
    strength: Count | None = None
    speed: Count | None = None
    intellect: Count | None = None
    combat: Count | None = None
    sanity: Count | None = None
    fear: Count | None = None
    body: Count | None = None
    instinct: Count | None = None
    health: Count | None = None
    max_health: Positive | None = None
    wounds: Count = 0
    max_wounds: Positive = 2
    stress: Count = 2
    minimum_stress: Count = 0
    bleeding: Count = 0
    conditions: tuple[Condition, ...] = ()
    armor: Count = 0
    reduction: Count = 0
    cover: Cover = Cover.NONE
    damage: str | int = "1d10"
    anti_armor: bool = False
    melee: bool = False
    shots: Count | None = None
    max_shots: Positive | None = None
    targets: Positive = 1
    wound: WoundType = WoundType.NONE
    wound_edge: Edge = Edge.NONE
    quick: bool = False


class FightRound(Round, frozen=True, kw_only=True):
    best_cover: Cover | None = None  # from this round on


class Declare(Strict, frozen=True):
    attack: str | list[str] | None = None
    reload: bool = False
    other: str | None = None
    check: Literal["", "strength", "speed", "intellect", "combat", "sanity", "fear", "body"] = ""
    take_cover: Cover | None = None
    priority: bool = False
    skill: int = 0
    edge: Edge = Edge.NONE


def run(raw: dict[str, Any]) -> dict[str, Any]:
    file = scenario.read(raw, Scenario[Actor, FightRound])
    names = scenario.cast_names(file.actors)
    rules = read_house_rules(file.house_rules, MothershipRound.settings)
    scene = Scene(id="", name="", procedure=MothershipRound.key, rules=rules)
    board, rounds, panicked = Board([scene, *map(_spacer, file.actors)]), [], set()
    for round in file.rounds:
        outcome = _play(board, round, names)
        board = outcome.board
        panicked |= {event.data["who"] for event in outcome.events if event.kind == "panic"}
        rounds.append(scenario.round_output(outcome, order=[]))
    return {
        "actors": {spacer.name: _output(spacer, panicked) for spacer in board.all(Spacer)},
        "rounds": rounds,
    }


def _play(board: Board, round: FightRound, names: list[str]) -> Outcome:
    if round.best_cover:
        board = with_best_cover(board, round.best_cover)
    declared = {
        name: _declaration(name, declare, names)
        for name, declare in scenario.declarations(round, Declare, names).items()
    }
    dice = scenario.scripted_dice(round, [*names, *Side], _DICE)
    return scenario.play_round(MothershipRound(), board, dice, lambda prompt: declared.get(prompt.key))


def _spacer(actor: Actor) -> Spacer:
    most = actor.max_health or actor.health or 0
    health = most if actor.health is None else actor.health
    full = actor.max_shots or (None if actor.shots is None else max(1, actor.shots))
    for key, value, limit in (
        ("shots", actor.shots or 0, full or 0),
        ("bleeding", actor.bleeding, MOST_BLEEDING),
        ("minimum_stress", actor.minimum_stress, MAX_STRESS),
        ("health", health, most),
        ("wounds", actor.wounds, actor.max_wounds),
        ("stress", actor.stress, MAX_STRESS),
    ):
        if value > limit:
            raise Refused(f"{actor.name}: `{key}` can be at most {limit}, not {value}.")
    with prefixed(f"{actor.name}: `damage`"):
        damage = str(notation.parse(str(actor.damage)))
    shared = {key: getattr(actor, key) for key in Actor.__struct_fields__ if key in Spacer.__struct_fields__}
    weapon = Weapon(
        PLAIN_ATTACK.name,
        damage,
        actor.melee,
        actor.anti_armor,
        shots=full,
        spent=0 if full is None or actor.shots is None else full - actor.shots,
        wound=actor.wound,
        wound_edge=actor.wound_edge,
        targets=actor.targets,
    )
    spacer = Spacer(id=actor.name, name=actor.name, health_lost=most - health, weapons=(weapon,))
    return with_conditions(replace(spacer, **shared | {"max_health": most}), actor.conditions)


def _declaration(name: str, declare: Declare, names: list[str]) -> Declaration:
    targets = [declare.attack] if isinstance(declare.attack, str) else declare.attack or []
    if strangers := [target for target in targets if target not in names]:
        raise Refused(f"{name}: there is no {strangers[0]} to attack.")
    if declare.attack is not None and declare.other is not None:
        raise Refused(f"{name}: declare `attack` or `other`, not both.")
    if declare.reload and (declare.attack is not None or declare.other is not None):
        raise Refused(f"{name}: `reload` takes the action, so it cannot go with `attack` or `other`.")
    if declare.reload:
        action = reloading(PLAIN_ATTACK)
    elif declare.attack is not None:
        action = attack_with(PLAIN_ATTACK)
    else:
        action = MOVE_ONLY if declare.other is None else OTHER
    return Declaration(
        action=action,
        targets=tuple(targets),
        text=declare.other or "",
        check=declare.check,
        move=declare.take_cover or "",
        priority=declare.priority,
        skill=declare.skill,
        edge=declare.edge,
    )


def _output(spacer: Spacer, panicked: set[str]) -> dict[str, Any]:
    keys = ("health", "wounds", "stress", "armor", "cover", "down", "bleeding")
    return {key: getattr(spacer, key) for key in keys} | {
        "panicked": spacer.id in panicked,
        "shots": spacer.weapons[0].left,
    }
