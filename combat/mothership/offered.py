"""The panel and commands by which a Wound or Panic row's effects are added, or let go."""

from django import forms
from msgspec import Struct

from campaigns.engine.events import Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.mothership import offers
from campaigns.games.mothership.offers import Offer
from campaigns.games.mothership.row_effects import Gain, RowEffect
from campaigns.games.mothership.spacers import PANIC_TABLE, Spacer, WoundType
from campaigns.games.mothership.tables import WOUND_TYPES
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice
from combat.rules.mothership.round import DONE, fight_on


class OfferView(Struct, frozen=True):
    id: str
    who: str
    name: str
    roll: str
    row: str
    effects: list[str]
    types: list[str]  # to choose from, for a Wound that has none
    has_stress: bool
    trauma: str  # their own response to a Panic
    missing_table: str  # the key of a table that the Warden has yet to paste in


def _effects(offer: Offer, viewer: Viewer) -> list[RowEffect]:
    """Only the Warden adds what a row does to the rest of the crew."""
    return [
        effect
        for effect in offer.effects
        if viewer.is_warden or not (isinstance(effect, Gain) and effect.others)
    ]


def panel(state: TableState, viewer: Viewer) -> list[OfferView] | None:
    return [
        OfferView(
            offer.id,
            spacer.id,
            spacer.name,
            offer.name,
            offer.row,
            [effect.label for effect in effects],
            [] if offer.face is None else [kind.value for kind in WOUND_TYPES],
            spacer.is_character,
            spacer.trauma if offer.table == PANIC_TABLE else "",
            offer.table if viewer.is_warden and not offer.row and offer.face is None else "",
        )
        for offer in (offers.worded(stored, state.campaign.rules) for stored in state.board.all(Offer))
        if viewer.acts_for(offer.who)
        if (spacer := state.board.find(offer.who, Spacer)) and not (spacer.dead or spacer.retired)
        if not (spacer.transient and spacer.down)
        if (effects := _effects(offer, viewer)) or not offer.effects
    ] or None


def pointer(state: TableState, viewer: Viewer) -> list[str] | None:
    """Those whose rows ask for something, since a round's results can push the offers out of sight."""
    fight = fight_on(state.board)
    if not state.board.scene or (fight and fight.stage != DONE):
        return None
    waiting = (row for row in panel(state, viewer) or () if not state.board.get(row.id, Offer).is_settled)
    return list(dict.fromkeys(row.name for row in waiting)) or None


class OfferForm(forms.Form):
    offer = forms.CharField()
    roll = forms.CharField()  # as the sender saw it, since a later offer may have the same id

    def own(self, state: TableState, viewer: Viewer) -> tuple[Offer, Spacer]:
        offer = state.board.find(self.cleaned_data["offer"], Offer)
        if not (offer and offer.name == self.cleaned_data["roll"] and viewer.acts_for(offer.who)):
            raise Refused("That row has been dealt with.")
        return offers.worded(offer, state.campaign.rules), state.board.get(offer.who, Spacer)


class EffectForm(OfferForm):
    effect = forms.CharField()


@command("take_offer", EffectForm, players=True)
def take_offer(state: TableState, viewer: Viewer, form: EffectForm) -> None:
    offer, spacer = form.own(state, viewer)
    by_label = {effect.label: effect for effect in _effects(offer, viewer)}
    if (effect := by_label.get(form.cleaned_data["effect"])) is None:
        raise Refused("That has already been added.")
    state.step(f"What {spacer.name}'s row adds", offers.take(state.board, offer, effect, step_dice(state)))


class TypeForm(OfferForm):
    type = forms.TypedChoiceField(
        choices=[(kind.value, kind.value) for kind in WOUND_TYPES], coerce=WoundType
    )


@command("type_wound", TypeForm, players=True)
def type_wound(state: TableState, viewer: Viewer, form: TypeForm) -> None:
    offer, spacer = form.own(state, viewer)
    outcome = offers.choose_type(state.board, offer, form.cleaned_data["type"], state.campaign.rules)
    state.step(f"The type of {spacer.name}'s Wound", outcome)


@command("drop_offer", OfferForm, players=True)
def drop_offer(state: TableState, viewer: Viewer, form: OfferForm) -> None:
    offer, spacer = form.own(state, viewer)
    left = "; ".join(effect.label for effect in _effects(offer, viewer))
    events = [Event(spacer.owner, f"Not added for {spacer.name}: {left}.", offers.RULE)] if left else []
    board = offers.decline(state.board, offer, _effects(offer, viewer))
    state.step(f"Putting away {spacer.name}'s row", Outcome(board, events))
