"""The Warden's dialogs for time, travel, XP and each character's fate."""

from campaigns.engine.adventurers import Adventurer
from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.words import counted
from campaigns.party.actions.fates import member
from campaigns.party.rules import load, souls, xp
from campaigns.party.rules.clock import clock
from campaigns.party.rules.doctrine import Fate, Nature, Result, Soul, for_the_dead, rule_on
from campaigns.party.rules.travel import COSTS, journey_on
from campaigns.party.sight import attends, earners, has_souls, members, old_school
from campaigns.table.live import Live

_VERDICTS = {Result.DONE: "", Result.FAILS: "Fails. ", Result.ASK: "Yours to decide. "}


def time(live: Live, viewer: Viewer, about: str) -> object:
    now = clock(live.board)
    months = now.calendar.months if now.calendar else ()
    date = now.calendar and now.calendar.date(now.day)
    return {
        "date": now.date,
        "day": now.day,
        "who": [(one.id, one.name, attends(live, one)) for one in members(live) if not one.retired],
        "months": "\n".join(f"{month.name} {month.days}" for month in months),
        "of_month": date.day if date else "",
        "month": months[date.month].name if date else "",
        "year": date.year if date and now.calendar and now.calendar.counts_years else "",
    }


def travel(live: Live, viewer: Viewer, about: str) -> object:
    loads, under_way = load.loads(live.board), journey_on(live.board)
    return {
        "origin": clock(live.board).place,
        "chance": clock(live.board).encounter_chance,
        "under_way": under_way.name if under_way else "",
        "hexes": old_school(live),
        "costs": COSTS,
        "speed": load.party_speed(live.board),
        "loads": [
            (one.name, loads[one.id], load.speed_of(loads[one.id])) for one in load.walkers(live.board)
        ],
    }


def award(live: Live, viewer: Viewer, about: str) -> object:
    return {"earners": earners(live)}


def party(live: Live, viewer: Viewer, about: str) -> object:
    return {
        "members": [
            (one.id, one.name, _standing(live, one))
            for one in sorted(members(live), key=lambda one: one.retired)
        ]
    }


def _standing(live: Live, one: Creature) -> list[str]:
    gap = clock(live.board).missed.get(one.id, 0)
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
        facts[souls.spirit_of(live.board, one).words] = has_souls(live)
    return [*(fact for fact, holds in facts.items() if holds), *one.conditions]


def character(live: Live, viewer: Viewer, who: str) -> object:
    one = member(live, who)
    return {
        "id": one.id,
        "name": one.name,
        "standing": _standing(live, one),
        "conditions": one.conditions,
        "dead": one.dead,
        "fallen": one.dead or one.down,
        "retired": one.retired,
        "level": one.level + 1 if isinstance(one, Adventurer) and not one.dead else None,
        "soul": _soul(live, one) if has_souls(live) else None,
    }


def _soul(live: Live, one: Creature) -> object:
    """With what each fate would do, so that the Warden sees it before it is applied."""
    spirit, life = souls.spirit_of(live.board, one), souls.life_of(live.board, one)
    rulings = {fate: rule_on(life, fate) for fate in Fate if for_the_dead(fate) == one.dead}
    return {
        "spirit": spirit,
        "untold": spirit.revealed != spirit.words,
        "fates": [(fate, souls.TITLES[fate], _VERDICTS[it.result] + it.why) for fate, it in rulings.items()],
        "natures": list(Nature),
        "states": list(Soul),
    }


def level(live: Live, viewer: Viewer, who: str) -> object:
    one = live.board.get(who, Adventurer)
    return {
        "id": one.id,
        "name": one.name,
        "level": one.level + 1,
        "xp": one.xp,
        "needed": xp.threshold(one),
        "max_hp": one.max_hp,
    }
