"""Finding, moving, securing and correcting treasure."""

from functools import partial

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.games.loot import LARGEST_COUNT
from campaigns.journal.page_tracking import PageTracker
from campaigns.party.actions.gear import sheet_step
from campaigns.table.forms import IdsField, NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from trade.actions.selling import LARGEST_MODIFIER, call_on
from trade.actions.steps import step
from trade.coinage import board_with_coinage, coinage, read_amount
from trade.journal_pages import place
from trade.rules import finding, moving, securing
from trade.rules.moving import Disposal
from trade.rules.treasure import PARTY, Picks, Treasure, stack

PARTY_CHOICE = "party"  # how a form names what the party holds in common


class HolderField(forms.CharField):
    def clean(self, value: str | None) -> str:
        holder: str = super().clean(value)
        return PARTY if holder == PARTY_CHOICE else holder


class PicksForm(forms.Form):
    """The ticked stacks of treasure. A `count-ID` field takes only that many from a stack."""

    items = IdsField(required=False)

    def picks(self, board: Board) -> Picks:
        return {id: self._count(stack(board, id)) for id in self.cleaned_data["items"]}

    def _count(self, item: Treasure) -> int:
        typed = self.data.get(f"count-{item.id}", "").strip().replace(",", "")
        if typed and not (typed.isdecimal() and len(typed) <= 10):
            raise Refused(f"{item.name}: give how many as a whole number.", "items")
        return int(typed) if typed else item.quantity


class FindForm(forms.Form):
    lines = forms.CharField(required=False, strip=False)
    appraised = forms.BooleanField(required=False)


@command("add_treasure", FindForm)
def add_treasure(state: TableState, viewer: Viewer, form: FindForm) -> str:
    loot = finding.read_lines(form.cleaned_data["lines"], coinage(state))
    if form.cleaned_data["appraised"]:
        loot = [replace(found, appraised=True) for found in loot]
    tracker = PageTracker(state)
    outcome = finding.add_loot(board_with_coinage(state), loot, partial(place, state, viewer))
    step(state, viewer, "Finding treasure", tracker.record_in(outcome))
    return tracker.notice


class HoardForm(PicksForm):
    """Every action on ticked treasure. It is one form with many buttons, so that they share the ticks."""

    to = HolderField(required=False)
    merchant = forms.CharField(required=False)
    deed = forms.CharField(required=False)
    place = NameField(required=False)
    taker = NameField(required=False)
    stranger = NameField(required=False)
    modifier = forms.IntegerField(min_value=-LARGEST_MODIFIER, max_value=LARGEST_MODIFIER, required=False)

    @property
    def chosen(self) -> str:
        """The action asked for. A button that names a taker or a merchant wins over the `deed` field."""
        if self.data.get("to"):
            return "hand"
        if self.cleaned_data["merchant"]:
            return "sell"
        if deed := self.cleaned_data["deed"]:
            return str(deed)
        # Enter, in the box for a new merchant's name, presses no button of its own.
        return "sell" if self.cleaned_data["stranger"] else ""


@command("move_treasure", HoardForm, players=True)
def move_treasure(state: TableState, viewer: Viewer, form: HoardForm) -> str:
    board, data = board_with_coinage(state), form.cleaned_data
    picks = form.picks(board)
    if form.chosen not in ("hand", "leave") and not viewer.is_warden:
        raise Refused("Only the Warden can do that.", "items")
    match form.chosen:
        case "sell":
            return call_on(state, data["merchant"], data["stranger"], picks, data["modifier"] or 0)
        case "hand":
            step(state, viewer, "A hand-over", moving.hand_over(board, viewer, picks, data["to"]))
        case "leave":
            tracker = PageTracker(state)
            where = place(state, viewer, data["place"])
            step(
                state,
                viewer,
                "Leaving treasure",
                tracker.record_in(moving.leave(board, viewer, picks, where)),
            )
            return tracker.notice
        case Disposal.GIFT | Disposal.SEIZURE:
            how = Disposal(form.chosen)
            step(
                state,
                viewer,
                f"A {how}",
                moving.give_up(board, how, data["taker"] or how.usual_taker(board), picks),
            )
        case "appraise":
            step(state, viewer, "An appraisal", finding.appraise(board, picks))
        case "discard":
            step(state, viewer, "Removing treasure", finding.discard(board, picks))
        case _:
            raise Refused("Choose what to do with it.", "items")
    return ""


class UseForm(forms.Form):
    item = forms.CharField()


@command("use_treasure", UseForm, players=True)
def use_treasure(state: TableState, viewer: Viewer, form: UseForm) -> str:
    item = stack(state.board, form.cleaned_data["item"])
    outcome = moving.use_up(state.board, viewer, item.id)
    return sheet_step(state, viewer, state.board.get(item.holder, Creature), f"Using up {item.name}", outcome)


class SecureForm(PicksForm):
    who = IdsField(required=False)


@command("secure_treasure", SecureForm)
def secure_treasure(state: TableState, viewer: Viewer, form: SecureForm) -> None:
    board = board_with_coinage(state)
    carried = {item.id: item.quantity for item in board.all(Treasure) if not (item.secured or item.place)}
    outcome = securing.secure(board, form.picks(board) or carried, form.cleaned_data["who"], state.system.key)
    step(state, viewer, "Securing treasure", outcome)


class ItemForm(forms.Form):
    item = forms.CharField()
    name = NameField()
    quantity = forms.IntegerField(min_value=1, max_value=LARGEST_COUNT)
    was = forms.IntegerField(required=False)  # the quantity when the form was opened
    value = forms.CharField(required=False)
    weight = forms.IntegerField(min_value=0, max_value=LARGEST_COUNT, required=False)
    magical = forms.BooleanField(required=False)
    appraised = forms.BooleanField(required=False)
    notes = forms.CharField(required=False, max_length=limits.NOTE)


@command("edit_treasure", ItemForm)
def edit_treasure(state: TableState, viewer: Viewer, form: ItemForm) -> str:
    data = form.cleaned_data
    fields = {name: data[name] for name in ("name", "magical", "appraised", "notes")}
    fields |= {"value": read_amount(state, data["value"], "value"), "weight": data["weight"] or 0}
    # An untouched quantity is not written, or it would bring back what was handed over meanwhile.
    if data["quantity"] != data["was"]:
        fields["quantity"] = data["quantity"]
    outcome = finding.correct(board_with_coinage(state), data["item"], **fields)
    step(state, viewer, "Correcting treasure", outcome)
    return " ".join(event.text for event in outcome.events if event.kind == securing.XP_DUE)
