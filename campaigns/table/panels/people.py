"""Who is here: the creatures for everyone, and the seats for the Warden."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import HORDE, Creature, Side, characters
from campaigns.engine.events import Role, Viewer
from campaigns.engine.words import listed, roll_call, unlabelled
from campaigns.table.models import Seat
from campaigns.table.panels.log import is_gathering
from campaigns.table.panels.scene import running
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


def roster_entry(state: TableState, creature: Creature, *, numbers: bool) -> RosterEntry:
    """A character's tracks are public. A foe's are not, and nobody's other numbers are."""
    vitals = state.system.vitals(state, creature)
    scene = state.board.scene
    states = {
        "dead": creature.dead,
        "down": creature.down and not creature.dead,
        "off stage": not creature.on_stage,
        "hidden": creature.hidden,
        "acts next round": bool(scene and 0 < scene.round < creature.from_round) and not creature.hidden,
    }
    held = tuple(word for word, holds in states.items() if holds)
    return RosterEntry(
        creature.id,
        creature.name,
        creature.down or not creature.present,
        vitals.tracks if numbers or creature.side is Side.PARTY else (),
        (*held, *vitals.marks, *creature.conditions),
        vitals.facts if numbers else (),
        held,
        creature.group if numbers else "",
    )


def _roster(state: TableState, *, whole: bool) -> object:
    creatures = [one for one in state.board.all(Creature) if not one.retired and (whole or not one.hidden)]
    sides = {
        side: [roster_entry(state, one, numbers=whole) for one in creatures if one.side is side]
        for side in Side
    }
    foes = sides[Side.FOES] if whole or len(sides[Side.FOES]) <= HORDE else _merged_by_mob(sides[Side.FOES])
    return {"party": sides[Side.PARTY], "foes": foes} if creatures else None


def _merged_by_mob(foes: list[RosterEntry]) -> list[RosterEntry]:
    """Those of a horde who look alike are one figure: "Goblin 1–8, 11"."""
    mobs: dict[tuple[str, ...], list[RosterEntry]] = {}
    for one in foes:
        mobs.setdefault((unlabelled(one.name), *one.marks), []).append(one)
    return [replace(mob[0], name=roll_call(one.name for one in mob)) for mob in mobs.values()]


def _public_roster(state: TableState) -> object:
    return _roster(state, whole=False)


def roster(state: TableState, viewer: Viewer) -> object:
    return _roster(state, whole=True) if viewer.is_warden else state.once(_public_roster)


def me(state: TableState, viewer: Viewer) -> list[RosterEntry]:
    return [roster_entry(state, one, numbers=False) for one in state.played_by(viewer)]


def sheets(state: TableState, viewer: Viewer) -> object:
    return {
        "template": state.system.sheet_template,
        "sheets": [
            (one.id, one.name, one.notes, state.system.sheet(state, one)) for one in state.played_by(viewer)
        ],
    }


def idle(state: TableState, viewer: Viewer) -> object:
    """Between scenes. The table screen then shows how to join."""
    if state.board.scene:
        return None
    joining = viewer.role is Role.SCREEN and not state.campaign.locked
    own = state.played_by(viewer)
    return {
        "code": state.campaign.join_code if joining else "",
        "gathering": joining and state.once(is_gathering),
        "seated": bool(own),
        "dead": [one.name for one in own] if all(one.dead for one in own) else [],
        "blank": [one.id for one in own if one == type(one)(id=one.id, name=one.name)],
    }


class SeatStatus(Struct, frozen=True):
    id: str
    name: str
    phone: str  # "online", "offline" or "none"
    since: int
    doing: str
    asked: bool
    real_dice: bool


def seats(state: TableState, viewer: Viewer) -> list[SeatStatus]:
    return [_seat_status(state, one) for one in characters(state.board)]


def requests(state: TableState, viewer: Viewer) -> object:
    return [
        (seat.id, character.id, character.name, _requester_name(state, seat))
        for seat in state.all_seats
        if (character := state.board.find(seat.wants, Creature))
    ] or None


def _requester_name(state: TableState, seat: Seat) -> str:
    if names := listed(character.name for character in state.played_by(state.viewer(seat))):
        return f"The phone of {names}"
    return "A phone that you removed" if seat.removed else "Another phone"


def _seat_status(state: TableState, character: Creature) -> SeatStatus:
    seat = next(iter(state.seats_of(character.id)), None)
    current = running(state)
    prompts = (
        [prompt for prompt in current.stage.prompts if character.id in prompt.holders] if current else []
    )
    doing = "" if character.on_stage else "off stage"
    if current and current.record.pending:
        doing = "rolling" if character.id in current.rollers else doing
    elif current and not all(prompt.optional for prompt in prompts):
        down = all(current.slip(prompt) and not prompt.at_once for prompt in prompts)
        doing = ("sealed" if prompts[0].sealed else "declared") if down else "thinking"
    return SeatStatus(
        character.id,
        character.name,
        "none" if seat is None else "online" if seat.socket else "offline",
        int(seat.left.timestamp()) if seat and not seat.socket else 0,
        doing,
        bool(prompts and seat),
        character.id in state.table.real_dice,
    )


def seat_options(state: TableState, viewer: Viewer, who: str) -> object:
    character = state.board.get(who, Creature)
    own, current = next(iter(state.seats_of(who)), None), running(state)
    theirs = set(own.characters if own else ())
    prompts = [prompt for prompt in current.stage.prompts if theirs & set(prompt.holders)] if current else []
    return {
        "id": character.id,
        "name": character.name,
        "on_stage": character.on_stage,
        "real_dice": who in state.table.real_dice,
        "seat": own.id if own else "",
        "played": [(one.id, one.name) for one in state.played_by(state.viewer(own))] if own else [],
        "has_slip": bool(current and any(map(current.slip, prompts))),
        "neighbours": [
            (seat.id, names)
            for seat in state.seats
            if seat is not own and (names := listed(one.name for one in state.played_by(state.viewer(seat))))
        ],
    }
