"""The primary button, and what a run of the rules may then wait for."""

from django import forms

from campaigns.engine.adventurers import RANGES
from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Blank, Die, chance
from campaigns.engine.events import WARDEN, Audience, Event, Viewer, half_secret
from campaigns.engine.pieces import Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.prompts import Button
from campaigns.engine.refusal import Refused
from campaigns.engine.words import unlabelled
from campaigns.registry import command
from campaigns.table.actions.amending import describe_roll
from campaigns.table.closings import catch_up, close, run
from campaigns.table.forms import StageForm, typed_face
from campaigns.table.live import Live, Moment

_LARGEST_STAT = 999


class ButtonForm(StageForm):
    choice = forms.CharField(required=False)


@command("advance", ButtonForm)
def advance(live: Live, viewer: Viewer, form: ButtonForm) -> None:
    moment = live.moment(form.cleaned_data["stage"])
    button = next((one for one in moment.stage.buttons if one.choice == form.cleaned_data["choice"]), None)
    if button is None or moment.record.pending:
        raise Refused("That is already under way." if button else "That is no longer a choice.")
    _press(live, moment, button)


def _press(live: Live, moment: Moment, button: Button) -> None:
    number = moment.play.scene.round
    label = f"{button.label} (round {number})" if number and not moment.stage.opens_round else button.label
    close(live, moment, label, choice=button.choice)


@command("auto_reveal", StageForm, players=True)
def auto_reveal(live: Live, viewer: Viewer, form: StageForm) -> None:
    """Every open page asks when the countdown ends, so it needs no timer that a restart would lose."""
    moment = live.moment(form.cleaned_data["stage"])
    due = moment.record.reveal_at
    if not live.campaign.auto_reveal or due is None or live.now.timestamp() < due or moment.record.pending:
        raise Refused("Not yet.")
    _press(live, moment, moment.stage.buttons[0])


@command("show", StageForm)
def show(live: Live, viewer: Viewer, form: StageForm) -> None:
    drafts = [one for one in live.moment(form.cleaned_data["stage"]).record.pending if one.status == "review"]
    if not drafts:
        raise Refused("There is no draft to show.")
    run(live, live.moment(), drafts[0], show=True)


def answers_for(moment: Moment, viewer: Viewer, wanted: Die | Blank) -> bool:
    if isinstance(wanted, Blank):
        return viewer.is_warden or viewer.plays(wanted.who)
    return viewer.is_warden or viewer.plays(moment.procedure.roller(moment.play, wanted.who))


class FacesForm(StageForm):
    """Its other fields are named for the dice and numbers that are wanted."""

    roll = forms.BooleanField(required=False)  # the app rolls any that are left empty


@command("faces", FacesForm, players=True)
def give_faces(live: Live, viewer: Viewer, form: FacesForm) -> None:
    moment = live.moment(form.cleaned_data["stage"])
    pending = moment.record.pending
    dice = [die for closing in pending for die in closing.wanted if answers_for(moment, viewer, die)]
    blanks = [blank for closing in pending for blank in closing.blanks if answers_for(moment, viewer, blank)]
    keys = [die.key for die in dice] + [blank.key for blank in blanks]
    typed = {key: text for key in keys if (text := typed_face(form, key))}
    if not dice and not blanks:
        raise Refused("Those dice are already in.")
    if not typed and not (dice and form.cleaned_data["roll"]):
        raise Refused("Give the number first.", keys[-1])
    for die in dice:
        if die.key in typed:
            moment.record.faces[die.key] = die.read(typed[die.key])
            moment.record.typed.append(die.key)
        elif form.cleaned_data["roll"]:
            moment.record.faces[die.key] = chance.choice(die.faces)
    for blank in {blank.key: blank for blank in blanks if blank.key in typed}.values():
        fill_blank(live, blank, typed[blank.key])
    if viewer.is_warden and form.cleaned_data["roll"]:
        catch_up(live, roll_all=True)


def correctable(moment: Moment, viewer: Viewer) -> list[Die]:
    """The real dice that the viewer has given for a stage that still waits for others."""
    dice = (die for closing in moment.record.pending if closing.status == "waiting" for die in closing.dice)
    return [die for die in dice if answers_for(moment, viewer, die)]


@command("correct_faces", StageForm, players=True)
def correct_faces(live: Live, viewer: Viewer, form: StageForm) -> None:
    moment = live.moment(form.cleaned_data["stage"])
    if not (dice := correctable(moment, viewer)):
        raise Refused("Too late: the dice are all in. The Warden can amend one.")
    faces = moment.record.faces
    given = {die: die.read(typed) for die in dice if (typed := form.data.get(die.key, "").strip())}
    if not (changed := {die: face for die, face in given.items() if face != faces[die.key]}):
        raise Refused("Nothing is changed.")
    for die, face in changed.items():
        public = f"A real die is corrected ({describe_roll(live, die)})"
        whole = f"{public}: {die.shown(faces[die.key])} becomes {die.shown(face)}."
        # Some rules keep a face from the table until later, so only the Warden is told it now.
        live.say(*half_secret(f"{public}.", whole))
        faces[die.key] = face


def bounds(blank: Blank) -> tuple[int, int]:
    return RANGES.get(blank.field, (0, _LARGEST_STAT))


def fill_blank(live: Live, blank: Blank, typed: str) -> None:
    """Writes the number on the sheet, and on those of its mob that lack it."""
    least, most = bounds(blank)
    typed = typed.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    if not typed.removeprefix("-").isdecimal() or len(typed) > 4 or not least <= int(typed) <= most:
        raise Refused(f"{blank.label}: give a whole number from {least} to {most}.", blank.key)
    piece = live.board.get(blank.who, Piece)
    audience = WARDEN if piece.transient else Audience(warden=True, table=False, characters=(piece.id,))
    event = Event(audience, f"{piece.name}'s {blank.label} is {int(typed)}.")
    alike = [one for one in _mob_of(live, piece) if getattr(one, blank.field) is None]
    board = live.board.put(*(one.given(blank.field, int(typed)) for one in (piece, *alike)))
    # Damage that was waiting for this number lands with it, and what that rolls can be undone.
    filled = Outcome(board, [event])
    outcome = live.system.after_harm(live, filled)
    aside = isinstance(piece, Creature) and not piece.transient and outcome == filled
    live.step(f"{piece.name}'s {blank.label}", outcome, aside=aside)


def _mob_of(live: Live, piece: Piece) -> list[Creature]:
    def kind(one: Creature) -> tuple[str, str]:
        return one.band, unlabelled(one.name)

    if not (isinstance(piece, Creature) and piece.transient):
        return []
    return [one for one in live.board.all(Creature) if kind(one) == kind(piece)]
