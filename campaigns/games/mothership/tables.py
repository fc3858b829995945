"""The tables that a Mothership Warden can paste in."""

from campaigns.engine.roll_tables import RollTable
from campaigns.games.mothership.spacers import PANIC_TABLE, WOUND_TABLE

PANIC = RollTable(PANIC_TABLE, "Panic", 20, "mothership#panic")
WOUND = RollTable(WOUND_TABLE, "Wound", 10, "mothership#wounds", from_zero=True)
