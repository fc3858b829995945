"""The creatures as the screens show them: the roster, and a player's own characters."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.conditions import condition_labels
from campaigns.engine.creatures import HORDE, Creature, Side
from campaigns.engine.events import Role, Viewer
from campaigns.engine.prompts import Option, mobs_apart
from campaigns.engine.stand_ins import MARK
from campaigns.engine.words import roll_call, unlabelled
from campaigns.table.panels.log import is_gathering
from campaigns.table.portraits import portrait
from campaigns.table.sheet_forms import Track
from campaigns.table.state import TableState


class RosterEntry(Struct, frozen=True):
    id: str
    name: str
    down: bool
    tracks: tuple[Track, ...]
    marks: tuple[str, ...]
    facts: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # decide which of the Warden's buttons apply
    group: str = ""
    portrait: str = ""


class RosterMob(Struct, frozen=True):
    """Foes that the Warden's roster shows by number, under one name."""

    kind: str
    marks: tuple[str, ...]  # those that every member has, said once
    members: list[RosterEntry]


def roster_entry(state: TableState, creature: Creature, *, numbers: bool) -> RosterEntry:
    """One creature as the roster shows it.

    `numbers` adds what only the Warden may see: a foe's tracks, and anyone's other numbers.
    """
    vitals = state.system.vitals(state, creature)
    scene = state.board.scene
    is_late = bool(scene and 0 < scene.round < creature.from_round)
    states = {
        "dead": creature.dead,
        "down": creature.down and not creature.dead,
        "sitting out": not creature.on_stage,
        "hidden": creature.hidden,
        MARK: creature.id in state.table.stand_ins,
        "acts next round": is_late and not (creature.hidden or creature.down),
    }
    held = tuple(word for word, holds in states.items() if holds)
    marks = (mark for mark in vitals.marks if not (numbers and mark in vitals.restated))
    return RosterEntry(
        creature.id,
        creature.name,
        creature.down or not creature.present,
        vitals.tracks if numbers or creature.side is Side.PARTY else (),
        (*held, *marks, *condition_labels(creature)),
        vitals.facts if numbers else (),
        (*held, *vitals.states, *_kinds(creature)) if numbers else held,
        creature.group if numbers else "",
        portrait(state.campaign, creature),
    )


def _kinds(creature: Creature) -> tuple[str, ...]:
    kinds = {
        "character": creature.is_character,
        "foe" if creature.transient else "party": True,
        "seen foe": creature.transient and not creature.hidden,
        "taking part": creature.on_stage,
        "fallen": not creature.transient and (creature.down or creature.dead),
    }
    held = (kind for kind, holds in kinds.items() if holds)
    return (*held, *(f"has {condition}" for condition in creature.conditions))


def _wardens_roster(state: TableState) -> object:
    """The characters come first and in the order of the seats, since each row lies beside its seat."""
    creatures = [creature for creature in state.board.all(Creature) if not creature.retired]
    if not creatures:
        return None
    ordered = sorted(creatures, key=lambda creature: not creature.is_character)
    party, foes = (_entries(state, ordered, side, numbers=True) for side in (Side.PARTY, Side.FOES))
    system = state.system
    return {
        "party": party,
        "mobs": _mobs_apart(foes),
        "held": list(dict.fromkeys(name for creature in creatures for name in creature.conditions)),
        "damage": system.quick_damage,
        "healing": system.quick_healing,
        "conditions": system.quick_conditions,
        "harms": system.harms,
        "tools": system.roster_tools,
    }


def _entries(state: TableState, creatures: list[Creature], side: Side, *, numbers: bool) -> list[RosterEntry]:
    return [roster_entry(state, creature, numbers=numbers) for creature in creatures if creature.side is side]


def _mobs_apart(foes: list[RosterEntry]) -> list[RosterMob]:
    """In a horde, each large mob under its name. The rest come first, under an empty one."""
    if len(foes) <= HORDE:
        return [RosterMob("", (), foes)] if foes else []
    by_id = {foe.id: foe for foe in foes}
    mobs = mobs_apart([Option(foe.id, foe.name) for foe in foes])
    return [_mob(kind, [by_id[member.value] for member in members]) for kind, members in mobs if members]


def _mob(kind: str, foes: list[RosterEntry]) -> RosterMob:
    shared = tuple(mark for mark in foes[0].marks if kind and all(mark in foe.marks for foe in foes))
    members = [replace(foe, marks=tuple(mark for mark in foe.marks if mark not in shared)) for foe in foes]
    return RosterMob(kind, shared, members)


def _merged_by_mob(foes: list[RosterEntry]) -> list[RosterEntry]:
    """Merges the foes of a horde that look alike into one entry: "Goblin 1–8, 11"."""
    mobs: dict[tuple[str, ...], list[RosterEntry]] = {}
    for foe in foes:
        mobs.setdefault((unlabelled(foe.name), foe.portrait, *foe.marks), []).append(foe)
    return [replace(mob[0], name=roll_call(foe.name for foe in mob)) for mob in mobs.values()]


def _public_roster(state: TableState) -> object:
    seen = [creature for creature in state.board.all(Creature) if not (creature.retired or creature.hidden)]
    party, foes = (_entries(state, seen, side, numbers=False) for side in (Side.PARTY, Side.FOES))
    return {"party": party, "foes": foes if len(foes) <= HORDE else _merged_by_mob(foes)} if seen else None


def roster(state: TableState, viewer: Viewer) -> object:
    return _wardens_roster(state) if viewer.is_warden else state.once(_public_roster)


def me(state: TableState, viewer: Viewer) -> list[RosterEntry]:
    """The dead leave the top of a phone that plays someone living."""
    own = state.played_by(viewer)
    living = [character for character in own if not character.dead]
    return [roster_entry(state, character, numbers=False) for character in living or own]


def idle(state: TableState, viewer: Viewer) -> object:
    """What a phone or the table screen shows between scenes. The screen then shows how to join."""
    if state.board.scene:
        return None
    joining = viewer.role is Role.SCREEN and not state.campaign.locked
    own = state.played_by(viewer)
    return {
        "code": state.campaign.join_code if joining else "",
        "gathering": joining and state.once(is_gathering),
        "seated": bool(own),
        "on_console": any(seat.on_console and seat.id == viewer.seat for seat in state.all_seats),
        "dead": [character.name for character in own] if all(character.dead for character in own) else [],
    }
