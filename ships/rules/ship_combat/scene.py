"""Ship combat's scene, its slips and its house rule."""

from enum import StrEnum

from msgspec import Struct

from campaigns.engine.house_rules import Setting
from campaigns.games.mothership.checks import Grade
from ships.rules.encounter import Encounter

INTENTS, CHOICE, RULING, DECIDED, PAUSE, OVER = "intents", "choice", "ruling", "decided", "pause", "over"
GAVE_UP = "gave up"

MINIMUM_STAKES = Setting(
    "minimum_stakes",
    "The least that a ship under attack faces",
    {"1": "1 hit, so that refusing is never free", "0": "Only what the checks give"},
    "ships#stakes",
)


class Intent(StrEnum):
    """What a ship is after. Listed in the order in which they would happen, which sorts a dispute."""

    ESCAPE = "escape"
    DISABLE = "disable"
    DUMP = "dump"
    SURRENDER = "surrender"
    OTHER = "other"
    BOARD = "board"


class Choice(StrEnum):
    DAMAGE = "damage"
    INTENT = "intent"
    SOME = "some"


class Order(Struct, frozen=True):
    """Either of a round's slips: the open intent, or the sealed choice."""

    intent: Intent = Intent.OTHER
    text: str = ""
    attack: tuple[str, ...] | None = None  # None where there is only one ship to attack
    choice: Choice = Choice.DAMAGE
    concede: tuple[str, ...] = ()  # with Choice.SOME


class Aim(Struct, frozen=True):
    """What a ship is after this round, and how its check went."""

    intent: Intent
    text: str = ""
    targets: tuple[str, ...] = ()
    grade: Grade | None = None


Pair = tuple[str, str]


class Battle(Encounter, frozen=True, kw_only=True, tag="ship_combat"):
    procedure: str = "ship_combat"
    aims: dict[str, Aim] = {}
    granted: tuple[Pair, ...] = ()  # a ship that gets its intent, and the ship that gave way
    disputed: tuple[Pair, ...] = ()  # gave way to each other, and wait for the Warden
    results: tuple[str, ...] = ()  # of the latest round

    def attacks(self, ship: str, target: str) -> bool:
        return ship in self.aims and target in self.aims[ship].targets
