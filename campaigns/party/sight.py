"""The party's panels: the date, and what is waiting for the Warden's word."""

from campaigns.engine.adventurers import Adventurer
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.words import listed
from campaigns.journal import digest
from campaigns.party.rules import souls, xp
from campaigns.party.rules.clock import Clock, clock
from campaigns.party.rules.travel import journey_on
from campaigns.table.live import Live


def old_school(live: Live) -> bool:
    return issubclass(live.system.creature, Adventurer)


def has_souls(live: Live) -> bool:
    return old_school(live) and souls.tracked(live.campaign.system, live.campaign.rules)


def members(live: Live) -> list[Creature]:
    return [one for one in live.board.all(Creature) if one.side is Side.PARTY]


def attends(live: Live, member: Creature) -> bool:
    """Whether they are ticked to begin with, when the party shares something."""
    return member.present and member.id not in live.once(digest.read).absent


def earners(live: Live) -> list[tuple[str, str, bool, bool]]:
    return [
        (earner.id, earner.name, earner.retainer, attends(live, earner)) for earner in xp.earners(live.board)
    ]


def _sharers(live: Live, stake: xp.Stake) -> list[tuple[str, str, bool, bool]]:
    return [
        (id, name, retainer, here if stake.sharers is None else id in stake.sharers)
        for id, name, retainer, here in earners(live)
    ]


def _whereabouts(live: Live) -> str:
    journey = journey_on(live.board)
    return f"On the way to {journey.name}" if journey else clock(live.board).place


def tools(live: Live, viewer: Viewer) -> object:
    return {"date": clock(live.board).date, "place": _whereabouts(live), "xp": old_school(live)}


def due(live: Live, viewer: Viewer) -> object:
    """Between scenes, for the Warden."""
    if live.board.scene:
        return None
    stakes, journey = live.board.all(xp.Stake), journey_on(live.board)
    ready = [(one.id, one.name, one.level + 1) for one in xp.earners(live.board) if xp.is_due(one)]
    fallen = [(one.id, one.name) for one in members(live) if one.down and not one.dead and not one.retired]
    if not (stakes or journey or ready or fallen):
        return None
    return {
        "stakes": [(stake, _sharers(live, stake)) for stake in stakes],
        "journey": journey and {"to": journey.name, "day": journey.days, "night": not journey.night_due},
        "ready": ready,
        "fallen": fallen,
    }


def _known(live: Live) -> list[str]:
    names = listed(one.name for one in xp.earners(live.board) if xp.is_due(one))
    ready = [f"Enough XP for a new level: {names}."] if names else []
    if not has_souls(live):
        return ready
    told = ((one, souls.spirit_of(live.board, one).revealed) for one in members(live) if not one.retired)
    return ready + [f"{one.name} is known to be {words}." for one, words in told if words]


def today(live: Live, viewer: Viewer) -> object:
    """Between scenes, for phones and the table screen. A campaign that keeps no time shows no date."""
    if live.board.scene:
        return None
    known, dated = live.once(_known), bool(live.board.all(Clock))
    if not (known or dated):
        return None
    return {"date": clock(live.board).date if dated else "", "place": _whereabouts(live), "known": known}
