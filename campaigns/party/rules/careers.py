"""What outlasts a scene: death, retirement, and the character who comes next."""

from msgspec.structs import replace

from campaigns.engine.creatures import Creature, characters
from campaigns.engine.events import Event
from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.party.rules.story_events import story_event


def with_life(character: Creature, alive: bool) -> Creature:
    """The character, marked alive or dead. Someone raised while down gets 1 point back, so as to stand."""
    if character.dead != alive:
        return character
    return replace(character.healed(1) if alive and character.down else character, dead=not alive)


def death(name: str) -> Event:
    return story_event("death", f"{name} is dead.", f"{name} died.", "death", "grave", name=name)


def set_alive(board: Board, who: str, alive: bool) -> Outcome:
    """Kills or raises a character, in a game that does not track souls."""
    character = board.get(who, Creature)
    if character.dead != alive:
        raise Refused(f"{character.name} is already {'dead' if character.dead else 'alive'}.")
    back = story_event(
        "raising",
        f"{character.name} lives again.",
        f"{character.name} came back from the dead.",
        "death",
        "grave",
        name=character.name,
        alive=True,
    )
    return Outcome(board.put(with_life(character, alive)), (back if alive else death(character.name),))


def retire(board: Board, who: str, successor: Creature | None = None) -> Outcome:
    """Retires a character and keeps their sheet. A successor gets the same player."""
    character = board.get(who, Creature)
    if character.retired:
        raise Refused(f"{character.name} has already retired.")
    does, did = ("is laid to rest", "was laid to rest") if character.dead else ("retires", "retired")
    text, story = f"{character.name} {does}", f"{character.name} {did}"
    board = board.put(replace(character, retired=True))
    if successor:
        _refuse_taken_name(board, successor.name, "successor")
        board = board.put(replace(successor, player=character.player))
        text += f", and {successor.name} joins the party"
    heir, id = (successor.name, successor.id) if successor else ("", "")
    return Outcome(
        board,
        (
            story_event(
                "retired", f"{text}.", f"{story}.", "retiring", name=character.name, successor=heir, who=id
            ),
        ),
    )


def recall(board: Board, who: str) -> Outcome:
    character = board.get(who, Creature)
    if not character.retired:
        raise Refused(f"{character.name} has not retired.")
    _refuse_taken_name(board, character.name)
    text, story = f"{character.name} is back with the party.", f"{character.name} came back to the party."
    return Outcome(
        board.put(replace(character, retired=False)),
        (story_event("recalled", text, story, name=character.name),),
    )


def _refuse_taken_name(board: Board, name: str, field: str = "") -> None:
    if any(character.name.casefold() == name.casefold() for character in characters(board)):
        raise Refused(f"There is already a character called {name}.", field)
