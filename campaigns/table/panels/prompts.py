"""The slips that one viewer is asked to write."""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.prompts import Field, Option, Prompt
from campaigns.engine.terms import fingerprint, terms_of
from campaigns.engine.words import names_by_value, roll_call, short
from campaigns.table import slips
from campaigns.table.current_stage import CurrentStage
from campaigns.table.panels.scene import running
from campaigns.table.records import Slip, Suggestion
from campaigns.table.state import TableState


class Leaning(Struct, frozen=True):
    """A crew member's suggestion, as the rest of the crew see it."""

    name: str
    text: str
    values: dict[str, tuple[str, ...]]
    words: str


class PromptForm(Struct, frozen=True, kw_only=True):
    """The form for one slip, or for the like slips of a mob."""

    id: str
    stage: str
    terms: str
    name: str
    mob: bool
    who: Field  # its prompts, with those that still owe a slip ticked
    fields: tuple[Field, ...]
    alerts: tuple[str, ...]
    button: str
    sealed: bool
    down: bool  # every slip of the form has been written
    open: bool  # it can still be written or changed
    written: str = ""  # only for those who may read it
    values: dict[str, tuple[str, ...]] = {}
    again: str = ""  # last round's slip, if "Same again" is offered
    warden: bool = False
    for_player: bool = False  # the Warden is entering it
    crew: bool = False
    pen: str = ""  # the name of the crew member who seals it, if this viewer cannot
    absent_pen: str = ""  # the same, if they have no phone, so that any of the crew may seal
    leanings: list[Leaning] = []
    own_words: str = ""  # of this viewer's leaning
    note: str = ""


def open_prompts(state: TableState, viewer: Viewer) -> object:
    if (current := running(state)) is None:
        return None
    prompts = [prompt for prompt in current.stage.prompts if _is_asked(state, current, viewer, prompt)]
    whispers = [
        (slip.who, short(prompt.name), slip.whispers[viewer.seat])
        for prompt in current.stage.prompts
        if (slip := current.slip(prompt)) and not slip.face_up and viewer.seat in slip.whispers
    ]
    forms = [prompt_form(state, current, viewer, group) for group in _grouped_by_form(prompts)]
    return {"forms": forms, "whispers": whispers} if forms or whispers else None


def _is_asked(state: TableState, current: CurrentStage, viewer: Viewer, prompt: Prompt) -> bool:
    if any(closing.prompt in ("", prompt.key) for closing in current.record.pending):
        # While dice are rolled for slips that are still down, their writers can go on peeking.
        slip = current.slip(prompt)
        return slips.holds(viewer, prompt) and slip is not None and not slip.face_up
    if viewer.is_warden:
        return not state.players_of(*prompt.holders) and not _is_left_to_a_stand_in(state, current, prompt)
    return slips.holds(state.in_person(viewer), prompt) and not slips.too_late(current, prompt)


def _is_left_to_a_stand_in(state: TableState, current: CurrentStage, prompt: Prompt) -> bool:
    """What it has declared in the open for the Warden's own ship stays on the console, to be changed."""
    slip = current.slip(prompt) if state.table.stand_ins and not prompt.at_once else None
    return slip is not None and slip.by_stand_in and (prompt.sealed or bool(prompt.holders))


def _grouped_by_form(prompts: list[Prompt]) -> list[list[Prompt]]:
    """Groups the prompts that share a form. The Warden's own come first, since they must be sealed first."""
    groups: dict[Any, list[Prompt]] = defaultdict(list)
    for prompt in sorted(prompts, key=lambda prompt: bool(prompt.holders)):
        mob = prompt.group and not prompt.holders
        groups[(prompt.group, prompt.fields) if mob else prompt.key].append(prompt)
    return list(groups.values())


