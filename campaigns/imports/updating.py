"""Updates a stored sheet, ship or mob from an entry that is imported again, and says what differs."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from campaigns.engine.pieces import Piece
from campaigns.games.mobs import Mob
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.imports.readers.cells import label
from campaigns.imports.readers.entries import Entry

P = TypeVar("P", bound=Piece)

_LEFT_TO_PLAY = {
    *("id", "name", "side", "on_stage", "hidden", "labelled", "from_round", "retired", "dead"),
    *("conditions", "effects", "bleeding", "cover", "hp_lost", "health_lost", "wounds", "hits"),
}
_LONGEST_SHOWN = 30


def updated(old: P, new: P, entry: Entry) -> P:
    """`old` with whatever the entry gives. Damage taken stays, and so does all that the entry leaves out."""
    blank = type(old)(id="", name="")
    given = {
        field: value
        for field, value in asdict(new).items()
        if field not in _LEFT_TO_PLAY
        and (value != getattr(blank, field) or type(getattr(entry, field, None)) is int)
    }
    piece = replace(old, **given)
    return piece.hurt(0) if isinstance(piece, Adventurer) else piece


def updated_mob(old: Mob, new: Mob, entry: Entry) -> Mob:
    foe = replace(updated(old.foe, new.foe, entry), group=entry.group or old.foe.group or new.foe.group)
    gives_hp = entry.hp or entry.max_hp or entry.each_hp
    if isinstance(foe, Adventurer) and isinstance(old.foe, Adventurer) and foe.hd == old.foe.hd:
        # What the preview only filled in from Hit Dice replaces nothing that was rolled or typed.
        filled_in = {doubt.field for doubt in entry.doubts if doubt.routine}
        if "hp" in filled_in and old.foe.max_hp and not entry.each_hp:
            foe, gives_hp = replace(foe, max_hp=old.foe.max_hp), ()
        if "bonus" in filled_in:
            foe = replace(foe, bonus=old.foe.bonus)
    count = new.count if entry.count or entry.each_hp else old.count
    return Mob(foe, count, new.each_hp if gives_hp else old.each_hp)


def differences(old: Piece, new: Piece) -> list[str]:
    return [
        _difference(label(field), getattr(old, field), value)
        for field, value in asdict(new).items()
        if value != getattr(old, field)
    ]


def mob_differences(old: Mob, new: Mob) -> list[str]:
    changes = []
    if old.count != new.count:
        changes.append(_difference("How many", old.count, new.count))
    if old.each_hp != new.each_hp:
        changes.append("Hp of each")
    return changes + differences(old.foe, new.foe)


def _difference(title: str, old: object, new: object) -> str:
    if type(new) not in (int, str) or max(len(str(old)), len(str(new))) > _LONGEST_SHOWN:
        return title
    return f"{title} {new}" + ("" if old in (None, "") else f" (was {old})")
