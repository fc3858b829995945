"""Moving, splitting and stowing coin."""

from django import forms

from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.journal.page_tracking import PageTracker
from campaigns.table.forms import IdsField, NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from trade.actions.hoard import HolderField
from trade.actions.steps import step
from trade.coinage import board_with_coinage, read_amount
from trade.journal_pages import place
from trade.rules import purses
from trade.rules.moving import Disposal, give_up

INCOME, SPENT = "income", "spent"


class CoinForm(forms.Form):
    source = HolderField(error_messages={"required": "Choose where it comes from."})
    target = HolderField(error_messages={"required": "Choose where it goes."})
    amount = forms.CharField(error_messages={"required": "Give an amount."})
    note = NameField(required=False)


@command("move_coin", CoinForm, players=True)
def move_coin(state: TableState, viewer: Viewer, form: CoinForm) -> None:
    board, amount = board_with_coinage(state), read_amount(state, form.cleaned_data["amount"]) or 0
    source, target, note = (form.cleaned_data[name] for name in ("source", "target", "note"))
    given_up = target in list(Disposal)
    if (source == INCOME or given_up) and not viewer.is_warden:
        raise Refused("Only the Warden can do that.", "target")
    if source == INCOME and (given_up or target == SPENT):
        raise Refused("Choose the purse that it goes into.", "target")
    if not amount:
        raise Refused("Give an amount above nothing.", "amount")
    if source == INCOME:
        outcome = purses.receive(board, target, amount, note)
    elif target == SPENT:
        outcome = purses.spend(board, viewer, source, amount, note)
    elif given_up:
        outcome = give_up(
            board, Disposal(target), note or Disposal(target).usual_taker(board), {}, amount, source
        )
    else:
        outcome = purses.hand_coin(board, viewer, source, target, amount)
    step(state, viewer, "Moving coin", outcome)


class SplitForm(forms.Form):
    who = IdsField()
    amount = forms.CharField(required=False)


@command("split_coin", SplitForm, players=True)
def split_coin(state: TableState, viewer: Viewer, form: SplitForm) -> str:
    amount = read_amount(state, form.cleaned_data["amount"])
    outcome = purses.split(board_with_coinage(state), form.cleaned_data["who"], amount)
    step(state, viewer, "Splitting the coin", outcome)
    return outcome.events[0].text


class StowForm(forms.Form):
    source = HolderField(error_messages={"required": "Choose a purse."})
    place = NameField(required=False)


@command("stow_purse", StowForm, players=True)
def stow_purse(state: TableState, viewer: Viewer, form: StowForm) -> str:
    tracker = PageTracker(state)
    where = place(state, viewer, name) if (name := form.cleaned_data["place"]) else None
    outcome = purses.keep_at(board_with_coinage(state), viewer, form.cleaned_data["source"], where)
    step(state, viewer, "Moving a purse", tracker.record_in(outcome))
    return tracker.notice
