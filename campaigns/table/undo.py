"""Taking a step back: a new step that restores the board. Nothing is deleted."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import msgspec
from django.db.models import prefetch_related_objects

from campaigns.engine.changes import Change, Reverting, collide, revert
from campaigns.engine.dice import TableDice
from campaigns.engine.events import Audience, Event
from campaigns.engine.procedure import Outcome
from campaigns.table import queries, registry
from campaigns.table.boards import read_piece
from campaigns.table.current_stage import CurrentStage
from campaigns.table.models import Line, Step
from campaigns.table.plugins import AfterUndo, UndoLimit
from campaigns.table.records import Closing
from campaigns.table.state import TableState


def last_step(state: TableState) -> Step | None:
    """What Undo would take back: the running scene's latest step, or else the Warden's in this session."""
    step = _latest_step(state)
    if state.board.scene or step is None:
        return step
    if step.scene == Step.PLAYERS_OWN:
        step = _wardens_step_or_blocker(state)
    return None if step is None or _too_old(state, step) else step


def _too_old(state: TableState, step: Step) -> bool:
    return any(limit.excludes(state.campaign, step.created) for limit in registry.every(UndoLimit))


def _latest_step(state: TableState) -> Step | None:
    scene = state.board.scene
    return queries.latest_undoable_step(state.campaign.id, scene.id if scene else "")


def _wardens_step_or_blocker(state: TableState) -> Step | None:
    """The Warden's latest step, or first a player's that is in its way, such as the answer to a check."""
    steps = state.campaign.steps.filter(undoable=True).order_by("id")
    wardens_step = steps.exclude(scene=Step.PLAYERS_OWN).last()
    if wardens_step is None or _too_old(state, wardens_step):
        return None
    next_to_go, blocked = wardens_step, changes_of(wardens_step)
    for step in steps.filter(id__gt=wardens_step.pk):
        changes = changes_of(step)
        if any(collide(earlier, later) for earlier in blocked for later in changes):
            next_to_go, blocked = step, blocked + changes
    return next_to_go


def changes_of(step: Step) -> list[Change]:
    return msgspec.json.decode(step.changes, type=list[Change])


def step_dice(state: TableState) -> TableDice:
    """Dice for a step that rolls outside a round.

    Their faces are stored under the step before, so undoing and redoing gives the same roll.
    """
    before = _latest_step(state)
    return TableDice(state.record(f"after:{before.key if before else 0}").faces)


def take_back(state: TableState, step: Step, *, announce: bool = True, reverting: Reverting = revert) -> None:
    """Undoes one step. Whoever heard of the step hears that it was undone, and nobody else."""
    take_back_all(state, [step], announce=announce, reverting=reverting)


def take_back_all(
    state: TableState, steps: Sequence[Step], *, announce: bool = False, reverting: Reverting = revert
) -> None:
    """Undoes the steps, which are given latest first. `announce` is for the first alone."""
    boards = [state.board]
    for step in steps:
        boards.append(reverting(boards[-1], changes_of(step), read_piece))
    state.write_log()
    prefetch_related_objects(steps, "lines")
    Step.objects.filter(pk__in=[step.pk for step in steps]).update(undoable=False)
    Line.objects.filter(step__in=steps).update(undone=True)
    keys = {step.key for step in steps}
    for round_key in {step.round for step in steps} - {""}:
        for closing in state.record(round_key).closings:
            if closing.step in keys:
                closing.status = "undone"
    hooks = registry.every(AfterUndo)
    for step, (before, board) in zip(steps, pairwise(boards), strict=True):
        events = [_announcement(step)] if announce and step is steps[0] else []
        state.step(f"Undo: {step.label}", Outcome(board, events), undoable=False)
        for hook in hooks:
            hook.run(state, step, before)


def _announcement(step: Step) -> Event:
    heard = [line.audience for line in step.lines.all()]
    audience = Audience(
        warden=True,
        table=any(listeners.table for listeners in heard),
        characters=tuple(sorted({character for listeners in heard for character in listeners.characters})),
    )
    return Event(audience, f"Undone: {step.label}.", kind="undo")


def take_back_tap(state: TableState, step: Step) -> None:
    """Undoes the step and any others from the same tap: a mob's acts, or a scene and its first roll."""
    tap_times = {closing.step: closing.at for closing in state.record(step.round).done} if step.round else {}
    take_back_all(state, [step, *_earlier_acts(state, step, tap_times)], announce=True)
    while step.key in tap_times and (earlier := last_step(state)):
        # The step that started a scene has no closing, so it is matched by when it was made.
        made_at = None if earlier.round else earlier.created.timestamp()
        if tap_times.get(earlier.key, made_at) != tap_times[step.key]:
            return
        take_back(state, earlier, announce=False)


def _earlier_acts(state: TableState, step: Step, tap_times: dict[str, float]) -> list[Step]:
    """The steps just before this one in its scene that the same tap resolved, latest first."""
    same_tap = {key for key, at in tap_times.items() if at == tap_times.get(step.key)} - {step.key}
    earlier = state.campaign.steps.filter(undoable=True, scene=step.scene, id__lt=step.pk).order_by("-id")
    return list(takewhile(lambda other: other.key in same_tap, earlier[: len(same_tap)]))


def pending_to_undo(current: CurrentStage, step: Step | None) -> Closing | None:
    """The latest closing that is waiting or in review, unless `step` came after it and is undone first."""
    closing = next(reversed(current.record.pending), None)
    return closing if closing and not (step and step.created.timestamp() > closing.at) else None


def keep_lines(state: TableState, old_key: str, new_key: str) -> None:
    """Moves the lines that players heard from an old step to the one that replaces it.

    For a step redone in secret to the same public effect, so that their log shows no change.
    """
    state.write_log()
    steps = Step.objects.filter(campaign=state.campaign)
    old, new = steps.get(key=old_key), steps.get(key=new_key)
    new.lines.exclude(to_table=False, to_characters="").delete()
    old.lines.exclude(to_table=False, to_characters="").update(step=new, undone=False)
