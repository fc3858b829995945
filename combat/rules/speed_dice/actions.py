"""What can be declared, with what in hand, and the speed dice that it rolls."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.house_rules import HouseRules
from campaigns.engine.notation import Edge, Expression, parse
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from combat.rules.old_school import settings
from combat.rules.old_school.skirmish import Skirmish
from combat.rules.old_school.wielding import chosen_arm, weapon_die

SHORTEST_CHARGE = 20


class Action(StrEnum):
    ATTACK = "attack"
    HEAVY = "heavy"
    CLEAVE = "cleave"
    CHARGE = "charge"
    THROW = "throw"
    BRACE = "brace"
    PARRY = "parry"
    BLOCK = "block"
    SPELL = "spell"
    ITEM = "item"
    RECOVER = "recover"
    OTHER = "other"


AIMED = (Action.ATTACK, Action.HEAVY, Action.CHARGE, Action.THROW, Action.PARRY)
STRIKES = (Action.ATTACK, Action.HEAVY, Action.CLEAVE, Action.CHARGE, Action.THROW)
GUARDS = (Action.BRACE, Action.PARRY, Action.BLOCK)
WIND_UPS = (Action.HEAVY, Action.CLEAVE)
SPOKEN = (Action.SPELL, Action.ITEM, Action.OTHER)

TITLES = {action: action.capitalize() for action in Action} | {
    Action.HEAVY: "Heavy attack",
    Action.ITEM: "Use an item",
    Action.RECOVER: "Pick up a weapon",
    Action.OTHER: "Something else",
}


class Slip(Struct, frozen=True):
    action: Action
    weapon: str = ""
    target: str = ""  # of a brace: whoever the Warden says approaches
    targets: tuple[str, ...] = ()
    guard: tuple[str, ...] = ()
    distance: int = SHORTEST_CHARGE
    mounted: bool = False  # in scenario files; a slip names the mounted weapon
    own: str = ""  # of something else: which of the Warden's own actions it is
    text: str = ""
    partners: tuple[str, ...] = ()
    if_alone: Literal["go", "hold"] = "go"
    spell: str = ""  # blank for one that is not on the sheet

    @property
    def spell_targets(self) -> tuple[str, ...]:
        return (self.targets or ((self.target,) if self.target else ())) if self.spell else ()

    @property
    def named(self) -> tuple[str, ...]:
        if self.action is Action.CLEAVE:
            return self.targets
        return (self.target,) if self.target and self.action in (*AIMED, Action.BRACE) else ()


def wielded(fighter: Adventurer, scene: Skirmish, slip: Slip) -> Weapon:
    """The weapon that the slip uses."""
    return chosen_arm(fighter, scene, slip.weapon, slip.mounted).weapon


def is_melee(action: Action, weapon: Weapon) -> bool:
    return action in STRIKES and action is not Action.THROW and not weapon.missile


def defeats_parry(action: Action, weapon: Weapon) -> bool:
    return weapon.heavy or action in WIND_UPS


def parry_die(fighter: Adventurer, weapon: Weapon) -> int:
    return weapon.parry or (fighter.shield.parry if fighter.shield and not weapon.two_handed else 0)


def why_not(action: Action, fighter: Adventurer, weapon: Weapon) -> str:
    """Why the action cannot be taken with this weapon, or "" if it can."""
    if weapon.missile and action in (*WIND_UPS, Action.CHARGE, Action.BRACE):
        return "Needs a melee weapon."
    no_hand = f"{weapon.name} is two-handed, so no shield." if fighter.shield and weapon.two_handed else ""
    match action:
        case Action.CLEAVE if not weapon.cleave:
            return "Needs a weapon with Cleave."
        case Action.THROW if not weapon.thrown:
            return "Needs a Thrown weapon."
        case Action.PARRY if not parry_die(fighter, weapon):
            return no_hand or "Needs a weapon or shield with Parry."
        case Action.BLOCK:
            return no_hand if fighter.shield and fighter.shield.block else "Needs a shield with Block."
    return ""


def speed_dice(action: Action, fighter: Adventurer, weapon: Weapon, rules: HouseRules) -> Expression:
    """The dice for an action's speed, or for a block's pool.

    Advantage keeps the higher roll, which is the slower.
    """
    match action:
        case Action.HEAVY | Action.CLEAVE:
            return replace(weapon_die(weapon), edge=Edge.ADVANTAGE)
        case Action.CHARGE:
            return replace(weapon_die(weapon), edge=Edge.DISADVANTAGE)
        case Action.BRACE if weapon.brace:
            return parse(f"d{weapon.brace}")
        case Action.PARRY:
            return parse(f"d{parry_die(fighter, weapon)}")
        case Action.BLOCK if fighter.shield:
            return parse(f"d{fighter.shield.block}")
        case Action.SPELL:
            return parse(rules[settings.SPELL_DIE])
        case Action.ITEM | Action.RECOVER | Action.OTHER:
            return parse(rules[settings.ACTION_DIE])
    own_die = weapon.missile and rules[settings.MISSILE_DIE] != settings.MISSILE_DIE.default
    return parse(rules[settings.MISSILE_DIE]) if own_die else weapon_die(weapon)


class Parry(StrEnum):
    PARRIED = "parried"
    PERFECT = "perfect"
    TOO_SLOW = "too slow"


def parry_result(parrier: int, attacker: int) -> Parry:
    if parrier == attacker:
        return Parry.PERFECT
    return Parry.PARRIED if parrier < attacker else Parry.TOO_SLOW


def brace_is_set(bracer: int, charger: int) -> bool:
    return bracer < charger
