"""What the Warden's dialogs show: time, travel, XP, the party and each character."""

from campaigns.engine.conditions import condition_labels
from campaigns.engine.creatures import Creature, characters, party
from campaigns.engine.events import Viewer
from campaigns.engine.words import counted
from campaigns.games.mothership.wounds import DEATH_SAVE
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.condition_views import editor
from campaigns.party.members import attends, earners, has_souls, member, old_school
from campaigns.party.plugins import Places
from campaigns.party.rules import load, rations, souls, xp
from campaigns.party.rules.classes import AdventurerClasses
from campaigns.party.rules.clock import clock
from campaigns.party.rules.doctrine import Fate, Nature, Result, Soul, for_the_dead, rule_on
from campaigns.party.rules.dungeon import turns_of
from campaigns.party.rules.travel import COSTS, journey_on
from campaigns.table import registry
from campaigns.table.state import TableState

_VERDICTS = {Result.DONE: "", Result.FAILS: "Fails. ", Result.ASK: "Yours to decide. "}


def time(state: TableState, viewer: Viewer, about: str) -> object:
    now = clock(state.board)
    months = now.calendar.months if now.calendar else ()
    date = now.calendar and now.calendar.date(now.day)
    return {
        "date": now.date,
        "day": now.day,
        "old_school": old_school(state),
        "travelling": bool(journey_on(state.board)),
        "healing": now.night_healing,
        "rations": _rations(state),
        "counting": turns_of(state.board).counting,
        "who": [
            (creature.id, creature.name, attends(state, creature))
            for creature in party(state.board)
            if not creature.retired
        ],
        "months": "\n".join(f"{month.name} {month.days}" for month in months),
        "of_month": date.day if date else "",
        "month": months[date.month].name if date else "",
        "year": date.year if date and now.calendar and now.calendar.counts_years else "",
    }


def _rations(state: TableState) -> object:
    """The tick for rations. There is none until someone carries some, and then it stays while ticked."""
    food = [(eater.name, rations.days_of_food(eater)) for eater in rations.eaters(state.board)]
    ticked = clock(state.board).eats_rations
    return {"ticked": ticked, "food": food} if ticked or any(days for _, days in food) else None


def _starting_place(state: TableState) -> str:
    """The place that holds the party's room, unless the last journey ended at or around where they are."""
    here = clock(state.board).place
    places = [here, *registry.only(Places).around(state, here)] if here else []
    if len(places) < 2:
        return here
    journey = state.campaign.lines.filter(kind="journey", undone=False).order_by("id").last()
    reached = journey.data.get("destination") if journey else None
    return next((place for place in places if place == reached), places[1])


def travel(state: TableState, viewer: Viewer, about: str) -> object:
    loads, under_way = load.loads(state.board), journey_on(state.board)
    return {
        "origin": _starting_place(state),
        "rations": _rations(state),
        "chance": clock(state.board).encounter_chance,
        "under_way": under_way.name if under_way else "",
        "hexes": old_school(state),
        "costs": COSTS,
        "speed": load.party_speed(state.board),
        "loads": [
            (creature.name, loads[creature.id], load.speed_of(loads[creature.id]))
            for creature in load.walkers(state.board)
        ],
    }


def award(state: TableState, viewer: Viewer, about: str) -> object:
    return {"earners": earners(state)}


def party_list(state: TableState, viewer: Viewer, about: str) -> object:
    return {
        "members": [
            (creature.id, creature.name, _status_words(state, creature))
            for creature in sorted(party(state.board), key=lambda creature: creature.retired)
        ],
        "tools": state.system.party_tools,
        "characters": [
            (character.id, character.name, attends(state, character) and not character.down)
            for character in characters(state.board)
            if not character.dead
        ],
    }


def _status_words(state: TableState, creature: Creature) -> list[str]:
    """Short labels for a character, such as "retired", "level 2" and each condition."""
    gap = clock(state.board).missed.get(creature.id, 0)
    facts = {
        "retired": creature.retired,
        "dead": creature.dead,
        "down": creature.down and not creature.dead,
        f"{counted(abs(gap), 'day')} {'behind' if gap > 0 else 'ahead of'} the world": gap,
    }
    if isinstance(creature, Adventurer):
        needed = xp.threshold(creature, AdventurerClasses(state.board, state.system.key))
        facts[f"level {creature.level}"] = True
        facts[f"{creature.xp:,} of {needed:,} XP" if needed else f"{creature.xp:,} XP"] = True
        facts[souls.record_of(state.board, creature).words] = has_souls(state)
    return [*(fact for fact, holds in facts.items() if holds), *condition_labels(creature)]


def character(state: TableState, viewer: Viewer, who: str) -> object:
    creature = member(state, who)
    return {
        "id": creature.id,
        "name": creature.name,
        "status": _status_words(state, creature),
        "conditions": editor(state, creature),
        "dead": creature.dead,
        "fallen": creature.dead or creature.down,
        "death_save": _death_save(state, creature) if creature.down else None,
        "retired": creature.retired,
        "level": creature.level + 1 if isinstance(creature, Adventurer) and not creature.dead else None,
        "soul": _soul(state, creature) if has_souls(state) else None,
    }


def _death_save(state: TableState, creature: Creature) -> str | None:
    """It is rolled at the fall, and often wanted only when somebody reaches the body."""
    saves = state.campaign.lines.filter(kind=DEATH_SAVE, data__who=creature.id, undone=False)
    return saves.order_by("id").values_list("text", flat=True).last()


def _soul(state: TableState, creature: Creature) -> object:
    """The character's soul, and what each fate would do to it, so that the Warden sees that first."""
    record, life = souls.record_of(state.board, creature), souls.life_of(state.board, creature)
    rulings = {fate: rule_on(life, fate) for fate in Fate if for_the_dead(fate) == creature.dead}
    return {
        "record": record,
        "untold": record.revealed != record.words,
        "fates": [
            (fate, souls.TITLES[fate], _VERDICTS[ruling.result] + ruling.why)
            for fate, ruling in rulings.items()
        ],
        "natures": list(Nature),
        "states": list(Soul),
    }
