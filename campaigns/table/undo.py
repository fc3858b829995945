"""Taking a step back: a new step that restores the board. Nothing is deleted."""

import msgspec

from campaigns.engine.changes import Change, Reverting, collide, revert
from campaigns.engine.dice import TableDice
from campaigns.engine.events import Audience, Event
from campaigns.engine.procedure import Outcome
from campaigns.table import queries, registry
from campaigns.table.boards import read_piece
from campaigns.table.current_stage import CurrentStage
from campaigns.table.models import Step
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
    before = state.board
    board = reverting(before, changes_of(step), read_piece)
    state.write_log()
    heard = [line.audience for line in step.lines.all()]
    audience = Audience(
        warden=True,
        table=any(listeners.table for listeners in heard),
        characters=tuple(sorted({character for listeners in heard for character in listeners.characters})),
    )
    events = [Event(audience, f"Undone: {step.label}.", kind="undo")] if announce else []
    undoing = state.step(f"Undo: {step.label}", Outcome(board, events))
    Step.objects.filter(pk__in=[step.pk, undoing.pk]).update(undoable=False)
    step.lines.update(undone=True)
    if step.round:
        for closing in state.record(step.round).closings:
            if closing.step == step.key:
                closing.status = "undone"
    for hook in registry.every(AfterUndo):
        hook.run(state, step, before)


def take_back_tap(state: TableState, step: Step) -> None:
    """Undoes the step and any others from the same tap: a mob's acts, or a scene and its first roll."""
    tap_times = {closing.step: closing.at for closing in state.record(step.round).done} if step.round else {}
    take_back(state, step)
    while step.key in tap_times and (earlier := last_step(state)):
        # The step that started a scene has no closing, so it is matched by when it was made.
        made_at = None if earlier.round else earlier.created.timestamp()
        if tap_times.get(earlier.key, made_at) != tap_times[step.key]:
            return
        take_back(state, earlier, announce=False)


def pending_to_undo(current: CurrentStage, step: Step | None) -> Closing | None:
    """The latest closing that is waiting or in review, unless `step` came after it and is undone first."""
    closing = next(reversed(current.record.pending), None)
    return closing if closing and not (step and step.created.timestamp() > closing.at) else None


def take_back_key(state: TableState, key: str) -> None:
    take_back(state, Step.objects.get(campaign=state.campaign, key=key), announce=False)


def keep_lines(state: TableState, old_key: str, new_key: str) -> None:
    """Moves the lines that players heard from an old step to the one that replaces it.

    For a step redone in secret to the same public effect, so that their log shows no change.
    """
    state.write_log()
    steps = Step.objects.filter(campaign=state.campaign)
    old, new = steps.get(key=old_key), steps.get(key=new_key)
    new.lines.exclude(to_table=False, to_characters="").delete()
    old.lines.exclude(to_table=False, to_characters="").update(step=new, undone=False)
