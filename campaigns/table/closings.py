"""Closing a stage: lock the slips, run the rules, wait for any real dice, then make it a step."""

from dataclasses import replace

from campaigns.engine.dice import TableDice, Wanted
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.procedure import Outcome, advance
from campaigns.engine.words import by_fact, roll_call
from campaigns.table.asking_again import review_slips
from campaigns.table.live import Live, Moment
from campaigns.table.records import Closing

AUTO_REVEAL_SECONDS = 4


def close(
    live: Live,
    moment: Moment,
    label: str,
    *,
    choice: str = "",
    prompt: str = "",
    again: HouseRules | None = None,
) -> Closing:
    """Closes the stage, or with `prompt` resolves that one answer.

    With `again`, it was shown before, under those house rules, and needs no second review.
    If a slip has to be asked for again, nothing is closed.
    """
    record, stage = moment.record, moment.stage
    closing = Closing(
        stage=stage.key,
        prompt=prompt,
        choice=choice,
        label=label,
        at=live.now.timestamp(),
        dice_first=stage.dice_first,
    )
    if review_slips(live, moment):
        closing.status = "undone"
        return closing
    record.closings = [
        one
        for one in record.closings
        if one.status == "done" or (one.stage, one.prompt) != (stage.key, prompt)
    ]
    record.closings.append(closing)
    if not prompt:
        _lock(moment)
    run(live, moment, closing, show=again is not None, rules=again)
    return closing


def _lock(moment: Moment) -> None:
    record, stage = moment.record, moment.stage
    record.lock(stage.key)
    record.set_aside = {key: one for key, one in record.set_aside.items() if one.slip.stage != stage.key}
    record.suggestions, record.reveal_at = [], None
    # The slip of someone who has left the stage is not played, so it is never shown.
    asked = {prompt.key for prompt in stage.prompts}
    record.slips = {
        key: slip
        for key, slip in record.slips.items()
        if slip.stage != stage.key or slip.face_up or key in asked
    }


def run(
    live: Live,
    moment: Moment,
    closing: Closing,
    *,
    show: bool = False,
    roll_all: bool = False,
    rules: HouseRules | None = None,
) -> None:
    """Runs the rules with the faces stored so far. It may be run any number of times before it is a step."""
    record, procedure = moment.record, moment.procedure
    play = replace(moment.play, answers=moment.answers(closing.stage), choice=closing.choice)
    dice = TableDice(
        record.faces,
        lambda who: not roll_all and procedure.roller(play, who) in live.table.real_dice,
        record.rulings,
        record.spent,
    )
    if not closing.prompt and not closing.dice_first:
        record.turn_over(closing.stage)
    closing.wanted, closing.blanks, closing.events = [], [], []
    try:
        outcome = advance(procedure, play, moment.stage, dice, rules or live.campaign.rules, closing.prompt)
    except Wanted as wanted:
        closing.status, closing.wanted, closing.blanks = "waiting", list(wanted.dice), list(wanted.blanks)
        closing.dice, closing.verdicts = [die for die in dice.rolled if die.key in record.typed], []
        return
    if not closing.prompt:
        record.turn_over(closing.stage)
    closing.dice, closing.verdicts, closing.events = dice.rolled, dice.judged, list(outcome.events)
    if live.campaign.review_first and dice.rolled and not show:
        closing.status = "review"
    else:
        _commit(live, moment, closing, outcome)


def _commit(live: Live, moment: Moment, closing: Closing, outcome: Outcome) -> None:
    if not closing.prompt:
        outcome = replace(outcome, events=[*_slips_read_out(moment), *outcome.events])
    closing.status, closing.step = "done", live.step(closing.label, outcome, round=moment.round_key).key
    # Closings stay in the order in which they used the round's dice.
    moment.record.closings.remove(closing)
    moment.record.closings.append(closing)


def _slips_read_out(moment: Moment) -> list[Event]:
    """For the log, which outlasts the slips themselves."""
    slips = (moment.slip(prompt) for prompt in moment.stage.prompts if not prompt.at_once)
    writers = by_fact((slip.name, slip.text) for slip in slips if slip)
    return [
        Event(EVERYONE, f"{roll_call(names)} declared: {text}", tone="slip")
        for text, names in writers.items()
    ]


def catch_up(live: Live, *, roll_all: bool = False) -> None:
    """After any change: a run that was waiting or in review is made again from the board as it now is."""
    if (scene := live.board.scene) is None:
        return
    record = live.round_record(scene)
    if live.minor is None:
        review_slips(live, live.moment())
    for closing in record.pending:
        moment = live.moment() if live.board.scene else None
        if moment and moment.record is record and _still_asked(moment, closing):
            run(live, moment, closing, roll_all=roll_all)
        else:
            closing.status = "undone"
    if live.campaign.auto_reveal and live.board.scene:
        _count_down(live)


def _still_asked(moment: Moment, closing: Closing) -> bool:
    prompts = [prompt.key for prompt in moment.stage.prompts]
    return closing.stage == moment.stage.key and (not closing.prompt or closing.prompt in prompts)


def _count_down(live: Live) -> None:
    moment = live.moment()
    prompts = [prompt for prompt in moment.stage.prompts if prompt.awaited]
    ready = any(prompt.sealed for prompt in prompts) and all(moment.slip(prompt) for prompt in prompts)
    if not ready or moment.locked:
        moment.record.reveal_at = None
    elif moment.record.reveal_at is None:
        moment.record.reveal_at = live.now.timestamp() + AUTO_REVEAL_SECONDS
