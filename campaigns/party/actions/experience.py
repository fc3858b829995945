"""Awarding XP, and granting levels."""

from django import forms

from campaigns.engine.adventurers import Adventurer
from campaigns.engine.events import WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.party.fields import CountField
from campaigns.party.rules import xp
from campaigns.registry import command
from campaigns.table.actions.sheets import WhoForm
from campaigns.table.forms import IdsField
from campaigns.table.live import Live

MOST_XP = 10_000_000


class StakeForm(forms.Form):
    stake = forms.CharField(required=False)

    def find(self, live: Live) -> xp.Stake:
        if stake := live.board.find(self.cleaned_data["stake"], xp.Stake):
            return stake
        raise Refused("That XP has already been dealt with.")


class AwardForm(StakeForm):
    amount = CountField(MOST_XP, 1, required=True)
    reason = forms.CharField(max_length=200, required=False)
    who = IdsField()


@command("award_xp", AwardForm)
def award_xp(live: Live, viewer: Viewer, form: AwardForm) -> None:
    amount, reason = form.cleaned_data["amount"], " ".join(form.cleaned_data["reason"].split())
    board = live.board
    if form.cleaned_data["stake"]:
        stake = form.find(live)
        board, reason = board.without(stake.id), stake.reason or f"defeating {stake.name}"
    reason = reason.removeprefix("for ").removeprefix("For ").rstrip(".")
    live.step(f"Awarding {amount:,} XP", xp.award(board, amount, reason, form.cleaned_data["who"]))


@command("skip_xp", StakeForm)
def skip_xp(live: Live, viewer: Viewer, form: StakeForm) -> None:
    stake = form.find(live)
    event = Event(WARDEN, f"No XP is awarded for {stake.name}.")
    live.step("Skipping the XP", Outcome(live.board.without(stake.id), [event]))


class LevelForm(WhoForm):
    level = forms.IntegerField()  # the one being granted, so that a second tab grants no other
    hp = CountField(999)
    next_level = CountField(MOST_XP, 1)


@command("level_up", LevelForm)
def level_up(live: Live, viewer: Viewer, form: LevelForm) -> None:
    given = form.cleaned_data
    one = live.board.get(given["who"], Adventurer)
    if given["level"] != one.level + 1:
        raise Refused(f"{one.name} is now level {one.level}.")
    live.step(f"{one.name}'s level", xp.level_up(live.board, one.id, given["next_level"], given["hp"] or 0))
