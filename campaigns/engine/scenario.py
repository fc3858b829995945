"""What every kind of scenario file shares: reading it strictly, and playing it through a procedure."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct

from campaigns.engine import limits
from campaigns.engine.dice import Dice, ScriptedDice, Wanted
from campaigns.engine.events import Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import A, Outcome, Play, Procedure, S, advance
from campaigns.engine.prompts import Prompt, Stage
from campaigns.engine.refusal import Refused, prefixed
from campaigns.engine.words import listed

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    """Part of a scenario file. An unknown key is refused."""


class Actor(Strict, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=limits.NAME)]


class Round(Strict, frozen=True, kw_only=True):
    declare: dict[str, dict[str, Any]] = {}
    dice: dict[str, int | list[int]] = {}
    expect: dict[str, Any] = {}


T = TypeVar("T")
AnyActor = TypeVar("AnyActor", bound=Actor)
AnyRound = TypeVar("AnyRound", bound=Round)


class Scenario(Strict, Generic[AnyActor, AnyRound], frozen=True, kw_only=True):
    procedure: str
    actors: list[AnyActor] = []
    rounds: list[AnyRound] = []
    house_rules: dict[str, str | int] = {}
    expect: dict[str, Any] = {}
    refused: str = ""


def read(raw: Any, kind: type[T], owner: str = "") -> T:
    """Converts part of a file, naming the actor or key at fault."""
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        message = str(error).replace("Object contains unknown field", "Unknown key").replace("$.", "")
        if place := re.search(r"`actors\[(\d+)\]", message):
            actor = raw["actors"][int(place[1])]
            owner = str(actor.get("name", "")) if isinstance(actor, dict) else ""
        raise Refused(f"{owner}: {message}" if owner else message) from None


def cast_names(actors: Iterable[Actor], most: int = limits.CREATURES) -> list[str]:
    names = [actor.name for actor in actors]
    if len(names) > most:
        raise Refused(f"`actors` can hold at most {most}.")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refused(f"Two actors are called {twice[0]}.")
    return names


def declarations(round: Round, kind: type[T], names: Collection[str]) -> dict[str, T]:
    for name in round.declare:
        if name not in names:
            raise Refused(f"{name} declares, but is not an actor who can.")
    return {name: read(raw, kind, name) for name, raw in round.declare.items()}


def scripted_dice(round: Round, names: Collection[str], purposes: Mapping[str, range]) -> ScriptedDice:
    """The round's dice, checked.

    `purposes` gives the faces that each could ever show, so that an unused die is checked too.
    """
    for key, faces in round.dice.items():
        who, _, purpose = key.rpartition(" ")
        if who not in names or purpose not in purposes:
            raise Refused(f'Unknown die "{key}". Name a roller and then {listed(purposes, "or")}.')
        for face in [faces] if isinstance(faces, int) else faces:
            if face not in purposes[purpose]:
                raise Refused(f'"{key}" cannot show {face}.')
    return ScriptedDice(round.dice)


ANY_FACE = range(1, limits.SIDES + 1)


def play_round(
    procedure: Procedure[S, A], board: Board, dice: Dice, answer: Callable[[Prompt], A | None]
) -> Outcome:
    """Presses the primary button from one round's opening until the next is due, answering each prompt."""
    answers: dict[str, A] = {}
    events: list[Event] = []
    facts: dict[str, Any] = {}
    opened = False

    while True:
        before = Play(board.all(procedure.scene_type)[0], board, dict(answers))
        stage = procedure.stage(before)
        if not stage.buttons or (opened and stage.opens_round):
            return Outcome(board, events, facts)
        opened = True
        unanswered = [prompt for prompt in stage.prompts if prompt.key not in answers]
        given = _checked(procedure, before, unanswered, answer)
        answers.update(given)
        at_once = [prompt.key for prompt in stage.prompts if prompt.at_once and prompt.key in given]
        for key in at_once or [""]:  # An empty key closes the whole stage.
            now = Play(board.get(before.scene.id, procedure.scene_type), board, answers)
            outcome = _resolve(procedure, now, stage, key, dice)
            board = outcome.board
            events += outcome.events
            facts |= outcome.facts
        if outcome.ends:
            return Outcome(board, events, facts, ends=True)


def _resolve(procedure: Procedure[S, A], play: Play[S, A], stage: Stage, prompt: str, dice: Dice) -> Outcome:
    try:
        return advance(
            procedure, replace(play, choice=stage.buttons[0].choice), stage, dice, play.rules, prompt
        )
    except Wanted as wanted:
        raise Refused(f"{wanted.blanks[0].who} needs `{wanted.blanks[0].field}`.") from None


def _checked(
    procedure: Procedure[S, A], play: Play[S, A], prompts: list[Prompt], answer: Callable[[Prompt], A | None]
) -> dict[str, A]:
    answers = {}
    for prompt in prompts:
        with prefixed(prompt.name):
            if (given := answer(prompt)) is None:
                continue
            procedure.check(play, prompt, given)
        answers[prompt.key] = given
    return answers


def round_output(outcome: Outcome, **defaults: Any) -> dict[str, Any]:
    narration = [event.text for event in outcome.events if event.audience.warden]
    return {**defaults, **outcome.facts, "narration": narration}


def differences(raw: Mapping[str, Any], output: Mapping[str, Any]) -> list[str]:
    """Where the output is not what the file's `expect` tables say."""
    found = []
    for number, (round, got) in enumerate(zip(raw.get("rounds", ()), output["rounds"], strict=True), 1):
        found += _compare(f"round {number}", round.get("expect", {}), got)
    for name, wanted in raw.get("expect", {}).items():
        if name in output["actors"] and isinstance(wanted, dict):
            found += _compare(name, wanted, output["actors"][name])
        else:
            found.append(f"{name}: expected an actor's keys, but there is no such actor or no table")
    return found


def _compare(place: str, wanted: Mapping[str, Any], got: Mapping[str, Any]) -> list[str]:
    got = msgspec.json.decode(msgspec.json.encode(got))
    return [
        f"{place}: expected {key} = {value!r}, got {got.get(key, 'no such key')!r}"
        for key, value in wanted.items()
        if key not in got or got[key] != value
    ]
