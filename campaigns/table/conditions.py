"""Conditions at the live table: which rolls they can name, and how a scene's rounds count for them."""

from dataclasses import replace
from typing import Any

import msgspec

from campaigns.engine.conditions import KINDS_OF_ROLL, effects_of, give_condition, lift_condition, run_down
from campaigns.engine.creatures import Creature
from campaigns.engine.procedure import Outcome, Play
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.engine.typed_conditions import RollNames, read_condition
from campaigns.games.sheet_rolls import casts_spells
from campaigns.table.current_stage import CurrentStage
from campaigns.table.state import TableState


def roll_names(state: TableState, *creatures: Creature) -> RollNames:
    rolls = (roll for creature in creatures for roll in state.system.rolls(creature).values())
    casting = {"casting": "casting"} if any(map(casts_spells, creatures)) else {}
    return KINDS_OF_ROLL | casting | {roll.key: roll.label for roll in rolls}


def given_now(state: TableState, effect: Effect) -> Effect:
    """Adds a round if someone has already acted or rolled in this one, so that it gets its full number."""
    if effect.span is not Span.ROUNDS or not state.board.scene:
        return effect
    current = state.current_stage()
    begun = any(closing.dice or closing.prompt for closing in current.record.done)
    under_way = begun and not current.stage.opens_round
    return msgspec.structs.replace(effect, left=effect.left + 1) if under_way else effect


def with_typed_conditions(state: TableState, before: Creature, after: Creature) -> Creature:
    """A sheet after an edit to its conditions. A new line is read for its effect, and an old one is not."""
    if after.conditions == before.conditions:
        return after
    lines = after.conditions
    after = msgspec.structs.replace(after, effects=tuple(e for e in effects_of(before) if e.name in lines))
    for line in (line for line in lines if line not in before.conditions):
        effect = read_condition(line, roll_names(state, after))
        if effect.name != line:
            after = give_condition(lift_condition(after, line), given_now(state, effect))
    return after


def at_rounds_end(current: CurrentStage, play: Play[Any, Any], prompt: str, outcome: Outcome) -> Outcome:
    """Counts a round off each condition, if this outcome of the stage ends one.

    A condition that the outcome itself gave starts with the next round.
    """
    had = {
        (creature.id, effect)
        for creature in play.board.all(Creature)
        for effect in creature.effects
        if effect.span is Span.ROUNDS
    }
    if not had or current.is_side or outcome.ends or outcome.then or not (scene := outcome.board.scene):
        return outcome
    answers = play.answers if scene.round == play.scene.round else {}
    procedure, after = current.procedure, Play(scene, outcome.board, answers)
    coming = procedure.stage_for(after, prompt) if prompt else procedure.stage(after)
    if not coming.opens_round or (prompt and current.stage.opens_round):
        return outcome
    passed = run_down(
        outcome.board, Span.ROUNDS, counts=lambda creature, effect: (creature.id, effect) in had
    )
    return replace(outcome, board=passed.board, events=[*outcome.events, *passed.events])
