"""The primary button, and what a run of the rules may then wait for."""

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Blank, Die, chance
from campaigns.engine.events import WARDEN, Audience, Event, Viewer, half_secret
from campaigns.engine.pieces import Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import Button
from campaigns.engine.refusal import Refused
from campaigns.engine.words import unlabelled
from campaigns.table.actions.amending import describe_roll
from campaigns.table.forms import StageForm, typed_face
from campaigns.table.registry import command
from campaigns.table.resolving import close_stage, rerun_pending, run_rules
from campaigns.table.state import CurrentStage, TableState


class ButtonForm(StageForm):
    choice = forms.CharField(required=False)


@command("advance", ButtonForm)
def advance(state: TableState, viewer: Viewer, form: ButtonForm) -> None:
    current = state.current_stage(form.cleaned_data["stage"])
    button = next((one for one in current.stage.buttons if one.choice == form.cleaned_data["choice"]), None)
    if button is None or current.record.pending:
        raise Refused("That is already under way." if button else "That is no longer a choice.")
    _press(state, current, button)


def _press(state: TableState, current: CurrentStage, button: Button) -> None:
    number = current.play.scene.round
    label = f"{button.label} (round {number})" if number and not current.stage.opens_round else button.label
    close_stage(state, current, label, choice=button.choice)


@command("auto_reveal", StageForm, players=True)
def auto_reveal(state: TableState, viewer: Viewer, form: StageForm) -> None:
    """Every open page asks when the countdown ends, so it needs no timer that a restart would lose."""
    current = state.current_stage(form.cleaned_data["stage"])
    due = current.record.reveal_at
    if not state.campaign.auto_reveal or due is None or state.now.timestamp() < due or current.record.pending:
        raise Refused("Not yet.")
    _press(state, current, current.stage.buttons[0])


@command("show", StageForm)
def show(state: TableState, viewer: Viewer, form: StageForm) -> None:
    drafts = [
        one
        for one in state.current_stage(form.cleaned_data["stage"]).record.pending
        if one.status == "review"
    ]
    if not drafts:
        raise Refused("There is no draft to show.")
    run_rules(state, state.current_stage(), drafts[0], show=True)


def answers_for(current: CurrentStage, viewer: Viewer, wanted: Die | Blank) -> bool:
    if isinstance(wanted, Blank):
        return viewer.is_warden or viewer.plays(wanted.who)
    return viewer.is_warden or viewer.plays(current.procedure.roller(current.play, wanted.who))


class FacesForm(StageForm):
    """Its other fields are named for the dice and numbers that are wanted."""

    roll = forms.BooleanField(required=False)  # the app rolls any that are left empty


@command("faces", FacesForm, players=True)
def give_faces(state: TableState, viewer: Viewer, form: FacesForm) -> None:
    current = state.current_stage(form.cleaned_data["stage"])
    pending = current.record.pending
    dice = [die for closing in pending for die in closing.wanted if answers_for(current, viewer, die)]
    blanks = [blank for closing in pending for blank in closing.blanks if answers_for(current, viewer, blank)]
    keys = [die.key for die in dice] + [blank.key for blank in blanks]
    typed = {key: text for key in keys if (text := typed_face(form, key))}
    if not dice and not blanks:
        raise Refused("Those dice are already in.")
    if not typed and not (dice and form.cleaned_data["roll"]):
        raise Refused("Give the number first.", keys[-1])
    for die in dice:
        if die.key in typed:
            current.record.faces[die.key] = die.read(typed[die.key])
            current.record.typed.append(die.key)
        elif form.cleaned_data["roll"]:
            current.record.faces[die.key] = chance.choice(die.faces)
    for blank in {blank.key: blank for blank in blanks if blank.key in typed}.values():
        fill_blank(state, blank, typed[blank.key])
    if viewer.is_warden and form.cleaned_data["roll"]:
        rerun_pending(state, roll_all=True)


def correctable(current: CurrentStage, viewer: Viewer) -> list[Die]:
    """The real dice that the viewer has given for a stage that still waits for others."""
    dice = (die for closing in current.record.pending if closing.status == "waiting" for die in closing.dice)
    return [die for die in dice if answers_for(current, viewer, die)]


@command("correct_faces", StageForm, players=True)
def correct_faces(state: TableState, viewer: Viewer, form: StageForm) -> None:
    current = state.current_stage(form.cleaned_data["stage"])
    if not (dice := correctable(current, viewer)):
        raise Refused("Too late: the dice are all in. The Warden can amend one.")
    faces = current.record.faces
    given = {die: die.read(typed) for die in dice if (typed := form.data.get(die.key, "").strip())}
    if not (changed := {die: face for die, face in given.items() if face != faces[die.key]}):
        raise Refused("Nothing is changed.")
    for die, face in changed.items():
        public = f"A real die is corrected ({describe_roll(state, die)})"
        whole = f"{public}: {die.shown(faces[die.key])} becomes {die.shown(face)}."
        # Some rules keep a face from the table until later, so only the Warden is told it now.
        state.say(*half_secret(f"{public}.", whole))
        faces[die.key] = face


def fill_blank(state: TableState, blank: Blank, typed: str) -> None:
    """Writes the number on the sheet, and on those of its mob that lack it."""
    least, most = state.system.creature.bounds(blank.field)
    typed = typed.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    if not typed.removeprefix("-").isdecimal() or len(typed) > 4 or not least <= int(typed) <= most:
        raise Refused(f"{blank.label}: give a whole number from {least} to {most}.", blank.key)
    piece = state.board.get(blank.who, Piece)
    audience = WARDEN if piece.transient else Audience(warden=True, table=False, characters=(piece.id,))
    event = Event(audience, f"{piece.name}'s {blank.label} is {int(typed)}.")
    alike = [one for one in _mob_of(state, piece) if getattr(one, blank.field) is None]
    board = state.board.put(*(one.given(blank.field, int(typed)) for one in (piece, *alike)))
    # Damage that was waiting for this number lands with it, and what that rolls can be undone.
    filled = Outcome(board, [event])
    outcome = state.system.after_harm(state, filled)
    aside = isinstance(piece, Creature) and not piece.transient and outcome == filled
    state.step(f"{piece.name}'s {blank.label}", outcome, aside=aside)


def _mob_of(state: TableState, piece: Piece) -> list[Creature]:
    def kind(one: Creature) -> tuple[str, str]:
        return one.band, unlabelled(one.name)

    if not (isinstance(piece, Creature) and piece.transient):
        return []
    return [one for one in state.board.all(Creature) if kind(one) == kind(piece)]
