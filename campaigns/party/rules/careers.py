"""What outlasts a scene: conditions, death, retirement, and the character who comes next."""

from msgspec.structs import replace

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.party.rules.story_events import story_event

MOST_CONDITIONS = 20


def afflict(board: Board, who: str, condition: str) -> Outcome:
    one = board.get(who, Creature)
    if not condition:
        raise Refused("Name the condition, such as “paralysed”.", "condition")
    if condition.casefold() in map(str.casefold, one.conditions):
        raise Refused(f"{one.name} is already {condition}.", "condition")
    if len(one.conditions) >= MOST_CONDITIONS:
        raise Refused(f"A sheet holds at most {MOST_CONDITIONS} conditions.", "condition")
    return Outcome(board.put(one.with_condition(condition)), (_condition(one, condition, ended=False),))


def relieve(board: Board, who: str, condition: str) -> Outcome:
    one = board.get(who, Creature)
    if condition not in one.conditions:
        raise Refused(f"{one.name} is no longer {condition}.")
    rest = tuple(other for other in one.conditions if other != condition)
    return Outcome(board.put(replace(one, conditions=rest)), (_condition(one, condition, ended=True),))


def _condition(one: Creature, condition: str, ended: bool) -> Event:
    state = f"no longer {condition}" if ended else condition
    return story_event(
        "condition",
        f"{one.name} is {state}.",
        f"{one.name} was {'' if ended else 'left '}{state}.",
        "conditions",
        to=WARDEN if one.hidden else EVERYONE,
        name=one.name,
        condition=condition,
        ended=ended,
    )


def with_life(one: Creature, alive: bool) -> Creature:
    """Someone raised is back on their feet, if barely."""
    if one.dead != alive:
        return one
    return replace(one.healed(1) if alive and one.down else one, dead=not alive)


def death(name: str) -> Event:
    return story_event("death", f"{name} is dead.", f"{name} died.", "death", "grave", name=name)


def set_alive(board: Board, who: str, alive: bool) -> Outcome:
    """Life and death in a game that has no doctrine of souls."""
    one = board.get(who, Creature)
    if one.dead != alive:
        raise Refused(f"{one.name} is already {'dead' if one.dead else 'alive'}.")
    back = story_event(
        "raising",
        f"{one.name} lives again.",
        f"{one.name} came back from the dead.",
        "death",
        "grave",
        name=one.name,
        alive=True,
    )
    return Outcome(board.put(with_life(one, alive)), (back if alive else death(one.name),))


def retire(board: Board, who: str, successor: Creature | None = None) -> Outcome:
    """The sheet is kept. A successor takes over the player."""
    one = board.get(who, Creature)
    if one.retired:
        raise Refused(f"{one.name} has already retired.")
    does, did = ("is laid to rest", "was laid to rest") if one.dead else ("retires", "retired")
    text, story = f"{one.name} {does}", f"{one.name} {did}"
    board = board.put(replace(one, retired=True))
    if successor:
        _check_name(board, successor.name, "successor")
        board = board.put(replace(successor, player=one.player))
        text += f", and {successor.name} joins the party"
        story += f", and {successor.name} joined the party"
    heir = successor.name if successor else ""
    return Outcome(
        board, (story_event("retired", f"{text}.", f"{story}.", "retiring", name=one.name, successor=heir),)
    )


def recall(board: Board, who: str) -> Outcome:
    one = board.get(who, Creature)
    if not one.retired:
        raise Refused(f"{one.name} has not retired.")
    _check_name(board, one.name)
    text, story = f"{one.name} is back with the party.", f"{one.name} came back to the party."
    return Outcome(
        board.put(replace(one, retired=False)), (story_event("recalled", text, story, name=one.name),)
    )


def _check_name(board: Board, name: str, field: str = "") -> None:
    if any(one.name.casefold() == name.casefold() for one in characters(board)):
        raise Refused(f"There is already a character called {name}.", field)
