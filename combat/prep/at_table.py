"""The bestiary during play: bringing its foes into a fight, and keeping one that was made up on the spot."""

from django import forms
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.words import unlabelled
from campaigns.games.mobs import as_mob
from campaigns.table import registry
from campaigns.table.actions.fights import bring_foes, in_fight
from campaigns.table.forms import NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from combat.prep import bestiary
from combat.prep.forms import how_many


class SummonForm(forms.Form):
    beast = forms.CharField(error_messages={"required": "Choose a foe."})
    count = how_many()
    each_hp = forms.CharField(required=False)
    hidden = forms.BooleanField(required=False)
    group = NameField(required=False)
    procedure = forms.CharField(required=False)


@command("summon", SummonForm)
def summon(state: TableState, viewer: Viewer, form: SummonForm) -> None:
    """Adds to the running fight, or starts one."""
    data = form.cleaned_data
    mob = bestiary.copies(
        state.campaign, data["beast"], data["count"], hidden=data["hidden"], group=data["group"]
    )
    bring_foes(state, mob.with_hp(data["each_hp"]).members, data["procedure"])


def _unlabelled(foe: Creature) -> Creature:
    return replace(foe, name=unlabelled(foe.name))


class KeepForm(forms.Form):
    who = forms.CharField()


@command("keep_foe", KeepForm)
def keep_foe(state: TableState, viewer: Viewer, form: KeepForm) -> str:
    foe = _unlabelled(state.board.get(form.cleaned_data["who"], Creature))
    others = (_unlabelled(other) for other in state.board.all(Creature) if other.transient)
    members = [other for other in others if other.name == foe.name] or [foe]
    added, _ = bestiary.keep_mobs(state.campaign, [replace(as_mob(members), foe=foe)])
    return f"{foe.name} is {'now' if added else 'already'} in the bestiary."


def bestiary_dialog(state: TableState, viewer: Viewer, argument: str) -> object:
    kept = {name.casefold() for name in bestiary.names(state.campaign)}
    foes = [_unlabelled(foe) for foe in state.board.all(Creature) if foe.transient]
    return {
        "beasts": bestiary.choices(state.campaign),
        "has_hp": state.system.foes_have_hp,
        "starting": not in_fight(state),
        "procedures": [(key, registry.procedures[key].title) for key in state.system.fights],
        "groups": list(dict.fromkeys(foe.group for foe in foes if foe.group)),
        "unkept": list({foe.name: foe.id for foe in foes if foe.name.casefold() not in kept}.items()),
    }


def can_summon(state: TableState) -> bool:
    return in_fight(state) or not state.board.scene


def between_scenes(state: TableState, viewer: Viewer) -> object:
    return None if state.board.scene else True
