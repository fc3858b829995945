"""Dungeon turns: ten minutes in which lights burn, conditions run out and something may come."""

from collections.abc import Collection

from msgspec.structs import replace

from campaigns.engine.conditions import run_down
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Span
from campaigns.engine.words import counted
from campaigns.party.rules import lights

RULE = "campaigns#dungeon-turns"
MINUTES = 10
TURNS_BETWEEN_RESTS = 5


class Turns(Piece, frozen=True, kw_only=True, tag="dungeon_turns"):
    """The count of turns. It stays between delves, to keep the Warden's settings."""

    id: str = "dungeon-turns"
    name: str = "the count of turns"
    counting: bool = False
    turn: int = 0  # how many have passed in this delve
    ever: int = 0  # in all delves; it names each turn's die
    unrested: int = 0  # turns since the last rest
    # The rest is the Warden's secret.
    every: int = 2  # turns between wandering checks
    chance: int = 1  # in 6; 0 for no checks
    unchecked: int = 0  # turns since the last check
    result: str = ""  # of this turn's check
    met: bool = False

    @property
    def rest_due(self) -> bool:
        return self.unrested >= TURNS_BETWEEN_RESTS

    @property
    def elapsed(self) -> str:
        hours, minutes = divmod(self.turn * MINUTES, 60)
        if not hours:
            return f"{minutes} min"
        return f"{hours:,} h {minutes} min" if minutes else f"{hours:,} h"


def turns_of(board: Board) -> Turns:
    return board.find("dungeon-turns", Turns) or Turns()


def counted_turns(board: Board) -> Turns:
    if not (turns := turns_of(board)).counting:
        raise Refused("Turns are not being counted. Begin under Time.")
    return turns


def begin(board: Board) -> Outcome:
    if (last := turns_of(board)).counting:
        raise Refused("Turns are being counted already.")
    turns = Turns(counting=True, ever=last.ever, every=last.every, chance=last.chance)
    return Outcome(board.put(turns), [Event(EVERYONE, "Time now passes in turns of ten minutes.", RULE)])


def stop(board: Board) -> Outcome:
    turns = counted_turns(board)
    text = f"The count ends after {counted(turns.turn, 'turn')}: {turns.elapsed}."
    board = board.put(replace(turns, counting=False))
    shared = (light.id for light in board.all(lights.SharedLight))
    return Outcome(board.without(*shared), [Event(EVERYONE, text, RULE)])


def pass_turn(board: Board, dice: Dice, *, resting: bool = False) -> Outcome:
    before = counted_turns(board)
    turns = replace(
        before, turn=before.turn + 1, ever=before.ever + 1, unrested=0 if resting else before.unrested + 1
    )
    turns = _checked(turns, dice)
    burnt = lights.burn(board.put(turns))
    ended = run_down(burnt.board, Span.TURNS)
    text = f"Turn {turns.turn:,}: {'the party rests for ten minutes' if resting else 'ten minutes pass'}."
    events = [Event(EVERYONE, text, RULE), *burnt.events, *ended.events]
    if lights.burning(board) and not lights.burning(ended.board):
        events.append(Event(EVERYONE, "No light is left burning.", lights.RULE, "bad"))
    if turns.unrested == TURNS_BETWEEN_RESTS:
        events.append(Event(EVERYONE, "A rest is due: one turn in six.", RULE))
    if turns.result:
        events.append(Event(WARDEN, turns.result, RULE, "bad" if turns.met else ""))
    return Outcome(ended.board, events)


def _checked(turns: Turns, dice: Dice) -> Turns:
    if turns.chance < 1 or turns.unchecked + 1 < turns.every:
        return replace(turns, unchecked=turns.unchecked + 1, result="", met=False)
    face = dice.roll("party", "wandering", 6, secret=True)
    met = face <= turns.chance
    result = f"Wandering check, {turns.chance} in 6: {face}. {'Something comes!' if met else 'Nothing.'}"
    return replace(turns, unchecked=0, result=result, met=met)


def checks_words(turns: Turns) -> str:
    if turns.chance < 1:
        return "off"
    return f"{turns.chance} in 6, every {f'{turns.every:,} turns' if turns.every > 1 else 'turn'}"


def set_checks(board: Board, every: int, chance: int) -> Outcome:
    turns = replace(turns_of(board), every=every, chance=chance)
    return Outcome(board.put(turns), [Event(WARDEN, f"Wandering checks: {checks_words(turns)}.", RULE)])


def set_turn(board: Board, turn: int) -> Outcome:
    """Corrects the count. No light burns and no check is made."""
    turns = replace(counted_turns(board), turn=turn)
    return Outcome(board.put(turns), [Event(EVERYONE, f"The Warden sets the count to turn {turn:,}.", RULE)])


def overnight(board: Board, only: Collection[str] | None = None) -> Outcome:
    """Whatever is lit burns out, the count of turns starts again, and no rest is due."""
    if (turns := turns_of(board)).counting:
        board = board.put(replace(turns, turn=0, unrested=0, result="", met=False))
    return lights.burn(board, only, out=True)


def after_days(board: Board, days: int, only: Collection[str] | None = None) -> Outcome:
    """What whole days do to every piece, or `only` to those: lights go out, and conditions run down."""
    if days < 1:
        return Outcome(board)
    burnt = overnight(board, only)
    ended = run_down(burnt.board, Span.DAYS, days, lambda creature, _: only is None or creature.id in only)
    return Outcome(ended.board, [*burnt.events, *ended.events])


def after_travel(board: Board, days: int) -> Outcome:
    """As `after_days`, and the party has left the place where turns were counted."""
    passed = after_days(board, days)
    if not turns_of(passed.board).counting:
        return passed
    stopped = stop(passed.board)
    return Outcome(stopped.board, [*passed.events, *stopped.events])
