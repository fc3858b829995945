"""Amending a die or an outcome: the stage that rolled it and all that followed are played again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from campaigns.engine.dice import Die, Verdict
from campaigns.engine.events import EVERYONE, WARDEN, Event, Viewer, half_secret
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Piece
from campaigns.engine.refusal import Refused, at_field
from campaigns.table.current_stage import CurrentStage
from campaigns.table.forms import StageForm
from campaigns.table.hand_edits import HandEdit, put_back, rewind
from campaigns.table.records import Closing, RoundRecord
from campaigns.table.registry import command
from campaigns.table.resolving import close_stage, run_rules
from campaigns.table.state import TableState
from campaigns.table.undo import keep_lines


@dataclass(frozen=True)
class Amendable:
    """A die or an outcome of this round that the Warden may change."""

    field: str  # its name in the form
    record: RoundRecord
    closing: Closing
    roll: Die | Verdict

    @property
    def value(self) -> str:
        if isinstance(self.roll, Die):
            return str(self.roll.shown(self.record.faces[self.roll.key]))
        return self.record.rulings.get(self.roll.key, self.roll.value)


def amendables(state: TableState, current: CurrentStage) -> list[Amendable]:
    """The round's dice and outcomes in order, from those that opened it."""
    found: dict[str, Amendable] = {}
    for closing in current.record.closings:
        for roll in closing.rolls:
            if roll.key not in found or found[roll.key].closing.status == "undone":
                found[roll.key] = Amendable(roll.key, current.record, closing, roll)
    # The opening's dice are kept with the round before, and may share a name with the next opening's.
    before = state.round_record(current.play.scene, back=1)
    opening = [
        Amendable(f"opening/{roll.key}" if roll.key in found else roll.key, before, closing, roll)
        for closing in state.opening(current)
        for roll in closing.rolls
    ]
    return [*opening, *found.values()]


def describe_roll(state: TableState, roll: Die | Verdict) -> str:
    piece = state.board.find(roll.who, Piece)
    return f"{piece.name if piece else roll.who.capitalize()}, {roll.purpose.replace('_', ' ')}"


@command("amend", StageForm)
def amend(state: TableState, viewer: Viewer, form: StageForm) -> None:
    current = state.current_stage(form.cleaned_data["stage"])
    changes = [
        (amendable, typed)
        for amendable in amendables(state, current)
        if (typed := _new_value(amendable, form))
    ]
    if not changes:
        raise Refused("Nothing is changed.")
    # Dice first, because a new face clears the rulings made on the old one.
    changes.sort(key=lambda change: isinstance(change[0].roll, Verdict))
    events = [event for amendable, typed in changes for event in _store(state, amendable, typed)]
    done = state.resolved(current)
    amended = {id(amendable.closing) for amendable, _ in changes}
    to_replay = list(dropwhile(lambda closing: id(closing) not in amended, done))
    rewound = rewind(state, to_replay)
    state.say(*events)
    _play_again(state, rewound, current.play.rules, in_secret=not _heard_by_players(events))
    if state.board.scene:
        _clear_stages_left_out(state, current, state.current_stage())


def _new_value(amendable: Amendable, form: StageForm) -> str:
    """What the form gives for this die or outcome, or "" if that is no change."""
    typed = form.data.get(amendable.field, "").strip()
    if isinstance(amendable.roll, Verdict):
        typed = typed if typed in amendable.roll.choices else ""
    elif typed:
        with at_field(amendable.field):
            typed = str(amendable.roll.shown(amendable.roll.read(typed)))
    return "" if typed == amendable.value else typed


def _store(state: TableState, amendable: Amendable, typed: str) -> Sequence[Event]:
    """Writes the new face or ruling to the round's record, and returns the events that announce it."""
    roll, record = amendable.roll, amendable.record
    if isinstance(roll, Die):
        public = f"The Warden amends a die ({describe_roll(state, roll)})"
        private, secret = f"{public}: {amendable.value} becomes {typed}.", roll.secret
        record.faces[roll.key] = roll.read(typed)
        stale = f"{roll.who}/{roll.purpose}/"
        record.rulings = {key: value for key, value in record.rulings.items() if not key.startswith(stale)}
    else:
        public = f"The Warden overrules a result ({describe_roll(state, roll)})"
        private = f"{public}: {typed}."
        secret = any(
            die.secret and (die.who, die.purpose) == (roll.who, roll.purpose)
            for die in amendable.closing.dice
        )
        record.rulings[roll.key] = typed
    # A closing with no step is still a draft, which only the Warden has seen.
    if secret or not amendable.closing.step:
        return [Event(WARDEN, private)]
    return half_secret(f"{public}.", private)


def _play_again(
    state: TableState, rewound: list[Closing | HandEdit], rules: HouseRules, *, in_secret: bool
) -> None:
    """Replays the rewound closings and hand edits in order.

    If the round now goes another way, its remaining closings are dropped. A hand edit never is.
    """
    on_course = True
    for place, past in enumerate(rewound, 1):
        if isinstance(past, HandEdit):
            put_back(state, past, in_secret=in_secret)
        elif on_course:
            on_course = _close_again(state, past, rewound[place:], rules, in_secret=in_secret)


def _close_again(
    state: TableState,
    closing: Closing,
    later: list[Closing | HandEdit],
    rules: HouseRules,
    *,
    in_secret: bool,
) -> bool:
    """Replays one closing, and returns whether those after it can be replayed too."""
    if (current := state.stage_for(closing.prompt)) is None or current.stage.key != closing.stage:
        return False
    if closing.prompt and closing.prompt not in [prompt.key for prompt in current.stage.prompts]:
        return True
    redone = close_stage(
        state, current, closing.label, choice=closing.choice, prompt=closing.prompt, again=rules
    )
    if redone.wanted and later:
        state.say(Event(EVERYONE, "That calls for more dice. Play has gone on, so the app rolls them."))
        run_rules(state, current, redone, at_once=True, roll_all=True, rules=rules)
    if redone.blanks and later:
        blank = redone.blanks[0]
        raise Refused(
            f"That needs {state.board.get(blank.who, Piece).name}'s {blank.label}. Put it on the sheet first."
        )
    if redone.status != "done":
        return False
    redone.at = closing.at  # so that each tap is still shown, and undone, by itself
    if in_secret and _heard_by_players(redone.events) == _heard_by_players(closing.events):
        keep_lines(state, closing.step, redone.step)
    return True


def _clear_stages_left_out(state: TableState, was: CurrentStage, now: CurrentStage) -> None:
    """Drops the slips and locks of stages that the amended round no longer passes through."""
    if (record := now.record) is not was.record or record.pending or now.stage.key == was.stage.key:
        return
    kept = {now.stage.key, *(closing.stage for closing in record.done)}
    stale = [record.slips.pop(key) for key, slip in list(record.slips.items()) if slip.stage not in kept]
    record.locked = [stage for stage in record.locked if stage in kept]
    record.warden_locked = [stage for stage in record.warden_locked if stage in kept]
    if any(not slip.at_once for slip in stale):
        state.say(Event(EVERYONE, "That changes the order, so those declarations are made again."))


def _heard_by_players(events: list[Event]) -> list[Event]:
    return [event for event in events if event.audience != WARDEN]
