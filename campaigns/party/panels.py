"""The party's panels: the date, and what is waiting for the Warden's word."""

from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.words import listed
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.plugins import Attendance
from campaigns.party.rules import souls, xp
from campaigns.party.rules.clock import Clock, clock
from campaigns.party.rules.travel import journey_on
from campaigns.table import registry
from campaigns.table.state import TableState


def old_school(state: TableState) -> bool:
    return issubclass(state.system.creature, Adventurer)


def has_souls(state: TableState) -> bool:
    return old_school(state) and souls.tracked(state.campaign.system, state.campaign.rules)


def members(state: TableState) -> list[Creature]:
    return [one for one in state.board.all(Creature) if one.side is Side.PARTY]


def attends(state: TableState, member: Creature) -> bool:
    """Whether they are ticked to begin with, when the party shares something."""
    return member.present and member.id not in registry.only(Attendance).absent(state)


def earners(state: TableState) -> list[tuple[str, str, bool, bool]]:
    return [
        (earner.id, earner.name, earner.retainer, attends(state, earner))
        for earner in xp.earners(state.board)
    ]


def _sharers(state: TableState, stake: xp.PendingXp) -> list[tuple[str, str, bool, bool]]:
    return [
        (id, name, retainer, here if stake.sharers is None else id in stake.sharers)
        for id, name, retainer, here in earners(state)
    ]


def _whereabouts(state: TableState) -> str:
    journey = journey_on(state.board)
    return f"On the way to {journey.name}" if journey else clock(state.board).place


def tools(state: TableState, viewer: Viewer) -> object:
    return {"date": clock(state.board).date, "place": _whereabouts(state), "xp": old_school(state)}


def due(state: TableState, viewer: Viewer) -> object:
    """Between scenes, for the Warden."""
    if state.board.scene:
        return None
    stakes, journey = state.board.all(xp.PendingXp), journey_on(state.board)
    ready = [(one.id, one.name, one.level + 1) for one in xp.earners(state.board) if xp.is_due(one)]
    fallen = [(one.id, one.name) for one in members(state) if one.down and not one.dead and not one.retired]
    if not (stakes or journey or ready or fallen):
        return None
    return {
        "stakes": [(stake, _sharers(state, stake)) for stake in stakes],
        "journey": journey and {"to": journey.name, "day": journey.days, "night": not journey.night_due},
        "ready": ready,
        "fallen": fallen,
    }


def _known(state: TableState) -> list[str]:
    names = listed(one.name for one in xp.earners(state.board) if xp.is_due(one))
    ready = [f"Enough XP for a new level: {names}."] if names else []
    if not has_souls(state):
        return ready
    told = ((one, souls.record_of(state.board, one).revealed) for one in members(state) if not one.retired)
    return ready + [f"{one.name} is known to be {words}." for one, words in told if words]


def today(state: TableState, viewer: Viewer) -> object:
    """Between scenes, for phones and the table screen. A campaign that keeps no time shows no date."""
    if state.board.scene:
        return None
    known, dated = state.once(_known), bool(state.board.all(Clock))
    if not (known or dated):
        return None
    return {"date": clock(state.board).date if dated else "", "place": _whereabouts(state), "known": known}
