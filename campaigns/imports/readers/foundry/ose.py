"""Actors of Foundry's Old-School Essentials system."""

from contextlib import suppress

from msgspec.structs import replace

from campaigns.engine.notation import parse
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.old_school.adventurers import ABILITIES, SAVES, UNARMOURED, Attack, flip_scale
from campaigns.games.old_school.spell_lines import HIGHEST_RANK
from campaigns.games.sheet_rolls import MOST_ROLLS
from campaigns.imports.readers.building import armed, build
from campaigns.imports.readers.cells import quoted, whole, whole_or_zero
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

_SAVES = ("death", "wand", "paralysis", "breath", "spell")
_GEAR = "armor item container"


def fits(actor: Actor) -> bool:
    return actor.has("hp") and actor.has("aac", "thac0", "hp.hd")


def read(actor: Actor, context: Context) -> Entry:
    texts = (actor[f"details.{key}"] for key in ("biography", "notes", "description"))
    unlisted = f"weapon spell {_GEAR}" if actor.type == "character" else "weapon spell"
    cells = {
        **actor.prose(texts, described="ability", unlisted=unlisted),
        **actor.cells(hp="hp", max_hp="hp.max", bonus="thac0.bba", thac0="thac0"),
        **actor.cells(xp="details.xp", alignment="details.alignment"),
        # A new sheet's saves are 0.
        **{ours: actor[f"saves.{theirs}"].lstrip("0") for ours, theirs in zip(SAVES, _SAVES, strict=True)},
    }
    entry = (_character if actor.type == "character" else _monster)(actor, cells, context)
    saves = dict(zip(_SAVES, SAVES, strict=True))
    spells = (
        (part, part.number("lvl", "spells") or 1, saves.get(part["save"], ""))
        for part in actor.items("spell")
    )
    slots = belongings.slots(
        actor.number(f"spells.{rank}.max", "slots") for rank in range(1, HIGHEST_RANK + 1)
    )
    return replace(entry, spells=belongings.spells(spells), slots=slots)


def _character(actor: Actor, cells: dict[str, str], context: Context) -> Entry:
    dexterity = modifier(whole_or_zero(actor["scores.dex"]))
    cells |= {ability: actor[f"scores.{ability[:3]}"].lstrip("0") for ability in ABILITIES}
    cells |= actor.cells(calling="details.class", level="details.level", next_level="details.xp.next")
    cells |= armour(
        actor, lambda item: _item_ac(item, context), "type", dexterity + _ac_bonus(actor, context)
    )
    cells |= {"retainer": actor["retainer.enabled"]}
    cells |= xp_bonus(actor, "details.xp.bonus")
    usual_share = ("100", "50") if actor.on("retainer.enabled") else ("100",)
    if (share := actor["details.xp.share"]) not in ("", *usual_share):
        actor.doubt(
            "xp", f"Its XP share of {share}% is left out. Here only a retainer has less than a full one."
        )
    if initiative := actor.number("initiative.mod", "initiative"):
        actor.doubt("initiative", f"The sheet's modifier of {initiative:+} is not added.")
    entry = _with_attack_bonus(actor, build(Kind.CHARACTER, Game.OLD_SCHOOL, cells, context))
    kit = (part for part in actor.items(_GEAR) if not part.on("treasure"))
    items = belongings.gear(kit, lambda part: item_of(part, lambda suit: _item_ac(suit, context), "type"))
    entry = replace(entry, items=items, rolls=_rolls(actor))
    return armed(entry, attacks=routines(enumerate(_attack(item, actor, entry) for item in carried(actor))))


def _rolls(actor: Actor) -> tuple[OwnRoll, ...]:
    """The abilities that are rolled against a number, such as a thief's skills."""
    rolls = {}
    for part in actor.items("ability"):
        target = whole(part["rollTarget"])
        if target and 0 < target[0] < 1_000 and part["rollType"] in ("above", "below"):
            with suppress(Refused):
                dice = str(parse(part["roll"]))
                rolls[part.label] = OwnRoll(part.label, dice, target[0], part["rollType"] == "below")
    return tuple(rolls.values())[:MOST_ROLLS]


