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
from campaigns.table.panels.scene import running
from campaigns.table.records import Slip
from campaigns.table.state import CurrentStage, TableState


class Leaning(Struct, frozen=True):
    name: str
    text: str
    values: dict[str, tuple[str, ...]]


class PromptForm(Struct, frozen=True, kw_only=True):
    """One form: for one slip, or for the like slips of a mob."""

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
    down: bool
    open: bool  # it can still be written or changed
    written: str = ""  # only for those who may read it
    values: dict[str, tuple[str, ...]] = {}
    again: str = ""
    warden: bool = False
    for_player: bool = False  # the Warden is entering it
    crew: bool = False
    pen: str = ""  # who holds it, if not this viewer
    absent_pen: str = ""  # who holds it without a phone, so that any of the crew may seal
    leanings: list[Leaning] = []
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
    forms = [prompt_form(state, current, viewer, pile) for pile in _grouped_by_form(prompts)]
    return {"forms": forms, "whispers": whispers} if forms or whispers else None


def _is_asked(state: TableState, current: CurrentStage, viewer: Viewer, prompt: Prompt) -> bool:
    if any(closing.prompt in ("", prompt.key) for closing in current.record.pending):
        # While dice are rolled for slips that are still down, their writers can go on peeking.
        slip = current.slip(prompt)
        return slips.holds(viewer, prompt) and slip is not None and not slip.face_up
    if viewer.is_warden:
        return not state.seats_of(*prompt.holders)
    return slips.holds(viewer, prompt) and not slips.too_late(current, prompt)


def _grouped_by_form(prompts: list[Prompt]) -> list[list[Prompt]]:
    """The Warden's own come first, since they must be sealed first."""
    piles: dict[Any, list[Prompt]] = defaultdict(list)
    for prompt in sorted(prompts, key=lambda prompt: bool(prompt.holders)):
        mob = prompt.group and not prompt.holders
        piles[(prompt.group, prompt.fields) if mob else prompt.key].append(prompt)
    return list(piles.values())


def prompt_form(state: TableState, current: CurrentStage, viewer: Viewer, pile: list[Prompt]) -> PromptForm:
    first, record = pile[0], current.record
    papers = [None if prompt.at_once else current.slip(prompt) for prompt in pile]
    owing = [prompt for prompt, paper in zip(pile, papers, strict=True) if not paper]
    slip = papers[0] if len(pile) == 1 else None
    readable = slip if slip and (slip.face_up or slips.may_read(viewer, first, slip)) else None
    pen = (
        None
        if viewer.is_warden or slips.may_seal(state, viewer, first)
        else state.board.find(first.pen, Creature)
    )
    absent = None if state.seats_of(first.pen) else state.board.find(first.pen, Creature)
    own_is_locked = (
        not first.holders and first.sealed and current.stage.key in record.warden_locked and all(papers)
    )
    amending = current.locked and viewer.is_warden
    return PromptForm(
        id=f"{current.token}-{first.key}",
        stage=current.token,
        terms=fingerprint(terms_of(first, state.board)),
        name=first.name if len(pile) == 1 else f"{first.group} ×{len(pile)}",
        mob=len(pile) > 1,
        who=Field(
            "prompts",
            "Who does this",
            "many",
            tuple(Option(prompt.key, prompt.name) for prompt in pile),
            tuple(prompt.key for prompt in owing or pile),
            size="small",
        ),
        fields=first.fields,
        alerts=(*_asked_again(current, pile), *first.alerts) if slips.holds(viewer, first) else (),
        button="Amend" if amending and not first.at_once else _button(first),
        sealed=first.sealed and not (amending or (current.locked and slip is not None and slip.face_up)),
        down=all(papers),
        open=not _rolling(current) and (current.locked or not own_is_locked),
        written=readable.text if readable else _mob_text(viewer, pile, papers),
        values=slips.as_given(readable.values) if readable else _own_leaning(current, viewer, first),
        again="" if any(papers) or pen else _same_again_text(state, current, pile),
        warden=viewer.is_warden,
        for_player=viewer.is_warden and bool(first.holders),
        crew=len(state.seats_of(*first.holders)) > 1 and not viewer.is_warden,
        pen=pen.name if pen else "",
        absent_pen=absent.name if absent and not viewer.is_warden else "",
        leanings=[
            Leaning(one.name, one.text, slips.as_given(one.values))
            for one in record.suggestions
            if (one.stage, one.prompt) == (current.stage.key, first.key)
            and slips.may_read(viewer, first, one)
        ],
        note=f"Still to declare: {roll_call(one.name for one in owing)}."
        if owing and any(papers)
        else _note(viewer, slip, readable, own_is_locked and not current.locked),
    )


def _asked_again(current: CurrentStage, pile: list[Prompt]) -> list[str]:
    aside = (current.record.set_aside.get(prompt.key) for prompt in pile)
    reasons = dict.fromkeys(one.why for one in aside if one and one.slip.stage == current.stage.key)
    return [f"Choose again: your slip was taken back. {why}" for why in reasons]


def _rolling(current: CurrentStage) -> bool:
    return any(closing.dice_first and closing.status == "waiting" for closing in current.record.pending)


def _button(prompt: Prompt) -> str:
    return prompt.button or ("Seal" if prompt.sealed and not prompt.at_once else "Declare")


def _mob_text(viewer: Viewer, pile: list[Prompt], papers: list[Slip | None]) -> str:
    writers = names_by_value(
        (prompt.name, slip.text)
        for prompt, slip in zip(pile, papers, strict=True)
        if slip and (slip.face_up or slips.may_read(viewer, prompt, slip))
    )
    return " ".join(
        text if len(writers) == 1 else f"{roll_call(names)}: {text}" for text, names in writers.items()
    )


def _own_leaning(current: CurrentStage, viewer: Viewer, prompt: Prompt) -> dict[str, tuple[str, ...]]:
    for one in current.record.suggestions:
        if (one.stage, one.prompt, one.seat) == (current.stage.key, prompt.key, viewer.seat):
            return slips.as_given(one.values)
    return {}


def _same_again_text(state: TableState, current: CurrentStage, pile: list[Prompt]) -> str:
    given = [slips.last_round(state, current, prompt) for prompt in pile]
    if given[0] is None or None in given:
        return ""
    if any(one != given[0] for one in given):
        return "Each as last round."
    answer = slips.read_answer(current, pile[0], given[0])[1]
    return current.procedure.describe(current.play, pile[0], answer)


def _note(viewer: Viewer, slip: Slip | None, readable: Slip | None, own_is_locked: bool) -> str:
    if own_is_locked:
        return "Locked, since you have entered someone else's slip."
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
    return [prompt_form(state, current, viewer, pile) for pile in _grouped_by_form(prompts)]
