"""The dialog and the command with which the Warden edits the armoury."""

from collections.abc import Sequence
from functools import partial

from django import forms
from msgspec.structs import replace

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import name_key
from campaigns.table.forms import form_html
from campaigns.table.registry import command
from campaigns.table.sheet_forms import ListField
from campaigns.table.state import TableState
from combat.old_school.commands import require_old_school
from combat.prep.refitting import refit_prepared
from combat.rules.old_school import armoury, stat_lines

refit_prep = partial(refit_prepared, kind=Adventurer, armoury_of=armoury.armoury_of, refit=armoury.refit)


class ArmouryForm(forms.Form):
    weapons = ListField(
        partial(stat_lines.read_weapon, armoury=armoury.armoury_of(Board())),
        stat_lines.write_weapon,
        label="Your weapons",
        help_text="One a line: Flail d8 Cleave(2), Heavy. The other qualities are Parry(d6), Brace(d4),"
        " Horseback(d12), Splitting, Two-handed, Giant, Thrown, Charge, Missile and +1 to hit.",
    )
    shields = ListField(
        stat_lines.read_shield,
        stat_lines.write_shield,
        label="Your shields",
        help_text="One a line: Buckler Block(d4), Parry(d6)",
    )
    actions = ListField(
        stat_lines.read_action,
        " ".join,
        label="Your actions, for speed dice",
        help_text="One a line: Climb d10. From the next round, slips offer them under Something else.",
    )


def _check_names(names: Sequence[str], field: str) -> None:
    if len(set(map(name_key, names))) < len(names):
        raise Refused("Give each a name of its own.", field)


@command("stock_armoury", ArmouryForm)
def stock_armoury(state: TableState, viewer: Viewer, form: ArmouryForm) -> str:
    """Saves the armoury. Whoever carries a weapon or shield that was changed now carries the new one."""
    require_old_school(state)
    weapons, shields, actions = (form.cleaned_data[name] for name in form.fields)
    _check_names([weapon.name for weapon in weapons], "weapons")
    _check_names([shield.name for shield in shields], "shields")
    _check_names([name for name, _ in actions], "actions")
    before, old = state.board, armoury.armoury_of(state.board)
    new = replace(old, weapons=weapons, shields=shields, actions=dict(actions))
    bearers = (armoury.refit(adventurer, old, new) for adventurer in before.all(Adventurer))
    state.step("The armoury", Outcome(before.put(new, *bearers)), aside=True)
    refit_prep(state, before)
    return "Saved. Any sheet can now carry these."


def armoury_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    stock = armoury.armoury_of(state.board)
    initial = {"weapons": stock.weapons, "shields": stock.shields, "actions": tuple(stock.actions.items())}
    return {"fields": form_html(ArmouryForm(initial=initial))}
