"""The dice that follow a Mothership Wound, however it was taken."""

import re

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.dice import Dice
from campaigns.engine.events import EVERYONE, WARDEN, Event
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import Edge
from campaigns.engine.result_cards import ResultCard, Throw, kept_of
from campaigns.engine.stories.deeds import Deed, actor, noting
from campaigns.games.mothership.spacers import WOUND_TABLE, Spacer, WoundType
from campaigns.games.mothership.tables import WOUND_TYPES
from campaigns.games.mothership.weapon_lines import wound_type_in

RULE = "mothership#wounds"
DEATH_SAVE = "death save"  # the kind of its event

_COLUMN = re.compile(r"(?:^|; )([^:;]{1,30}): ")


class Harm(Struct, frozen=True):
    """What caused a Wound: the table that it is rolled on, and any edge on the roll."""

    type: WoundType = WoundType.NONE
    edge: Edge = Edge.NONE

    def __str__(self) -> str:
        return f"{self.type}{self.edge.mark}".strip()


UNTYPED = Harm()
HARMS = {str(harm): harm for harm in (Harm(kind, edge) for edge in Edge for kind in WOUND_TYPES)}


def wound_roll(spacer: Spacer, dice: Dice, rules: HouseRules, harm: Harm = UNTYPED) -> list[Event]:
    """Rolls on the Wound table. A high roll is the worse Wound, so a weapon's [+] keeps the higher.

    Only the Warden hears a foe's roll, and not even they if the foe is down and the table has no text for it.
    """
    faces = [
        dice.roll(spacer.id, "wound", 10, secret=spacer.transient, from_zero=True) % 10
        for _ in range(2 if harm.edge else 1)
    ]
    face = min(faces) if harm.edge is Edge.DISADVANTAGE else max(faces)
    if spacer.transient and spacer.down and not wound_row(rules, harm.type, face):
        return []
    working = f" (of {faces[0]} and {faces[1]}{harm.edge.mark})" if harm.edge else ""
    event = wound_result(spacer, rules, harm.type, face, working)
    throw = Throw(label=f"{harm.type or 'Wound'} table".capitalize(), faces=kept_of(10, faces, face))
    return [
        replace(event, card=ResultCard(throws=(throw,), note=wound_row(rules, harm.type, face), adds=True))
    ]


def wound_result(spacer: Spacer, rules: HouseRules, kind: WoundType, face: int, working: str = "") -> Event:
    """Tells the row for a face from 0 to 9. The event's data is what `offers` reads."""
    row, title = wound_row(rules, kind, face), f"Wound table ({kind})" if kind else "Wound table"
    data: dict[str, object] = {"who": spacer.id, "roll": f"{title}: {face}", "row": row}
    if not kind and (_columns(row) if row else any(wound_row(rules, other, face) for other in WOUND_TYPES)):
        data |= {"row": "", "face": face}  # which row it is depends on a type that nobody gave
    text = f"{spacer.name}, {title}: {face}{working}. {row}".strip()
    event = Event(WARDEN if spacer.transient else EVERYONE, text, RULE, data=data)
    return noting(event, Deed("injury", actor(spacer), means=row)) if data["row"] else event


def wound_row(rules: HouseRules, kind: WoundType, face: int) -> str:
    """The Warden's words from that type's table, or else from the one table that serves for all."""
    if kind and (own := rules.row(WOUND_TYPES[kind].key, face or 10)):
        return own
    shared = rules.row(WOUND_TABLE, face or 10)
    return _columns(shared).get(kind, shared)


def _columns(row: str) -> dict[WoundType, str]:
    """Each type's part of a row that was stored with its columns joined: "Gunshot: a; Fire: b; Gore: c"."""
    parts = _COLUMN.split(row)[1:]
    columns = {wound_type_in(title): text for title, text in zip(parts[::2], parts[1::2], strict=True)}
    columns.pop(WoundType.NONE, None)
    return columns if len(columns) > 2 else {}


def death_save(spacer: Spacer, dice: Dice) -> Event:
    face = dice.roll(spacer.id, "death", 10, secret=True, from_zero=True)
    text = f"{spacer.name}, death save: {face % 10} on a d10."
    return Event(WARDEN, text, "mothership#death-saves", kind=DEATH_SAVE, data={"who": spacer.id})
