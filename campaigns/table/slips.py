"""Who may see a slip, who may seal it, and what makes it legal."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from campaigns.engine.events import Viewer
from campaigns.engine.prompts import Prompt, read_fields
from campaigns.engine.refusal import Refused
from campaigns.table.current_stage import CurrentStage
from campaigns.table.records import WARDEN_KEY, Slip, Suggestion, seat_or_warden
from campaigns.table.state import TableState

Given = Mapping[str, Sequence[str]]  # a slip's fields as a form sends them


def holds(viewer: Viewer, prompt: Prompt) -> bool:
    """Whether the prompt is addressed to this viewer."""
    return viewer.plays(*prompt.holders) if prompt.holders else viewer.is_warden


def may_seal(state: TableState, viewer: Viewer, prompt: Prompt) -> bool:
    """Whether the viewer may seal the slip, and not only suggest.

    If nobody with a phone plays the pen's holder, any of the crew can.
    """
    return holds(viewer, prompt) and (viewer.plays(prompt.pen) or not state.players_of(prompt.pen))


def too_late(current: CurrentStage, prompt: Prompt) -> bool:
    """Whether the prompt's holders can no longer change the slip.

    After an undone reveal, only a slip that was shown is past changing.
    """
    if any(closing.prompt in ("", prompt.key) for closing in current.record.pending):
        return True
    slip = current.slip(prompt)
    return current.locked and not prompt.at_once and slip is not None and slip.face_up


def audience(state: TableState, prompt: Prompt) -> tuple[str, ...]:
    """The ids of the seats that may read the prompt's slip if it is sealed now."""
    return tuple(seat.id for seat in state.seats_of(*prompt.holders)) if prompt.holders else (WARDEN_KEY,)


def may_read(viewer: Viewer, prompt: Prompt, slip: Slip | Suggestion) -> bool:
    """Whether the viewer holds the prompt now, and was in its audience when the slip was written."""
    return holds(viewer, prompt) and seat_or_warden(viewer) in slip.seen_by


def read_answer(
    current: CurrentStage, prompt: Prompt, given: Given, turn: int = 0
) -> tuple[dict[str, Any], Any]:
    """The values to store and the procedure's answer. Raises Refused if the slip is not legal."""
    values = read_fields(prompt, given, turn)
    answer = msgspec.convert(values, current.procedure.answer_type, strict=False)
    current.procedure.check(current.play, prompt, answer)
    return values, answer


def as_given(values: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    """Stored values as a form would send them."""
    return {name: _as_strings(value) for name, value in values.items() if value is not False}


def _as_strings(value: Any) -> tuple[str, ...]:
    if isinstance(value, list):
        return tuple(value)
    return ("on",) if value is True else (str(value),)


def last_round(state: TableState, current: CurrentStage, prompt: Prompt) -> Given | None:
    """Last round's answer to this prompt, if the whole table saw it and it is still legal."""
    if not prompt.repeatable:
        return None
    slip = state.round_record(current.play.scene, back=1).slips.get(prompt.key)
    if slip is None or not slip.face_up:
        return None
    given = dict(as_given(slip.values))
    for field in prompt.fields:
        offered = tuple(option.value for option in field.options)
        if field.passes_on and not set(given.get(field.name, ())) <= set(offered):
            given[field.name] = offered[:1]
    try:
        read_answer(current, prompt, given)
    except Refused:
        return None
    return given
