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
    weapons = (
        stocked.get(plain_name(weapon.name), weapon).as_used_as(weapon)
        if weapon.reloaded() in old.weapons
        else weapon
        for weapon in spacer.weapons
    )
    return replace(spacer, weapons=tuple(weapons))
