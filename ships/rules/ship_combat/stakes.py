"""What each ship faces once the checks are in, and what conceding would spare it."""

from collections.abc import Collection

from msgspec import Struct

from campaigns.engine.pieces import Board
from campaigns.engine.words import counted
from campaigns.games.mothership.checks import Grade
from ships.rules.encounter import ships_by_fact
from ships.rules.ship import Ship
from ships.rules.ship_combat.scene import MINIMUM_STAKES, Battle

# Hits that a ship faces for its own failed check, and that it deals with a passed one.
FACED: dict[Grade | None, int] = {Grade.FAILURE: 2, Grade.CRITICAL_FAILURE: 3}
DEALT: dict[Grade | None, int] = {Grade.SUCCESS: 1, Grade.CRITICAL_SUCCESS: 2}


class Threat(Struct, frozen=True):
    attacker: Ship
    grade: Grade | None

    @property
    def hits(self) -> int:
        return DEALT.get(self.grade, 0)


class Stakes(Struct, frozen=True):
    grade: Grade | None  # of the ship's own check
    threats: tuple[Threat, ...]
    minimum: int

    @property
    def attackers(self) -> tuple[str, ...]:
        return tuple(threat.attacker.id for threat in self.threats)

    def hits(self, conceded: Collection[str] = ()) -> int:
        """The hits that the ship takes if it gives way to the `conceded` attackers."""
        refused = [threat for threat in self.threats if threat.attacker.id not in conceded]
        own = FACED.get(self.grade, 0)
        if not refused:
            return 0 if self.threats else own
        return max(self.minimum, own + sum(threat.hits for threat in refused))

    @property
    def why(self) -> str:
        """What follows "3 hits", such as ": 2 for its own failure + 1 for Patrol's success"."""
        parts = [(FACED[self.grade], f"for its own {self.grade}")] if self.grade in FACED else []
        hitters = ships_by_fact((threat.attacker, threat.grade) for threat in self.threats if threat.hits)
        parts += [
            (DEALT[grade], f"each for the {grade} of {names}" if several else f"for {names}'s {grade}")
            for names, several, grade in hitters
        ]
        if not parts:
            return ", the least for a ship under attack" if self.hits() else ""
        if parts[0][0] == self.hits():
            return f", {parts[0][1]}"
        return ": " + " + ".join(f"{hits} {cause}" for hits, cause in parts)

    @property
    def sum(self) -> str:
        return counted(self.hits(), "hit") + self.why if self.hits() else "no hits"


def stakes_of(battle: Battle, board: Board, ship: Ship) -> Stakes:
    threats = tuple(
        Threat(other, battle.aims[other.id].grade)
        for other in battle.others(board, ship)
        if battle.attacks(other.id, ship.id)
    )
    aim = battle.aims.get(ship.id)
    return Stakes(aim.grade if aim else None, threats, int(battle.rules[MINIMUM_STAKES]))
