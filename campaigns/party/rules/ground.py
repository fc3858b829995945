"""What has been dropped, until someone picks it up."""

from campaigns.engine.pieces import Piece
from campaigns.engine.sheet_entries import Item
from campaigns.games.gear import label
from campaigns.games.mothership.spacers import Weapon as SpacersWeapon
from campaigns.games.old_school.arms import Weapon

MOST_DROPPED = 100

Thing = Item | Weapon | SpacersWeapon


class Dropped(Piece, frozen=True, kw_only=True, tag="dropped"):
    """One line of gear or one weapon. Each is a piece of its own, so that it can be undone alone."""

    place: str = ""  # where the party was
    item: Item | None = None
    weapon: Weapon | None = None
    spacers_weapon: SpacersWeapon | None = None

    @property
    def thing(self) -> Thing:
        return self.item or self.weapon or self.spacers_weapon or Item(self.name)


def lying(id: str, thing: Thing, place: str) -> Dropped:
    return Dropped(
        id=id,
        name=thing.name,
        place=place,
        item=thing if isinstance(thing, Item) else None,
        weapon=thing if isinstance(thing, Weapon) else None,
        spacers_weapon=thing if isinstance(thing, SpacersWeapon) else None,
    )


def thing_label(thing: Thing) -> str:
    return label(thing) if isinstance(thing, Item) else thing.name
