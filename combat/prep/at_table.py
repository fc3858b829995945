"""The bestiary during play: bringing its foes into a fight, and keeping one that was made up on the spot."""

from django import forms
from msgspec.structs import replace

from campaigns import registry
from campaigns.engine.adventurers import Adventurer
from campaigns.engine.creatures import Creature
from campaigns.engine.events import Role, Viewer
from campaigns.engine.mobs import as_mob
from campaigns.engine.words import unlabelled
from campaigns.registry import Dialog, Link, Panel, command
from campaigns.table.actions.fights import bring_foes, in_fight
from campaigns.table.forms import NameField
from campaigns.table.live import Live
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
def summon(live: Live, viewer: Viewer, form: SummonForm) -> None:
    """Adds to the running fight, or starts one."""
    data = form.cleaned_data
    mob = bestiary.copies(
        live.campaign, data["beast"], data["count"], hidden=data["hidden"], group=data["group"]
    )
    bring_foes(live, mob.with_hp(data["each_hp"]).members, data["procedure"])


def _unlabelled(foe: Creature) -> Creature:
    return replace(foe, name=unlabelled(foe.name))


class KeepForm(forms.Form):
    who = forms.CharField()


@command("keep_foe", KeepForm)
def keep_foe(live: Live, viewer: Viewer, form: KeepForm) -> str:
    foe = _unlabelled(live.board.get(form.cleaned_data["who"], Creature))
    others = (_unlabelled(other) for other in live.board.all(Creature) if other.transient)
    members = [other for other in others if other.name == foe.name] or [foe]
    added, _ = bestiary.keep_mobs(live.campaign, [replace(as_mob(members), foe=foe)])
    return f"{foe.name} is {'now' if added else 'already'} in the bestiary."


def _dialog(live: Live, viewer: Viewer, argument: str) -> object:
    kept = {name.casefold() for name in bestiary.names(live.campaign)}
    foes = [_unlabelled(one) for one in live.board.all(Creature) if one.transient]
    return {
        "beasts": bestiary.choices(live.campaign),
        "has_hp": live.system.creature is Adventurer,
        "starting": not in_fight(live),
        "procedures": [(key, registry.procedures[key].title) for key in live.system.fights],
        "groups": list(dict.fromkeys(one.group for one in foes if one.group)),
        "unkept": list({one.name: one.id for one in foes if one.name.casefold() not in kept}.items()),
    }


def _tool(live: Live, viewer: Viewer) -> object:
    return True if in_fight(live) else None


def _starter(live: Live, viewer: Viewer) -> object:
    return None if live.board.scene else True


def register() -> None:
    registry.add_link(Link(title="Prepared fights", url_name="fights", order=30))
    registry.add_link(Link(title="Bestiary", url_name="bestiary", order=31))
    registry.add_dialog(Dialog(key="bestiary", template="combat/dialogs/bestiary.html", build=_dialog))
    for key, build, slot, order in (("bestiary_tool", _tool, "left", 22), ("prep", _starter, "main", 26)):
        template = f"combat/panels/{key}.html"
        registry.add_panel(
            Panel(key=key, template=template, build=build, slots={Role.WARDEN: slot}, order=order)
        )
