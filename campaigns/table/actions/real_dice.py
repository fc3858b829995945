"""Giving the faces of real dice, and numbers that a sheet lacks, when the rules wait for them."""

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Blank, Die, chance
from campaigns.engine.events import WARDEN, Audience, Event, Viewer, half_secret, private_to
from campaigns.engine.pieces import Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import unlabelled
from campaigns.table.actions.amending import describe_roll
from campaigns.table.current_stage import CurrentStage
from campaigns.table.forms import StageForm, typed_face
from campaigns.table.registry import command
from campaigns.table.resolving import rerun_pending
from campaigns.table.state import TableState


def answers_for(current: CurrentStage, viewer: Viewer, wanted: Die | Blank) -> bool:
    """Whether this viewer may give the face or the number that is wanted."""
    who = wanted.who if isinstance(wanted, Blank) else current.procedure.roller(current.play, wanted.who)
    return viewer.acts_for(who)


class FacesForm(StageForm):
    """Its other fields are named for the dice and numbers that are wanted."""

    roll = forms.BooleanField(required=False)  # the app rolls any that are left empty


@command("faces", FacesForm, players=True)
def give_faces(state: TableState, viewer: Viewer, form: FacesForm) -> None:
    current = state.current_stage(form.cleaned_data["stage"])
    dice = [die for die in current.record.wanted if answers_for(current, viewer, die)]
    blanks = [blank for blank in current.record.blanks if answers_for(current, viewer, blank)]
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
        private = f"{public}: {die.shown(faces[die.key])} becomes {die.shown(face)}."
        # Some rules keep a face from the table until later, so only the Warden is told it now.
        state.say(*half_secret(f"{public}.", private))
        faces[die.key] = face


def fill_blank(state: TableState, blank: Blank, typed: str) -> None:
    """Writes the number on the sheet, and on those of its mob that lack it."""
    least, most = state.system.creature.bounds(blank.field)
    typed = typed.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    if not typed.removeprefix("-").isdecimal() or len(typed) > 4 or not least <= int(typed) <= most:
        raise Refused(f"{blank.label}: give a whole number from {least} to {most}.", blank.key)
    piece = state.board.get(blank.who, Piece)
    event = Event(_who_hears_of(piece), f"{piece.name}'s {blank.label} is {int(typed)}.")
    alike = [member for member in mob_of(state, piece) if getattr(member, blank.field) is None]
    board = state.board.put(*(member.given(blank.field, int(typed)) for member in (piece, *alike)))
    # Damage that was waiting for this number lands with it, and what that rolls can be undone.
    filled = Outcome(board, [event])
    outcome = state.system.after_harm(state, filled)
    aside = isinstance(piece, Creature) and not piece.transient and outcome == filled
    state.step(f"{piece.name}'s {blank.label}", outcome, aside=aside)


def guess_blank(state: TableState, blank: Blank, kind: str = "") -> bool:
    """Writes an ordinary value for a missing number, and says whether there is one."""
    piece = state.board.get(blank.who, Piece)
    if getattr(piece, blank.field) is not None or blank.field not in piece.GUESSES:
        return False
    fill_blank(state, blank, str(piece.GUESSES[blank.field]))
    state.say(
        Event(_who_hears_of(piece), f"That {blank.label} is a guess. Correct it on the sheet.", kind=kind)
    )
    return True


def _who_hears_of(piece: Piece) -> Audience:
    """Who may be told a number on this piece's sheet."""
    return WARDEN if piece.transient else private_to(piece.id)


def mob_of(state: TableState, piece: Piece) -> list[Creature]:
    def kind(creature: Creature) -> tuple[str, str]:
        return creature.band, unlabelled(creature.name)

    if not (isinstance(piece, Creature) and piece.transient):
        return []
    return [creature for creature in state.board.all(Creature) if kind(creature) == kind(piece)]
