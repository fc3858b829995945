"""Starting a fight on the spot, and bringing more foes into one."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns import registry
from campaigns.engine import limits, roster
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.mobs import Mob
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.party.sheets import SheetForm
from campaigns.registry import System, command
from campaigns.table.actions.scenes import refuse_second_scene
from campaigns.table.live import Live
from campaigns.tokens import new_id


def in_fight(live: Live) -> bool:
    return bool((scene := live.board.scene) and scene.procedure in live.system.fights)


def fight(live: Live, board: Board, name: str, foes: Sequence[Creature], procedure: str = "") -> Outcome:
    """The outcome that starts a fight, under the game's usual procedure unless another is named."""
    rules = registry.procedures[procedure or live.system.fights[0]]
    return Outcome(board, then=rules.scene_type(id=new_id(), name=name, procedure=rules.key), cast=foes)


def foe_form(system: System, data: Mapping[str, Any] | None = None, board: Board | None = None) -> SheetForm:
    return system.foe_form(data, system.creature(id="", name="", side=Side.FOES), board=board)


class FoesForm(forms.Form):
    """The foe's own fields are read by its game's form."""

    count = forms.IntegerField(
        min_value=1,
        max_value=limits.CREATURES,
        required=False,
        error_messages={"max_value": f"A scene holds at most {limits.CREATURES} creatures."},
    )
    each_hp = forms.CharField(required=False)
    hidden = forms.BooleanField(required=False)

    def foes(self, system: System, board: Board | None = None) -> list[Creature]:
        foe = foe_form(system, self.data, board).edited()
        foe = replace(foe, group=foe.group or foe.name, hidden=self.cleaned_data["hidden"])
        return Mob(foe, self.cleaned_data["count"] or 1).with_hp(self.cleaned_data["each_hp"]).members


def bring_foes(live: Live, foes: Sequence[Creature], procedure: str = "") -> None:
    """Into the running fight, or into a new one that is named for the first of them."""
    if in_fight(live):
        live.step(f"Adding {foes[0].name}", roster.enter(live.board, foes, new_id))
        return
    refuse_second_scene(live)
    if procedure not in ("", *live.system.fights):
        raise Refused("This game does not fight that way.", "procedure")
    name = f"Fight: {foes[0].name}"[: limits.NAME] if foes and not foes[0].hidden else "A fight"
    live.step(f"Start of {name}", fight(live, live.board, name, foes, procedure))


class FightForm(FoesForm):
    procedure = forms.CharField(required=False)


@command("start_fight", FightForm)
def start_fight(live: Live, viewer: Viewer, form: FightForm) -> None:
    refuse_second_scene(live)
    foes = form.foes(live.system, live.board) if form.data.get("name", "").strip() else []
    bring_foes(live, foes, form.cleaned_data["procedure"])


@command("add_foes", FoesForm)
def add_foes(live: Live, viewer: Viewer, form: FoesForm) -> None:
    if not in_fight(live):
        raise Refused("Start a fight first.")
    bring_foes(live, form.foes(live.system, live.board))
