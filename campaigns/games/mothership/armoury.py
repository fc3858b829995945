"""The Warden's own weapons, which any sheet can take by name. Facedown ships none."""

from msgspec.structs import replace

from campaigns.engine.pieces import Board, Piece
from campaigns.engine.words import plain_name
from campaigns.games.mothership.spacers import Spacer, Weapon


class WeaponStock(Piece, frozen=True, kw_only=True, tag="weapon_stock"):
    weapons: tuple[Weapon, ...] = ()


def stock_of(board: Board) -> WeaponStock:
    return board.find("weapon-stock", WeaponStock) or WeaponStock(id="weapon-stock", name="The armoury")


def refit(spacer: Spacer, old: WeaponStock, new: WeaponStock) -> Spacer:
    """Updates the weapons that came from the armoury, without reloading them. Any that it drops are kept."""
    stocked = {plain_name(weapon.name): weapon for weapon in new.weapons}
    issued = {_without_ammunition(weapon) for weapon in old.weapons}
    weapons = (
        _in_place_of(stocked.get(plain_name(weapon.name), weapon), weapon)
        if _without_ammunition(weapon) in issued
        else weapon
        for weapon in spacer.weapons
    )
    return replace(spacer, weapons=tuple(weapons))


def _without_ammunition(weapon: Weapon) -> Weapon:
    return replace(weapon, spent=0, spare=None)


def _in_place_of(new: Weapon, old: Weapon) -> Weapon:
    """Its bearer keeps the spares that they have counted."""
    is_counted = old.spare is not None and new.shots is not None
    return replace(new.as_used_as(old), spare=old.spare if is_counted else new.spare)
