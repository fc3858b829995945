"""Bringing foes into a scene, in the open or hidden, and taking them out."""

from collections import Counter
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.pieces import Board, Removed, Scene
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.stories.deeds import Deed, actor, noting
from campaigns.engine.words import head_count, roll_call


def enter(board: Board, foes: Sequence[Creature], new_id: Callable[[], str]) -> Outcome:
    """Adds copies of `foes`, to act from the next round. A hidden one gets its label only when shown."""
    scene = _scene(board)
    on_stage = sum(creature.on_stage and not creature.retired for creature in board.all(Creature))
    if on_stage + len(foes) > limits.CREATURES:
        raise Refused(f"A scene holds at most {limits.CREATURES} creatures.", "count")
    foes = [replace(foe, id=new_id(), from_round=scene.round + 1, labelled=not foe.hidden) for foe in foes]
    hidden = [foe for foe in foes if foe.hidden]
    scene, shown = _number_foes(scene, board, [foe for foe in foes if not foe.hidden])
    events = _arrival_events(shown)
    if hidden:
        events.append(Event(WARDEN, f"Hidden: {roll_call(foe.name for foe in hidden)}."))
    return Outcome(board.put(scene, *shown, *hidden), events)


def show(board: Board, foes: Sequence[Creature], new_id: Callable[[], str]) -> Outcome:
    """Shows hidden foes.

    One that was never seen enters afresh, at the end of the roster, so that no gap in an order betrays it.
    """
    unseen = [replace(foe, hidden=False) for foe in foes if foe.hidden and not foe.labelled]
    known = [replace(foe, hidden=False) for foe in foes if foe.hidden and foe.labelled]
    entered = enter(board.without(*(foe.id for foe in unseen)).put(*known), unseen, new_id)
    return Outcome(entered.board, [*_arrival_events(known), *entered.events])


def remove(board: Board, foes: Sequence[Creature]) -> Board:
    """Takes foes off the board.

    The scene remembers those that a slip could have named, so that attacks on them pass on.
    """
    board = board.without(*(foe.id for foe in foes))
    if (scene := board.scene) is None:
        return board
    removed = {foe.id: Removed(foe.name, foe.band) for foe in foes if foe.labelled}
    return board.put(replace(scene.remembering(foes), removed=scene.removed | removed))


def staged(board: Board, scene: Scene, on: bool) -> Board:
    """Takes those who are elsewhere off stage as the scene opens, and brings them back as it ends."""
    return board.put(
        *(creature.staged(on) for creature in board.all(Creature) if creature.id in scene.elsewhere)
    )


def _scene(board: Board) -> Scene:
    if board.scene is None:
        raise Refused("Start a fight first.")
    return board.scene


def _number_foes(scene: Scene, board: Board, foes: list[Creature]) -> tuple[Scene, list[Creature]]:
    """Numbers foes that share a name, as in "Goblin 1" and "Goblin 2". The scene keeps the last numbers."""
    labels = dict(scene.labels)
    taken = {creature.name for creature in board.all(Creature) if creature.labelled} | set(labels)
    arriving = Counter(foe.name for foe in foes)
    labelled = []
    for foe in foes:
        name = foe.name
        if name in taken:
            labels.setdefault(name, 1)
        # A name is free if nobody has it, and no other foe is arriving with it.
        while name in taken or arriving[name] > (1 if name == foe.name else 0):
            labels[foe.name] = labels.get(foe.name, 0) + 1
            name = f"{foe.name} {labels[foe.name]}"
        taken.add(name)
        labels.setdefault(name, 1)
        labelled.append(replace(foe, name=name))
    return replace(scene, labels=labels), labelled


def _arrival_events(foes: Sequence[Creature]) -> list[Event]:
    verb = "appears" if len(foes) == 1 else "appear"
    event = Event(EVERYONE, f"{head_count(foe.name for foe in foes)} {verb}.")
    return [noting(event, *(Deed("enter", actor(foe)) for foe in foes))] if foes else []
