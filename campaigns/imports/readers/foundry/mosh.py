"""Actors of Foundry's Mothership system."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.engine.sheet_entries import Item
from campaigns.games.mothership.spacers import MAX_STRESS, SAVES, STATS, Weapon
from campaigns.imports.readers.building import armed, build
from campaigns.imports.readers.cells import quoted, whole_or_zero
from campaigns.imports.readers.entries import Context, Entry, Game, Kind
from campaigns.imports.readers.foundry import belongings
from campaigns.imports.readers.foundry.actor import Actor, Part
from campaigns.imports.readers.markup import split_secrets
from campaigns.imports.readers.mothership import is_melee, with_shots_and_wound

# What a new sheet holds until someone fills it in.
_BLANK_STAT = "10"
_BLANK_TEXT = "This is a description"


def fits(actor: Actor) -> bool:
    return actor.has("stats.combat", "stats.instinct", "stats.battle")


def read(actor: Actor, context: Context) -> Entry:
    return _ship(actor, context) if actor.type == "ship" else _spacer(actor, context)


def _texts(actor: Actor) -> list[str]:
    return [actor[path] for path in ("biography", "description", "notes") if actor[path] != _BLANK_TEXT]


def _stat(actor: Actor, stat: str) -> str:
    if actor[f"stats.{stat}.enabled"].lower() == "false":
        return ""
    # Armour's is a stored total of what is worn, and may be stale.
    if stat != "armor" and (modifier := actor.number(f"stats.{stat}.mod", stat)):
        actor.doubt(stat, f"The sheet's modifier of {modifier:+} is not added.")
    return actor[f"stats.{stat}"]


def _spacer(actor: Actor, context: Context) -> Entry:
    natural = actor.number("stats.armor", "armor") if _stat(actor, "armor") else 0
    is_character = actor.type == "character"
    unlisted = "weapon skill item armor" if is_character else "weapon skill"
    cells = {
        **{stat: _stat(actor, stat) for stat in (*STATS, *SAVES, "instinct", "loyalty")},
        **actor.cells(health="health", max_health="health.max", wounds="hits", max_wounds="hits.max"),
        **actor.prose(_texts(actor), described="ability condition", unlisted=unlisted),
        "calling": actor["class"],
        "credits": actor["credits"].lstrip("0"),
        "stress": _stress(actor),
        "skills": "\n".join(
            f"{skill.name.replace(',', '')} {skill['bonus']}" for skill in actor.items("skill")
        ),
        "armor": str(natural + sum(map(_armour_points, actor.worn()))),
        "reduction": str(sum(item.number("damageReduction", "reduction") for item in actor.worn())),
    }
    if is_character:
        cells["trauma"] = split_secrets(actor["other.stressdesc"])[0]
        cells["minimum_stress"] = _minimum_stress(actor) if cells["stress"] else ""
    entry = build(Kind.CHARACTER if is_character else Kind.FOE, Game.MOTHERSHIP, cells, context)
    if is_character:
        entry = replace(entry, items=belongings.gear(actor.items("armor item"), _item))
    if entry.wounds and entry.wounds == entry.max_wounds:
        actor.doubt("wounds", "It has taken all its Wounds, so it arrives down.")
    return armed(entry, weapons=_weapons(actor, entry.strength))


def _armour_points(item: Part) -> int:
    """An item's armour points, which older sheets call `bonus`."""
    return item.number("armorPoints", "armor") or item.number("bonus", "armor")


def _stress(actor: Actor) -> str:
    if actor["other.stress.label"].lower() == "calm" or actor.on("settings.useCalm"):
        actor.doubt("stress", "This sheet counts Calm, which runs the other way. It is left out.")
        return ""
    return actor["other.stress"]


def _minimum_stress(actor: Actor) -> str:
    if actor["other.stress.min"] != str(MAX_STRESS):
        return actor["other.stress.min"]
    actor.doubt("stress", f"Its minimum Stress is {MAX_STRESS}, which may be a mistake. It is left out.")
    return ""


def _item(part: Part) -> Item:
    if part.type != "armor":
        return Item(part.label)
    points = whole_or_zero(part["armorPoints"].lstrip("0") or part["bonus"])
    return Item(part.label, armour=points, worn=part.on("equipped"))


def _weapons(actor: Actor, strength: int | None) -> Iterator[Weapon]:
    for item in actor.items("weapon"):
        by_strength = re.fullmatch(r"str(?:ength)? ?/ ?10(?: dmg)?", item["damage"], re.IGNORECASE)
        given = str(strength // 10) if by_strength and strength is not None else item["damage"]
        if plus := item.number("bonus", "combat") or item.number("toHitBonus", "combat"):
            actor.doubt("combat", f"The {plus:+} that {quoted(item.name)} gives is not added.")
        if damage := item.damage(given):
            reach = (item["ranges"] or item["range"]).lower()
            melee = bool(by_strength) or (reach == "adjacent" if reach else is_melee(item.name))
            shots = item.number("shots", "damage") if item.on("useAmmo") else 0
            left = item.number("curShots", "damage") if shots and item["curShots"] else shots
            weapon = Weapon(item.label, damage, melee, item.on("antiArmor"))
            yield with_shots_and_wound(weapon, shots, left, item["woundEffect"])


def _ship(actor: Actor, context: Context) -> Entry:
    """The sheet holds two editions' stats, and the pair that is not in use is blank."""
    pairs = [
        (_stat(actor, "speed"), _stat(actor, "combat")),
        (_stat(actor, "thrusters"), _stat(actor, "battle")),
    ]
    used = [pair for pair in pairs if set(pair) - {"", _BLANK_STAT}]
    if len(used) > 1:
        actor.doubt("speed", "Both editions' stats are filled in. Thrusters and Battle are used.")
    if actor["supplies.hull"]:
        actor.doubt("hull", "The sheet counts hull another way, so the usual one is used.")
    speed, combat = used[-1] if used else max(pairs)
    cells = actor.cells(fuel="supplies.fuel", max_fuel="supplies.fuel.max") | actor.prose(_texts(actor))
    return build(Kind.SHIP, Game.MOTHERSHIP, cells | {"speed": speed, "combat": combat}, context)
