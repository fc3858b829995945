"""A sheet's rolls as buttons, the dialog that each opens, and the one that edits the sheet's own."""

from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.dice import Die
from campaigns.engine.events import Viewer
from campaigns.engine.notation import Edge
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.engine.words import percent
from campaigns.games.call_odds import call_chance, call_number, call_odds
from campaigns.games.calls import PANIC, Call, call_edge, call_needs, takes_skill
from campaigns.games.sheet_rolls import Group, SheetRoll, skills_of
from campaigns.table import registry
from campaigns.table.actions.calling import find_roll
from campaigns.table.actions.own_rolls import described
from campaigns.table.actions.sheet_rolling import own_roller
from campaigns.table.actions.sheets import own_creature
from campaigns.table.panels.rolls import blank_input, die_input
from campaigns.table.recent_rolls import all_recent
from campaigns.table.state import TableState

_WITH = "\t"  # in a dialog's argument, between a roll's key and a skill's name
_FRESH_SECONDS = 15 * 60  # how long the sheet shows its last roll


class Tile(Struct, frozen=True):
    about: str  # what its dialog is opened with
    label: str
    number: str
    odds: str = ""
    called: bool = False  # a call for it is waiting
    adds: str = ""  # an ability's modifier


def roll_tiles(state: TableState, creature: Creature) -> object:
    """The buttons by group, and the roll that was last made with one."""
    waiting = frozenset(call.name for call in _waiting(state, creature))
    made = (roll for roll in state.once(all_recent) if roll.call and roll.who == creature.id)
    last = next((roll for roll in made if not roll.undone), None)
    fresh = last if last and state.now.timestamp() - last.at < _FRESH_SECONDS else None
    return {
        "who": creature.id,
        "groups": _tiles(state.system.key, creature, waiting),
        "last": fresh and (fresh.text, fresh.rule, fresh.step),
    }


def _waiting(state: TableState, creature: Creature) -> list[Call]:
    return [call for call in state.board.all(Call) if call.who == creature.id and call.on_phone]


# Cached, since every change builds every sheet and few of them differ.
@lru_cache(maxsize=2048)
def _tiles(system: str, creature: Creature, waiting: frozenset[str]) -> dict[str, list[Tile]]:
    groups: dict[str, list[Tile]] = {group.value: [] for group in Group}
    groups[Group.SKILLS] += [
        Tile(_WITH + skill.name, skill.name, f"{skill.bonus:+}") for skill in skills_of(creature)
    ]
    for roll in registry.systems[system].rolls(creature).values():
        call = roll.call(id="", who=creature.id)
        chance = call_chance(call, creature)
        odds = "" if chance is None else percent(chance) + call_edge(call, creature).edge.mark
        number = _shown(roll, call_number(call, creature))
        adds = f"{size:+}" if (size := creature.modifier(roll.stat or roll.adds)) else ""
        called = roll.title in waiting
        group = Group.SAVES if called and roll.group is Group.UNLISTED else roll.group
        groups[group].append(Tile(roll.key, roll.label, number, odds, called, adds))
    return groups


def _shown(roll: SheetRoll, number: int | None) -> str:
    if roll.stat == PANIC:
        return "d20"
    if roll.stat or roll.adds:
        return "–" if number is None else str(number)
    die = roll.dice.removeprefix("1") if roll.dice.startswith("1d") else roll.dice
    if number is None:
        return die
    if roll.under and die in ("d6", "d100"):
        return f"{number} in {die[1:]}"
    return f"{number} or less on {die}" if roll.under else f"{number}+ on {die}"


def roll_dialog(state: TableState, viewer: Viewer, about: str) -> object:
    """The choices for one roll. Opened from a skill, it offers each stat that the skill could add to."""
    who, _, rest = about.partition("/")
    key, _, skill = rest.partition(_WITH)
    roller = own_roller(state, viewer, who)
    waiting = {call.name: call for call in reversed(_waiting(state, roller))}
    shared = {
        "who": who,
        "name": roller.name,
        "key": key,
        "skill": skill,
        "panic": any(call.stat == PANIC for call in waiting.values()),
    }
    if not key:
        return shared | _skill_view(state, roller, skill, waiting)
    roll = find_roll(state, roller, key)
    return shared | _roll_view(state, roller, roll, waiting.get(roll.title))


