"""The dialog and the command with which a Mothership Warden edits the armoury."""

from functools import partial

from django import forms
from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import plain_name
from campaigns.games.mothership.armoury import refit, stock_of
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.mothership.weapon_lines import read_weapon, write_weapon
from campaigns.table.forms import form_html
from campaigns.table.registry import command
from campaigns.table.sheet_forms import ListField
from campaigns.table.state import TableState
from combat.prep.refitting import refit_prepared

refit_prep = partial(refit_prepared, kind=Spacer, armoury_of=stock_of, refit=refit)


class StockForm(forms.Form):
    weapons = ListField(
        lambda line: read_weapon(line).filled(),
        write_weapon,
        label="Your weapons",
        help_text="One a line: Rifle 3d10, 5 shots, gunshot. A weapon can also be melee or anti-armour, or"
        " hit 3 targets. The wound types are blunt force, bleeding, gunshot, fire and gore, and [+] or [-]"
        " can follow one.",
    )


@command("stock_weapons", StockForm)
def stock_weapons(state: TableState, viewer: Viewer, form: StockForm) -> str:
    """Saves the armoury. Whoever carries a weapon that was changed now carries the new one."""
    if state.system.creature is not Spacer:
        raise Refused("That armoury is Mothership's.")
    weapons = form.cleaned_data["weapons"]
    if len({plain_name(weapon.name) for weapon in weapons}) < len(weapons):
        raise Refused("Give each weapon a name of its own.", "weapons")
    before, old = state.board, stock_of(state.board)
    if (new := replace(old, weapons=weapons)) != old:
        bearers = {spacer: refit(spacer, old, new) for spacer in before.all(Spacer)}
        # A change to a weapon that has been fired must be undone before the round that fired it.
        fired = any(
            weapon.spent and weapon not in after.weapons
            for was, after in bearers.items()
            for weapon in was.weapons
        )
        state.step("The armoury", Outcome(before.put(new, *bearers.values())), aside=not fired)
        refit_prep(state, before)
    return "Saved. Any sheet can now carry these."


def armoury_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    form = StockForm(initial={"weapons": stock_of(state.board).weapons})
    form.fields["weapons"].widget.attrs["rows"] = 8
    return {"fields": form_html(form)}
