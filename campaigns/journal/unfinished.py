"""What is still open as a session ends. Each thing is either closed with it, or carried over and told of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import singledispatch

from msgspec.structs import replace

from campaigns.engine.calls import Call
from campaigns.engine.creatures import Creature
from campaigns.engine.pieces import Piece, Scene
from campaigns.engine.procedure import Outcome
from campaigns.journal import sessions
from campaigns.party.rules.travel import Journey
from campaigns.party.rules.xp import Stake, present
from campaigns.table.live import Live


@dataclass(frozen=True)
class Unfinished:
    advice: str  # for the Warden, before they end the session
    story: str = ""  # public, for the report and for "Previously"
    settle: Callable[[], object] | None = None  # closes it, or readies it for the next session


@singledispatch
def unfinished(piece: Piece, live: Live) -> Unfinished | None:
    """Other apps register their own kinds of piece."""
    return None


@unfinished.register
def _scene(scene: Scene, live: Live) -> Unfinished:
    when = f", in round {scene.round}" if scene.round else ""
    return Unfinished(
        f"“{scene.name}” is still running{when}. It carries on next session.",
        f"Play stopped in the middle of “{scene.name}”{when}.",
    )


@unfinished.register
def _journey(journey: Journey, live: Live) -> Unfinished:
    return Unfinished(
        f"The journey to {journey.name} has reached day {journey.days}. It carries on next session."
    )


@unfinished.register
def _stake(stake: Stake, live: Live) -> Unfinished:
    def hold_over() -> None:
        """It is for those who came today, whoever comes next time."""
        absent = sessions.absent(sessions.current(live.campaign))
        sharers = tuple(earner.id for earner in present(live.board) if earner.id not in absent)
        live.step("Holding the XP over", Outcome(live.board.put(replace(stake, sharers=sharers))), aside=True)

    return Unfinished(
        f"{stake.amount:,} XP for {stake.name} is not yet awarded, so it will not be in this report.",
        settle=hold_over if stake.sharers is None else None,
    )


@unfinished.register
def _call(call: Call, live: Live) -> Unfinished | None:
    roller = live.board.find(call.who, Creature)
    return Unfinished(f"{roller.name}'s {call.name} is not yet rolled. It waits.") if roller else None


def left_open(live: Live) -> list[Unfinished]:
    return [thing for piece in live.board if (thing := unfinished(piece, live))]


def wind_up(live: Live) -> None:
    """Settles what is open, in time for the session's report."""
    for thing in left_open(live):
        if thing.settle:
            thing.settle()
    live.write_log()