def _skill_view(
    state: TableState, roller: Creature, name: str, waiting: dict[str, Call]
) -> dict[str, object]:
    bonus = next((skill.bonus for skill in skills_of(roller) if skill.name == name), 0)
    stats: dict[str, list[tuple[str, Tile]]] = {edge.value: [] for edge in Edge}
    for edge, roll in product(Edge, state.system.rolls(roller).values()):
        call = roll.call(id="", who=roller.id, edge=edge)
        if takes_skill(call) and roll.group is not Group.UNLISTED:
            number, chance = call_number(call, roller), call_chance(call, roller, bonus)
            odds = "" if chance is None else percent(chance) + call_edge(call, roller).edge.mark
            # A roll that needs more than this one tap opens its own dialog.
            asks_more = number is None or roller.id in state.table.real_dice or roll.title in waiting
            shown = "–" if number is None else str(number + bonus)
            tile = Tile(roll.key + _WITH + name, roll.label, shown, odds, roll.title in waiting)
            stats[edge].append(("" if asks_more else roll.key, tile))
    return {"title": f"{name} {bonus:+}", "stats": stats, "rule": "mothership#checks"}


def _roll_view(
    state: TableState, roller: Creature, roll: SheetRoll, called: Call | None
) -> dict[str, object]:
    """A call that is waiting for this roll has already settled all but the skill."""
    plain = called or roll.call(id="", who=roller.id)
    free = called is None and roll.stat != PANIC
    edges = list(Edge) if free else [Edge.NONE]
    modifiers = roll.modifiers if free else ()
    wisdom = roller.modifier("wisdom") if free and roll.is_save else 0
    skills = skills_of(roller) if takes_skill(plain) else ()
    bonuses = {0: [""]}
    for skill in skills:
        bonuses.setdefault(skill.bonus, []).append(skill.name)
    cases = []
    magics = [True, False] if wisdom else [True]
    for edge, modifier, magic, bonus in product(edges, modifiers or [0], magics, bonuses):
        call = called or roll.call(id="", who=roller.id, edge=edge, modifier=modifier, magic=magic)
        when = (
            ("edge", [edge.value], free),
            ("modifier", [str(modifier)], modifiers),
            ("magic", [str(magic).lower()], wisdom),
            ("skill", bonuses[bonus], skills),
        )
        cases.append(
            ([(name, values) for name, values, asked in when if asked], call_odds(call, roller, bonus))
        )
    rules = state.campaign.rules
    dice: dict[Die, list[str]] = {}  # with the choices of edge that need each
    for edge in edges if roller.id in state.table.real_dice else ():
        for die in call_needs(state.board, called or replace(plain, edge=edge), rules).dice:
            dice.setdefault(die, []).append(edge.value)
    return {
        "title": plain.name + plain.edge.mark,
        "call": called and (called.id, called.reason, called.own, called.secrecy),
        "edges": free,
        "modifiers": modifiers,
        "magic": wisdom and (roll.against_magic, f"WIS {wisdom:+}"),
        "skills": [(skill.name, skill.bonus) for skill in skills],
        "odds": cases,
        "blanks": [blank_input(state, blank) for blank in call_needs(state.board, plain, rules).blanks],
        "dice": [(die_input(state, die), when if when != edges else []) for die, when in dice.items()],
        "rule": plain.rule,
    }


def own_rolls_dialog(state: TableState, viewer: Viewer, who: str) -> object:
    """The usual skills are listed too, and changing one makes it the sheet's own."""
    creature = own_creature(state, viewer, who)
    named = {roll.name.casefold() for roll in creature.rolls}
    usual = [
        OwnRoll(roll.label, roll.dice, roll.target, roll.under)
        for roll in state.system.rolls(creature).values()
        if roll.group is Group.SKILLS and roll.label.casefold() not in named
    ]
    rolls = [(roll, described(roll), roll in creature.rolls) for roll in (*usual, *creature.rolls)]
    return {"who": who, "name": creature.name, "rolls": rolls}
