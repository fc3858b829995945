"""What ability scores add to a roll. A sheet without them gets nothing."""

from msgspec import Struct

from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon

_MENTAL = ("intelligence", "wisdom", "charisma")


class Bonus(Struct, frozen=True):
    size: int = 0
    name: str = ""  # "STR"

    @property
    def added(self) -> str:
        """As a term of a sum: " + 2 (STR)", or nothing."""
        return f" {'-' if self.size < 0 else '+'} {abs(self.size)} ({self.name})" if self.size else ""

    def __str__(self) -> str:
        return f"{self.name} {self.size:+}"


def bonus_from(fighter: Adventurer, ability: str) -> Bonus:
    size = fighter.modifier(ability)
    return Bonus(size, ability[:3].upper()) if size else Bonus()


def bonus_to_hit(fighter: Adventurer, weapon: Weapon, thrown: bool = False) -> Bonus:
    return bonus_from(fighter, "dexterity" if thrown or weapon.missile else "strength")


def bonus_to_damage(fighter: Adventurer, weapon: Weapon, thrown: bool = False) -> Bonus:
    return Bonus() if thrown or weapon.missile else bonus_from(fighter, "strength")


def casting_bonus(caster: Adventurer) -> Bonus:
    """From the best of INT, WIS and CHA."""
    scored = [ability for ability in _MENTAL if getattr(caster, ability) is not None]
    return max((bonus_from(caster, ability) for ability in scored), key=lambda b: b.size, default=Bonus())
