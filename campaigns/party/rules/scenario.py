"""Scenario files for souls."""

from typing import Any

from campaigns.engine.events import Event
from campaigns.engine.house_rules import read_house_rules
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.scenario import (
    Actor,
    Round,
    Scenario,
    Strict,
    cast_names,
    declarations,
    read,
    round_output,
)
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.rules import souls
from campaigns.party.rules.doctrine import Fate, Nature, born


class Being(Actor, frozen=True, kw_only=True):
    nature: Nature = Nature.MORTAL


class Declaration(Strict, frozen=True):
    event: Fate


def run(raw: dict[str, Any]) -> dict[str, Any]:
    scenario = read(raw, Scenario[Being, Round])
    read_house_rules(scenario.house_rules, ())
    # Ids are numbers, so that no actor's name can be mistaken for another's soul record.
    ids = {name: str(index) for index, name in enumerate(cast_names(scenario.actors))}
    board = Board(Adventurer(id=id, name=name) for name, id in ids.items())
    for actor in scenario.actors:
        board = souls.decree(board, ids[actor.name], actor.nature, born(actor.nature).soul).board
    rounds = []
    for round in scenario.rounds:
        outcome = _play(board, round, ids)
        board = outcome.board
        rounds.append(round_output(outcome))
    lives = {being.name: souls.life_of(board, being) for being in board.all(Adventurer)}
    actors = {
        name: {"nature": life.nature, "alive": life.alive, "soul": life.soul} for name, life in lives.items()
    }
    return {"actors": actors, "rounds": rounds}


def _play(board: Board, round: Round, ids: dict[str, str]) -> Outcome:
    if round.dice:
        raise Refused(f'Unknown die "{next(iter(round.dice))}". Nothing is rolled for souls.')
    declared = declarations(round, Declaration, ids)
    events: list[Event] = []
    results = {}
    for name in (name for name in ids if name in declared):
        outcome = souls.befall(board, ids[name], declared[name].event)
        board, results[name] = outcome.board, outcome.facts["result"]
        events += outcome.events
    return Outcome(board, events, {"results": results})
