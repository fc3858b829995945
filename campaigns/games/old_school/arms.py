"""Old-school weapons and shields, and the qualities that decide what each can do."""

from typing import Annotated

from msgspec import Meta, Struct

from campaigns.engine import limits

Sides = Annotated[int, Meta(ge=0, le=limits.SIDES)]


class Weapon(Struct, frozen=True):
    """`parry`, `brace` and `horseback` are a die's sides, and `cleave` a number of targets; 0 is none."""

    name: str
    damage: str = "1d6"  # its dice are the speed dice too
    bonus: int = 0  # to hit
    missile: bool = False
    cleave: int = 0
    parry: Sides = 0
    brace: Sides = 0
    horseback: Sides = 0
    heavy: bool = False
    splitting: bool = False
    two_handed: bool = False
    giant: bool = False
    thrown: bool = False
    charge: bool = False

    @property
    def qualities(self) -> tuple[str, ...]:
        named = (
            (self.bonus, f"{self.bonus:+} to hit"),
            (self.missile, "Missile"),
            (self.cleave, f"Cleave({self.cleave})"),
            (self.parry, f"Parry(d{self.parry})"),
            (self.brace, f"Brace(d{self.brace})"),
            (self.horseback, f"Horseback(d{self.horseback})"),
            (self.heavy, "Heavy"),
            (self.splitting, "Splitting"),
            (self.two_handed, "Two-handed"),
            (self.giant, "Giant"),
            (self.thrown, "Thrown"),
            (self.charge, "Charge"),
        )
        return tuple(text for has, text in named if has)

    @property
    def line(self) -> str:
        return " · ".join((self.damage, *self.qualities))


class Shield(Struct, frozen=True):
    """The sides of its dice; 0 is none."""

    name: str = "Shield"
    block: Sides = 6
    parry: Sides = 6

    @property
    def qualities(self) -> tuple[str, ...]:
        named = ((self.block, f"Block(d{self.block})"), (self.parry, f"Parry(d{self.parry})"))
        return tuple(text for has, text in named if has)

    @property
    def line(self) -> str:
        return " · ".join(self.qualities)


SHIELD = Shield()

WEAPONS = (
    Weapon("Dagger", "1d4", parry=6),
    Weapon("Shortsword", "1d6", parry=8),
    Weapon("Longsword", "1d8", cleave=2),
    Weapon("Greatsword", "1d10", cleave=3, two_handed=True, brace=6),
    Weapon("Grandsword", "1d12", cleave=4, heavy=True, two_handed=True, giant=True),
    Weapon("Hand Axe", "1d6", splitting=True),
    Weapon("War Axe", "1d8", cleave=2, splitting=True, two_handed=True),
    Weapon("Great Axe", "1d10", cleave=2, splitting=True, two_handed=True, giant=True, charge=True),
    Weapon("Mace", "1d4"),
    Weapon("Staff", "1d4"),
    Weapon("Club", "1d6"),
    Weapon("Warhammer", "1d6", heavy=True),
    Weapon("Maul", "1d8", heavy=True, two_handed=True),
    Weapon("Great Maul", "1d10", heavy=True, giant=True, two_handed=True),
    Weapon("Lance", "1d6", horseback=12),
    Weapon("Polearm", "1d10", cleave=3, two_handed=True, brace=4),
    Weapon("Spear", "1d6", thrown=True, brace=4),
    Weapon("Shortbow", "1d6", missile=True),
    Weapon("Longbow", "1d6", missile=True),
    Weapon("Crossbow", "1d6", missile=True),
    Weapon("Sling", "1d4", missile=True),
)


def name_key(name: str) -> str:
    """The same for "Long sword", "long-sword" and "LONGSWORD"."""
    return "".join(filter(str.isalnum, name.casefold()))


_BY_NAME = {name_key(weapon.name): weapon for weapon in WEAPONS}


def is_missile(name: str) -> bool:
    return name.casefold().removesuffix("s").endswith(("bow", "sling"))


def weapon_named(name: str) -> Weapon | None:
    return _BY_NAME.get(name_key(name))
