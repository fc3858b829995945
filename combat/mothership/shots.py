"""Firing and reloading from the sheet, outside a round."""

from django import forms

from campaigns.engine.events import EVERYONE, WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.mothership.spacers import Spacer, Weapon
from campaigns.games.mothership.weapon_lines import shots_left
from campaigns.table.actions.sheets import WhoForm
from campaigns.table.registry import command
from campaigns.table.state import TableState
from combat.mothership.stress import own_spacer
from combat.rules.mothership.beats import SHOTS
from combat.rules.mothership.round import is_fighting


class WeaponForm(WhoForm):
    weapon = forms.CharField(strip=False)

    def held(self, state: TableState, viewer: Viewer) -> tuple[Spacer, Weapon]:
        spacer = own_spacer(state, viewer, self.cleaned_data["who"])
        for weapon in spacer.weapons:
            if weapon.name == self.cleaned_data["weapon"] and weapon.shots is not None:
                return spacer, weapon
        raise Refused("The sheet no longer counts that weapon's shots.")


def _step(state: TableState, label: str, spacer: Spacer, weapon: Weapon, text: str) -> None:
    event = Event(WARDEN if spacer.transient else EVERYONE, text, SHOTS)
    state.step(label, Outcome(state.board.put(spacer.with_weapon(weapon)), [event]))


@command("spend_shot", WeaponForm, players=True)
def spend_shot(state: TableState, viewer: Viewer, form: WeaponForm) -> None:
    spacer, weapon = form.held(state, viewer)
    if weapon.empty:
        raise Refused(f"{weapon.name} is empty. Reload it first.")
    fired = weapon.fired()
    _step(state, f"{spacer.name}'s shot", spacer, fired, f"{spacer.name} fires: {shots_left(fired)}.")


@command("reload", WeaponForm, players=True)
def reload(state: TableState, viewer: Viewer, form: WeaponForm) -> None:
    spacer, weapon = form.held(state, viewer)
    if weapon.left == weapon.shots:
        raise Refused(f"{weapon.name} is already full.")
    if not weapon.can_reload:
        raise Refused(f"{weapon.name} has no spare. If you find one, edit the sheet.")
    if is_fighting(state.board, spacer) and not viewer.is_warden:
        raise Refused("In a fight, reloading takes your action. Choose it on your slip.")
    _step(
        state, f"{spacer.name}'s reload", spacer, weapon.reloaded(), f"{spacer.name} reloads {weapon.name}."
    )
