"""Putting a slip down, and suggesting one to the holder of the pen."""

from django import forms

from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.prompts import Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.terms import fingerprint, terms_of
from campaigns.engine.words import listed
from campaigns.registry import Minor, command
from campaigns.table import slips
from campaigns.table.closings import close
from campaigns.table.forms import IdsField, StageForm
from campaigns.table.live import Live, Moment
from campaigns.table.records import Slip, Suggestion

FIELD_PREFIX = "slip-"


class SlipForm(StageForm):
    """The slip's own fields come from its prompt, and are read against it."""

    prompts = IdsField()
    again = forms.BooleanField(required=False)
    terms = forms.CharField(required=False)  # the fingerprint of those that the sender saw

    @property
    def given(self) -> slips.Given:
        return {
            name.removeprefix(FIELD_PREFIX): self.data.getlist(name)  # type: ignore[attr-defined]
            for name in self.data
            if name.startswith(FIELD_PREFIX)
        }


@command("seal", SlipForm, players=True)
def seal(live: Live, viewer: Viewer, form: SlipForm) -> None:
    token, keys = form.cleaned_data["stage"], form.cleaned_data["prompts"]
    moment = live.moment(token)
    for turn, key in enumerate(keys):
        prompt = moment.prompt(key)
        _check_hand(live, moment, viewer, prompt)
        if not turn:
            _check_terms(moment, prompt, form.cleaned_data["terms"])
        given = slips.last_round(live, moment, prompt) if form.cleaned_data["again"] else form.given
        if given is None:
            raise Refused(f"{prompt.name} cannot do the same again. Choose afresh.")
        try:
            _put_down(live, moment, viewer, prompt, given, turn)
        except Refused as refusal:
            named = f"{prompt.name}: " if len(keys) > 1 and turn else ""
            raise Refused(named + refusal.message, FIELD_PREFIX + refusal.field) from None
        if prompt.at_once:
            close(live, moment, f"{prompt.name}'s action", prompt=key)
            # Acting can end the turn, and then the rest of a mob have missed theirs.
            if live.board.scene is None or (moment := live.moment()).token != token:
                break
    else:
        if not any(moment.record.slips[key].face_up for key in keys):
            live.minor = Minor.SLIP


def _check_hand(live: Live, moment: Moment, viewer: Viewer, prompt: Prompt) -> None:
    if viewer.is_warden:
        _check_wardens_hand(moment, prompt)
    elif not slips.holds(viewer, prompt):
        raise Refused("That slip is no longer asked for.")
    elif not slips.has_pen(live, viewer, prompt):
        raise Refused("Someone else holds the pen. You can suggest.")
    elif slips.too_late(moment, prompt):
        raise Refused("Too late: the slips are in. Ask the Warden to amend yours.")


def _check_terms(moment: Moment, prompt: Prompt, seen: str) -> None:
    if seen and seen != fingerprint(terms_of(prompt, moment.play.board)):
        raise Refused("The choices changed while this was on its way. Look at them, and choose again.")


def _check_wardens_hand(moment: Moment, prompt: Prompt) -> None:
    """A Warden who has written another's sealed slip knows it, so their own must be past changing."""
    record, stage = moment.record, moment.stage
    if moment.locked and any(
        closing.dice_first and closing.status == "waiting" for closing in record.pending
    ):
        raise Refused("The slips are locked while the dice are rolled.")
    if moment.locked or not prompt.sealed or prompt.at_once:
        return
    if prompt.holders:
        if owed := [
            one.name for one in stage.prompts if one.sealed and not one.holders and not moment.slip(one)
        ]:
            raise Refused(f"Seal your own first ({listed(owed)}). It locks when you enter someone else's.")
        record.warden_locked = list(dict.fromkeys([*record.warden_locked, stage.key]))
    elif stage.key in record.warden_locked and moment.slip(prompt):
        raise Refused("Your own slip locked when you entered someone else's.")


def _put_down(
    live: Live, moment: Moment, viewer: Viewer, prompt: Prompt, given: slips.Given, turn: int
) -> None:
    values, answer = slips.read_answer(moment, prompt, given, turn)
    procedure, play = moment.procedure, moment.play
    whispers = procedure.whispers(play, prompt, answer)
    amended = moment.locked and viewer.is_warden and not prompt.at_once
    slip = Slip(
        stage=moment.stage.key,
        name=prompt.name,
        who=prompt.who or prompt.key,
        group=prompt.group,
        values=values,
        text=procedure.describe(play, prompt, answer),
        seen_by=slips.audience(live, prompt),
        face_up=amended or prompt.at_once or not prompt.sealed,
        at_once=prompt.at_once,
        for_player=viewer.is_warden and bool(prompt.holders),
        whispers={seat.id: text for who, text in whispers.items() for seat in live.seats_of(who)},
        terms=moment.record.keep_terms(terms_of(prompt, play.board)),
        seat=viewer.seat,
    )
    moment.record.slips[prompt.key] = slip
    moment.record.set_aside.pop(prompt.key, None)
    if amended:
        live.say(Event(EVERYONE, f"The Warden amends {prompt.name}'s slip: {slip.text}", kind="amendment"))


@command("suggest", SlipForm, players=True)
def suggest(live: Live, viewer: Viewer, form: SlipForm) -> None:
    moment = live.moment(form.cleaned_data["stage"])
    prompt = moment.prompt(form.cleaned_data["prompts"][0])
    if not viewer.plays(*prompt.holders) or slips.too_late(moment, prompt):
        raise Refused("That slip is no longer asked for.")
    _check_terms(moment, prompt, form.cleaned_data["terms"])
    try:
        values, answer = slips.read_answer(moment, prompt, form.given)
    except Refused as refusal:
        raise Refused(refusal.message, FIELD_PREFIX + refusal.field) from None
    suggestion = Suggestion(
        stage=moment.stage.key,
        prompt=prompt.key,
        seat=viewer.seat,
        name=listed(one.name for one in live.played_by(viewer) if one.id in prompt.holders),
        values=values,
        text=moment.procedure.describe(moment.play, prompt, answer),
        seen_by=slips.audience(live, prompt),
        terms=moment.record.keep_terms(terms_of(prompt, moment.play.board)),
    )
    others = [one for one in moment.record.suggestions if (one.seat, one.prompt) != (viewer.seat, prompt.key)]
    moment.record.suggestions = sorted([*others, suggestion], key=lambda one: one.name)
