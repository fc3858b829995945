"""A spell as its player writes it. The app rolls its dice, and leaves any other effect to the Warden."""

from msgspec import Struct


class Spell(Struct, frozen=True):
    name: str
    rank: int = 1
    damage: str = ""
    healing: str = ""
    targets: int = 1
    save: str = ""  # the sheet's field, such as "save_spell"
    save_halves: bool = False  # and does not stop it
    cast: int = 0  # the slots spent on it since the last night's rest
    lost: bool = False  # by a failed roll to cast, until a night's rest
    effect: str = ""  # the rest of its line, which is left to the Warden
