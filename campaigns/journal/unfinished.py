"""What is still open as a session ends. Each thing is closed with it, or carried over with a warning."""

from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.pieces import Piece, Scene
from campaigns.engine.procedure import Outcome
from campaigns.games.calls import Call
from campaigns.journal import sessions
from campaigns.journal.plugins import AtSessionEnd, Unfinished
from campaigns.party.rules.dungeon import Turns
from campaigns.party.rules.levels import HitPointRoll
from campaigns.party.rules.travel import Journey
from campaigns.party.rules.xp import PendingXp, due, present
from campaigns.pictures.actions import put_all_away
from campaigns.table import registry
from campaigns.table.state import TableState


def running_scene(scene: Scene, state: TableState) -> Unfinished:
    current = state.current_stage()
    played = current.procedure.rounds_played(current.play)
    is_part_way = played == scene.round and not current.stage.opens_round
    when = f", {'in' if is_part_way else 'after'} round {played}" if played else ""
    return Unfinished(
        f"“{scene.name}” is still running{when}. It carries on next session.",
        f"Play stopped in the middle of “{scene.name}”{when}.",
    )


def journey_under_way(journey: Journey, state: TableState) -> Unfinished:
    return Unfinished(
        f"The journey to {journey.name} has reached day {journey.days}. It carries on next session."
    )


def unawarded_xp(pending: PendingXp, state: TableState) -> Unfinished:
    def hold_over() -> None:
        """Keeps the XP for those who came today, whoever comes next time."""
        absent = sessions.absent(sessions.current(state.campaign))
        sharers = tuple(earner.id for earner in present(state.board) if earner.id not in absent)
        state.step(
            "Holding the XP over", Outcome(state.board.put(replace(pending, sharers=sharers))), aside=True
        )

    return Unfinished(
        f"{pending.amount:,} XP for {pending.name} is not yet awarded, so it will not be in this report.",
        settle=hold_over if pending.sharers is None else None,
    )


def ungranted_level(roll: HitPointRoll, state: TableState) -> Unfinished | None:
    for character in due(state.board, state.system.key):
        if roll.is_for(character):
            return Unfinished(
                f"{character.name}'s level {roll.level} is not yet granted, so it will not be in this report."
            )
    return None


def counted_turns(turns: Turns, state: TableState) -> Unfinished | None:
    if not (turns.counting and turns.turn):
        return None
    return Unfinished(f"Dungeon turns have reached turn {turns.turn:,}. The count carries on next session.")


def unrolled_call(call: Call, state: TableState) -> Unfinished | None:
    roller = state.board.find(call.who, Creature)
    return Unfinished(f"{roller.name}'s {call.name} is not yet rolled. It waits.") if roller else None


def left_open(state: TableState) -> list[Unfinished]:
    describers = {plugin.piece_type: plugin.describe for plugin in registry.every(AtSessionEnd)}

    def described(piece: Piece) -> Unfinished | None:
        narrowest = next((kind for kind in type(piece).__mro__ if kind in describers), None)
        return describers[narrowest](piece, state) if narrowest else None

    return [thing for piece in state.board if (thing := described(piece))]


def wind_up(state: TableState) -> None:
    """Settles what is open and clears the screens, in time for the session's report."""
    for thing in left_open(state):
        if thing.settle:
            thing.settle()
    put_all_away(state)
    state.write_log()
