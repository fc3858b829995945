"""What stand-ins do after a change: write slips, act in their turn, answer calls and guess numbers."""

from dataclasses import replace
from random import Random

from campaigns.engine import dice
from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Blank
from campaigns.engine.events import EVERYONE, WARDEN, Event, Role, Viewer
from campaigns.engine.prompts import Prompt
from campaigns.engine.refusal import Refused
from campaigns.engine.stand_ins import filled_in, marked
from campaigns.engine.words import listed, names_by_value
from campaigns.games.calls import Call, audience_of, call_needs
from campaigns.table import slips, stand_ins
from campaigns.table.actions.calling import roll_calls
from campaigns.table.actions.real_dice import guess_blank
from campaigns.table.actions.sealing import put_down
from campaigns.table.current_stage import CurrentStage
from campaigns.table.records import STAND_IN_KEY
from campaigns.table.resolving import close_stage, rerun_pending
from campaigns.table.state import TableState

_WRITER = Viewer(Role.PLAYER, STAND_IN_KEY)
_TRIES = 3


def play_stand_ins(state: TableState) -> None:
    """Does all that is asked of stand-ins, within the change that asked it."""
    tried: set[str] = set()  # so that nothing is done twice, and the loop ends
    while (
        _guess_numbers(state)
        or _write_slips(state, tried)
        or _answer_calls(state, tried)
        or _act(state, tried)
    ):
        rerun_pending(state)


def choose(current: CurrentStage, prompt: Prompt, orders: str = "") -> slips.Given | None:
    """A legal slip, if one is found. Should the rules refuse its wishes, it tries the form's defaults."""
    random = Random(dice.chance.choice(range(2**32)))
    known = replace(current.procedure.known(current.play, prompt), orders=orders)
    for attempt in range(2 * _TRIES):
        wishes = current.procedure.stand_in(known, random) if attempt < _TRIES else {}
        try:
            slips.read_answer(current, prompt, given := filled_in(prompt, wishes, random))
        except Refused:
            continue
        return given
    return None


def _write(state: TableState, current: CurrentStage, prompt: Prompt, tried: set[str]) -> bool:
    if (task := f"{current.token} {prompt.key}") in tried:
        return False
    tried.add(task)
    if (given := choose(current, prompt, state.table.stand_ins.get(prompt.who, ""))) is None:
        return False
    put_down(state, current, _WRITER, prompt, given, 0)
    slip = current.record.slips[prompt.key]
    slip.name = marked(slip.name)
    if not prompt.holders:
        slip.seen_by = ()
    return True


def _write_slips(state: TableState, tried: set[str]) -> bool:
    wrote = False
    for current in state.open_stages():
        names = [
            prompt.name
            for prompt in current.stage.prompts
            if prompt.awaited and stand_ins.writes(state, prompt)
            if not (current.slip(prompt) or slips.too_late(current, prompt))
            if _write(state, current, prompt, tried)
        ]
        wrote |= bool(names)
        if names and current.stage.unnamed:
            # These slips will carry no name to mark.
            text = f"A stand-in answers for {listed(names)}."
            state.say(Event(WARDEN if current.stage.private else EVERYONE, text, tone="slip"))
    return wrote


def _act(state: TableState, tried: set[str]) -> bool:
    """Takes one action, unless results are still waiting."""
    if state.board.scene is None or (current := state.current_stage()).record.pending:
        return False
    for prompt in current.stage.prompts:
        if not (prompt.at_once and prompt.holders and stand_ins.writes(state, prompt)):
            continue
        if not _was_undone(state, current, prompt) and _write(state, current, prompt, tried):
            slip = current.record.slips[prompt.key]
            state.say(Event(EVERYONE, f"{slip.name} declared: {slip.text}", tone="slip"))
            close_stage(state, current, f"{prompt.name}'s action", prompt=prompt.key)
            return True
    return False


def _was_undone(state: TableState, current: CurrentStage, prompt: Prompt) -> bool:
    """Whether its action in this stage was taken back. To act again would leave Undo with no way past it."""
    earlier = (done for done in state.resolved(current) if not done.prompt or done.stage != current.stage.key)
    began = max((done.at for done in earlier), default=0)
    return any(
        (closing.stage, closing.prompt, closing.status) == (current.stage.key, prompt.key, "undone")
        and closing.at >= began
        for closing in current.record.closings
    )


def _answer_calls(state: TableState, tried: set[str]) -> bool:
    """Rolls the calls that are new to a stand-in. One that Undo has brought back is left to the Warden."""
    new = set() if state.undoing else {piece.id for piece in state.changed_pieces()}
    calls = [
        call
        for call in state.board.all(Call)
        if call.who in state.table.stand_ins and call.on_phone and call.id not in tried
        if call.id in new or call.who in state.handed_over
        if state.board.find(call.who, Creature)
    ]
    tried.update(call.id for call in calls)
    if not (calls := [call for call in calls if _has_its_numbers(state, call)]):
        return False
    rollers = ((call, state.board.get(call.who, Creature)) for call in calls)
    for audience, names in names_by_value(
        (who.name, audience_of(call, who)) for call, who in rollers
    ).items():
        state.say(Event(audience, f"A stand-in rolls for {listed(dict.fromkeys(names))}.", tone="slip"))
    roll_calls(state, [(call, 0) for call in calls])
    return True


def _has_its_numbers(state: TableState, call: Call) -> bool:
    while blanks := call_needs(state.board, call, state.campaign.rules).blanks:
        if not _guess(state, blanks[0]):
            return False
    return True


def _guess_numbers(state: TableState) -> bool:
    if state.board.scene is None or state.undoing:
        return False
    return any(_guess(state, blank) for blank in state.round_record(state.board.scene).blanks)


def _guess(state: TableState, blank: Blank) -> bool:
    """Only for a character. A ship's numbers are the Warden's to give, whoever bids for it."""
    is_ours = blank.who in state.table.stand_ins and state.board.find(blank.who, Creature) is not None
    return is_ours and guess_blank(state, blank)
