"""The Warden's say over who sits at the table, and each seat's over its dice."""

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.registry import command
from campaigns.table import seating
from campaigns.table.forms import IdsField, NameField
from campaigns.table.live import Live
from campaigns.table.models import Seat
from campaigns.table.records import Slip


class SeatForm(forms.Form):
    seat = forms.CharField()
    character = forms.CharField(required=False)

    def find(self, live: Live) -> Seat:
        if seat := next((seat for seat in live.all_seats if seat.id == self.cleaned_data["seat"]), None):
            return seat
        raise Refused("That phone has left the table.")


@command("hand_over", SeatForm)
def hand_over(live: Live, viewer: Viewer, form: SeatForm) -> None:
    """Approves a request, or gives a character to a neighbour."""
    seat, character = form.find(live), live.board.get(form.cleaned_data["character"], Creature)
    if not character.is_character or not (seat.characters or seat.wants == character.id):
        raise Refused("That request has been withdrawn.")
    seating.hand_over(live, character, seat)


@command("turn_away", SeatForm)
def turn_away(live: Live, viewer: Viewer, form: SeatForm) -> None:
    seat = form.find(live)
    seat.wants = ""
    seat.save(update_fields=["wants"])


@command("free_character", SeatForm)
def free_character(live: Live, viewer: Viewer, form: SeatForm) -> None:
    character = live.board.get(form.cleaned_data["character"], Creature)
    seating.release(live, form.find(live), character.id)
    live.say(Event(EVERYONE, f"{character.name} is no longer played from a phone.", kind="seat"))


class RemovalForm(SeatForm):
    slips = forms.BooleanField(required=False)
    characters = IdsField(required=False)


@command("remove_seat", RemovalForm)
def remove_seat(live: Live, viewer: Viewer, form: RemovalForm) -> None:
    seat = form.find(live)
    played = live.played_by(live.viewer(seat))
    leaving = [character for character in played if character.id in form.cleaned_data["characters"]]
    if names := listed(character.name for character in played):
        live.say(Event(EVERYONE, f"The Warden removes the phone that played {names}.", kind="seat"))
    if live.board.scene and (form.cleaned_data["slips"] or leaving):
        _throw_away_slips(live, seat)
    seat.removed, seat.wants = True, ""
    seat.left_behind = [*seat.left_behind, *seat.characters]
    seating.release(live, seat, *seat.characters)
    if names := listed(character.name for character in leaving):
        board = live.board.without(*(character.id for character in leaving))
        gone = Event(EVERYONE, f"The Warden removes {names} from the party.", kind="seat")
        live.step(f"Removing {names}", Outcome(board, [gone]))


def _throw_away_slips(live: Live, seat: Seat) -> None:
    """Those of the present stage. What has been played stays played."""
    moment = live.moment()
    record = moment.record

    def is_theirs(slip: Slip) -> bool:
        wrote = slip.seat == seat.id or (slip.seen_by == (seat.id,) and not slip.for_player)
        return wrote and slip.stage == moment.stage.key and not slip.at_once

    record.slips = {key: slip for key, slip in record.slips.items() if not is_theirs(slip)}
    record.set_aside = {key: aside for key, aside in record.set_aside.items() if not is_theirs(aside.slip)}
    record.suggestions = [suggestion for suggestion in record.suggestions if suggestion.seat != seat.id]


class SwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


@command("lock_table", SwitchForm)
def lock_table(live: Live, viewer: Viewer, form: SwitchForm) -> None:
    live.campaign.locked = form.cleaned_data["on"]
    live.campaign.save(update_fields=["locked"])


class RealDiceForm(SwitchForm):
    characters = IdsField()


@command("real_dice", RealDiceForm, players=True)
def real_dice(live: Live, viewer: Viewer, form: RealDiceForm) -> None:
    named = set(form.cleaned_data["characters"])
    chosen = {one.id for one in live.board.all(Creature) if one.id in named and one.is_character}
    if not viewer.is_warden:
        chosen &= set(viewer.characters)
    using = set(live.table.real_dice)
    live.table.real_dice = sorted(using | chosen if form.cleaned_data["on"] else using - chosen)


class NewCharacterForm(forms.Form):
    name = NameField()


@command("add_character", NewCharacterForm)
def add_character(live: Live, viewer: Viewer, form: NewCharacterForm) -> None:
    seating.add_character(live, form.cleaned_data["name"])
