"""What befalls a character: conditions, death and what follows it, and retirement."""

from django import forms

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.party.rules import careers, souls
from campaigns.party.rules.doctrine import Fate, Nature, Result, Soul
from campaigns.table.forms import NameField
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.tokens import new_id


def member(state: TableState, who: str) -> Creature:
    one = state.board.get(who, Creature)
    if one.side is not Side.PARTY:
        raise Refused("That is for members of the party.")
    return one


class MemberForm(forms.Form):
    who = forms.CharField()

    def member(self, state: TableState) -> Creature:
        return member(state, self.cleaned_data["who"])


class ConditionForm(MemberForm):
    condition = NameField()


@command("afflict", ConditionForm)
def afflict(state: TableState, viewer: Viewer, form: ConditionForm) -> None:
    one = form.member(state)
    state.step(
        f"{one.name}'s condition", careers.afflict(state.board, one.id, form.cleaned_data["condition"])
    )


class ReliefForm(MemberForm):
    condition = forms.CharField(strip=False)  # as it stands on the sheet, however it got there


@command("relieve", ReliefForm)
def relieve(state: TableState, viewer: Viewer, form: ReliefForm) -> None:
    one = form.member(state)
    state.step(
        f"{one.name}'s condition", careers.relieve(state.board, one.id, form.cleaned_data["condition"])
    )


class LifeForm(MemberForm):
    alive = forms.BooleanField(required=False)


@command("set_alive", LifeForm)
def set_alive(state: TableState, viewer: Viewer, form: LifeForm) -> None:
    one, alive = form.member(state), form.cleaned_data["alive"]
    label = f"Raising {one.name}" if alive else f"{one.name}'s death"
    state.step(label, careers.set_alive(state.board, one.id, alive))


def _choice(kind: type[Fate | Nature | Soul]) -> forms.TypedChoiceField:
    choices = [(one.value, one.value) for one in kind]
    return forms.TypedChoiceField(choices=choices, coerce=kind, error_messages={"required": "Choose one."})


class FateForm(MemberForm):
    fate = _choice(Fate)
    works = forms.NullBooleanField(required=False, widget=forms.TextInput)  # blank leaves it to doctrine


@command("befall", FateForm)
def befall(state: TableState, viewer: Viewer, form: FateForm) -> None:
    one, fate = form.member(state), form.cleaned_data["fate"]
    outcome = souls.befall(state.board, one.id, fate, form.cleaned_data["works"])
    if outcome.facts["result"] is Result.ASK:
        raise Refused("Doctrine has no answer for a lost soul. Say whether it works.", "works")
    state.step(f"{souls.TITLES[fate]} ({one.name})", outcome)


class DecreeForm(MemberForm):
    nature = _choice(Nature)
    soul = _choice(Soul)


@command("decree_soul", DecreeForm)
def decree_soul(state: TableState, viewer: Viewer, form: DecreeForm) -> None:
    one, given = form.member(state), form.cleaned_data
    state.step(f"{one.name}'s soul", souls.decree(state.board, one.id, given["nature"], given["soul"]))


@command("reveal_soul", MemberForm)
def reveal_soul(state: TableState, viewer: Viewer, form: MemberForm) -> None:
    one = form.member(state)
    state.step(f"Revealing {one.name}'s soul", souls.reveal(state.board, one.id))


class RetireForm(MemberForm):
    successor = NameField(required=False)


@command("retire", RetireForm)
def retire(state: TableState, viewer: Viewer, form: RetireForm) -> None:
    one, name = form.member(state), form.cleaned_data["successor"]
    successor = state.system.creature(id=new_id(), name=name) if name else None
    state.step(f"Retiring {one.name}", careers.retire(state.board, one.id, successor))
    # The seat keeps the old character as well, so that an undo or a recall finds them their player.
    if successor:
        for seat in state.seats_of(one.id):
            seat.characters.append(successor.id)
            seat.save(update_fields=["characters"])


@command("recall", MemberForm)
def recall(state: TableState, viewer: Viewer, form: MemberForm) -> None:
    one = form.member(state)
    state.step(f"Recalling {one.name}", careers.recall(state.board, one.id))
