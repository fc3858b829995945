"""The dialogs in which a sheet is edited and foes are made."""

from campaigns import registry
from campaigns.engine.adventurers import Adventurer
from campaigns.engine.events import Viewer
from campaigns.table.actions.fights import foe_form, in_fight
from campaigns.table.actions.sheets import sheet_form
from campaigns.table.forms import form_html
from campaigns.table.live import Live


def editor(live: Live, viewer: Viewer, who: str) -> object:
    form = sheet_form(live, viewer, who)
    return {
        "id": who,
        "name": form.creature.name,
        "fields": form_html(form),
        "character": form.creature.is_character,
    }


def foes_dialog(live: Live, viewer: Viewer, argument: str) -> object:
    return {
        "starting": not in_fight(live),
        "procedures": [(key, registry.procedures[key].title) for key in live.system.fights],
        "has_hp": live.system.creature is Adventurer,
        "fields": form_html(foe_form(live.system, board=live.board)),
    }