def prompt_form(
    state: TableState, current: CurrentStage, viewer: Viewer, prompts: list[Prompt]
) -> PromptForm:
    first, record = prompts[0], current.record
    written = [None if prompt.at_once else current.slip(prompt) for prompt in prompts]
    owing = [prompt for prompt, slip in zip(prompts, written, strict=True) if not slip]
    slip = written[0] if len(prompts) == 1 else None
    readable = slip if slip and (slip.face_up or slips.may_read(viewer, first, slip)) else None
    pen_holder = state.board.find(first.pen, Creature)
    pen = None if viewer.is_warden or slips.may_seal(state, viewer, first) else pen_holder
    absent = None if state.players_of(first.pen) else pen_holder
    own_is_locked = (
        not first.holders and first.sealed and current.stage.key in record.warden_locked and all(written)
    )
    leaning = _own_leaning(current, viewer, first)
    amending = current.locked and viewer.is_warden
    if owing and any(written):
        note = f"Still to declare: {roll_call(prompt.name for prompt in owing)}."
    else:
        note = _note(viewer, slip, readable, own_is_locked and not current.locked)
    return PromptForm(
        id=f"{current.token}-{first.key}",
        stage=current.token,
        terms=fingerprint(terms_of(first, state.board)),
        name=first.name if len(prompts) == 1 else f"{first.group} ×{len(prompts)}",
        mob=len(prompts) > 1,
        who=Field(
            "prompts",
            "Who does this",
            "many",
            tuple(Option(prompt.key, prompt.name) for prompt in prompts),
            tuple(prompt.key for prompt in owing or prompts),
            size="small",
        ),
        fields=first.fields,
        alerts=(*_asked_again(current, prompts), *first.alerts) if slips.holds(viewer, first) else (),
        button="Amend" if amending and not first.at_once else _button(first),
        sealed=first.sealed and not (amending or (current.locked and slip is not None and slip.face_up)),
        down=all(written),
        open=not current.is_rolling and (current.locked or not own_is_locked),
        written=readable.text if readable else _mob_text(viewer, prompts, written),
        values=slips.as_given(filled.values) if (filled := readable or leaning) else {},
        again="" if any(written) or pen else _same_again_text(state, current, prompts),
        warden=viewer.is_warden,
        for_player=viewer.is_warden and bool(first.holders),
        crew=len(state.players_of(*first.holders)) > 1 and not viewer.is_warden,
        pen=pen.name if pen else "",
        absent_pen=absent.name if absent and not viewer.is_warden else "",
        leanings=[
            Leaning(suggestion.name, suggestion.text, slips.as_given(suggestion.values), suggestion.words)
            for suggestion in record.suggestions
            if (suggestion.stage, suggestion.prompt) == (current.stage.key, first.key)
            and slips.may_read(viewer, first, suggestion)
        ],
        own_words=leaning.words if leaning else "",
        note=note,
    )


def _asked_again(current: CurrentStage, prompts: list[Prompt]) -> list[str]:
    set_aside = (current.record.set_aside.get(prompt.key) for prompt in prompts)
    reasons = dict.fromkeys(
        aside.why for aside in set_aside if aside and aside.slip.stage == current.stage.key
    )
    return [f"Choose again: your slip was taken back. {why}" for why in reasons]


def _button(prompt: Prompt) -> str:
    return prompt.button or ("Seal" if prompt.sealed and not prompt.at_once else "Declare")


def _mob_text(viewer: Viewer, prompts: list[Prompt], written: list[Slip | None]) -> str:
    writers = names_by_value(
        (prompt.name, slip.text)
        for prompt, slip in zip(prompts, written, strict=True)
        if slip and (slip.face_up or slips.may_read(viewer, prompt, slip))
    )
    return " ".join(
        text if len(writers) == 1 else f"{roll_call(names)}: {text}" for text, names in writers.items()
    )


def _own_leaning(current: CurrentStage, viewer: Viewer, prompt: Prompt) -> Suggestion | None:
    own = current.stage.key, prompt.key, viewer.seat
    leanings = current.record.suggestions
    return next((found for found in leanings if (found.stage, found.prompt, found.seat) == own), None)


def _same_again_text(state: TableState, current: CurrentStage, prompts: list[Prompt]) -> str:
    given = [slips.last_round(state, current, prompt) for prompt in prompts]
    if given[0] is None or None in given:
        return ""
    if any(other != given[0] for other in given):
        return "Each as last round."
    answer = slips.read_answer(current, prompts[0], given[0])[1]
    return current.procedure.describe(current.play, prompts[0], answer)


def _note(viewer: Viewer, slip: Slip | None, readable: Slip | None, own_is_locked: bool) -> str:
    if own_is_locked:
        return "Locked, since you have entered someone else's slip."
    if slip and slip.by_stand_in:
        return "A stand-in wrote this." if readable else "A stand-in sealed this, and keeps it secret."
    if slip is None or readable:
        return "The Warden entered this for you." if slip and slip.for_player and viewer.seat else ""
    return (
        "Sealed before you sat down, so you cannot read it."
        if viewer.seat
        else "Only its players can read it."
    )


def act_for(state: TableState, viewer: Viewer, who: str) -> object:
    """The Warden's form for one character's slips, or with no character for amending any."""
    if (current := running(state)) is None:
        return []
    prompts = [prompt for prompt in current.stage.prompts if not who or who in prompt.holders]
    return [prompt_form(state, current, viewer, group) for group in _grouped_by_form(prompts)]
