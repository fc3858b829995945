"""The Warden's dialogs for time, travel, XP and each character's fate."""

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.words import counted
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.actions.fates import member
from campaigns.party.panels import attends, earners, has_souls, members, old_school
from campaigns.party.rules import load, souls, xp
from campaigns.party.rules.clock import clock
from campaigns.party.rules.doctrine import Fate, Nature, Result, Soul, for_the_dead, rule_on
from campaigns.party.rules.travel import COSTS, journey_on
from campaigns.table.state import TableState

_VERDICTS = {Result.DONE: "", Result.FAILS: "Fails. ", Result.ASK: "Yours to decide. "}


def time(state: TableState, viewer: Viewer, about: str) -> object:
    now = clock(state.board)
    months = now.calendar.months if now.calendar else ()
    date = now.calendar and now.calendar.date(now.day)
    return {
        "date": now.date,
        "day": now.day,
        "who": [(one.id, one.name, attends(state, one)) for one in members(state) if not one.retired],
        "months": "\n".join(f"{month.name} {month.days}" for month in months),
        "of_month": date.day if date else "",
        "month": months[date.month].name if date else "",
        "year": date.year if date and now.calendar and now.calendar.counts_years else "",
    }


def travel(state: TableState, viewer: Viewer, about: str) -> object:
    loads, under_way = load.loads(state.board), journey_on(state.board)
    return {
        "origin": clock(state.board).place,
        "chance": clock(state.board).encounter_chance,
        "under_way": under_way.name if under_way else "",
        "hexes": old_school(state),
        "costs": COSTS,
        "speed": load.party_speed(state.board),
        "loads": [
            (one.name, loads[one.id], load.speed_of(loads[one.id])) for one in load.walkers(state.board)
        ],
    }


def award(state: TableState, viewer: Viewer, about: str) -> object:
    return {"earners": earners(state)}


def party(state: TableState, viewer: Viewer, about: str) -> object:
    return {
        "members": [
            (one.id, one.name, _standing(state, one))
            for one in sorted(members(state), key=lambda one: one.retired)
        ]
    }


def _standing(state: TableState, one: Creature) -> list[str]:
    gap = clock(state.board).missed.get(one.id, 0)
    facts = {
        "retired": one.retired,
        "dead": one.dead,
        "down": one.down and not one.dead,
        f"{counted(abs(gap), 'day')} {'behind' if gap > 0 else 'ahead of'} the world": gap,
    }
    if isinstance(one, Adventurer):
        needed = xp.threshold(one)
        facts[f"level {one.level}"] = True
        facts[f"{one.xp:,} of {needed:,} XP" if needed else f"{one.xp:,} XP"] = True
        facts[souls.record_of(state.board, one).words] = has_souls(state)
    return [*(fact for fact, holds in facts.items() if holds), *one.conditions]


def character(state: TableState, viewer: Viewer, who: str) -> object:
    one = member(state, who)
    return {
        "id": one.id,
        "name": one.name,
        "standing": _standing(state, one),
        "conditions": one.conditions,
        "dead": one.dead,
        "fallen": one.dead or one.down,
        "retired": one.retired,
        "level": one.level + 1 if isinstance(one, Adventurer) and not one.dead else None,
        "soul": _soul(state, one) if has_souls(state) else None,
    }


def _soul(state: TableState, one: Creature) -> object:
    """With what each fate would do, so that the Warden sees it before it is applied."""
    spirit, life = souls.record_of(state.board, one), souls.life_of(state.board, one)
    rulings = {fate: rule_on(life, fate) for fate in Fate if for_the_dead(fate) == one.dead}
    return {
        "spirit": spirit,
        "untold": spirit.revealed != spirit.words,
        "fates": [(fate, souls.TITLES[fate], _VERDICTS[it.result] + it.why) for fate, it in rulings.items()],
        "natures": list(Nature),
        "states": list(Soul),
    }


def level(state: TableState, viewer: Viewer, who: str) -> object:
    one = state.board.get(who, Adventurer)
    return {
        "id": one.id,
        "name": one.name,
        "level": one.level + 1,
        "xp": one.xp,
        "needed": xp.threshold(one),
        "max_hp": one.max_hp,
    }
