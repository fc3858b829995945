"""The Warden's own weapons, shields and actions, which add to the usual ones."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from campaigns.engine.pieces import Board, Piece
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import SHIELD, WEAPONS, Shield, Weapon, name_key

Stock = TypeVar("Stock", Weapon, Shield)


class Armoury(Piece, frozen=True, kw_only=True, tag="armoury"):
    weapons: tuple[Weapon, ...] = ()
    shields: tuple[Shield, ...] = ()
    actions: dict[str, str] = {}  # each one's speed dice, by name

    @property
    def all_weapons(self) -> dict[str, Weapon]:
        """The usual weapons and the Warden's own, which replace any of the same name."""
        return {name_key(weapon.name): weapon for weapon in (*WEAPONS, *self.weapons)}

    @property
    def all_shields(self) -> dict[str, Shield]:
        return {name_key(shield.name): shield for shield in (SHIELD, *self.shields)}


def armoury_of(board: Board) -> Armoury:
    return board.find("armoury", Armoury) or Armoury(id="armoury", name="The armoury")


def refit(adventurer: Adventurer, old: Armoury, new: Armoury) -> Adventurer:
    """Updates the weapons and shield that came from the armoury. Any that it no longer stocks are kept."""
    weapons = (_updated(weapon, old.all_weapons, new.all_weapons) for weapon in adventurer.weapons)
    shield = adventurer.shield and _updated(adventurer.shield, old.all_shields, new.all_shields)
    return replace(adventurer, weapons=tuple(weapons), shield=shield)


def _updated(arm: Stock, old: Mapping[str, Stock], new: Mapping[str, Stock]) -> Stock:
    key = name_key(arm.name)
    return new.get(key, arm) if old.get(key) == arm else arm
