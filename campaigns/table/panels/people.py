"""The creatures as the screens show them: the roster, and a player's own characters."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.conditions import condition_labels
from campaigns.engine.creatures import HORDE, Creature, Side
from campaigns.engine.events import Role, Viewer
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


def roster_entry(state: TableState, creature: Creature, *, numbers: bool) -> RosterEntry:
    """One creature as the roster shows it.

    `numbers` adds what only the Warden may see: a foe's tracks, and anyone's other numbers.
    """
    vitals = state.system.vitals(state, creature)
    scene = state.board.scene
    states = {
        "dead": creature.dead,
        "down": creature.down and not creature.dead,
        "off stage": not creature.on_stage,
        "hidden": creature.hidden,
        MARK: creature.id in state.table.stand_ins,
        "acts next round": bool(scene and 0 < scene.round < creature.from_round) and not creature.hidden,
    }
    held = tuple(word for word, holds in states.items() if holds)
    return RosterEntry(
        creature.id,
        creature.name,
        creature.down or not creature.present,
        vitals.tracks if numbers or creature.side is Side.PARTY else (),
        (*held, *vitals.marks, *condition_labels(creature)),
        vitals.facts if numbers else (),
        (*held, *vitals.states) if numbers else held,
        creature.group if numbers else "",
        portrait(state.campaign, creature),
    )


def _roster(state: TableState, *, for_warden: bool) -> object:
    creatures = [
        creature
        for creature in state.board.all(Creature)
        if not creature.retired and (for_warden or not creature.hidden)
    ]
    sides = {
        side: [
            roster_entry(state, creature, numbers=for_warden)
            for creature in creatures
            if creature.side is side
        ]
        for side in Side
    }
    foes = (
        sides[Side.FOES] if for_warden or len(sides[Side.FOES]) <= HORDE else _merged_by_mob(sides[Side.FOES])
    )
    tools = {"harms": state.system.harms, "tools": state.system.roster_tools} if for_warden else {}
    return {"party": sides[Side.PARTY], "foes": foes, **tools} if creatures else None


def _merged_by_mob(foes: list[RosterEntry]) -> list[RosterEntry]:
    """Merges the foes of a horde that look alike into one entry: "Goblin 1–8, 11"."""
    mobs: dict[tuple[str, ...], list[RosterEntry]] = {}
    for foe in foes:
        mobs.setdefault((unlabelled(foe.name), foe.portrait, *foe.marks), []).append(foe)
    return [replace(mob[0], name=roll_call(foe.name for foe in mob)) for mob in mobs.values()]


def _public_roster(state: TableState) -> object:
    return _roster(state, for_warden=False)


def roster(state: TableState, viewer: Viewer) -> object:
    return _roster(state, for_warden=True) if viewer.is_warden else state.once(_public_roster)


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
        "dead": [character.name for character in own] if all(character.dead for character in own) else [],
    }
