"""Who is here: the creatures for everyone, and the seats for the Warden."""

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.creatures import HORDE, Creature, Side, characters
from campaigns.engine.events import Role, Viewer
from campaigns.engine.words import listed, roll_call, unlabelled
from campaigns.party.sheets import Track
from campaigns.table.live import Live
from campaigns.table.models import Seat
from campaigns.table.sight.log import gathering
from campaigns.table.sight.scene import running


class Figure(Struct, frozen=True):
    id: str
    name: str
    down: bool
    tracks: tuple[Track, ...]
    marks: tuple[str, ...]
    facts: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # decide which of the Warden's buttons apply
    group: str = ""


def figure(live: Live, creature: Creature, *, numbers: bool) -> Figure:
    """A character's tracks are public. A foe's are not, and nobody's other numbers are."""
    vitals = live.system.vitals(live, creature)
    scene = live.board.scene
    states = {
        "dead": creature.dead,
        "down": creature.down and not creature.dead,
        "off stage": not creature.on_stage,
        "hidden": creature.hidden,
        "acts next round": bool(scene and 0 < scene.round < creature.from_round) and not creature.hidden,
    }
    held = tuple(word for word, holds in states.items() if holds)
    return Figure(
        creature.id,
        creature.name,
        creature.down or not creature.present,
        vitals.tracks if numbers or creature.side is Side.PARTY else (),
        (*held, *vitals.marks, *creature.conditions),
        vitals.facts if numbers else (),
        held,
        creature.group if numbers else "",
    )


def _roster(live: Live, *, whole: bool) -> object:
    creatures = [one for one in live.board.all(Creature) if not one.retired and (whole or not one.hidden)]
    sides = {
        side: [figure(live, one, numbers=whole) for one in creatures if one.side is side] for side in Side
    }
    foes = sides[Side.FOES] if whole or len(sides[Side.FOES]) <= HORDE else _folded(sides[Side.FOES])
    return {"party": sides[Side.PARTY], "foes": foes} if creatures else None


def _folded(foes: list[Figure]) -> list[Figure]:
    """Those of a horde who look alike are one figure: "Goblin 1–8, 11"."""
    mobs: dict[tuple[str, ...], list[Figure]] = {}
    for one in foes:
        mobs.setdefault((unlabelled(one.name), *one.marks), []).append(one)
    return [replace(mob[0], name=roll_call(one.name for one in mob)) for mob in mobs.values()]


def _public_roster(live: Live) -> object:
    return _roster(live, whole=False)


def roster(live: Live, viewer: Viewer) -> object:
    return _roster(live, whole=True) if viewer.is_warden else live.once(_public_roster)


def me(live: Live, viewer: Viewer) -> list[Figure]:
    return [figure(live, one, numbers=False) for one in live.played_by(viewer)]


def sheets(live: Live, viewer: Viewer) -> object:
    return {
        "template": live.system.sheet_template,
        "sheets": [
            (one.id, one.name, one.notes, live.system.sheet(live, one)) for one in live.played_by(viewer)
        ],
    }


def idle(live: Live, viewer: Viewer) -> object:
    """Between scenes. The table screen then shows how to join."""
    if live.board.scene:
        return None
    joining = viewer.role is Role.SCREEN and not live.campaign.locked
    own = live.played_by(viewer)
    return {
        "code": live.campaign.join_code if joining else "",
        "gathering": joining and live.once(gathering),
        "seated": bool(own),
        "dead": [one.name for one in own] if all(one.dead for one in own) else [],
        "blank": [one.id for one in own if one == type(one)(id=one.id, name=one.name)],
    }


class Place(Struct, frozen=True):
    id: str
    name: str
    phone: str  # "online", "offline" or "none"
    since: int
    doing: str
    asked: bool
    real_dice: bool


def seats(live: Live, viewer: Viewer) -> list[Place]:
    return [_place(live, one) for one in characters(live.board)]


def requests(live: Live, viewer: Viewer) -> object:
    return [
        (seat.id, character.id, character.name, _asker(live, seat))
        for seat in live.all_seats
        if (character := live.board.find(seat.wants, Creature))
    ] or None


def _asker(live: Live, seat: Seat) -> str:
    if names := listed(character.name for character in live.played_by(live.viewer(seat))):
        return f"The phone of {names}"
    return "A phone that you removed" if seat.removed else "Another phone"


def _place(live: Live, character: Creature) -> Place:
    seat = next(iter(live.seats_of(character.id)), None)
    moment = running(live)
    prompts = [prompt for prompt in moment.stage.prompts if character.id in prompt.holders] if moment else []
    doing = "" if character.on_stage else "off stage"
    if moment and moment.record.pending:
        doing = "rolling" if character.id in moment.rollers else doing
    elif moment and not all(prompt.optional for prompt in prompts):
        down = all(moment.slip(prompt) and not prompt.at_once for prompt in prompts)
        doing = ("sealed" if prompts[0].sealed else "declared") if down else "thinking"
    return Place(
        character.id,
        character.name,
        "none" if seat is None else "online" if seat.socket else "offline",
        int(seat.left.timestamp()) if seat and not seat.socket else 0,
        doing,
        bool(prompts and seat),
        character.id in live.table.real_dice,
    )


def seat_options(live: Live, viewer: Viewer, who: str) -> object:
    character = live.board.get(who, Creature)
    own, moment = next(iter(live.seats_of(who)), None), running(live)
    theirs = set(own.characters if own else ())
    prompts = [prompt for prompt in moment.stage.prompts if theirs & set(prompt.holders)] if moment else []
    return {
        "id": character.id,
        "name": character.name,
        "on_stage": character.on_stage,
        "real_dice": who in live.table.real_dice,
        "seat": own.id if own else "",
        "played": [(one.id, one.name) for one in live.played_by(live.viewer(own))] if own else [],
        "has_slip": bool(moment and any(map(moment.slip, prompts))),
        "neighbours": [
            (seat.id, names)
            for seat in live.seats
            if seat is not own and (names := listed(one.name for one in live.played_by(live.viewer(seat))))
        ],
    }
