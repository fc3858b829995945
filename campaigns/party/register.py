"""What the party adds to the table."""

from campaigns.engine.events import Role
from campaigns.party import (
    condition_views,
    dialogs,
    gear_views,
    level_views,
    making_views,
    panels,
    turn_views,
)
from campaigns.party.actions import (  # noqa: F401 (registers their commands)
    careers,
    conditions,
    days,
    dungeon,
    experience,
    gear,
    levelling,
    making,
    souls,
)
from campaigns.party.rules.classes import ClassBook
from campaigns.party.rules.clock import Clock
from campaigns.party.rules.dungeon import Turns
from campaigns.party.rules.ground import Dropped
from campaigns.party.rules.levels import HitPointRoll
from campaigns.party.rules.lights import SharedLight
from campaigns.party.rules.making.draft import Draft
from campaigns.party.rules.souls import SOULS, SoulRecord
from campaigns.party.rules.travel import Journey
from campaigns.party.rules.xp import PendingXp
from campaigns.table import registry
from campaigns.table.plugins import (
    EVERY_SCREEN,
    Chapter,
    Dialog,
    LiveFile,
    Panel,
    PieceTypes,
    Requests,
    SheetPart,
    Tool,
    ToolGroup,
)

registry.add(
    PieceTypes((Clock, Journey, SoulRecord, PendingXp)),
    Chapter("Souls", (SOULS,), systems=("bx", "dolmenwood")),
    Tool("party", "Party", ToolGroup.CAMPAIGN, order=10, folded=False, note=panels.party_note),
    Tool("time", "Time", ToolGroup.CAMPAIGN, order=20, folded=False, note=panels.date),
    Tool("travel", "Travel", ToolGroup.CAMPAIGN, order=30, note=panels.whereabouts),
    Tool("award", "Award XP", ToolGroup.CAMPAIGN, order=40, shortcut="x", systems=("bx", "dolmenwood")),
    Panel("party-due", panels.due, "party/panels/due.html", {Role.WARDEN: "main"}, order=24),
    Panel(
        "party-today",
        panels.today,
        "party/panels/today.html",
        {Role.PLAYER: "main", Role.SCREEN: "main"},
        order=24,
    ),
    SheetPart(condition_views.sheet_part, "party/sheet_conditions.html", order=5),
    Dialog("conditions", condition_views.dialog, "party/dialogs/conditions.html", players=True),
    PieceTypes((Dropped, Turns, SharedLight)),
    LiveFile("css/gear.css"),
    SheetPart(gear_views.gear_part, "party/gear.html", order=30),
    Dialog("gear-add", gear_views.adding, "party/dialogs/gear_add.html", players=True),
    Dialog("gear-item", gear_views.item, "party/dialogs/gear_item.html", players=True),
    Dialog("gear-weapons", gear_views.weapons, "party/dialogs/gear_weapons.html", players=True),
    Dialog("gear-ground", gear_views.ground, "party/dialogs/gear_ground.html", players=True),
    Dialog("gear-undo", gear_views.undoable, "party/dialogs/gear_undo.html", players=True),
    Panel("turns", turn_views.between_scenes, "party/panels/turns.html", EVERY_SCREEN, order=23),
    Panel(
        "lights",
        turn_views.in_scene,
        "party/panels/turns.html",
        EVERY_SCREEN | {Role.SCREEN: "right"},
        order=68,
    ),
    Dialog("turns", turn_views.settings, "party/dialogs/turns.html"),
    Dialog("time", dialogs.time, "party/dialogs/time.html"),
    Dialog("travel", dialogs.travel, "party/dialogs/travel.html"),
    Dialog("award", dialogs.award, "party/dialogs/award.html"),
    Dialog("party", dialogs.party_list, "party/dialogs/party.html"),
    Dialog("character", dialogs.character, "party/dialogs/character.html"),
    PieceTypes((ClassBook, Draft, HitPointRoll)),
    Panel("making", making_views.on_phone, "party/making/phone.html", {Role.PLAYER: "main"}, order=43),
    Panel(
        "being-made", making_views.on_console, "party/making/console.html", {Role.WARDEN: "main"}, order=23
    ),
    SheetPart(making_views.sheet_part, "party/making/sheet_part.html", order=5),
    LiveFile("css/making.css"),
    LiveFile("js/next_page.js"),
    Dialog("level", level_views.dialog, "party/dialogs/level.html"),
    Requests(level_views.requests, awaited_pieces=(HitPointRoll,)),
    SheetPart(level_views.sheet_part, "party/level_part.html", order=40, systems=("bx", "dolmenwood")),
)
