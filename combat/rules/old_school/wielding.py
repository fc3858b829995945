"""What a creature can attack with, and the dice that gives it."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.notation import Expression, Term, parse
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer, Attack
from campaigns.games.old_school.arms import Weapon, weapon_named
from combat.rules.old_school.settings import UNARMED_DIE
from combat.rules.old_school.skirmish import Skirmish

UNARMED = "Unarmed"
NAMELESS = "Attack"  # of a foe that was given no weapon
MOST_BLOWS = 20  # of one line of a stat block


class Arm(Struct, frozen=True):
    """One choice on a slip: a weapon, or a run of blows such as two claws and a bite."""

    name: str
    blows: tuple[Weapon, ...]
    item: str  # what is in the hand, which a lance shares with its mounted self

    @property
    def weapon(self) -> Weapon:
        """It sets the speed, and strikes alone in any manoeuvre but the plain attack."""
        return self.blows[0]

    @property
    def damage(self) -> str:
        return ", ".join(blow.damage for blow in self.blows)

    @property
    def mounted(self) -> "Arm":
        """As it strikes from a moving saddle."""
        blows = tuple(map(_on_horseback, self.blows))
        return self if blows == self.blows else Arm(f"{self.item}, mounted", blows, self.item)


def arms_of(one: Adventurer, scene: Skirmish) -> tuple[Arm, ...]:
    """The first is the one in hand, and bare hands come last."""
    dropped = scene.dropped.get(one.id, ())
    return _arms(one.weapons, one.attacks, one.bonus, dropped, scene.rules[UNARMED_DIE], bool(one.mount))


def chosen_arm(one: Adventurer, scene: Skirmish, name: str, mounted: bool = False) -> Arm:
    """A weapon that has left the sheet since the slip was written gives way to the one in hand."""
    arms = arms_of(one, scene)
    arm = next((arm for arm in arms if arm.name == name), arms[0])
    return arm.mounted if mounted else arm


def attack_bonus(one: Adventurer, scene: Skirmish) -> int | None:
    """With the weapon's own, or None if that depends on which one strikes."""
    arms = arms_of(one, scene)
    first, *others = {blow.bonus for arm in arms[:-1] or arms for blow in arm.blows}
    return None if others else one.bonus + first


def check_arm(one: Adventurer, scene: Skirmish, name: str) -> Arm:
    arm = chosen_arm(one, scene, name)
    if name not in ("", arm.name):
        raise Refused(f"{name} is not in hand.", "weapon")
    return arm


@lru_cache(maxsize=512)
def _arms(
    weapons: tuple[Weapon, ...],
    attacks: tuple[Attack, ...],
    bonus: int,
    dropped: tuple[str, ...],
    fist: str,
    rides: bool,
) -> tuple[Arm, ...]:
    gone = Counter(dropped)
    arms: list[Arm] = []
    for arm in (
        *(Arm(weapon.name, (weapon,), weapon.name) for weapon in weapons),
        *_routines(attacks, bonus),
    ):
        gone[arm.name] -= 1
        if gone[arm.name] < 0:
            arms += (arm.mounted, arm) if rides else (arm, arm.mounted)
    named: dict[str, Arm] = {}
    for arm in (*arms, Arm(UNARMED, (Weapon(UNARMED, f"1{fist}"),), UNARMED)):
        named.setdefault(arm.name, arm)
    return tuple(named.values())


def _routines(attacks: tuple[Attack, ...], bonus: int) -> list[Arm]:
    routines: list[list[Attack]] = []
    for attack in filter(_deals_damage, attacks):
        if attack.instead or not routines:
            routines.append([])
        routines[-1].append(attack)
    return [_routine(lines, bonus) for lines in routines]


def _routine(lines: list[Attack], bonus: int) -> Arm:
    name = " + ".join(f"{line.count} × {line.name}" if line.count > 1 else line.name for line in lines)
    blows = (_as_weapon(line, bonus) for line in lines for _ in range(max(1, min(line.count, MOST_BLOWS))))
    return Arm(name, tuple(blows), name)


def _deals_damage(attack: Attack) -> bool:
    """A gaze or a howl has no dice, and is played as something else."""
    try:
        parse(attack.damage)
    except Refused:
        return False
    return True


def _as_weapon(attack: Attack, bonus: int) -> Weapon:
    weapon = weapon_named(attack.name) or Weapon(attack.name, missile=is_missile(attack.name))
    extra = 0 if attack.bonus is None else attack.bonus - bonus
    return replace(weapon, name=attack.name, damage=attack.damage, bonus=extra)


def is_missile(name: str) -> bool:
    return name.casefold().removesuffix("s").endswith(("bow", "sling"))


def _on_horseback(weapon: Weapon) -> Weapon:
    if not weapon.horseback:
        return weapon
    numbers = (term for term in parse(weapon.damage).terms if not term.sides)
    return replace(weapon, damage=str(Expression((Term(1, weapon.horseback), *numbers))))


def weapon_suffix(weapon: Weapon) -> str:
    """For the end of "Odo attacks Goblin 1"."""
    return "" if weapon.name == NAMELESS else f" ({weapon.name})"


def weapon_die(weapon: Weapon) -> Expression:
    """Its dice without any number added. A weapon that deals a fixed amount is as quick as a d4."""
    terms = parse(weapon.damage).terms
    dice = tuple(Term(term.count, term.sides) for term in terms if term.sides and term.times > 0)
    return Expression(dice or (Term(1, 4),))


def damage_dice(weapon: Weapon, bonus: int, times: int = 1) -> Expression:
    """`times` multiplies the dice; whatever is added to them is added once."""
    damage = parse(weapon.damage)
    dice = tuple(replace(term, count=term.count * times) for term in damage.terms if term.sides)
    added = bonus + sum(term.times for term in damage.terms if not term.sides)
    return Expression((*dice, Term(0, 0, added)) if added or not dice else dice, damage.edge)


def giants_dropped(one: Adventurer, scene: Skirmish, using: str) -> list[str]:
    """A Giant weapon cannot be stowed, so it falls when anything else is taken in hand."""
    giants = (arm.item for arm in arms_of(one, scene) if arm.weapon.giant and arm.item != using)
    return [] if using == UNARMED else list(dict.fromkeys(giants))
