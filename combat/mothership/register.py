"""Plugs in Mothership as a game that a campaign can choose."""

from campaigns.exports.plugins import ScenarioFormat
from campaigns.games.mothership import tables
from campaigns.games.mothership.armoury import WeaponStock
from campaigns.games.mothership.offers import Offer
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.mothership.wounds import HARMS
from campaigns.games.sheet_rolls import mothership_rolls
from campaigns.models import Theme
from campaigns.party.plugins import Armourer
from campaigns.site.plugins import Demo, DemoPart
from campaigns.table import registry
from campaigns.table.plugins import (
    WARDEN_AND_PLAYERS,
    AfterUndo,
    Chapter,
    Dialog,
    LiveFile,
    Panel,
    PieceTypes,
    SheetPart,
    System,
    Tool,
    ToolGroup,
)
from combat.mothership import (
    arming,
    armoury_editor,
    demo,
    forms,
    offered,
    scene_cover,
    sheet,
    sheet_part,
    shots,  # noqa: F401 (importing it registers its commands)
    stress,  # noqa: F401 (importing it registers its commands)
)
from combat.mothership.harm import after_harm
from combat.rules.mothership import scenario
from combat.rules.mothership.cover import SceneCover
from combat.rules.mothership.round import MothershipRound
from combat.rules.scenario_writers import write_mothership

KEY = "mothership"

registry.add(
    System(
        key=KEY,
        title="Mothership",
        theme=Theme.TERMINAL,
        creature=Spacer,
        sheet_form=forms.SpacerForm,
        foe_form=forms.SpacerFoeForm,
        vitals=sheet.vitals,
        sheet=sheet.sheet,
        sheet_template="combat/spacer_sheet.html",
        fights=(MothershipRound.key,),
        rolls=mothership_rolls,
        party_word="crew",
        after_harm=after_harm,
        harms=tuple(HARMS),
        quick_damage=("1", "2", "3", "5", "10", "1d10", "2d10"),
        quick_healing=("1", "2", "3", "5", "10", "1d5", "1d10"),
        quick_conditions=("stunned", "prone", "pinned"),
        roster_tools="combat/roster_tools.html",
        party_tools="combat/stress_and_rest.html",
        dice=("d5", "d6", "2d6", "d10", "2d10", "3d10", "4d10", "5d10", "d20", "d100"),
    ),
    MothershipRound(),
    ScenarioFormat(MothershipRound.key, write_mothership, scenario.run),
    Chapter("The round", MothershipRound.settings, systems=(KEY,)),
    SheetPart(sheet_part.arms, "combat/spacer_weapons.html", order=10, systems=(KEY,)),
    SheetPart(sheet_part.stress_and_bleeding, "combat/stress_and_bleeding.html", order=20, systems=(KEY,)),
    tables.PANIC,
    tables.WOUND,
    Armourer(arming.arms, systems=(KEY,)),
    *tables.WOUND_TYPES.values(),
    PieceTypes((Offer, SceneCover, WeaponStock)),
    Panel("offers_ahead", offered.pointer, "combat/panels/offers_ahead.html", WARDEN_AND_PLAYERS, order=43),
    Panel("offers", offered.panel, "combat/panels/offers.html", WARDEN_AND_PLAYERS, order=46),
    Tool(
        "cover",
        "Cover",
        ToolGroup.FIGHT,
        order=20,
        applies=scene_cover.applies,
        note=scene_cover.on_offer,
        systems=(KEY,),
    ),
    Tool("weapon_stock", "Armoury", ToolGroup.FIGHT, order=40, systems=(KEY,)),
    Dialog("cover", scene_cover.cover_dialog, "combat/dialogs/cover.html"),
    Dialog("weapon_stock", armoury_editor.armoury_dialog, "combat/dialogs/weapon_stock.html"),
    AfterUndo(lambda state, step, before: armoury_editor.refit_prep(state, before)),
    LiveFile("css/mothership.css", systems=(KEY,)),
    Demo(KEY, "The Long Haul", system=KEY, first_fight="Warehouse ambush"),
    DemoPart(KEY, demo.fill, order=10),
)
