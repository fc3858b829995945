"""Commands about seats: who sits at the table, and who uses real dice."""

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.table import seating
from campaigns.table.current_stage import CurrentStage
from campaigns.table.forms import IdsField, NameField
from campaigns.table.models import Seat
from campaigns.table.records import Slip
from campaigns.table.registry import command
from campaigns.table.state import TableState


class SeatForm(forms.Form):
    seat = forms.CharField()
    character = forms.CharField(required=False)

    def find(self, state: TableState) -> Seat:
        if seat := state.find_seat(self.cleaned_data["seat"]):
            return seat
        raise Refused("That phone has left the table.")


@command("hand_over", SeatForm)
def hand_over(state: TableState, viewer: Viewer, form: SeatForm) -> None:
    """Approves a request, or gives a character to a neighbour."""
    seat, character = form.find(state), state.board.get(form.cleaned_data["character"], Creature)
    if not character.is_character or not (seat.characters or seat.wants == character.id):
        raise Refused("That request has been withdrawn.")
    seating.hand_over(state, character, seat)


@command("turn_away", SeatForm)
def turn_away(state: TableState, viewer: Viewer, form: SeatForm) -> None:
    seat = form.find(state)
    seat.wants = ""
    seat.save(update_fields=["wants"])


@command("free_character", SeatForm)
def free_character(state: TableState, viewer: Viewer, form: SeatForm) -> None:
    character = state.board.get(form.cleaned_data["character"], Creature)
    seating.release(state, form.find(state), character.id)
    state.say(Event(EVERYONE, f"{character.name} is no longer played from a phone.", kind="seat"))


class RemovalForm(SeatForm):
    slips = forms.BooleanField(required=False)
    characters = IdsField(required=False)


@command("remove_seat", RemovalForm)
def remove_seat(state: TableState, viewer: Viewer, form: RemovalForm) -> None:
    seat = form.find(state)
    played = state.characters_of(seat)
    leaving = [character for character in played if character.id in form.cleaned_data["characters"]]
    if names := listed(character.name for character in played):
        state.say(Event(EVERYONE, f"The Warden removes the phone that played {names}.", kind="seat"))
    if form.cleaned_data["slips"] or leaving:
        for current in state.open_stages():
            _throw_away_slips(current, seat)
    seat.removed, seat.wants = True, ""
    seat.left_behind = [*seat.left_behind, *seat.characters]
    seating.release(state, seat, *seat.characters)
    if names := listed(character.name for character in leaving):
        board = state.board.without(*(character.id for character in leaving))
        gone = Event(EVERYONE, f"The Warden removes {names} from the party.", kind="seat")
        state.step(f"Removing {names}", Outcome(board, [gone]))


def _throw_away_slips(current: CurrentStage, seat: Seat) -> None:
    """Discards the seat's slips and suggestions in this stage. What has been played stays played."""
    record = current.record

    def is_theirs(slip: Slip) -> bool:
        wrote = slip.seat == seat.id or (slip.seen_by == (seat.id,) and not slip.for_player)
        return wrote and slip.stage == current.stage.key and not slip.at_once

    record.slips = {key: slip for key, slip in record.slips.items() if not is_theirs(slip)}
    record.set_aside = {key: aside for key, aside in record.set_aside.items() if not is_theirs(aside.slip)}
    record.suggestions = [suggestion for suggestion in record.suggestions if suggestion.seat != seat.id]


class SwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


@command("lock_table", SwitchForm)
def lock_table(state: TableState, viewer: Viewer, form: SwitchForm) -> None:
    state.campaign.locked = form.cleaned_data["on"]
    state.campaign.save(update_fields=["locked"])


class RealDiceForm(SwitchForm):
    characters = IdsField()


@command("real_dice", RealDiceForm, players=True)
def real_dice(state: TableState, viewer: Viewer, form: RealDiceForm) -> None:
    named = set(form.cleaned_data["characters"])
    chosen = {
        creature.id
        for creature in state.board.all(Creature)
        if creature.id in named and creature.is_character
    }
    if not viewer.is_warden:
        chosen &= set(viewer.characters)
    using = set(state.table.real_dice)
    state.table.real_dice = sorted(using | chosen if form.cleaned_data["on"] else using - chosen)


class NewCharacterForm(forms.Form):
    name = NameField()


@command("add_character", NewCharacterForm)
def add_character(state: TableState, viewer: Viewer, form: NewCharacterForm) -> None:
    seating.add_character(state, form.cleaned_data["name"])
