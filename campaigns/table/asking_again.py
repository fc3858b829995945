"""Keeping each slip true to what its writer saw, however the board has changed since."""

from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Piece
from campaigns.engine.procedure import Play
from campaigns.engine.prompts import Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.terms import Terms, chosen, renamed, renames, terms_of, what_changed
from campaigns.engine.words import roll_call
from campaigns.table.live import Live, Moment
from campaigns.table.records import RoundRecord, SetAside, Slip


def review_slips(live: Live, moment: Moment) -> bool:
    """Sets aside each slip whose terms have changed, and says whether there was any.

    One whose terms have come back, as after an Undo, is put down again.
    """
    record, stage = moment.record, moment.stage
    _follow_earlier_renames(moment)
    changed, back = [], []
    for prompt in stage.prompts:
        aside = moment.record.set_aside.get(prompt.key)
        slip = moment.slip(prompt) or (aside.slip if aside else None)
        if slip is None or slip.stage != stage.key:
            continue
        why = _review(moment, prompt, slip)
        if why and not prompt.at_once:
            record.set_aside[prompt.key] = SetAside(slip, why)
            changed += [prompt.name] if record.slips.pop(prompt.key, None) else []
        elif aside:
            record.slips[prompt.key] = record.set_aside.pop(prompt.key).slip
            back.append(prompt.name)
            if slip.face_up and prompt.sealed:
                record.lock(stage.key)
    _drop_stale_suggestions(moment)
    if changed:
        for closing in record.pending:
            closing.status = "undone"
        text = f"Asked again, because the choices have changed: {roll_call(changed)}."
        live.say(Event(EVERYONE, text, kind="amendment"))
    if back:
        text = f"The choices are as they were, so the earlier slip stands: {roll_call(back)}."
        live.say(Event(EVERYONE, text, kind="amendment"))
    shown = any(slip.face_up and slip.stage == stage.key for slip in record.slips.values())
    if moment.locked and not shown and not record.pending:
        record.locked.remove(stage.key)
    return bool(changed)


def _review(moment: Moment, prompt: Prompt, slip: Slip) -> str:
    now = terms_of(prompt, moment.play.board)
    if slip.terms is None:
        if not _reads_the_same(moment, prompt, slip):
            return "It would no longer mean what it said."
        slip.terms = moment.record.keep_terms(now)
    _follow_renames(moment.record, slip, now)
    sealed = moment.record.terms[slip.terms]
    # Face down, every choice counts, or whether it is taken back would show what it says.
    return what_changed(chosen(sealed, slip.values) if slip.face_up else sealed, now)


def _drop_stale_suggestions(moment: Moment) -> None:
    record, prompts = moment.record, {prompt.key: prompt for prompt in moment.stage.prompts}
    record.suggestions = [
        suggestion
        for suggestion in record.suggestions
        if suggestion.terms is None
        or (prompt := prompts.get(suggestion.prompt)) is None
        or not what_changed(record.terms[suggestion.terms], terms_of(prompt, moment.play.board))
    ]


def _follow_renames(record: RoundRecord, slip: Slip, now: Terms) -> None:
    if slip.terms is None or not (heirs := renames(sealed := record.terms[slip.terms], now)):
        return
    slip.terms = record.keep_terms(renamed(sealed, heirs))
    for old, heir in heirs.items():
        if slip.values.get(heir.field) == old:
            slip.values[heir.field] = heir.value


def _follow_earlier_renames(moment: Moment) -> None:
    """A slip from a closed stage may be yet to play. It is too late to ask, but not to follow a rename."""
    record, play = moment.record, moment.play
    waiting = {slip.stage for slip in record.slips.values() if not slip.at_once}
    for stage in waiting & {closing.stage for closing in record.done} - {moment.stage.key}:
        earlier = Play(replace(play.scene, stage=stage), play.board, play.answers)
        for prompt in moment.procedure.stage(earlier).prompts:
            if (slip := record.slips.get(prompt.key)) and slip.stage == stage:
                _follow_renames(record, slip, terms_of(prompt, play.board))


def _reads_the_same(moment: Moment, prompt: Prompt, slip: Slip) -> bool:
    """For a slip from an archive or an earlier release, which kept no terms."""
    board, offered = moment.play.board, dict[str, set[Any]]()
    for field in prompt.fields:
        if field.kind == "one" and field.options:
            offered.setdefault(field.name, set()).update(option.value for option in field.options)
    for name, values in offered.items():
        is_target = any(board.find(value, Piece) for value in values)
        if not is_target and slip.values.get(name, "") not in {"", *values}:
            return False
    named = (slip.values.get(field.name) for field in prompt.fields if field.sends)
    if any(target and not board.find(target, Piece) for target in named):
        return True
    try:
        answer = msgspec.convert(slip.values, moment.procedure.answer_type, strict=False)
        return moment.procedure.describe(moment.play, prompt, answer) == slip.text
    except Refused:
        return True
