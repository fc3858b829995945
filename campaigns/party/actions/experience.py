"""Awarding XP."""

from django import forms

from campaigns.engine.events import WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.classes import MOST_XP
from campaigns.party.fields import CountField
from campaigns.party.rules import xp
from campaigns.table.forms import IdsField
from campaigns.table.registry import command
from campaigns.table.state import TableState


class PendingXpForm(forms.Form):
    stake = forms.CharField(required=False)

    def find(self, state: TableState) -> xp.PendingXp:
        if pending := state.board.find(self.cleaned_data["stake"], xp.PendingXp):
            return pending
        raise Refused("That XP has already been dealt with.")


class AwardForm(PendingXpForm):
    amount = CountField(MOST_XP, 1, required=True)
    reason = forms.CharField(max_length=200, required=False)
    who = IdsField()


@command("award_xp", AwardForm)
def award_xp(state: TableState, viewer: Viewer, form: AwardForm) -> None:
    amount, reason = form.cleaned_data["amount"], " ".join(form.cleaned_data["reason"].split())
    board = state.board
    if form.cleaned_data["stake"]:
        pending = form.find(state)
        board, reason = board.without(pending.id), pending.reason or f"defeating {pending.name}"
    reason = reason.removeprefix("for ").removeprefix("For ").rstrip(".")
    outcome = xp.award(board, amount, reason, form.cleaned_data["who"], state.system.key)
    state.step(f"Awarding {amount:,} XP", outcome)


@command("skip_xp", PendingXpForm)
def skip_xp(state: TableState, viewer: Viewer, form: PendingXpForm) -> None:
    pending = form.find(state)
    event = Event(WARDEN, f"No XP is awarded for {pending.name}.")
    state.step("Skipping the XP", Outcome(state.board.without(pending.id), [event]))
