"""What ability scores add to a roll. A sheet without them gets nothing."""

from msgspec import Struct

from campaigns.engine.pieces import Board
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon
from campaigns.party.rules.classes import AdventurerClasses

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


def casting_bonus(board: Board, caster: Adventurer) -> Bonus:
    """From the class's prime ability. Of several, or with no class, the best of INT, WIS and CHA."""
    calling = AdventurerClasses(board).of(caster)
    primes = calling.primes if calling and calling.primes else _MENTAL
    abilities = [prime for prime in primes if prime in _MENTAL] or primes
    bonuses = (bonus_from(caster, ability) for ability in abilities if getattr(caster, ability) is not None)
    return max(bonuses, key=lambda bonus: bonus.size, default=Bonus())
