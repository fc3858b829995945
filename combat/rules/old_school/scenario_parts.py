"""What the old-school scenario files share."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from campaigns.engine.creatures import Side
from campaigns.engine.house_rules import HouseRules, read_house_rules
from campaigns.engine.notation import parse
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.engine.scenario import Actor, Count, Strict
from campaigns.engine.words import listed
from campaigns.games.old_school.adventurers import Adventurer, Attack
from campaigns.games.old_school.arms import WEAPONS, Weapon, weapon_named
from combat.rules.old_school import settings

Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class AttackLine(Strict, frozen=True):
    """A line of a stat block. All of an actor's are made together."""

    name: str = "Attack"
    damage: str = "1d6"
    count: Annotated[int, Meta(ge=1, le=99)] = 1
    bonus: Number | None = None


class OwnWeapon(Weapon, frozen=True, forbid_unknown_fields=True):
    """One that the file makes up."""


class Combatant(Actor, frozen=True, kw_only=True):
    side: Side
    group: str = ""
    hp: Count | None = None
    ac: Number = 10
    bonus: Number = 0
    damage_bonus: Number = 0
    npc: bool = False
    weapon: str | OwnWeapon = ""
    attacks: Annotated[tuple[AttackLine, ...], Meta(max_length=20)] = ()

    def dice(self, key: str, text: str) -> str:
        try:
            parse(text)
        except Refused as refusal:
            raise Refused(f"{self.name}: `{key}`: {refusal.message}") from None
        return text

    def _weapons(self) -> tuple[Weapon, ...]:
        if self.weapon and self.attacks:
            raise Refused(f"{self.name}: give `weapon` or `attacks`, not both.")
        if isinstance(self.weapon, OwnWeapon):
            self.dice("weapon", self.weapon.damage)
            return (Weapon(**asdict(self.weapon)),)
        weapon = weapon_named(self.weapon)
        if self.weapon and weapon is None:
            known = listed((weapon.name for weapon in WEAPONS), "or")
            raise Refused(f"{self.name}: `weapon` can be {known}, not {self.weapon}.")
        return (weapon,) if weapon else ()

    def sheet(self, **more: Any) -> Adventurer:
        lines = (
            Attack(line.name, self.dice("attacks", line.damage), line.count, line.bonus)
            for line in self.attacks
        )
        return Adventurer(
            id=self.name,
            name=self.name,
            side=self.side,
            group=self.group,
            max_hp=self.hp,
            ac=self.ac,
            bonus=self.bonus,
            damage_bonus=self.damage_bonus,
            npc=self.npc,
            weapons=self._weapons(),
            attacks=tuple(lines),
            **more,
        )


def house_rules(given: Mapping[str, object]) -> HouseRules:
    return read_house_rules(given, (*settings.SHARED, *settings.MORALE, *settings.SPEED_DICE))


def check_names(who: str, named: Iterable[str | None], names: Collection[str]) -> None:
    for name in named:
        if name is not None and name not in names:
            raise Refused(f"{who}: there is no actor called {name}.")


def final_actors(board: Board) -> dict[str, Any]:
    return {
        fighter.name: {"hp": None if fighter.max_hp is None else fighter.hp, "down": fighter.down}
        for fighter in board.all(Adventurer)
    }