def _ac_bonus(actor: Actor, context: Context) -> int:
    """The sheet's modifier to AC. Under either kind of AC, a positive one is better."""
    return _in_use(
        actor, "The AC bonus", actor.number("aac.mod", "ac"), actor.number("ac.mod", "ac"), context
    )


def _item_ac(item: Part, context: Context) -> int:
    """An armour's ascending AC, or what a shield adds. 0 if the item still has a new one's values."""
    ascending, descending = item.number("aac", "ac"), item.number("ac", "ac")
    if not item["ac"] or descending == flip_scale(UNARMOURED):
        descending = 0
    elif item["type"] != "shield":
        descending = flip_scale(descending)
    return _in_use(
        item, quoted(item.name), 0 if ascending == UNARMOURED else ascending, abs(descending), context
    )


def _in_use(part: Part, what: str, ascending: int, descending: int, context: Context) -> int:
    """Picks the number for the campaign's kind of AC. A sheet keeps both, and only one may be up to date."""
    if ascending and descending and ascending != descending:
        kind = "descending" if context.descending else "ascending"
        part.doubt("ac", f"{what} differs between the two kinds of AC. The {kind} one is used.")
    return (descending or ascending) if context.descending else (ascending or descending)


def _with_attack_bonus(actor: Actor, entry: Entry) -> Entry:
    """Adds the sheet's bonus for melee. `_attack` gives missile weapons theirs."""
    melee, missile = _attack_bonuses(actor)
    if melee != missile:
        said = f"The sheet adds {melee:+} in melee and {missile:+} with missiles."
        actor.doubt(
            "bonus", f"{said} The first is in its attack bonus, and the second on its missile weapons."
        )
    return replace(entry, bonus=(entry.bonus or 0) + melee) if melee else entry


def _attack_bonuses(actor: Actor) -> tuple[int, int]:
    """The sheet's bonuses to hit in melee and with missiles. One bare number is for both."""
    paths = ("thac0.mod.melee", "thac0.mod.missile")
    melee, missile = (actor.number(path if actor.has(*paths) else "thac0.mod", "bonus") for path in paths)
    return melee, missile


def _monster(actor: Actor, cells: dict[str, str], context: Context) -> Entry:
    cells |= actor.cells(hd="hp.hd", morale="details.morale", aac="aac", dac="ac")
    entry = build(Kind.FOE, Game.OLD_SCHOOL, cells, context)
    if entry.bonus == 0 and (entry.hd or 0) > 1:
        actor.doubt(
            "bonus", f"THAC0 19 is a blank sheet's, and too poor for {entry.hd} Hit Dice. It is left out."
        )
        entry = replace(entry, bonus=None)
    if plus := _ac_bonus(actor, context):
        actor.doubt(
            "ac", f"The sheet's modifier of {plus:+} is not added, since a monster's AC is given whole."
        )
    entry = _with_attack_bonus(actor, entry)
    # Attacks that are made together are given one colour.
    weapons = actor.items("weapon")
    if sum(item["pattern"] == "transparent" for item in weapons) > 1:
        actor.doubt("damage", "Attacks with no colour are read as made together. Put “or” between choices.")
    return armed(entry, attacks=routines((item["pattern"], _attack(item, actor, entry)) for item in weapons))


def _attack(item: Part, actor: Actor, owner: Entry) -> Attack:
    """A weapon's own bonus counts to hit and for damage."""
    plus, damage = item.number("bonus", "damage"), item.damage(item["damage"])
    if plus and damage:
        damage = item.damage(str(int(damage) + plus) if damage.isdecimal() else f"{damage}{plus:+}")
    plus += item.number("toHitBonus", "bonus")
    if item.on("missile") and not item.on("melee"):
        melee, missile = _attack_bonuses(actor)
        plus += missile - melee
    return Attack(item.label, damage, item.number("counter.max", "damage"), to_hit(item, owner, plus))
