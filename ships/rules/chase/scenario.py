"""Plays a `chase` scenario file. Each of its rounds is a new chase on what fuel is left."""

from typing import Any, Literal

from campaigns.engine import limits
from campaigns.engine.house_rules import HouseRules, read_house_rules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.scenario import (
    Actor,
    Count,
    Round,
    Scenario,
    Strict,
    cast_names,
    declarations,
    play_round,
    read,
    round_output,
    scripted_dice,
)
from ships.rules.chase.procedure import CHASE
from ships.rules.chase.scene import Bid, Chase, Course, Range
from ships.rules.encounter import ship_of
from ships.rules.ship import Ship


class ChaseActor(Actor, frozen=True, kw_only=True):
    speed: Count
    fuel: Count


class ChaseRound(Round, frozen=True, kw_only=True):
    range: Range = Range.DETECTION


class Declared(Strict, frozen=True, kw_only=True):
    slip: Literal["E", "P"] | None = None
    fuel: Count
    quarry: str = ""


def run(raw: dict[str, Any]) -> dict[str, Any]:
    scenario = read(raw, Scenario[ChaseActor, ChaseRound])
    names = cast_names(scenario.actors, limits.SHIPS)
    rules = read_house_rules(scenario.house_rules, CHASE.settings)
    board = Board(
        Ship(id=actor.name, name=actor.name, speed=actor.speed, fuel=actor.fuel) for actor in scenario.actors
    )
    rounds = []
    for round in scenario.rounds:
        outcome = _play(board, round, names, rules)
        board = outcome.board
        rounds.append(round_output(outcome))
    return {"actors": {ship.name: {"fuel": ship.fuel} for ship in board.all(Ship)}, "rounds": rounds}


def _play(board: Board, round: ChaseRound, names: list[str], rules: HouseRules) -> Outcome:
    if len(names) < 2:
        raise Refused("`actors` needs two ships for a chase.")
    bids = {name: _bid(name, declared) for name, declared in declarations(round, Declared, names).items()}
    dice = scripted_dice(round, names, {"chase": range(1, 11)})
    # No actor can have an empty name, so the scene takes no ship's place.
    board = board.put(Chase(id="", name="Chase", ships=tuple(names), range=round.range, rules=rules))
    return play_round(CHASE, board, dice, lambda prompt: bids.get(ship_of(board, prompt).id))


def _bid(name: str, declared: Declared) -> Bid:
    if declared.fuel and not declared.slip:
        raise Refused(f"{name}: fuel needs a `slip`, E or P.")
    return Bid(Course(declared.slip or Course.HOLD), declared.fuel, declared.quarry)
