"""Makes the sheets that an entry describes."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature, Side
from campaigns.engine.notation import parse
from campaigns.engine.words import capitalized
from campaigns.games.armour import armour_given
from campaigns.games.mobs import Mob
from campaigns.games.mothership.spacers import SAVES, STATS, Spacer
from campaigns.games.old_school import adventurers
from campaigns.games.old_school.adventurers import Adventurer, Attack
from campaigns.games.old_school.arms import SHIELD, Weapon, is_missile
from campaigns.imports.readers.attacks import known_weapon, own_weapon
from campaigns.imports.readers.building import doubted
from campaigns.imports.readers.character_file import sheet_of
from campaigns.imports.readers.entries import Doubt, Entry, Game, Kind
from campaigns.imports.readers.names import singular, unshouted

GAMES: dict[type[Creature], Game] = {Spacer: Game.MOTHERSHIP, Adventurer: Game.OLD_SCHOOL}


def for_play(entry: Entry, game: Game) -> Entry:
    """The entry made ready for the table, with a singular name and what follows from its Hit Dice.

    Each value that is filled in gets a doubt.
    """
    if entry.kind is Kind.SHIP and (entry.notes or entry.secret):
        return doubted(entry, [Doubt("notes", "A ship's card has no place for them, so they are left out.")])
    entry = entry if entry.kind is Kind.ITEM else replace(entry, game=entry.game or game)
    if entry.kind is not Kind.FOE:
        return entry
    name = singular(entry.name) if (entry.count or 1) > 1 else entry.name
    entry = replace(entry, name=unshouted(capitalized(name)))
    if entry.hp is None and entry.max_hp is None and entry.hit_dice:
        doubt = Doubt("hp", f"Its hp are the average of {entry.hit_dice}.", routine=True)
        entry = doubted(replace(entry, hp=_average(entry.hit_dice)), [doubt])
    if entry.bonus is None and entry.hd is not None:
        doubt = Doubt("bonus", "Its attack bonus is the usual one for its Hit Dice.", routine=True)
        attacks_as = entry.hd + 1 if "+" in entry.hit_dice else entry.hd
        entry = doubted(replace(entry, bonus=_usual_bonus(attacks_as)), [doubt])
    if entry.weapon and not entry.attacks:
        doubts = [doubt for doubt in entry.doubts if doubt.field != "damage"]
        doubts.append(Doubt("damage", "Its weapon has no dice, so 1d6 is used."))
        entry = replace(entry, attacks=(Attack(entry.weapon),), doubts=tuple(doubts))
    return entry


def _average(dice: str) -> int:
    halves = sum(
        term.times * (term.count * (term.sides + 1) if term.sides else 2) for term in parse(dice).terms
    )
    return max(1, halves // 2)


def _usual_bonus(hd: int) -> int:
    """B/X's attack bonus: 1 for each Hit Die after the first up to 8, and then 1 for every two."""
    return max(0, hd - 1) if hd <= 8 else min(14, 7 + (hd - 8) // 2)


def creature(entry: Entry, game: Game, armoury: Sequence[Weapon] = ()) -> Creature:
    """One sheet, with no id yet. A character file's own sheet supplies what an entry has no key for."""
    blank = Spacer(id="", name="") if game is Game.MOTHERSHIP else Adventurer(id="", name="")
    base = sheet_of(entry.sheet) if entry.sheet else blank
    side = Side.PARTY if entry.kind is Kind.CHARACTER else Side.FOES
    base = replace(base, side=side, **_given(entry, "name player group notes secret"))
    base = replace(base, items=entry.items, rolls=entry.rolls)
    sheet = _spacer(entry, base) if isinstance(base, Spacer) else _adventurer(entry, base, armoury)
    if entry.ac is None and entry.armor is None and any(item.worn for item in entry.items):
        # With AP still at 0, a spacer's `carried` would take the armour for destroyed.
        gear = sheet.carried if isinstance(sheet, Adventurer) else sheet.items
        return sheet.with_armour_number(armour_given(sheet, gear))
    return sheet


def mob(entry: Entry, game: Game, armoury: Sequence[Weapon] = ()) -> Mob:
    """The entry as a mob of foes. If there are several, they form a group."""
    foe, count = creature(entry, game, armoury), number_of(entry)
    return Mob(replace(foe, group=foe.group or (foe.name if count > 1 else "")), count, entry.each_hp)


def number_of(entry: Entry) -> int:
    return entry.count or len(entry.each_hp) or 1


def led(entry: Entry) -> list[Entry]:
    """The entry and a leader for it, who has the same numbers except for morale."""
    mob = replace(entry, group=entry.group or entry.name)
    leader = replace(mob, name=leader_name(entry), count=1, leader=True, morale=entry.leader_morale)
    return [mob, leader]


def leader_name(entry: Entry) -> str:
    return f"{entry.name} {(entry.leader_name or 'leader').lower()}"[-limits.NAME :]


def _given(entry: Entry, fields: str, *more: str) -> dict[str, Any]:
    """Those of these fields that the entry has a value for."""
    return {
        field: value for field in (*fields.split(), *more) if (value := getattr(entry, field)) is not None
    }


def _spacer(entry: Entry, base: Spacer) -> Spacer:
    numbers = _given(entry, "instinct max_wounds armor reduction weapons skills", *STATS, *SAVES)
    numbers |= _given(entry, "stress minimum_stress bleeding trauma")
    maximum = entry.health if entry.max_health is None else entry.max_health
    if maximum is None and entry.kind is Kind.FOE and entry.max_wounds:
        maximum = 0  # Wounds and no Health: each hit is a Wound
    elif not maximum and base.is_character:
        maximum = None  # an unfilled sheet's 0, so it is asked for when it is needed
    lost = max(0, maximum - entry.health) if maximum and entry.health is not None else 0
    spacer = replace(base, **numbers, calling=entry.calling, max_health=maximum, health_lost=lost)
    stress = max(spacer.stress, spacer.minimum_stress)
    return replace(spacer, wounds=min(entry.wounds or 0, spacer.max_wounds), stress=stress)


def _adventurer(entry: Entry, base: Adventurer, armoury: Sequence[Weapon]) -> Adventurer:
    fields = (
        "kindred calling level alignment retainer xp next_level ac bonus damage_bonus morale leader mindless"
    )
    maximum = entry.max_hp or entry.hp or None
    lost = max(0, maximum - entry.hp) if maximum and entry.hp is not None else 0
    adventurer = replace(
        base,
        **_given(entry, fields, "spells", "slots", *adventurers.SAVES, *adventurers.ABILITIES),
        max_hp=maximum,
        hp_lost=lost,
        npc=base.npc or entry.retainer,
    )
    shielded = entry.shield or any(item.shield and item.worn and not item.destroyed for item in entry.items)
    adventurer = replace(adventurer, shield=(base.shield or SHIELD) if shielded else None)
    if entry.kind is Kind.FOE:
        wielded = _from_the_armoury(entry.attacks, armoury)
        attacks = tuple(attack for attack in entry.attacks if attack not in wielded)
        adventurer = replace(adventurer, **_given(entry, "hd"), attacks=attacks, weapons=())
        return replace(adventurer, weapons=tuple(_weapon(attack, adventurer, armoury) for attack in wielded))
    natural = tuple(attack for attack in entry.attacks if attack.name in {own.name for own in base.attacks})
    weapons = (_weapon(attack, adventurer, armoury) for attack in entry.attacks if attack not in natural)
    return replace(adventurer, attacks=natural, weapons=tuple(weapons))


def _from_the_armoury(attacks: Sequence[Attack], armoury: Sequence[Weapon]) -> list[Attack]:
    """The attacks that are a single blow with one of the Warden's own weapons."""
    starts = [index == 0 or attack.instead for index, attack in enumerate(attacks)] + [True]
    return [
        attack
        for index, attack in enumerate(attacks)
        if starts[index] and starts[index + 1] and attack.count == 1 and own_weapon(attack.name, armoury)
    ]


def _weapon(attack: Attack, base: Adventurer, armoury: Sequence[Weapon]) -> Weapon:
    """The attack as a weapon. One that is known by name keeps its qualities."""
    known = own_weapon(attack.name, base.weapons) or known_weapon(attack.name, armoury)
    weapon = replace(known or Weapon(attack.name, missile=is_missile(attack.name)), damage=attack.damage)
    return weapon if attack.bonus is None else replace(weapon, bonus=attack.bonus - base.bonus)
