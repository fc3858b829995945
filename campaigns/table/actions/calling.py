"""Checks, saves and other rolls that the Warden calls for, and their answers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Blank, Die, TableDice
from campaigns.engine.events import EVERYONE, WARDEN, Audience, Event, Viewer
from campaigns.engine.notation import Edge
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused, at_field
from campaigns.engine.words import listed, names_by_value, roll_call
from campaigns.games.calls import (
    ANY_DICE,
    ONLY_CHARACTERS,
    Call,
    DiceCall,
    Secrecy,
    answer_call,
    audience_of,
    call_needs,
    skill_bonus,
)
from campaigns.games.sheet_rolls import SheetRoll
from campaigns.table.actions.real_dice import fill_blank
from campaigns.table.forms import DiceField, IdsField, NameField, typed_face
from campaigns.table.models import Step
from campaigns.table.recent_rolls import Recent, remember
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id

OTHER = "other"
_MANNERS = {Secrecy.OPEN: "", Secrecy.PRIVATE: "in private ", Secrecy.SECRET: "in secret "}


class TermsForm(forms.Form):
    """What can be chosen for any roll of a sheet."""

    edge = forms.TypedChoiceField(
        choices=[(edge.value, edge.name) for edge in Edge], coerce=Edge, empty_value=Edge.NONE, required=False
    )
    modifier = forms.IntegerField(min_value=-20, max_value=20, required=False)
    magic = forms.NullBooleanField(required=False)  # of a save; left out, it goes by which save it is

    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"edge": data["edge"], "modifier": data["modifier"] or 0, "magic": data["magic"]}


def find_roll(state: TableState, creature: Creature, key: str, field: str = "") -> SheetRoll:
    if (roll := state.system.rolls(creature).get(key)) is None:
        raise Refused(f"{creature.name} has no such check.", field)
    if roll.stat in ONLY_CHARACTERS and not creature.is_character:
        raise Refused(f"Only characters make {ONLY_CHARACTERS[roll.stat]}.", "who" if field else "")
    return roll


class CallForm(TermsForm):
    who = IdsField()
    stat = forms.CharField(error_messages={"required": "Choose what they roll."})
    reason = NameField(required=False)
    dice = DiceField(required=False)
    target = forms.IntegerField(min_value=-9999, max_value=9999, required=False)
    under = forms.BooleanField(required=False)
    secrecy = forms.ChoiceField(choices=[(kind.value, kind.name) for kind in Secrecy], required=False)

    def call(self, state: TableState, creature: Creature) -> Call:
        data = self.cleaned_data
        shared: dict[str, Any] = {"id": new_id(), "who": creature.id, "for_foe": creature.transient}
        shared |= {"reason": data["reason"], "secrecy": Secrecy(data["secrecy"])}
        if data["stat"] != OTHER:
            return find_roll(state, creature, data["stat"], "stat").call(**self.terms(), **shared)
        if not data["dice"]:
            raise Refused("Say which dice, such as d6 or 2d6+1.", "dice")
        shared |= {name: data[name] for name in ("dice", "target", "under", "edge")}
        return DiceCall(name=ANY_DICE, stat="", **shared)


@command("call", CallForm)
def call(state: TableState, viewer: Viewer, form: CallForm) -> str:
    """A secret call is rolled at once, unless a number is missing. Then it waits on the console alone."""
    asked = [state.board.get(who, Creature) for who in form.cleaned_data["who"]]
    calls = [form.call(state, creature) for creature in asked]
    first = calls[0]
    if not first.secrecy and any(creature.hidden for creature in asked):
        raise Refused("A hidden foe would be seen to roll. Make it a secret roll.", "who")
    title = first.name + first.edge.mark
    opening = f"The Warden calls {_MANNERS[first.secrecy]}for {'an' if title[0] in 'AEIO' else 'a'} {title}"
    ending = f": {first.reason}." if first.reason else "."
    # Those who are asked in private do not learn who else is.
    names = names_by_value((creature.name, audience_of(first, creature)) for creature in asked)
    events = [
        Event(audience, f"{opening} from {roll_call(some)}{ending}") for audience, some in names.items()
    ]
    state.step(f"Call for {title}", Outcome(state.board.put(*calls), events))
    if first.on_phone or any(call_needs(state.board, call, state.campaign.rules).blanks for call in calls):
        return ""
    _, results = roll_calls(state, [(call, 0) for call in calls])
    return "\n".join(event.text for event in results)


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
    calls = [own_call(state, viewer, id) for id in form.cleaned_data["calls"]]
    for call in calls:
        take_numbers(state, viewer, call, form, partial(field_of, call))
    step, events = roll_calls(state, [(call, form.skill(call)) for call in calls])
    if not viewer.is_warden and (heard := [event for event in events if viewer.hears(event.audience)]):
        text = " ".join(event.text for event in heard)
        remember(state, viewer, Recent(text=text, step=step.key, rule=heard[0].rule))


def take_numbers(
    state: TableState, viewer: Viewer, call: Call, form: forms.Form, field: Callable[[str], str]
) -> None:
    """Reads the call's missing number and real dice from the form. `field` names the field for each key."""
    needs = call_needs(state.board, call, state.campaign.rules)
    asked: list[Blank | Die] = [*needs.blanks, *needs.dice]
    for wanted in asked:
        with at_field(field(wanted.key)):
            typed = typed_face(form, field(wanted.key))
            if isinstance(wanted, Blank):
                _fill(state, wanted, typed)
            else:
                _take_face(state, viewer, call, wanted, typed, app_rolls=form.cleaned_data["roll"])


