"""What Foundry's old-school systems work out from a sheet, and so do not store."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from campaigns.games.old_school.adventurers import Attack
from campaigns.imports.readers.cells import quoted, whole
from campaigns.imports.readers.entries import Entry, Kind
from campaigns.imports.readers.foundry.actor import Actor, Part
from campaigns.imports.readers.old_school import UNARMOURED

_MODIFIERS = ((18, 3), (16, 2), (13, 1), (9, 0), (6, -1), (4, -2), (3, -3))


def modifier(score: int) -> int:
    return next((modifier for least, modifier in _MODIFIERS if score >= least), 0)


def armour(actor: Actor, ac: Callable[[Part], int], type: str, extra: int) -> dict[str, str]:
    """The best armour and the best shield that are worn. `type` is the key that tells them apart."""
    shields = [ac(item) for item in actor.worn() if item[type] == "shield"]
    suits = [ac(item) or UNARMOURED for item in actor.worn() if item[type] != "shield"]
    total = max(suits, default=UNARMOURED) + max(shields, default=0) + extra
    return {"aac": str(total), "shield": "yes" if shields else ""}


def scores(actor: Actor, paths: dict[str, str], strength: int, dexterity: int) -> str:
    """The ability scores, for the notes.

    A sheet here has one attack bonus, so the STR and DEX modifiers only get a doubt.
    """
    for score, plus, use in (
        ("STR", strength, "melee attacks and damage"),
        ("DEX", dexterity, "missile attacks"),
    ):
        if plus:
            actor.doubt("bonus", f"The {plus:+} that {score} gives to {use} is not added.")
    return ", ".join(f"{score} {actor[path]}" for score, path in paths.items() if actor[path])


def xp_bonus(actor: Actor, path: str) -> dict[str, str]:
    """A cell that puts the sheet's XP bonus in the notes, if it has one."""
    percent, _ = whole(actor[path]) or (0, "")
    if not percent:
        return {}
    actor.doubt("xp", f"Its XP bonus of {percent:+}% is only in the notes. Awards here do not add it.")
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
