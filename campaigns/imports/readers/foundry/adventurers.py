"""What Foundry's old-school systems work out from a sheet, and so do not store."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from campaigns.engine.sheet_entries import Item
from campaigns.games.old_school.adventurers import UNARMOURED, Attack, modifier_of
from campaigns.games.old_school.kit import usual_item
from campaigns.imports.readers.cells import quoted, whole_or_zero
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.imports.readers.foundry.actor import Actor, Part


def modifier(score: int) -> int:
    """A sheet has 0 for a score that has not been filled in."""
    return modifier_of(score or None)


def armour(actor: Actor, ac: Callable[[Part], int], type: str, extra: int) -> dict[str, str]:
    """The best armour and the best shield that are worn. `type` is the key that tells them apart."""
    shields = [ac(item) for item in actor.worn() if item[type] == "shield"]
    suits = [ac(item) or UNARMOURED for item in actor.worn() if item[type] != "shield"]
    total = max(suits, default=UNARMOURED) + max(shields, default=0) + extra
    return {"aac": str(total), "shield": "yes" if shields else ""}


def item_of(part: Part, ac: Callable[[Part], int], type: str) -> Item:
    """A piece of gear. `ac` and `type` are as for `armour`."""
    usual = usual_item(part.label)
    if part.type != "armor":
        return Item(usual.name, uses=usual.uses, light=usual.light, refills=usual.refills)
    shield = part[type] == "shield"
    quietly = Part(part.data, [], part.name)  # `armour` has said what is doubtful about its number
    number = ac(quietly) or (0 if shield else UNARMOURED)
    return Item(part.label, armour=number, shield=shield, worn=part.on("equipped"))


def xp_bonus(actor: Actor, path: str) -> dict[str, str]:
    """A cell that puts the sheet's XP bonus in the notes, if it has one."""
    percent = whole_or_zero(actor[path])
    if not percent:
        return {}
    actor.doubt(
        "xp", f"Its XP bonus of {percent:+}% is only in the notes. Awards here follow the prime ability."
    )
    return {"XP bonus": f"{percent:+}%"}


def to_hit(weapon: Part, owner: Entry, plus: int) -> int | None:
    """An attack's own bonus, which stands in place of its owner's."""
    if plus and owner.bonus is None and owner.kind is Kind.FOE:
        weapon.doubt(
            "bonus", f"The {plus:+} to hit of {quoted(weapon.name)} has no attack bonus to be added to."
        )
        return None
    return (owner.bonus or 0) + plus if plus else None


def carried(actor: Actor) -> list[Part]:
    """Weapons, with those in hand first."""
    return sorted(actor.items("weapon"), key=lambda item: not item.on("equipped"))


def routines(attacks: Iterable[tuple[object, Attack]]) -> Iterator[Attack]:
    """Orders (group, attack) pairs. A group's attacks are made together, and each group is a choice."""
    groups: dict[object, list[Attack]] = {}
    for group, attack in attacks:
        if attack.damage:
            groups.setdefault(group, []).append(replace(attack, count=min(max(attack.count, 1), 99)))
    for index, (first, *rest) in enumerate(groups.values()):
        yield from (replace(first, instead=index > 0), *rest)
