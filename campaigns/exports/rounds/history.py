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
class Move:
    """A step that still stands, with the boards on either side of it."""

    step: Step
    before: Board
    after: Board

    @property
    def scene(self) -> Scene | None:
        """For a step that ends a scene, the one that it ends."""
        old, new = self.before.scene, self.after.scene
        return new if old is None or (new and new.id == old.id) else old

    @property
    def closes(self) -> bool:
        """Whether the rules made it, by closing a stage."""
        return bool(self.scene and self.step.round.rpartition(":")[0] == self.scene.id)

    @property
    def opens(self) -> bool:
        return bool(self.scene and self.step.round != round_key(self.scene))

    @property
    def ends(self) -> bool:
        return self.scene is not self.after.scene


@dataclass(frozen=True)
class PastRound:
    key: str  # its first step's
    scene: Scene
    moves: list[Move]

    @property
    def title(self) -> str:
        return f"{self.scene.name}, round {max(self.scene.round, 1)}"


def finished_rounds(state: TableState) -> list[PastRound]:
    """Newest first. A round that began more than STEPS_BACK steps ago is out of reach."""
    moves = list(_moves(state))[::-1]
    grouped: dict[str, list[Move]] = {}
    for move in moves:
        if move.scene and (move.closes or round_key(move.scene) in grouped):
            grouped.setdefault(round_key(move.scene), []).append(move)
    if (scene := state.board.scene) and not state.current_stage().stage.opens_round:
        grouped.pop(round_key(scene), None)
    # A scene may start with its first round already open. Then the steps must reach back to its start.
    begun_earlier = moves[0].before.scene if moves else None
    return [
        PastRound(first.step.key, first.scene, [first, *rest])
        for first, *rest in reversed(grouped.values())
        if first.scene
        and (first.opens or not begun_earlier or first.scene.id != begun_earlier.id)
        and any(move.closes and not move.opens for move in (first, *rest))
    ]


def _moves(state: TableState) -> Iterator[Move]:
    after = state.board
    for step in Step.objects.filter(campaign=state.campaign).order_by("-id")[:STEPS_BACK]:
        try:
            before = revert(after, msgspec.json.decode(step.changes, type=list[Change]), read_piece)
        except Refused:
            return
        if step.undoable:
            yield Move(step, before, after)
        after = before


def as_played(state: TableState, past: PastRound) -> Played:
    closings = [(move, closing) for move in past.moves if move.closes and (closing := _closing(state, move))]
    record = state.record(round_key(past.scene))
    answer_type = registry.procedures[past.scene.procedure].answer_type
    at_once = [closing.prompt for _, closing in closings if closing.prompt]
    slips = {key: record.slips[key] for key in (*at_once, *record.slips) if key in record.slips}
    last = next((move for move, _ in reversed(closings) if not move.ends), past.moves[0])
    before = _starting_board(past.moves[: past.moves.index(last) + 1])
    calls = [call for call in last.after.all(Call) if not before.find(call.id, Call)]
    dice = [one for move, closing in closings for one in _faces(state, move.step.round, [closing])]
    return Played(
        scene=past.scene,
        before=before,
        after=last.after,
        answers={
            key: msgspec.convert(slip.values, answer_type, strict=False)
            for key, slip in slips.items()
            if slip.face_up
        },
        dice=(*dice, *(one for call in calls for one in _faces(state, f"call:{call.id}"))),
        boards=tuple(move.before for move in past.moves if move.closes),
        overruled=any(
            verdict.key in state.record(move.step.round).rulings
            for move, closing in closings
            for verdict in closing.verdicts
        ),
    )


def _closing(state: TableState, move: Move) -> Closing | None:
    return next((one for one in state.record(move.step.round).done if one.step == move.step.key), None)


def _faces(state: TableState, key: str, closings: list[Closing] | None = None) -> list[tuple[Die, int]]:
    record = state.record(key)
    dice = (die for closing in (record.done if closings is None else closings) for die in closing.dice)
    return [(die, record.faces[die.key]) for die in dice if die.key in record.faces]


def _starting_board(moves: list[Move]) -> Board:
    """The board as the round opened, with what was put in by hand before it came to matter.

    That is whoever joined, any number that was missing, and any edit to what the rules had not touched.
    """
    board, touched = moves[0].before, set[tuple[str, str]]()
    for move in moves:
        for piece in move.after:
            old = move.before.find(piece.id, type(piece))
            if old is None and not move.closes:
                board = board.put(piece)
            elif old is not None and old is not piece and not isinstance(piece, Scene):
                changed = {
                    (piece.id, key)
                    for key in piece.__struct_fields__
                    if getattr(old, key) != getattr(piece, key)
                }
                if move.closes:
                    touched |= changed
                elif first := board.find(piece.id, Piece):
                    board = board.put(
                        replace(first, **{key: getattr(piece, key) for _, key in changed - touched})
                    )
    return board
