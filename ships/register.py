"""Plugs ships into the table."""

from campaigns.engine.events import Role
from campaigns.exports.plugins import ScenarioFormat
from campaigns.journal.plugins import ClosingWords, ShipNames
from campaigns.pictures.portraits import Portrayed
from campaigns.site.plugins import DemoPart
from campaigns.table import registry
from campaigns.table.panels.kept_views import in_scene
from campaigns.table.plugins import (
    WARDEN_AND_PLAYERS,
    Chapter,
    Dialog,
    LiveFile,
    OnJoining,
    Panel,
    PieceTypes,
    SceneTemplate,
    Tool,
    ToolGroup,
)
from ships import demo, importing, panels
from ships.actions import encounters, stand_ins, upkeep  # noqa: F401 (importing them registers their commands)
from ships.rules import scenario_writers
from ships.rules.cards import closing_words, in_view
from ships.rules.chase import scenario as chase
from ships.rules.chase.procedure import CHASE
from ships.rules.megadamage import MEGADAMAGE
from ships.rules.ship import Ship
from ships.rules.ship_combat import scenario as ship_combat
from ships.rules.ship_combat.procedure import SHIP_COMBAT
from ships.rules.upkeep import take_aboard

_SYSTEMS = (panels.SYSTEM,)

registry.add(
    PieceTypes((Ship,)),
    OnJoining(take_aboard),
    Portrayed(Ship, in_view),
    CHASE,
    SceneTemplate(CHASE.key, "ships/chase.html"),
    ScenarioFormat(CHASE.key, scenario_writers.write_chase, chase.run),
    SHIP_COMBAT,
    SceneTemplate(SHIP_COMBAT.key, "ships/combat.html"),
    ScenarioFormat(SHIP_COMBAT.key, scenario_writers.write_combat, ship_combat.run),
    Chapter("Ships", CHASE.settings + SHIP_COMBAT.settings, systems=_SYSTEMS),
    MEGADAMAGE,
    Panel(
        "ship_dock",
        panels.between_scenes,
        "ships/panels/dock.html",
        WARDEN_AND_PLAYERS,
        order=48,
        reads=(Ship, panels.crew_facts, in_scene),
    ),
    Panel("ship_odds", panels.odds, "ships/panels/odds.html", WARDEN_AND_PLAYERS, order=46),
    Panel("ship_roster", panels.roster, "ships/panels/roster.html", {Role.WARDEN: "left"}, order=80),
    Tool(
        "ship_muster",
        "Bring in a ship",
        ToolGroup.SHIPS,
        order=10,
        shortcut="s",
        applies=panels.can_bring_ships,
        systems=_SYSTEMS,
    ),
    Tool("ship_list", "All ships", ToolGroup.SHIPS, order=20, systems=_SYSTEMS),
    Dialog("ship_sheet", panels.sheet, "ships/dialogs/sheet.html", players=True),
    Dialog("ship_odds", panels.other_odds, "ships/dialogs/odds.html", players=True),
    Dialog("ship_editor", panels.editor, "ships/dialogs/editor.html"),
    Dialog("ship_muster", panels.ship_picker, "ships/dialogs/muster.html"),
    Dialog("ship_list", panels.every_ship, "ships/dialogs/list.html"),
    LiveFile("css/ships.css", systems=_SYSTEMS),
    ShipNames(lambda board: [ship.name for ship in board.all(Ship) if in_view(board, ship)]),
    ClosingWords(lambda campaign, board: closing_words(board)),
    importing.SHIPS,
    DemoPart("mothership", demo.fill, order=20),
)
