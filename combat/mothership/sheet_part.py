"""The parts of a Mothership sheet that hold its weapons, and its Stress and Bleeding."""

from msgspec import Struct

from campaigns.engine.events import Role, Viewer
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.mothership.weapon_lines import spares, traits
from campaigns.table.state import TableState
from combat.mothership import offered
from combat.rules.mothership.round import is_fighting


class WeaponRow(Struct, frozen=True):
    name: str
    details: str
    left: int | None
    shots: int | None
    can_reload: bool


def arms(state: TableState, spacer: Spacer) -> object:
    weapons = [
        WeaponRow(
            weapon.name,
            ", ".join([weapon.damage, *traits(weapon), *spares(weapon)]),
            weapon.left,
            weapon.shots,
            weapon.can_reload,
        )
        for weapon in spacer.weapons
    ]
    return {
        "id": spacer.id,
        "weapons": weapons,
        "fighting": any(weapon.shots for weapon in weapons) and is_fighting(state.board, spacer),
    }


def stress_and_bleeding(state: TableState, spacer: Spacer) -> object:
    return {
        "id": spacer.id,
        "bleeding": max(0, spacer.bleeding),
        "has_stress": spacer.is_character,
        "minimum": spacer.least_stress,
        "offers": offered.panel(state, Viewer(Role.PLAYER, characters=(spacer.id,))),
        "trauma": spacer.trauma,
    }
