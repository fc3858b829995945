"""What the server does by itself when a countdown ends or a deadline passes."""

from campaigns.engine.events import EVERYONE, WARDEN, Event, Viewer
from campaigns.engine.pieces import Piece
from campaigns.engine.refusal import Refused
from campaigns.engine.words import roll_call
from campaigns.models import MissingSlip
from campaigns.table import slips, timing
from campaigns.table.actions.real_dice import guess_blank
from campaigns.table.actions.revealing import press
from campaigns.table.actions.sealing import put_down
from campaigns.table.current_stage import CurrentStage
from campaigns.table.forms import StageForm
from campaigns.table.registry import command
from campaigns.table.resolving import rerun_pending
from campaigns.table.state import THE_SCREEN, TableState


def act_if_due(state: TableState) -> bool:
    """Reveals, or stops waiting for dice, if it is time to. Says whether it was."""
    rerun_pending(state)
    if state.table.due is None or state.clock < state.table.due:
        return False
    current = next(stage for stage in state.open_stages() if timing.due_at(state, stage) == state.table.due)
    if current.record.pending:
        _stop_waiting(state, current)
    elif current.is_side:
        _close_side_scene(state, current)
    else:
        _settle_missing_slips(state, current)
        press(state, current, current.stage.buttons[0])
    return True


def _close_side_scene(state: TableState, current: CurrentStage) -> None:
    if current.would_name_a_writer or not current.record.slips:
        timing.pause(state, current.record.clock)
        text = f"Too few have answered “{current.stage.title}”, so its deadline is paused."
        state.say(Event(WARDEN if current.stage.private else EVERYONE, text, kind="deadline"))
    else:
        press(state, current, current.stage.buttons[0])


@command("auto_reveal", StageForm, players=True)
def auto_reveal(state: TableState, viewer: Viewer, form: StageForm) -> None:
    """Sent by the pages of an earlier release when their countdown ends."""
    current = state.current_stage(form.cleaned_data["stage"])
    if current.record.reveal_at is None or not act_if_due(state):
        raise Refused("Not yet.")


def _settle_missing_slips(state: TableState, current: CurrentStage) -> None:
    repeated, missing = [], []
    for prompt in current.stage.prompts:
        if not prompt.awaited or current.slip(prompt):
            continue
        repeats = state.campaign.missing_slip == MissingSlip.SAME
        if repeats and (given := slips.last_round(state, current, prompt)) is not None:
            put_down(state, current, THE_SCREEN, prompt, given, 0)
            repeated.append(prompt.name)
        else:
            missing.append(prompt.name)
    sentences = [f"The same again for {roll_call(repeated)}."] if repeated else []
    sentences += [f"No slip from {roll_call(missing)}."] if missing else []
    if sentences:
        state.say(Event(EVERYONE, " ".join(["Time is up.", *sentences]), kind="deadline"))


def _stop_waiting(state: TableState, current: CurrentStage) -> None:
    """Rolls the real dice that are not in, and guesses each missing number."""
    state.say(Event(EVERYONE, "Time is up. The app supplies what the round still needs.", kind="deadline"))
    rerun_pending(state, roll_all=True)
    while blanks := current.record.blanks:
        blank = blanks[0]
        if not guess_blank(state, blank, kind="deadline"):
            raise Refused(f"It needs {state.board.get(blank.who, Piece).name}'s {blank.label}.")
        if state.board.scene is None:
            break
        rerun_pending(state, roll_all=True)
