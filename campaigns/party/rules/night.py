"""A night's rest: the day ends, spells come back, and the hurt heal by what the Warden gives."""

from msgspec.structs import replace

from campaigns.engine.conditions import run_down
from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.sheet_entries import Span
from campaigns.games.old_school.spell_slots import rested
from campaigns.party.rules.clock import clock, live_through, time_event
from campaigns.party.rules.dungeon import overnight
from campaigns.party.rules.load import walkers
from campaigns.party.rules.story_events import story_event
from campaigns.party.rules.travel import journey_on

RULE = "campaigns#a-nights-rest"
TURNS_A_NIGHT = 48
_STORY, _GIST = "The party rested for the night.", "rested night"


def rest(board: Board, healing: str, dice: Dice) -> Outcome:
    """`healing` is a number or dice for each who is hurt, or "" for none."""
    board = board.put(replace(clock(board), night_healing=healing))
    night = _on_the_road(board) if journey_on(board) else _until_morning(board)
    if not healing:
        return night
    tonight = clock(board).day
    if clock(board).healed_on == tonight and journey_on(board):
        again = Event(EVERYONE, "This night has done its healing already.", RULE)
        return Outcome(night.board, (*night.events, again))
    healed = _heal(night.board.put(replace(clock(night.board), healed_on=tonight)), healing, dice)
    return Outcome(healed.board, (*night.events, *healed.events))


def _until_morning(board: Board) -> Outcome:
    now = clock(board).later(1)
    text = f"The party rests for the night. It is {now.today}."
    event = time_event(text, _STORY, 1, now, gist=_GIST, for_everyone=True)
    lived = live_through(board.put(now), 1)
    return Outcome(lived.board, (replace(event, rule=RULE), *lived.events))


def _on_the_road(board: Board) -> Outcome:
    """The journey has counted this night already, in the date, in conditions and in rations."""
    event = story_event("story", "The party rests for the night, on the way.", _STORY, gist=_GIST)
    slept = rested(board)
    burnt = overnight(slept.board)
    ended = run_down(burnt.board, Span.TURNS, TURNS_A_NIGHT)
    return Outcome(ended.board, (replace(event, rule=RULE), *slept.events, *burnt.events, *ended.events))


def _heal(board: Board, healing: str, dice: Dice) -> Outcome:
    """Those who are down are left for the Warden, who has yet to say whether they live."""
    events = []
    for sleeper in walkers(board):
        if sleeper.hp_lost and not sleeper.down:
            amount = dice.total(sleeper.id, "night's healing", healing)
            board = board.put(after := sleeper.healed(amount.value))
            now = f", now at Hp {after.hp} of {after.max_hp}" if after.max_hp and not after.transient else ""
            events.append(Event(EVERYONE, f"{sleeper.name}: healed {amount.sum}{now}.", RULE))
    return Outcome(board, events)
