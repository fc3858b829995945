"""Closing a stage: lock the slips, run the rules, wait for any real dice, then make it a step."""

from dataclasses import replace

from campaigns.engine.dice import TableDice, Wanted
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.procedure import Outcome, advance
from campaigns.engine.refusal import Refused
from campaigns.engine.words import names_by_value, roll_call
from campaigns.table import telling, timing
from campaigns.table.asking_again import review_slips
from campaigns.table.conditions import at_rounds_end
from campaigns.table.current_stage import CurrentStage
from campaigns.table.records import Clock, Closing, RoundRecord
from campaigns.table.state import TableState


def close_stage(
    state: TableState,
    current: CurrentStage,
    label: str,
    *,
    choice: str = "",
    prompt: str = "",
    again: HouseRules | None = None,
) -> Closing:
    """Closes the stage, or with `prompt` resolves that one answer.

    `again` is for replaying a stage that the table has seen: it gives the house rules that applied then, and
    skips the Warden's review. If a slip has to be asked for again, nothing is closed.
    """
    record, stage = current.record, current.stage
    if current.would_name_a_writer:
        raise Refused("Only one player has answered, and that would give them away. Wait for another.")
    closing = Closing(
        stage=stage.key,
        prompt=prompt,
        choice=choice,
        label=label,
        at=state.now.timestamp(),
        dice_first=stage.dice_first,
    )
    if review_slips(state, current):
        timing.allow_time_to_answer_again(state)
        closing.status = "undone"
        return closing
    record.closings = [
        earlier
        for earlier in record.closings
        if earlier.status == "done" or (earlier.stage, earlier.prompt) != (stage.key, prompt)
    ]
    record.closings.append(closing)
    if not prompt:
        _lock_slips(current)
    run_rules(state, current, closing, at_once=again is not None, rules=again)
    return closing


def _lock_slips(current: CurrentStage) -> None:
    record, stage = current.record, current.stage
    record.lock(stage.key)
    record.set_aside = {
        key: aside for key, aside in record.set_aside.items() if aside.slip.stage != stage.key
    }
    record.suggestions, record.reveal_at, record.clock = [], None, Clock()
    # The slip of someone who has left the stage is not played, so it is never shown.
    asked = {prompt.key for prompt in stage.prompts}
    record.slips = {
        key: slip
        for key, slip in record.slips.items()
        if slip.stage != stage.key or slip.face_up or key in asked
    }


def run_rules(
    state: TableState,
    current: CurrentStage,
    closing: Closing,
    *,
    show: bool = False,
    at_once: bool = False,
    roll_all: bool = False,
    rules: HouseRules | None = None,
) -> None:
    """Runs the rules with the faces stored so far. It may be run any number of times before it is a step.

    `show` ends the Warden's review. `at_once` also skips any beats that are left.
    """
    record, procedure = current.record, current.procedure
    play = replace(
        current.play, answers=current.answers(closing.stage), choice=closing.choice, stood_in=current.stood_in
    )
    dice = TableDice(
        record.faces,
        lambda who: not roll_all and state.uses_real_dice(procedure.roller(play, who)),
        record.rulings,
        record.spent,
    )
    was_down, was_telling = telling.lies_face_down(current), closing.status == "telling"
    if not closing.prompt and not closing.dice_first:
        record.turn_over(closing.stage)
    closing.wanted, closing.blanks, closing.events = [], [], []
    try:
        outcome = advance(procedure, play, current.stage, dice, rules or state.campaign.rules, closing.prompt)
    except Wanted as wanted:
        closing.status, closing.wanted, closing.blanks = "waiting", list(wanted.dice), list(wanted.blanks)
        closing.dice, closing.verdicts = [die for die in dice.rolled if die.key in record.typed], []
        return
    outcome = at_rounds_end(current, play, closing.prompt, outcome)
    closing.dice, closing.verdicts, closing.events = dice.rolled, dice.judged, list(outcome.events)
    is_draft = state.campaign.review_first and dice.rolled and not (show or at_once or was_telling)
    if not (is_draft or at_once) and telling.goes_by_beat(state, current, closing):
        # The first beat is the slips turning over, or before that the dice that they wait for.
        if not (was_telling or was_down):
            closing.beats_told = max(1, closing.beats_told)
        if telling.has_more_to_tell(closing):
            closing.status = "telling"
            return
    if not closing.prompt:
        record.turn_over(closing.stage)
    if is_draft:
        closing.status = "review"
    else:
        _commit(state, current, closing, outcome)


def finish_telling(state: TableState) -> None:
    if closing := telling.being_told(state):
        run_rules(state, state.current_stage(), closing, at_once=True)


def _commit(state: TableState, current: CurrentStage, closing: Closing, outcome: Outcome) -> None:
    if not closing.prompt and not current.is_side:
        outcome = replace(outcome, events=[*_slips_read_out(current), *outcome.events])
    closing.status, closing.step = "done", state.step(closing.label, outcome, round=current.round_key).key
    # Closings stay in the order in which they used the round's dice.
    current.record.closings.remove(closing)
    current.record.closings.append(closing)
    if current.stage.unnamed:
        # The record says who wrote which. Without it, an undo asks everyone afresh.
        state.replace_record(current.round_key, RoundRecord(attempt=current.record.attempt + 1))


def _slips_read_out(current: CurrentStage) -> list[Event]:
    """A line of the log for each distinct slip, since the log outlasts the slips themselves."""
    slips = (current.slip(prompt) for prompt in current.stage.prompts if not prompt.at_once)
    writers = names_by_value((slip.name, slip.text) for slip in slips if slip)
    return [
        Event(EVERYONE, f"{roll_call(names)} declared: {text}", tone="slip")
        for text, names in writers.items()
    ]


def rerun_pending(state: TableState, *, roll_all: bool = False) -> None:
    """After any change, reviews the slips and runs each waiting or unshown closing on the new board.

    Then it brings the deadline up to date.
    """
    if scene := state.board.scene:
        _rerun_round(state, state.round_record(scene), roll_all=roll_all)
    timing.keep_time(state)


def _rerun_round(state: TableState, record: RoundRecord, *, roll_all: bool) -> None:
    if state.change_kind is None and review_slips(state, state.current_stage()):
        timing.allow_time_to_answer_again(state)
    for closing in record.pending:
        current = state.current_stage() if state.board.scene else None
        if current and current.record is record and _still_asked(current, closing):
            run_rules(state, current, closing, roll_all=roll_all)
        else:
            closing.status = "undone"


def _still_asked(current: CurrentStage, closing: Closing) -> bool:
    prompts = [prompt.key for prompt in current.stage.prompts]
    return closing.stage == current.stage.key and (not closing.prompt or closing.prompt in prompts)
