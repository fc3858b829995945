"""What the party adds to the table."""

from campaigns.engine.events import Role
from campaigns.party import dialogs, panels
from campaigns.party.actions import careers, days, experience, souls  # noqa: F401 (registers their commands)
from campaigns.party.rules.clock import Clock
from campaigns.party.rules.souls import SOULS, SoulRecord
from campaigns.party.rules.travel import Journey
from campaigns.party.rules.xp import PendingXp
from campaigns.table import registry
from campaigns.table.plugins import Chapter, Dialog, Panel, PieceTypes

registry.add(
    PieceTypes((Clock, Journey, SoulRecord, PendingXp)),
    Chapter("Souls", (SOULS,), systems=("bx", "dolmenwood")),
    Panel("party-tools", panels.tools, "party/panels/tools.html", {Role.WARDEN: "left"}, order=22),
    Panel("party-due", panels.due, "party/panels/due.html", {Role.WARDEN: "main"}, order=24),
    Panel(
        "party-today",
        panels.today,
        "party/panels/today.html",
        {Role.PLAYER: "main", Role.SCREEN: "main"},
        order=24,
    ),
    Dialog("time", dialogs.time, "party/dialogs/time.html"),
    Dialog("travel", dialogs.travel, "party/dialogs/travel.html"),
    Dialog("award", dialogs.award, "party/dialogs/award.html"),
    Dialog("party", dialogs.party, "party/dialogs/party.html"),
    Dialog("character", dialogs.character, "party/dialogs/character.html"),
    Dialog("level", dialogs.level, "party/dialogs/level.html"),
)
