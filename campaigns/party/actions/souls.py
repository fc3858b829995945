"""Applying a fate to a character, setting their soul by hand, and revealing it."""

from django import forms

from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.party.members import MemberForm
from campaigns.party.rules import souls
from campaigns.party.rules.doctrine import Fate, Nature, Result, Soul
from campaigns.table.registry import command
from campaigns.table.state import TableState


def _choice(kind: type[Fate | Nature | Soul]) -> forms.TypedChoiceField:
    choices = [(option.value, option.value) for option in kind]
    return forms.TypedChoiceField(choices=choices, coerce=kind, error_messages={"required": "Choose one."})


class FateForm(MemberForm):
    fate = _choice(Fate)
    works = forms.NullBooleanField(required=False, widget=forms.TextInput)  # blank lets the rules decide


@command("befall", FateForm)
def befall(state: TableState, viewer: Viewer, form: FateForm) -> None:
    character, fate = form.member(state), form.cleaned_data["fate"]
    outcome = souls.befall(state.board, character.id, fate, form.cleaned_data["works"])
    if outcome.facts["result"] is Result.ASK:
        raise Refused("Doctrine has no answer for a lost soul. Say whether it works.", "works")
    state.step(f"{souls.TITLES[fate]} ({character.name})", outcome)


class DecreeForm(MemberForm):
    nature = _choice(Nature)
    soul = _choice(Soul)


@command("decree_soul", DecreeForm)
def decree_soul(state: TableState, viewer: Viewer, form: DecreeForm) -> None:
    character, data = form.member(state), form.cleaned_data
    state.step(
        f"{character.name}'s soul", souls.decree(state.board, character.id, data["nature"], data["soul"])
    )


@command("reveal_soul", MemberForm)
def reveal_soul(state: TableState, viewer: Viewer, form: MemberForm) -> None:
    character = form.member(state)
    state.step(f"Revealing {character.name}'s soul", souls.reveal(state.board, character.id))
