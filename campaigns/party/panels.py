"""The party's panels: the date and place, and whatever waits for the Warden to decide."""

from campaigns.engine.creatures import party
from campaigns.engine.events import Viewer
from campaigns.engine.words import listed
from campaigns.party.members import due_a_level, earners, has_souls, old_school
from campaigns.party.rules import souls, xp
from campaigns.party.rules.clock import Clock, clock
from campaigns.party.rules.travel import journey_on
from campaigns.table.state import TableState


def _sharers(state: TableState, pending: xp.PendingXp) -> list[tuple[str, str, bool, bool]]:
    """Like `earners`, but XP held over from an earlier session ticks those who were there then."""
    return [
        (id, name, retainer, attending if pending.sharers is None else id in pending.sharers)
        for id, name, retainer, attending in earners(state)
    ]


def whereabouts(state: TableState) -> str:
    journey = journey_on(state.board)
    return f"On the way to {journey.name}" if journey else clock(state.board).place


def date(state: TableState) -> str:
    return clock(state.board).date


def party_note(state: TableState) -> str:
    """What the Party dialog is for in this game."""
    return "levels" if old_school(state) else "Stress"


def due(state: TableState, viewer: Viewer) -> object:
    """What the Warden has yet to deal with between scenes: XP, a journey, levels and the fallen."""
    if state.board.scene:
        return None
    pending_xp, journey = state.board.all(xp.PendingXp), journey_on(state.board)
    ready = [(member.id, member.name, member.level + 1) for member in state.once(due_a_level)]
    fallen = [
        (member.id, member.name)
        for member in party(state.board)
        if member.down and not member.dead and not member.retired
    ]
    if not (pending_xp or journey or ready or fallen):
        return None
    return {
        "stakes": [(pending, _sharers(state, pending)) for pending in pending_xp],
        "journey": journey and {"to": journey.name, "day": journey.days, "night": not journey.night_due},
        "ready": ready,
        "fallen": fallen,
    }


def _public_facts(state: TableState) -> list[str]:
    names = listed(member.name for member in state.once(due_a_level))
    ready = [f"Enough XP for a new level: {names}."] if names else []
    if not has_souls(state):
        return ready
    revealed = (
        (member, souls.record_of(state.board, member).revealed)
        for member in party(state.board)
        if not member.retired
    )
    return ready + [f"{member.name} is known to be {words}." for member, words in revealed if words]


def today(state: TableState, viewer: Viewer) -> object:
    """The date, place and public facts, for phones and the table screen between scenes.

    A campaign that keeps no time shows no date.
    """
    if state.board.scene:
        return None
    known, dated = state.once(_public_facts), bool(state.board.all(Clock))
    if not (known or dated):
        return None
    return {"date": clock(state.board).date if dated else "", "place": whereabouts(state), "known": known}
