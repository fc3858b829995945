"""Actors of Foundry's Dolmenwood system."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.sheet_entries import Item, OwnRoll
from campaigns.games.old_school.adventurers import ABILITIES, SAVES, Attack
from campaigns.games.sheet_rolls import MOST_ROLLS
from campaigns.imports.readers.building import armed, build
from campaigns.imports.readers.cells import quoted
from campaigns.imports.readers.entries import Context, Entry, Game, Kind
from campaigns.imports.readers.foundry import belongings
from campaigns.imports.readers.foundry.actor import Actor, Part
from campaigns.imports.readers.foundry.adventurers import (
    armour,
    carried,
    item_of,
    modifier,
    routines,
    to_hit,
    xp_bonus,
)

_GEAR = "armor item foraged container"
_SPELLS = "spell holyspell glamour"
_USUAL_TARGET = 6
# The adjustments that `_adventurer` accounts for.
_ADJUSTED = (
    *("ac", "attack", "hp.max", "saves", "xpModifier", "abilities.dexterity"),
    *(f"abilities.{ability}.score" for ability in ABILITIES),
)


def fits(actor: Actor) -> bool:
    return actor.has("saves.doom")


def read(actor: Actor, context: Context) -> Entry:
    cells = actor.cells(level="level", hp="hp", max_hp="hp.max")
    cells |= {save: actor[save.replace("save_", "saves.")] for save in SAVES}
    cells["alignment"] = actor["alignment"].capitalize()
    return (_adventurer if actor.type == "adventurer" else _creature)(actor, cells, context)


def _adventurer(actor: Actor, cells: dict[str, str], context: Context) -> Entry:
    scores = {ability: _score(actor, ability) for ability in ABILITIES}
    extra = modifier(scores["dexterity"])
    extra += actor.number("adjustments.abilities.dexterity.mod", "ac") + actor.number("adjustments.ac", "ac")
    actor.doubt("ac", "It is worked out from armour and DEX. Add what kindred, class or magic gives.")
    cells |= actor.prose([actor["background.notes"]], unlisted=f"weapon kindred class {_GEAR} {_SPELLS}")
    cells |= armour(actor, lambda item: item.number("ac", "ac"), "armorType", extra)
    cells |= {"xp": actor["xp"], "next_level": _next_level(actor)}
    cells |= {ability: str(score) for ability, score in scores.items() if score}
    cells |= xp_bonus(actor, "adjustments.xpModifier") | _other_adjustments(actor) | _retainer(actor)
    cells["coins"] = ", ".join(f"{actor[path]} {path.rpartition('.')[2]}" for path in actor.numbers("coins"))
    cells["bonus"] = str(actor.number("attack", "bonus") + actor.number("adjustments.attack", "bonus"))
    for cell, path in {
        "max_hp": "hp.max",
        **{save: save.replace("save_", "saves.") for save in SAVES},
    }.items():
        if more := actor.number(f"adjustments.{path}", cell):
            cells[cell] = str(actor.number(path, cell) + more)
    for cell, key in (("kindred", "kindred"), ("calling", "class")):
        # Newer sheets hold these as items, and leave the older fields as a new sheet has them.
        cells[cell] = next((item.name for item in actor.items(key)), actor[key].capitalize())
    entry = replace(
        build(Kind.CHARACTER, Game.OLD_SCHOOL, cells, context),
        items=belongings.gear(actor.items(_GEAR), _item, "weightCoins"),
        spells=belongings.spells((part, part.number("rank", "spells"), "") for part in actor.items(_SPELLS)),
        slots=_slots(actor),
        rolls=_skills(actor),
    )
    return armed(entry, attacks=routines(enumerate(_weapon(item, entry) for item in carried(actor))))


def _score(actor: Actor, ability: str) -> int:
    path = f"abilities.{ability}.score"
    return actor.number(path, ability) + actor.number(f"adjustments.{path}", ability)


def _item(part: Part) -> Item:
    return item_of(part, lambda suit: suit.number("ac", "ac"), "armorType")


def _slots(actor: Actor) -> tuple[int, ...]:
    """From the class's own table, since the sheet works its maximum out afresh each time."""
    level = actor.number("level", "level")
    for item in actor.items("class"):
        table = item.find("spellProgression")
        if isinstance(table, list) and 0 < level <= len(table) and isinstance(row := table[level - 1], list):
            return belongings.slots(count if isinstance(count, int) else 0 for count in row)
    return belongings.slots(
        sum(actor.number(f"{magic}Magic.spellSlots.rank{rank}.max", "slots") for magic in ("arcane", "holy"))
        for rank in range(1, 7)
    )


