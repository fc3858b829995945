"""Opening a bargain, what is done at the counter, and the ambush that may follow."""

from django import forms
from msgspec.structs import replace

from campaigns.engine.creatures import Creature, Side, characters
from campaigns.engine.events import WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import TEXT_LENGTH
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.journal import pages, sessions
from campaigns.journal.page_tracking import PageTracker
from campaigns.party.rules.clock import clock
from campaigns.table.actions.fights import fight
from campaigns.table.actions.scenes import refuse_second_scene
from campaigns.table.forms import StageForm
from campaigns.table.registry import command
from campaigns.table.resolving import close_stage
from campaigns.table.state import TableState
from campaigns.tokens import new_id
from trade.coinage import board_with_coinage, coinage, read_amount
from trade.journal_pages import with_pages
from trade.rules import haggling
from trade.rules.bargain import ACCEPT
from trade.rules.counter import AMBUSH, Ambush, Bargain, Counter, counter_of, lay_out, name_price, visit
from trade.rules.merchants import Merchant, put_merchant
from trade.rules.sale import check_terms
from trade.rules.treasure import Picks

LARGEST_MODIFIER = 20


def call_on(state: TableState, id: str, name: str, picks: Picks, modifier: int) -> str:
    """Opens a bargain with the merchant of this id, or else of this name, who may be new."""
    if not id and not name:
        raise Refused("Give the merchant a name.", "stranger")
    namesakes = (
        merchant for merchant in state.board.all(Merchant) if merchant.name.casefold() == name.casefold()
    )
    known = state.board.get(id, Merchant) if id else next(namesakes, None)
    merchant = known or Merchant(id=new_id(), name=name)
    notice = open_bargain(state, merchant, picks, modifier)
    # A first meeting's roll is a step of its own, so that it can be reviewed and amended.
    if (current := state.current_stage()).stage.key == Bargain.SETUP:
        close_stage(state, current, f"Calling on {merchant.name}")
    return notice


def open_bargain(state: TableState, merchant: Merchant, picks: Picks, modifier: int = 0) -> str:
    """Starts the scene, and returns a notice of any secret pages that the meeting makes known."""
    _refuse_other_scene(state)
    tracker = PageTracker(state)
    if not merchant.met:
        where = (
            pages.current_name(state.campaign, merchant.place) if merchant.place else clock(state.board).place
        )
        merchant = with_pages(state, replace(merchant, met=True), where)
    board = put_merchant(board_with_coinage(state), merchant).board
    session = sessions.first_number(state.campaign)
    opened = visit(board, new_id(), merchant.id, session, picks, modifier)
    state.step(f"Calling on {merchant.name}", tracker.record_in(opened))
    return tracker.notice


def _refuse_other_scene(state: TableState) -> None:
    """Refuses if a scene is running, unless it is a bargain, which ends when something else begins."""
    if not isinstance(state.board.scene, Bargain):
        refuse_second_scene(state)


def _at_counter(state: TableState, form: StageForm) -> Counter:
    if state.current_stage(form.cleaned_data["stage"]).record.pending:
        raise Refused("Wait for the dice.")
    return counter_of(board_with_coinage(state))


class LayForm(StageForm):
    item = forms.CharField()
    count = forms.IntegerField(min_value=0, error_messages={"required": "Say how many."})


@command("lay_out", LayForm, players=True)
def change_goods(state: TableState, viewer: Viewer, form: LayForm) -> None:
    board, data = _at_counter(state, form).board, form.cleaned_data
    state.step("Changing the goods", lay_out(board, viewer, data["item"], data["count"]))


class ArgueForm(StageForm):
    speaker = forms.CharField()
    argument = forms.CharField(required=False, max_length=TEXT_LENGTH)


@command("argue", ArgueForm, players=True)
def argue(state: TableState, viewer: Viewer, form: ArgueForm) -> None:
    speaker = state.board.get(form.cleaned_data["speaker"], Creature)
    if not viewer.acts_for(speaker.id) or not speaker.is_character:
        raise Refused("That is not your character.")
    argument = " ".join(form.cleaned_data["argument"].split())
    state.step(f"{speaker.name}'s argument", haggling.argue(_at_counter(state, form), speaker.id, argument))


class PriceForm(StageForm):
    amount = forms.CharField(error_messages={"required": "Give an amount."})


@command("name_price", PriceForm)
def change_offer(state: TableState, viewer: Viewer, form: PriceForm) -> None:
    amount = read_amount(state, form.cleaned_data["amount"]) or 0
    state.step("A new offer", name_price(_at_counter(state, form).board, amount))


class AcceptForm(StageForm):
    terms = forms.CharField()


@command("accept_offer", AcceptForm, players=True)
def accept_offer(state: TableState, viewer: Viewer, form: AcceptForm) -> None:
    """Sells the lot, by closing the stage as the Warden's Accept button does."""
    counter, seen = _at_counter(state, form), form.cleaned_data["terms"]
    check_terms(counter, seen)
    close_stage(state, state.current_stage(), f"The sale to {counter.merchant.name}", choice=ACCEPT + seen)


class AmbushForm(forms.Form):
    plot = forms.CharField()


@command(AMBUSH, AmbushForm)
def ambush(state: TableState, viewer: Viewer, form: AmbushForm) -> None:
    """Starts a fight with a thug for each character, and at least two. Who sent them stays secret."""
    plot = state.board.get(form.cleaned_data["plot"], Ambush)
    if plot.closed:
        raise Refused("That thread is closed.")
    _refuse_other_scene(state)
    thug = state.system.creature(id="", name="Thug", side=Side.FOES, group="Thug")
    if isinstance(thug, Adventurer):
        thug = replace(thug, max_hp=4, ac=12, morale=7, xp=10)
    party = [character for character in characters(state.board) if character.present]
    begun = fight(
        state, state.board.put(replace(plot, closed=True)), "An ambush", [thug] * max(2, len(party))
    )
    errand = Event(WARDEN, f"{plot.merchant}'s thugs have come for {coinage(state).write(plot.amount)}.")
    state.step("Start of an ambush", Outcome(begun.board, [errand], then=begun.then, cast=begun.cast))
