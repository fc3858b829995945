"""Checks, saves and other rolls that the Warden calls for, and their answers."""

from typing import Any

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Blank, Die, TableDice
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event, Viewer
from campaigns.engine.notation import Edge
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed, roll_call
from campaigns.games.calls import PANIC, Call, DiceCall, answer_call, call_needs, skill_bonus
from campaigns.table.actions.real_dice import fill_blank
from campaigns.table.forms import DiceField, IdsField, NameField, typed_face
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id

OTHER = "other"


class CallForm(forms.Form):
    who = IdsField()
    stat = forms.CharField(error_messages={"required": "Choose what they roll."})
    edge = forms.ChoiceField(choices=[(edge.value, edge.name) for edge in Edge], required=False)
    reason = NameField(required=False)
    modifier = forms.IntegerField(min_value=-20, max_value=20, required=False)
    dice = DiceField(required=False)
    target = forms.IntegerField(min_value=-9999, max_value=9999, required=False)
    under = forms.BooleanField(required=False)

    def call(self, state: TableState, creature: Creature) -> Call:
        data = self.cleaned_data
        stat = data["stat"]
        shared: dict[str, Any] = {"id": new_id(), "who": creature.id, "for_foe": creature.transient}
        shared |= {"edge": Edge("" if stat == PANIC else data["edge"]), "reason": data["reason"]}
        if stat == OTHER:
            if not data["dice"]:
                raise Refused("Say which dice, such as d6 or 2d6+1.", "dice")
            return DiceCall(
                name="roll", stat="", dice=data["dice"], target=data["target"], under=data["under"], **shared
            )
        if (title := state.system.checks.get(stat)) is None:
            raise Refused("This game has no such check.", "stat")
        if stat == PANIC and not creature.is_character:
            raise Refused("Only characters make Panic checks.", "who")
        if not state.system.check_die:
            return Call(name=title, stat=stat, **shared)
        modifier = f"{data['modifier']:+}" if data["modifier"] else ""
        return DiceCall(name=title, stat=stat, dice=state.system.check_die + modifier, **shared)


@command("call", CallForm)
def call(state: TableState, viewer: Viewer, form: CallForm) -> None:
    asked = [state.board.get(who, Creature) for who in form.cleaned_data["who"]]
    if any(creature.hidden for creature in asked):
        raise Refused("A hidden foe would be seen to roll. Use the secret dice.", "who")
    calls = [form.call(state, creature) for creature in asked]
    title, reason = calls[0].name + calls[0].edge.mark, calls[0].reason
    text = f"The Warden calls for {'an' if title[0] == 'I' else 'a'} {title}"
    text += f" from {roll_call(creature.name for creature in asked)}" + (f": {reason}." if reason else ".")
    state.step(f"Call for {title}", Outcome(state.board.put(*calls), [Event(EVERYONE, text)]))


def field_of(call: Call, key: str) -> str:
    """The form field for one call's die.

    Two calls can want the same die, and a face typed for one must not be taken for the other.
    """
    return f"{call.id}/{key}"


class AnswerForm(forms.Form):
    """Its other fields are each call's own: its skill, and by `field_of` any real dice and missing number."""

    calls = IdsField()
    roll = forms.BooleanField(required=False)  # the app rolls, even for someone who uses real dice

    def skill(self, call: Call) -> int:
        return skill_bonus(self.data.get(f"skill-{call.id}", ""))


@command("answer_call", AnswerForm, players=True)
def answer(state: TableState, viewer: Viewer, form: AnswerForm) -> None:
    """Rolls the ticked calls as one step, so that one Undo takes them all back."""
    calls, rules = [_own_call(state, viewer, id) for id in form.cleaned_data["calls"]], state.campaign.rules
    for call in calls:
        needs = call_needs(state.board, call, rules)
        try:
            for blank in needs.blanks:
                _fill(state, blank, typed_face(form, field_of(call, blank.key)))
            for die in needs.dice:
                _take_face(state, viewer, call, die, form)
        except Refused as refusal:
            key = refusal.field.removeprefix(field_of(call, ""))
            raise Refused(refusal.message, field_of(call, key)) from None
    board, events = state.board, list[Event]()
    for call in calls:
        outcome = answer_call(board, call, TableDice(_faces(state, call)), rules, form.skill(call))
        board = outcome.board
        events += outcome.events
    # The table hears the label if this is undone, so it names no hidden foe.
    seen = [call for call in calls if not _is_hidden(state, call)] or calls
    whose = f"{board.get(seen[0].who, Creature).name}'s {seen[0].name}"
    state.step(f"{len(seen)} called rolls" if len(seen) > 1 else whose, Outcome(board, events))


def _own_call(state: TableState, viewer: Viewer, id: str) -> Call:
    call = state.board.find(id, Call)
    if call is None or not (viewer.is_warden or viewer.plays(call.who)):
        raise Refused("That check has been made or withdrawn.")
    return call


def _is_hidden(state: TableState, call: Call) -> bool:
    creature = state.board.find(call.who, Creature)
    return creature is not None and creature.hidden


def _audience(state: TableState, calls: list[Call]) -> Audience:
    return WARDEN if all(_is_hidden(state, call) for call in calls) else EVERYONE


def _faces(state: TableState, call: Call) -> dict[str, int]:
    """The call's stored dice. They are kept like a round's, so the same faces come up after an undo."""
    return state.record(f"call:{call.id}").faces


def _fill(state: TableState, blank: Blank, typed: str) -> None:
    if not typed:
        name = state.board.get(blank.who, Creature).name
        raise Refused(f"{name}'s {blank.label} is not on the sheet yet. Give it first.", blank.key)
    fill_blank(state, blank, typed)


def _take_face(state: TableState, viewer: Viewer, call: Call, die: Die, form: AnswerForm) -> None:
    faces = _faces(state, call)
    by_hand = die.who in state.table.real_dice and die.key not in faces
    typed = typed_face(form, field_of(call, die.key))
    if by_hand and not typed and not form.cleaned_data["roll"]:
        raise Refused("Give the face that you rolled.", die.key)
    if typed and (by_hand or viewer.is_warden):
        face = die.read(typed)
        if faces.get(die.key, face) != face:
            text = f"The Warden amends a die: {die.shown(faces[die.key])} becomes {die.shown(face)}."
            state.say(Event(_audience(state, [call]), text))
        faces[die.key] = face


class WithdrawForm(forms.Form):
    calls = IdsField()


@command("withdraw_calls", WithdrawForm)
def withdraw(state: TableState, viewer: Viewer, form: WithdrawForm) -> None:
    calls = [state.board.get(call_id, Call) for call_id in form.cleaned_data["calls"]]
    titles = listed(dict.fromkeys(call.name for call in calls))
    event = Event(_audience(state, calls), f"The Warden waives the {titles}.")
    state.step("Waiving a check", Outcome(state.board.without(*(call.id for call in calls)), [event]))
