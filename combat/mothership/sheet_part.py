"""The part of a Mothership sheet that holds its weapons, Bleeding and Stress."""

from campaigns.games.mothership.spacers import Spacer
from campaigns.games.mothership.weapon_lines import write_weapon
from campaigns.table.state import TableState


def arms_and_harm(state: TableState, spacer: Spacer) -> object:
    return {"id": spacer.id, "weapons": [write_weapon(weapon) for weapon in spacer.weapons]}
