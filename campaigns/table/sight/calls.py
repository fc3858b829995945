"""Rolls that have been called for, and the dialog that calls for one."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.calls import PANIC, WOUND, Call, DiceCall, call_needs, call_odds
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.events import Viewer
from campaigns.engine.spacers import SKILL_BONUSES, Spacer
from campaigns.engine.words import listed
from campaigns.table.actions.calling import field_of
from campaigns.table.live import Live
from campaigns.table.sight.rolls import Entry, blank_entry, die_entry


class Asked(Struct, frozen=True):
    id: str
    name: str
    title: str
    reason: str
    odds: str
    skills: list[tuple[int, str]]  # each bonus once, with the skills that give it
    dice: list[Entry]
    blanks: list[Entry]
    by_hand: bool


def calls(live: Live, viewer: Viewer) -> list[Asked] | None:
    return [
        _asked(live, call, one)
        for call in live.board.all(Call)
        if (viewer.is_warden or viewer.plays(call.who)) and (one := live.board.find(call.who, Creature))
    ] or None


def _asked(live: Live, call: Call, one: Creature) -> Asked:
    needs = call_needs(live.board, call, live.campaign.rules)
    takes_skill = call.stat not in (PANIC, WOUND) and not isinstance(call, DiceCall)
    return Asked(
        call.id,
        one.name,
        call.name + call.edge.mark,
        call.reason,
        call_odds(call, one),
        _skills(one) if takes_skill and isinstance(one, Spacer) else [],
        [replace(die_entry(live, die), key=field_of(call, die.key)) for die in needs.dice],
        [replace(blank_entry(live, blank), key=field_of(call, blank.key)) for blank in needs.blanks],
        one.id in live.table.real_dice,
    )


def _skills(spacer: Spacer) -> list[tuple[int, str]]:
    named = {bonus: [one.name for one in spacer.skills if one.bonus == bonus] for bonus in SKILL_BONUSES}
    return [(bonus, listed(names, "or")) for bonus, names in named.items() if names]


def caller(live: Live, viewer: Viewer, argument: str) -> object:
    standing = [one for one in live.board.all(Creature) if one.standing]
    return {
        "party": [(one.id, one.name, one.is_character) for one in standing if one.side is Side.PARTY],
        "foes": [(one.id, one.name, False) for one in standing if one.side is Side.FOES],
        "checks": dict(live.system.checks),
        "modified": not issubclass(live.system.creature, Spacer),
    }
