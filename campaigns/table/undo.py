"""Taking a step back: a new step that restores the board. Nothing is deleted."""

import msgspec

from campaigns import registry
from campaigns.engine.changes import Change, revert
from campaigns.engine.dice import TableDice
from campaigns.engine.events import Audience, Event
from campaigns.engine.procedure import Outcome
from campaigns.table import rows
from campaigns.table.boards import read_piece
from campaigns.table.live import Live, Moment
from campaigns.table.models import Step
from campaigns.table.records import Closing


def last_step(live: Live) -> Step | None:
    """What Undo would take back: the running scene's latest step, or else the Warden's in this session."""
    step = _latest_step(live)
    if live.board.scene or step is None:
        return step
    if step.scene == Step.PLAYERS_OWN:
        step = _behind_players_steps(live)
    return None if step is None or live.campaign.sessions.filter(ended__gte=step.created).exists() else step


def _latest_step(live: Live) -> Step | None:
    scene = live.board.scene
    return rows.latest_undoable_step(live.campaign.id, scene.id if scene else "")


def _behind_players_steps(live: Live) -> Step | None:
    """The Warden's latest step, or first a player's that is in its way, such as the answer to a check."""
    steps = live.campaign.steps.filter(undoable=True).order_by("id")
    wardens = steps.exclude(scene=Step.PLAYERS_OWN).last()
    if wardens is None or live.campaign.sessions.filter(ended__gte=wardens.created).exists():
        return None
    next_to_go, blocked = wardens, changes_of(wardens)
    for step in steps.filter(id__gt=wardens.pk):
        changes = changes_of(step)
        if any(_overlap(earlier, later) for earlier in blocked for later in changes):
            next_to_go, blocked = step, blocked + changes
    return next_to_go


def changes_of(step: Step) -> list[Change]:
    return msgspec.json.decode(step.changes, type=list[Change])


def _overlap(earlier: Change, later: Change) -> bool:
    if earlier.id != later.id:
        return False
    return earlier.after is None or later.after is None or not earlier.after.keys().isdisjoint(later.after)


def step_dice(live: Live) -> TableDice:
    """For a step that rolls outside a round. Undone and done again, it meets the same faces."""
    before = _latest_step(live)
    return TableDice(live.record(f"after:{before.key if before else 0}").faces)


def take_back(live: Live, step: Step, *, announce: bool = True) -> None:
    """Whoever heard of the step hears that it was undone, and nobody else."""
    before = live.board
    board = revert(before, changes_of(step), read_piece)
    live.write_log()
    heard = [line.audience for line in step.lines.all()]
    audience = Audience(
        warden=True,
        table=any(one.table for one in heard),
        characters=tuple(sorted({character for one in heard for character in one.characters})),
    )
    events = [Event(audience, f"Undone: {step.label}.", kind="undo")] if announce else []
    undoing = live.step(f"Undo: {step.label}", Outcome(board, events))
    Step.objects.filter(pk__in=[step.pk, undoing.pk]).update(undoable=False)
    step.lines.update(undone=True)
    if step.round:
        for closing in live.record(step.round).closings:
            if closing.step == step.key:
                closing.status = "undone"
    for follow in registry.after_undo:
        follow(live, step, before)


def take_back_tap(live: Live, step: Step) -> None:
    """Some taps make several steps, which go back together: a mob's acts, or a scene and its first roll."""
    taps = {one.step: one.at for one in live.record(step.round).done} if step.round else {}
    take_back(live, step)
    while step.key in taps and (mate := last_step(live)):
        if taps.get(mate.key, None if mate.round else mate.created.timestamp()) != taps[step.key]:
            return
        take_back(live, mate, announce=False)


def unresolved_since(moment: Moment, step: Step | None) -> Closing | None:
    """A run of the rules that is waiting or in review, unless `step` came after it and is undone first."""
    closing = next(reversed(moment.record.pending), None)
    return closing if closing and not (step and step.created.timestamp() > closing.at) else None


def take_back_key(live: Live, key: str) -> None:
    take_back(live, Step.objects.get(campaign=live.campaign, key=key), announce=False)


def keep_lines(live: Live, old_key: str, new_key: str) -> None:
    """For a step redone in secret to the same public effect: the table keeps the lines that it had."""
    live.write_log()
    steps = Step.objects.filter(campaign=live.campaign)
    old, new = steps.get(key=old_key), steps.get(key=new_key)
    new.lines.exclude(to_table=False, to_characters="").delete()
    old.lines.exclude(to_table=False, to_characters="").update(step=new, undone=False)
