"""What the Warden and the players do in an old-school fight besides writing slips."""

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Side
from campaigns.engine.dice import Wanted
from campaigns.engine.events import EVERYONE, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.members import old_school
from campaigns.table import registry
from campaigns.table.current_stage import CurrentStage
from campaigns.table.forms import IdsField, StageForm
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.table.undo import step_dice
from combat.rules.morale import modifiers
from combat.rules.old_school import by_hand, rout
from combat.rules.old_school.procedure import OldSchool, switch
from combat.rules.old_school.skirmish import Skirmish, fight_on
from combat.rules.speed_dice import orders


def _fight_stage(state: TableState, form: StageForm, kind: type[Skirmish] = Skirmish) -> CurrentStage:
    """The current stage. Refuses if the form is stale, or the scene is not this kind of fight."""
    current = state.current_stage(form.cleaned_data["stage"])
    fight_on(state.board, kind)
    return current


class FighterForm(StageForm):
    who = forms.CharField()
    on = forms.BooleanField(required=False)


class ModifierForm(StageForm):
    key = forms.CharField(required=False)
    who = forms.CharField(required=False)  # in place of `key`, for one character's own
    size = forms.IntegerField()


@command("modifier", ModifierForm)
def modifier(state: TableState, viewer: Viewer, form: ModifierForm) -> None:
    _fight_stage(state, form)
    key, who, size = (form.cleaned_data[name] for name in ("key", "who", "size"))
    outcome = (
        modifiers.resize_personal(state.board, who, size) if who else modifiers.resize(state.board, key, size)
    )
    state.step("An initiative modifier", outcome)


class SurpriseForm(StageForm):
    side = forms.TypedChoiceField(
        choices=[(side.value, side) for side in Side], coerce=Side, required=False, empty_value=None
    )


@command("surprise", SurpriseForm)
def surprise(state: TableState, viewer: Viewer, form: SurpriseForm) -> None:
    _fight_stage(state, form)
    state.step("Surprise", modifiers.set_surprise(state.board, form.cleaned_data["side"]))


class ClaimForm(FighterForm):
    key = forms.CharField()


@command("claim", ClaimForm, players=True)
def claim(state: TableState, viewer: Viewer, form: ClaimForm) -> None:
    _fight_stage(state, form)
    who = form.cleaned_data["who"]
    if not viewer.plays(who):
        raise Refused("You can claim only for your own character.")
    outcome = modifiers.claim(state.board, who, form.cleaned_data["key"])
    if outcome.board != state.board:
        state.step(f"{state.board.get(who, Adventurer).name}'s claim", outcome)


@command("answer_claim", FighterForm)
def answer_claim(state: TableState, viewer: Viewer, form: FighterForm) -> None:
    _fight_stage(state, form)
    who, accepted = form.cleaned_data["who"], form.cleaned_data["on"]
    state.step(
        "The answer to a claim", modifiers.rule_on_claim(state.board, state.campaign.rules, who, accepted)
    )


class PlaceForm(StageForm):
    key = forms.CharField(strip=False)
    to = forms.IntegerField(min_value=0, max_value=limits.CREATURES)


@command("reorder", PlaceForm)
def reorder(state: TableState, viewer: Viewer, form: PlaceForm) -> None:
    _fight_stage(state, form)
    state.step(
        "The order of turns", by_hand.move(state.board, form.cleaned_data["key"], form.cleaned_data["to"])
    )


@command("interrupt", FighterForm)
def interrupt(state: TableState, viewer: Viewer, form: FighterForm) -> None:
    play = _fight_stage(state, form, orders.CountScene).play
    state.step("An interruption", orders.interrupt(play, form.cleaned_data["who"], form.cleaned_data["on"]))


class AimForm(FighterForm):
    targets = IdsField(required=False)


@command("change_target", AimForm)
def change_target(state: TableState, viewer: Viewer, form: AimForm) -> None:
    play = _fight_stage(state, form, orders.CountScene).play
    targets = tuple(form.cleaned_data["targets"])
    state.step("A change of target", orders.change_target(play, form.cleaned_data["who"], targets))


class RoutForm(StageForm):
    band = forms.CharField()
    morale = forms.IntegerField(min_value=2, max_value=12, required=False)  # if the sheets lack it
    flee = forms.BooleanField(required=False)  # with no roll


@command("rout", RoutForm)
def rout_check(state: TableState, viewer: Viewer, form: RoutForm) -> None:
    _fight_stage(state, form)
    board, band = state.board, form.cleaned_data["band"]
    if morale := form.cleaned_data["morale"]:
        board = board.put(*(replace(member, morale=morale) for member in rout.who_might_run(board, band)))
    try:
        outcome = (
            rout.flee(board, band)
            if form.cleaned_data["flee"]
            else rout.rout_check(board, band, step_dice(state))
        )
    except Wanted:
        raise Refused("Give their morale, from 2 to 12.", "morale") from None
    state.step("A rout check", outcome)


class ProcedureForm(StageForm):
    procedure = forms.CharField()


@command("change_procedure", ProcedureForm)
def change_procedure(state: TableState, viewer: Viewer, form: ProcedureForm) -> None:
    current = _fight_stage(state, form)
    procedure = registry.procedures.get(form.cleaned_data["procedure"])
    if not isinstance(procedure, OldSchool):
        raise Refused("This game does not fight that way.", "procedure")
    if current.record.pending:
        raise Refused("The next round is already opening. Undo that first.")
    if procedure is not current.procedure:
        state.step(procedure.title, switch(state.board, procedure))


class CrampedForm(StageForm):
    on = forms.BooleanField(required=False)


@command("cramped", CrampedForm)
def cramped(state: TableState, viewer: Viewer, form: CrampedForm) -> None:
    scene = replace(_fight_stage(state, form).play.scene, cramped=form.cleaned_data["on"])
    text = (
        "It is cramped here: Giant weapons have disadvantage." if scene.cramped else "There is room to swing."
    )
    state.step(
        "Room to fight", Outcome(state.board.put(scene), [Event(EVERYONE, text, "old-school#weapons")])
    )


def require_old_school(state: TableState) -> None:
    if not old_school(state):
        raise Refused("That is for old-school campaigns.")
