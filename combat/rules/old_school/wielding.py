"""What a creature can attack with, and the dice that gives it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.conditions import edge_for
from campaigns.engine.notation import Expression, Term, parse
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Adventurer, Attack
from campaigns.games.old_school.arms import Weapon, is_missile, weapon_named
from combat.rules.old_school.abilities import bonus_to_hit
from combat.rules.old_school.settings import UNARMED_DIE
from combat.rules.old_school.skirmish import Skirmish

UNARMED = "Unarmed"
NAMELESS = "Attack"  # of a foe that was given no weapon
MOST_BLOWS = 20  # of one line of a stat block


class Arm(Struct, frozen=True):
    """One choice of weapon on a slip: a weapon, or a routine of blows such as two claws and a bite."""

    name: str
    blows: tuple[Weapon, ...]
    item: str  # the thing held: "Lance", for both "Lance" and "Lance, mounted"

    @property
    def weapon(self) -> Weapon:
        """The first blow's weapon. It sets the speed, and strikes alone in anything but a plain attack."""
        return self.blows[0]

    @property
    def damage(self) -> str:
        return ", ".join(blow.damage for blow in self.blows)

    @property
    def mounted(self) -> "Arm":
        """This choice with its Horseback damage, or itself if it has none."""
        blows = tuple(map(_on_horseback, self.blows))
        return self if blows == self.blows else Arm(f"{self.item}, mounted", blows, self.item)


def arms_of(fighter: Adventurer, scene: Skirmish) -> tuple[Arm, ...]:
    """All that the fighter can attack with. The first is the one in hand, and bare hands come last."""
    dropped = scene.dropped.get(fighter.id, ())
    return _arms(
        fighter.weapons,
        fighter.attacks,
        fighter.bonus,
        dropped,
        scene.rules[UNARMED_DIE],
        bool(fighter.mount),
    )


def chosen_arm(fighter: Adventurer, scene: Skirmish, name: str, mounted: bool = False) -> Arm:
    """The named weapon, or the one in hand if that has left the sheet since the slip was written."""
    arms = arms_of(fighter, scene)
    arm = next((arm for arm in arms if arm.name == name), arms[0])
    return arm.mounted if mounted else arm


def attack_bonus(fighter: Adventurer, scene: Skirmish) -> int | None:
    """All that is added to the d20, or None if that depends on which weapon strikes."""
    bonuses = {blow.bonus + bonus_to_hit(fighter, blow).size for blow in usual_blows(fighter, scene)}
    return fighter.bonus + bonuses.pop() if len(bonuses) == 1 else None


def usual_blows(fighter: Adventurer, scene: Skirmish) -> list[Weapon]:
    """The blows of every weapon. Bare hands count only if there is nothing else."""
    arms = arms_of(fighter, scene)
    return [blow for arm in arms[:-1] or arms for blow in arm.blows]


def to_hit(fighter: Adventurer, blows: Sequence[Weapon], thrown: bool = False) -> str:
    """The attack roll with any of these, for a slip: "d20+3 to hit (STR +2)"."""
    abilities = [bonus_to_hit(fighter, blow, thrown) for blow in blows]
    bonuses = {blow.bonus + ability.size for blow, ability in zip(blows, abilities, strict=True)}
    named = " or ".join(dict.fromkeys(str(ability) for ability in abilities if ability.size))
    if len(bonuses) == 1:
        text = f"d20{fighter.bonus + bonuses.pop():+} to hit" + (f" ({named})" if named else "")
    else:
        if len({ability.name for ability in abilities}) == 2 and not all(a.size for a in abilities):
            named += " to shoot" if named.startswith("DEX") else " in melee"
        weapon = "any weapon bonus" if any(blow.bonus for blow in blows) else ""
        text = ", and ".join(filter(None, (f"d20{fighter.bonus:+}", named, weapon)))
    return text + edge_for(fighter, "attack").note


def check_arm(fighter: Adventurer, scene: Skirmish, name: str) -> Arm:
    arm = chosen_arm(fighter, scene, name)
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
        # Of two daggers, one is still there after one has been dropped.
        gone[arm.name] -= 1
        if gone[arm.name] < 0:
            arms += (arm.mounted, arm) if rides else (arm, arm.mounted)
    named: dict[str, Arm] = {}
    for arm in (*arms, Arm(UNARMED, (Weapon(UNARMED, f"1{fist}"),), UNARMED)):
        named.setdefault(arm.name, arm)
    return tuple(named.values())


def _routines(attacks: tuple[Attack, ...], bonus: int) -> list[Arm]:
    """Groups a stat block's attacks into those made together. A line with "or" starts a new group."""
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
    """Whether the attack has dice. A gaze or a howl has none, and is played as "Something else"."""
    try:
        parse(attack.damage)
    except Refused:
        return False
    return True


def _as_weapon(attack: Attack, bonus: int) -> Weapon:
    weapon = weapon_named(attack.name) or Weapon(attack.name, missile=is_missile(attack.name))
    extra = 0 if attack.bonus is None else attack.bonus - bonus
    return replace(weapon, name=attack.name, damage=attack.damage, bonus=extra)


def _on_horseback(weapon: Weapon) -> Weapon:
    if not weapon.horseback:
        return weapon
    numbers = (term for term in parse(weapon.damage).terms if not term.sides)
    return replace(weapon, damage=str(Expression((Term(1, weapon.horseback), *numbers))))


def weapon_suffix(weapon: Weapon) -> str:
    """The weapon's name in brackets, to follow "Odo attacks Goblin 1"."""
    return "" if weapon.name == NAMELESS else f" ({weapon.name})"


def weapon_die(weapon: Weapon) -> Expression:
    """Its dice without any number added. A weapon that deals a fixed amount is as quick as a d4."""
    terms = parse(weapon.damage).terms
    dice = tuple(Term(term.count, term.sides) for term in terms if term.sides and term.times > 0)
    return Expression(dice or (Term(1, 4),))


def damage_dice(weapon: Weapon, bonus: int, times: int = 1) -> Expression:
    """The weapon's damage. `times` multiplies the dice; whatever is added to them is added once."""
    damage = parse(weapon.damage)
    dice = tuple(replace(term, count=term.count * times) for term in damage.terms if term.sides)
    added = bonus + sum(term.times for term in damage.terms if not term.sides)
    return Expression((*dice, Term(0, 0, added)) if added or not dice else dice, damage.edge)


def giants_dropped(fighter: Adventurer, scene: Skirmish, using: str) -> list[str]:
    """The Giant weapons that fall when `using` is taken in hand, since they cannot be stowed."""
    giants = (arm.item for arm in arms_of(fighter, scene) if arm.weapon.giant and arm.item != using)
    return [] if using == UNARMED else list(dict.fromkeys(giants))