def _skills(actor: Actor) -> tuple[OwnRoll, ...]:
    """Those that are not as everyone has them."""
    usual = ((name, actor.number(f"skills.{name}", "rolls")) for name in ("listen", "search", "survival"))
    targets = {name: target for name, target in usual if target != _USUAL_TARGET}
    targets |= {part.label: part.number("target", "rolls") for part in actor.each("extraSkills", "id")}
    return tuple(
        OwnRoll(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).title()[: limits.NAME], "1d6", target)
        for name, target in targets.items()
        if 0 < target <= _USUAL_TARGET
    )[:MOST_ROLLS]


def _other_adjustments(actor: Actor) -> dict[str, str]:
    """A cell for the notes, with the adjustments that a sheet here has no number for."""
    paths = (path.removeprefix("adjustments.") for path in actor.numbers("adjustments"))
    others = [path for path in paths if not any(f"{path}.".startswith(f"{known}.") for known in _ADJUSTED)]
    text = ", ".join(f"{path.replace('.', ' ')} {actor[f'adjustments.{path}']}" for path in others)
    if text:
        actor.doubt("adjustments", f"These are only in the notes: {quoted(text)}.")
    return {"adjustments": text}


def _retainer(actor: Actor) -> dict[str, str]:
    """The sheet gives a retainer's share of treasure, such as "half", and nothing for anyone else."""
    share = actor["retainer"].lower()
    if share in ("", "none", "no", "false", "0"):
        return {}
    return {"retainer": "yes", "share": "" if actor.on("retainer") else share, "loyalty": actor["loyalty"]}


def _weapon(item: Part, owner: Entry) -> Attack:
    bonus = to_hit(item, owner, item.number("toHitBonus", "bonus"))
    return Attack(item.label, item.damage(item["damage"]), bonus=bonus)


def _next_level(actor: Actor) -> str:
    level = actor.number("level", "level")
    for item in actor.items("class"):
        if isinstance(table := item.find("xpThresholds"), list) and 0 < level < len(table):
            return str(table[level])
    return actor["xp.nextLevel"].lstrip("0")


def _creature(actor: Actor, cells: dict[str, str], context: Context) -> Entry:
    attacks = actor.each("attacks", "attackName")
    descriptions = [
        *((attack.name, attack["attackEffect"]) for attack in attacks),
        *((key.capitalize(), actor[key]) for key in ("behaviour", "speech", "possessions")),
        *((ability.name, ability["description"]) for ability in actor.each("specialAbilities", "name")),
    ]
    cells |= actor.prose(
        [actor["description"], *(f"{title}: {text}" for title, text in descriptions if text)]
    )
    cells |= actor.cells(aac="ac", morale="morale", xp="xpAward", hd="hpDice")
    cells["mindless"] = "yes" if actor["intelligence"] == "mindless" else ""
    cells["bonus"] = next((attack["attackBonus"] for attack in attacks if attack["attackType"] != "save"), "")
    entry = build(Kind.FOE, Game.OLD_SCHOOL, cells, context)
    if entry.level is not None:
        entry = replace(entry, hd=entry.level)
    return armed(entry, attacks=routines(_attacks(attacks, entry.bonus)))


def _attacks(attacks: list[Part], usual: int | None) -> Iterator[tuple[object, Attack]]:
    for index, attack in enumerate(attacks):
        if attack["attackType"] == "save":
            attack.doubt(
                "damage", f"{attack.label} is met with a save and not rolled to hit, so it is left out."
            )
            continue
        bonus, count = attack.number("attackBonus", "bonus"), attack.number("numAttacks", "damage")
        damage = attack.damage(attack["attackDamage"])
        yield (
            attack["attackGroup"] or index,
            Attack(attack.label, damage, count, None if bonus == usual else bonus),
        )
