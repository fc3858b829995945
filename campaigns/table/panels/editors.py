"""The dialogs in which a sheet is edited and foes are made."""

from campaigns.engine.events import Viewer
from campaigns.table import registry
from campaigns.table.actions.fights import foe_form, in_fight
from campaigns.table.actions.sheets import sheet_form
from campaigns.table.forms import form_html
from campaigns.table.state import TableState


def sheet_dialog(state: TableState, viewer: Viewer, who: str) -> object:
    form = sheet_form(state, viewer, who)
    return {
        "id": who,
        "name": form.creature.name,
        "fields": form_html(form),
        "character": form.creature.is_character,
    }


def foes_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    return {
        "starting": not in_fight(state),
        "procedures": [(key, registry.procedures[key].title) for key in state.system.fights],
        "has_hp": state.system.foes_have_hp,
        "fields": form_html(foe_form(state)),
    }
