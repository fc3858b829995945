"""Asks for a slip again when its choices have changed, so that it always means what its writer saw."""

from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Piece, Scene
from campaigns.engine.procedure import Play
from campaigns.engine.prompts import Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.terms import Terms, chosen, renamed, renames, terms_of, what_changed
from campaigns.engine.words import roll_call
from campaigns.table.current_stage import CurrentStage
from campaigns.table.records import RoundRecord, SetAside, Slip
from campaigns.table.state import TableState


def review_slips(state: TableState, current: CurrentStage) -> bool:
    """Sets aside each slip whose terms have changed, and returns whether there was any.

    A slip whose terms have come back, as after an Undo, is put down again.
    """
    record, stage = current.record, current.stage
    _follow_earlier_renames(state, current)
    asked_again, restored = [], []
    for prompt in stage.prompts:
        aside = current.record.set_aside.get(prompt.key)
        slip = current.slip(prompt) or (aside.slip if aside else None)
        if slip is None or slip.stage != stage.key:
            continue
        why = _review(current, prompt, slip)
        if why and not prompt.at_once:
            record.set_aside[prompt.key] = SetAside(slip, why)
            if record.slips.pop(prompt.key, None):
                asked_again.append(prompt.name)
        elif aside:
            record.slips[prompt.key] = record.set_aside.pop(prompt.key).slip
            restored.append(prompt.name)
            if slip.face_up and prompt.sealed:
                record.lock(stage.key)
    _drop_stale_suggestions(current)
    if asked_again:
        for closing in record.pending:
            closing.status = "undone"
        text = f"Asked again, because the choices have changed: {roll_call(asked_again)}."
        state.say(Event(EVERYONE, text, kind="amendment"))
    if restored:
        text = f"The choices are as they were, so the earlier slip stands: {roll_call(restored)}."
        state.say(Event(EVERYONE, text, kind="amendment"))
    _unlock_if_nothing_shown(current)
    return bool(asked_again)


def _unlock_if_nothing_shown(current: CurrentStage) -> None:
    record, stage = current.record, current.stage
    any_face_up = any(slip.face_up and slip.stage == stage.key for slip in record.slips.values())
    if current.locked and not any_face_up and not record.pending:
        record.locked.remove(stage.key)


def _review(current: CurrentStage, prompt: Prompt, slip: Slip) -> str:
    """Why the slip must be asked for again, or "" if it stands. Brings its stored terms up to date."""
    now = terms_of(prompt, current.play.board)
    if slip.terms is None:
        if not _reads_the_same(current, prompt, slip):
            return "It would no longer mean what it said."
        slip.terms = current.record.keep_terms(now)
    _follow_renames(current.record, slip, now)
    sealed = current.record.terms[slip.terms]
    # A face-down slip is compared on every option. Otherwise taking it back would betray which it chose.
    return what_changed(chosen(sealed, slip.values) if slip.face_up else sealed, now)


def _drop_stale_suggestions(current: CurrentStage) -> None:
    record, prompts = current.record, {prompt.key: prompt for prompt in current.stage.prompts}
    record.suggestions = [
        suggestion
        for suggestion in record.suggestions
        if suggestion.terms is None
        or (prompt := prompts.get(suggestion.prompt)) is None
        or not what_changed(record.terms[suggestion.terms], terms_of(prompt, current.play.board))
    ]


def _follow_renames(record: RoundRecord, slip: Slip, now: Terms) -> None:
    """Points the slip at the new name of an option that was only renamed, such as a weapon."""
    if slip.terms is None or not (new_terms := renames(sealed := record.terms[slip.terms], now)):
        return
    slip.terms = record.keep_terms(renamed(sealed, new_terms))
    for old, new_term in new_terms.items():
        if slip.values.get(new_term.field) == old:
            slip.values[new_term.field] = new_term.value


def _follow_earlier_renames(state: TableState, current: CurrentStage) -> None:
    """Follows renames in the slips of this round's closed stages.

    They may be yet to play, and it is too late to ask for them again.
    """
    if all(isinstance(piece, Scene) for piece in state.changed_pieces()):
        return
    record, play = current.record, current.play
    waiting = {slip.stage for slip in record.slips.values() if not slip.at_once}
    for stage in waiting & {closing.stage for closing in record.done} - {current.stage.key}:
        earlier = Play(replace(play.scene, stage=stage), play.board, play.answers)
        for prompt in current.procedure.stage(earlier).prompts:
            if (slip := record.slips.get(prompt.key)) and slip.stage == stage:
                _follow_renames(record, slip, terms_of(prompt, play.board))


def _reads_the_same(current: CurrentStage, prompt: Prompt, slip: Slip) -> bool:
    """Whether the slip would be worded as it was.

    For one from an archive or an earlier release, which kept no terms.
    """
    board, offered = current.play.board, dict[str, set[Any]]()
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
        answer = msgspec.convert(slip.values, current.procedure.answer_type, strict=False)
        return current.procedure.describe(current.play, prompt, answer) == slip.text
    except Refused:
        return True
