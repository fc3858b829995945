"""Finds the latest finished rounds, by taking the board back through its steps."""

from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from campaigns.engine.changes import Change, revert
from campaigns.engine.dice import Die
from campaigns.engine.pieces import Board, Piece, Scene
from campaigns.engine.played import Played
from campaigns.engine.refusal import Refused
from campaigns.games.calls import Call
from campaigns.table import registry
from campaigns.table.boards import read_piece
from campaigns.table.models import Step
from campaigns.table.records import Closing
from campaigns.table.state import TableState, round_key

STEPS_BACK = 500


@dataclass(frozen=True)
class PastStep:
    """A step that has not been undone, with the boards before and after it."""

    step: Step
    before: Board
    after: Board

    @property
    def scene(self) -> Scene | None:
        """The scene that the step belongs to. For a step that ends a scene, that is the one that it ends."""
        old, new = self.before.scene, self.after.scene
        return new if old is None or (new and new.id == old.id) else old

    @property
    def closes(self) -> bool:
        """Whether the rules made the step by closing a stage, and not the Warden by hand."""
        return bool(self.scene and self.step.round.rpartition(":")[0] == self.scene.id)

    @property
    def opens(self) -> bool:
        """Whether the step opened a new round."""
        return bool(self.scene and self.step.round != round_key(self.scene))

    @property
    def ends(self) -> bool:
        """Whether the step ended its scene."""
        return self.scene is not self.after.scene


@dataclass(frozen=True)
class PastRound:
    key: str  # the key of its first step
    scene: Scene
    steps: list[PastStep]

    @property
    def title(self) -> str:
        return f"{self.scene.name}, round {max(self.scene.round, 1)}"


def finished_rounds(state: TableState) -> list[PastRound]:
    """The finished rounds, newest first. One that began more than STEPS_BACK steps ago is left out."""
    steps = list(_past_steps(state))[::-1]
    grouped: dict[str, list[PastStep]] = {}
    for past_step in steps:
        if past_step.scene and (past_step.closes or round_key(past_step.scene) in grouped):
            grouped.setdefault(round_key(past_step.scene), []).append(past_step)
    if (scene := state.board.scene) and not state.current_stage().stage.opens_round:
        grouped.pop(round_key(scene), None)
    # A scene may start with its first round already open. Then the steps must reach back to its start.
    begun_earlier = steps[0].before.scene if steps else None
    return [
        PastRound(first.step.key, first.scene, [first, *rest])
        for first, *rest in reversed(grouped.values())
        if first.scene
        and (first.opens or not begun_earlier or first.scene.id != begun_earlier.id)
        and any(past_step.closes and not past_step.opens for past_step in (first, *rest))
    ]


def _past_steps(state: TableState) -> Iterator[PastStep]:
    """The steps that have not been undone, newest first, as far back as they can be reverted."""
    after = state.board
    for step in Step.objects.filter(campaign=state.campaign).order_by("-id")[:STEPS_BACK]:
        try:
            before = revert(after, msgspec.json.decode(step.changes, type=list[Change]), read_piece)
        except Refused:
            return
        if step.undoable:
            yield PastStep(step, before, after)
        after = before


def as_played(state: TableState, past: PastRound) -> Played:
    """The round's boards, slips and dice, from which a scenario file is written."""
    closings = [
        (past_step, closing)
        for past_step in past.steps
        if past_step.closes and (closing := _closing(state, past_step))
    ]
    record = state.record(round_key(past.scene))
    answer_type = registry.procedures[past.scene.procedure].answer_type
    at_once = [closing.prompt for _, closing in closings if closing.prompt]
    slips = {key: record.slips[key] for key in (*at_once, *record.slips) if key in record.slips}
    last = next((past_step for past_step, _ in reversed(closings) if not past_step.ends), past.steps[0])
    before = _starting_board(past.steps[: past.steps.index(last) + 1])
    calls = [call for call in last.after.all(Call) if not before.find(call.id, Call)]
    dice = [
        rolled for past_step, closing in closings for rolled in _faces(state, past_step.step.round, [closing])
    ]
    return Played(
        scene=past.scene,
        before=before,
        after=last.after,
        answers={
            key: msgspec.convert(slip.values, answer_type, strict=False)
            for key, slip in slips.items()
            if slip.face_up
        },
        dice=(*dice, *(rolled for call in calls for rolled in _faces(state, f"call:{call.id}"))),
        boards=tuple(past_step.before for past_step in past.steps if past_step.closes),
        overruled=any(
            verdict.key in state.record(past_step.step.round).rulings
            for past_step, closing in closings
            for verdict in closing.verdicts
        ),
    )


def _closing(state: TableState, past_step: PastStep) -> Closing | None:
    return next(
        (
            closing
            for closing in state.record(past_step.step.round).done
            if closing.step == past_step.step.key
        ),
        None,
    )


def _faces(state: TableState, key: str, closings: list[Closing] | None = None) -> list[tuple[Die, int]]:
    record = state.record(key)
    dice = (die for closing in (record.done if closings is None else closings) for die in closing.dice)
    return [(die, record.faces[die.key]) for die in dice if die.key in record.faces]


def _starting_board(steps: list[PastStep]) -> Board:
    """The board as the round opened, plus the changes that were made by hand during it.

    Those are whoever joined, any number that was missing, and any edit to a field that the rules had not
    yet changed.
    """
    board, touched = steps[0].before, set[tuple[str, str]]()
    for past_step in steps:
        for piece in past_step.after:
            old = past_step.before.find(piece.id, type(piece))
            if old is None and not past_step.closes:
                board = board.put(piece)
            elif old is not None and old is not piece and not isinstance(piece, Scene):
                changed = {
                    (piece.id, key)
                    for key in piece.__struct_fields__
                    if getattr(old, key) != getattr(piece, key)
                }
                if past_step.closes:
                    touched |= changed
                elif first := board.find(piece.id, Piece):
                    board = board.put(
                        replace(first, **{key: getattr(piece, key) for _, key in changed - touched})
                    )
    return board
