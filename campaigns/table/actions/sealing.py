"""Sealing a slip, and suggesting one to the crew member who seals it."""

from django import forms

from campaigns.engine.events import EVERYONE, Event, Viewer, private_to
from campaigns.engine.prompts import Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.terms import fingerprint, terms_of
from campaigns.engine.words import listed
from campaigns.table import slips
from campaigns.table.current_stage import CurrentStage
from campaigns.table.forms import IdsField, StageForm
from campaigns.table.plugins import ChangeKind
from campaigns.table.records import Slip, Suggestion
from campaigns.table.registry import command
from campaigns.table.resolving import close_stage
from campaigns.table.state import TableState

FIELD_PREFIX = "slip-"


class SlipForm(StageForm):
    """The slip's own fields come from its prompt, and are read against it."""

    prompts = IdsField()
    again = forms.BooleanField(required=False)
    terms = forms.CharField(required=False)  # the fingerprint of the choices that the sender saw

    @property
    def given(self) -> slips.Given:
        return {
            name.removeprefix(FIELD_PREFIX): self.data.getlist(name)  # type: ignore[attr-defined]
            for name in self.data
            if name.startswith(FIELD_PREFIX)
        }


@command("seal", SlipForm, players=True)
def seal(state: TableState, viewer: Viewer, form: SlipForm) -> None:
    token, keys = form.cleaned_data["stage"], form.cleaned_data["prompts"]
    current = state.open_stage(token)
    for turn, key in enumerate(keys):
        prompt = current.prompt(key)
        _check_may_seal(state, current, viewer, prompt)
        if turn == 0:
            _check_terms(current, prompt, form.cleaned_data["terms"])
        given = slips.last_round(state, current, prompt) if form.cleaned_data["again"] else form.given
        if given is None:
            raise Refused(f"{prompt.name} cannot do the same again. Choose afresh.")
        try:
            put_down(state, current, viewer, prompt, given, turn)
        except Refused as refusal:
            named = f"{prompt.name}: " if turn > 0 else ""
            raise Refused(named + refusal.message, FIELD_PREFIX + refusal.field) from None
        if prompt.at_once:
            close_stage(state, current, f"{prompt.name}'s action", prompt=key)
            following = state.stage_for(keys[turn + 1] if turn + 1 < len(keys) else "")
            # Acting can end the turn, and then the rest of a mob have missed theirs.
            if following is None or following.token != token:
                break
            current = following
    else:
        if not any(current.record.slips[key].face_up for key in keys):
            state.change_kind = ChangeKind.SLIP


def _check_may_seal(state: TableState, current: CurrentStage, viewer: Viewer, prompt: Prompt) -> None:
    if viewer.is_warden:
        _check_warden_may_seal(current, prompt)
    elif not slips.holds(viewer, prompt):
        raise Refused("That slip is no longer asked for.")
    elif not slips.may_seal(state, viewer, prompt):
        raise Refused("Someone else seals for the crew. You can suggest.")
    elif slips.too_late(current, prompt):
        raise Refused("Too late: the slips are in. Ask the Warden to amend yours.")


def _check_terms(current: CurrentStage, prompt: Prompt, seen: str) -> None:
    if seen and seen != fingerprint(terms_of(prompt, current.play.board)):
        raise Refused("The choices changed while this was on its way. Look at them, and choose again.")


def _check_warden_may_seal(current: CurrentStage, prompt: Prompt) -> None:
    """Makes the Warden seal their own slips before entering a player's, and locks them then.

    Otherwise the Warden could choose with knowledge of a sealed slip.
    """
    record, stage = current.record, current.stage
    if current.locked and current.is_rolling:
        raise Refused("The slips are locked while the dice are rolled.")
    if current.locked or not prompt.sealed or prompt.at_once:
        return
    if prompt.holders:
        if owed := [
            other.name
            for other in stage.prompts
            if other.sealed and not other.holders and not current.slip(other)
        ]:
            raise Refused(f"Seal your own first ({listed(owed)}). It locks when you enter someone else's.")
        record.warden_locked = list(dict.fromkeys([*record.warden_locked, stage.key]))
    elif stage.key in record.warden_locked and current.slip(prompt):
        raise Refused("Your own slip locked when you entered someone else's.")


def put_down(
    state: TableState, current: CurrentStage, viewer: Viewer, prompt: Prompt, given: slips.Given, turn: int
) -> None:
    values, answer = slips.read_answer(current, prompt, given, turn)
    procedure, play = current.procedure, current.play
    whispers = procedure.whispers(play, prompt, answer)
    amended = current.locked and viewer.is_warden and not prompt.at_once
    slip = Slip(
        stage=current.stage.key,
        name=prompt.name,
        who=prompt.subject,
        group=prompt.group,
        values=values,
        text=procedure.describe(play, prompt, answer),
        seen_by=slips.audience(state, prompt),
        face_up=amended or prompt.at_once or not prompt.sealed,
        at_once=prompt.at_once,
        for_player=viewer.is_warden and bool(prompt.holders),
        whispers={seat.id: text for who, text in whispers.items() for seat in state.seats_of(who)},
        terms=current.record.keep_terms(terms_of(prompt, play.board)),
        seat=viewer.seat,
    )
    earlier = current.record.slips.get(prompt.key)
    state.concerned |= {*slip.seen_by, *slip.whispers, *(earlier.whispers if earlier else ())}
    current.record.slips[prompt.key] = slip
    current.record.set_aside.pop(prompt.key, None)
    if amended:
        own = private_to(*prompt.holders)
        text = f"The Warden amends {prompt.name}'s slip: {slip.text}"
        state.say(Event(own if current.stage.private else EVERYONE, text, kind="amendment"))


class LeaningForm(SlipForm):
    words = forms.CharField(
        required=False,
        max_length=200,
        error_messages={"max_length": "A leaning can have %(limit_value)d characters of your own."},
    )


@command("suggest", LeaningForm, players=True)
def suggest(state: TableState, viewer: Viewer, form: LeaningForm) -> None:
    current = state.current_stage(form.cleaned_data["stage"])
    prompt = current.prompt(form.cleaned_data["prompts"][0])
    if not viewer.plays(*prompt.holders) or slips.too_late(current, prompt):
        raise Refused("That slip is no longer asked for.")
    _check_terms(current, prompt, form.cleaned_data["terms"])
    try:
        values, answer = slips.read_answer(current, prompt, form.given)
    except Refused as refusal:
        raise Refused(refusal.message, FIELD_PREFIX + refusal.field) from None
    suggestion = Suggestion(
        stage=current.stage.key,
        prompt=prompt.key,
        seat=viewer.seat,
        name=listed(
            character.name for character in state.played_by(viewer) if character.id in prompt.holders
        ),
        values=values,
        text=current.procedure.describe(current.play, prompt, answer),
        seen_by=slips.audience(state, prompt),
        terms=current.record.keep_terms(terms_of(prompt, current.play.board)),
        words=" ".join(form.cleaned_data["words"].split()),
    )
    others = [
        other
        for other in current.record.suggestions
        if (other.seat, other.prompt) != (viewer.seat, prompt.key)
    ]
    current.record.suggestions = sorted([*others, suggestion], key=lambda suggestion: suggestion.name)