def roll_calls(state: TableState, skilled: Sequence[tuple[Call, int]]) -> tuple[Step, list[Event]]:
    """Rolls each call with its skill's bonus, all as one step, so that one Undo takes them back.

    What a player rolls unasked stays out of the scene's Undo.
    """
    board, events = state.board, list[Event]()
    for call, skill in skilled:
        outcome = answer_call(board, call, TableDice(_faces(state, call)), state.campaign.rules, skill)
        board = outcome.board
        events += outcome.events
    calls = [call for call, _ in skilled]
    # Whoever heard any of it hears the label if it is undone, so it names no roll that is kept from some.
    seen = [call for call in calls if _audience(state, call) == EVERYONE]
    if len(named := seen or calls) == 1:
        label = f"{board.get(named[0].who, Creature).name}'s {named[0].name}"
    else:
        label = f"{len(seen)} called rolls" if seen else "The Warden's call"
    aside = state.by_player and all(call.own for call in calls)
    return state.step(label, Outcome(board, events), aside=aside), events


def own_call(state: TableState, viewer: Viewer, id: str) -> Call:
    call = state.board.find(id, Call)
    if call is None or not (viewer.is_warden or (call.on_phone and viewer.plays(call.who))):
        raise Refused("That check has been made or withdrawn.")
    return call


def _audience(state: TableState, call: Call) -> Audience:
    roller = state.board.find(call.who, Creature)
    if roller is None:
        return WARDEN if call.secrecy else EVERYONE
    return audience_of(call, roller)


def _faces(state: TableState, call: Call) -> dict[str, int]:
    """The call's stored dice. They are kept like a round's, so the same faces come up after an undo."""
    return state.record(f"call:{call.id}").faces


def _fill(state: TableState, blank: Blank, typed: str) -> None:
    if not typed:
        name = state.board.get(blank.who, Creature).name
        raise Refused(f"{name}'s {blank.label} is not on the sheet yet. Give it first.", blank.key)
    fill_blank(state, blank, typed)


def _take_face(
    state: TableState, viewer: Viewer, call: Call, die: Die, typed: str, *, app_rolls: bool
) -> None:
    faces, real = _faces(state, call), die.who in state.table.real_dice and call.on_phone
    by_hand = real and die.key not in faces
    if by_hand and not typed and not app_rolls:
        raise Refused("Give the face that you rolled.", die.key)
    if typed and (by_hand or viewer.is_warden or (real and call.own)):
        face = die.read(typed)
        if faces.get(die.key, face) != face:
            what = "The Warden amends a die" if viewer.is_warden else "A real die is corrected"
            text = f"{what}: {die.shown(faces[die.key])} becomes {die.shown(face)}."
            state.say(Event(_audience(state, call), text))
        faces[die.key] = face


class WithdrawForm(forms.Form):
    calls = IdsField()


@command("withdraw_calls", WithdrawForm)
def withdraw(state: TableState, viewer: Viewer, form: WithdrawForm) -> None:
    calls = [state.board.get(call_id, Call) for call_id in form.cleaned_data["calls"]]
    titles = names_by_value((call.name, _audience(state, call)) for call in calls)
    events = [
        Event(audience, f"The Warden waives the {listed(dict.fromkeys(names))}.")
        for audience, names in titles.items()
    ]
    state.step("Waiving a check", Outcome(state.board.without(*(call.id for call in calls)), events))
