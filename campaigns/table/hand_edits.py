"""Keeps the Warden's edits when an amendment replays a round: each is taken off, then put back in order."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.engine.changes import Change, revert
from campaigns.engine.pieces import Board, Piece, Scene, SideScene
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.table.boards import read_piece
from campaigns.table.models import Step
from campaigns.table.records import Closing
from campaigns.table.state import TableState
from campaigns.table.undo import changes_of, take_back_all

# A key in a line's data: the ids of pieces that an edit targeted but did not change, such as a downed foe.
UNMOVED = "unmoved"


@dataclass(frozen=True)
class HandEdit:
    """A step made by hand, taken off the board while the round is replayed."""

    step: Step
    undoing: Step  # the step that took it off
    unmoved: list[Piece]  # the pieces that it targeted but did not change, as they were then


def rewind(state: TableState, closings: list[Closing]) -> list[Closing | HandEdit]:
    """Takes back these closings and every step among and after them. Returns them all, oldest first."""
    if not closings:
        return []
    by_step = {closing.step: closing for closing in closings}
    first = state.campaign.steps.get(key=closings[0].step)
    steps = list(state.campaign.steps.filter(undoable=True, id__gte=first.pk).order_by("id"))
    edited: set[str] = set()
    to_take_back = []
    for step in steps:
        if step.key in by_step:
            to_take_back.append(step)
        elif not _only_fills_blanks(state.board, changes := changes_of(step), edited):
            to_take_back.append(step)
            edited |= {change.id for change in changes}
    rewound: list[Closing | HandEdit] = []
    for are_closings, run in groupby(reversed(to_take_back), lambda step: step.key in by_step):
        if are_closings:
            take_back_all(state, steps := list(run))
            rewound += [by_step[step.key] for step in steps]
        else:
            rewound += [_take_off(state, step) for step in run]
    return rewound[::-1]


def _only_fills_blanks(board: Board, changes: list[Change], edited: set[str]) -> bool:
    """Whether a step only supplied numbers that a sheet lacked.

    Such a step stays on the board: the number was true all along, and an earlier roll may now need it.
    """
    return bool(changes) and all(
        change.before
        and all(value is None for value in change.before.values())
        and change.id not in edited
        and not board.find(change.id, Scene)
        for change in changes
    )


def _take_off(state: TableState, step: Step) -> HandEdit:
    """Reverts the step's changes to the board. Unlike Undo, it leaves what the step did elsewhere."""
    undoing = state.step(f"Undo: {step.label}", Outcome(revert(state.board, changes_of(step), read_piece)))
    Step.objects.filter(pk__in=[step.pk, undoing.pk]).update(undoable=False)
    ids = {id for line in step.lines.all() for id in line.data.get(UNMOVED, ())}
    return HandEdit(step, undoing, [piece for piece in state.board if piece.id in ids])


def put_back(state: TableState, edit: HandEdit, *, in_secret: bool) -> None:
    """Applies the edit again as a new step, so that Undo still goes back in the order of play."""
    old = edit.step
    conflict = Refused(
        f"“{old.label}” came after that roll, and the amendment would change the same thing."
        " Undo back to it first, or put the result right by hand."
    )
    if any(state.board.find(piece.id, Piece) != piece for piece in edit.unmoved):
        raise conflict
    try:
        board = revert(state.board, changes_of(edit.undoing), read_piece)
    except Refused:
        raise conflict from None
    lines = old.lines.filter(undone=False).order_by("id")
    said_again = (
        not in_secret and old.scene == edit.undoing.scene and _touches_the_round(edit, state.board, board)
    )
    new = state.step(old.label, Outcome(board, [line.event for line in lines] if said_again else []))
    # It takes over the old step's key, by which a sheet's last roll or a question's reveal knows it.
    Step.objects.filter(pk=old.pk).update(key=new.key)
    Step.objects.filter(pk=new.pk).update(key=old.key, scene=old.scene, round=old.round, created=old.created)
    if said_again:
        lines.update(undone=True)
    else:
        lines.update(step=new)


def _touches_the_round(edit: HandEdit, before: Board, after: Board) -> bool:
    """Whether its lines must follow the replayed ones to read true. A picture's or a question's need not."""
    changed = (*before.not_on(after), *after.not_on(before), *edit.unmoved)
    return not all(isinstance(piece, SideScene) for piece in changed)
