"""Letting a stand-in fly one of the Warden's ships."""

from django import forms

from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.table import stand_ins
from campaigns.table.registry import command
from campaigns.table.state import TableState
from ships.forms import ShipForm
from ships.rules.cards import in_view
from ships.rules.ship import Ship, holders
from ships.rules.stand_in import FLEE, HUNT


class OrdersForm(ShipForm):
    orders = forms.ChoiceField(choices=[(HUNT, HUNT), (FLEE, FLEE)], required=False)  # none takes it back


@command("ship_stand_in", OrdersForm)
def ship_stand_in(state: TableState, viewer: Viewer, form: OrdersForm) -> None:
    ship, orders = state.board.get(form.cleaned_data["ship"], Ship), form.cleaned_data["orders"]
    # The table does not hear of a ship that it has not met.
    announce = in_view(state.board, ship)
    if not orders:
        stand_ins.take_back(state, ship, announce=announce)
    elif holders(state.board, ship):
        raise Refused(f"{ship.name} has a crew. Hand its characters to stand-ins instead.")
    else:
        stand_ins.hand_over(state, [ship], orders, announce=announce)
