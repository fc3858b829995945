"""Plugs in Mothership as a game that a campaign can choose."""

from campaigns.exports.plugins import ScenarioFormat
from campaigns.games.mothership import tables
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.sheet_rolls import mothership_rolls
from campaigns.models import Theme
from campaigns.party.plugins import Armourer
from campaigns.site.plugins import Demo, DemoPart
from campaigns.table import registry
from campaigns.table.plugins import Chapter, SheetPart, System
from combat.mothership import (
    arming,
    demo,
    forms,
    sheet,
    sheet_part,
    stress,  # noqa: F401 (importing it registers its command)
)
from combat.mothership.harm import after_harm
from combat.rules.mothership import scenario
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
        dice=("d5", "d6", "2d6", "d10", "2d10", "3d10", "4d10", "5d10", "d20", "d100"),
    ),
    MothershipRound(),
    ScenarioFormat(MothershipRound.key, write_mothership, scenario.run),
    Chapter("The round", MothershipRound.settings, systems=(KEY,)),
    SheetPart(sheet_part.arms_and_harm, "combat/arms_and_harm.html", order=10, systems=(KEY,)),
    tables.PANIC,
    tables.WOUND,
    Armourer(arming.arms, systems=(KEY,)),
    Demo(KEY, "The Long Haul", system=KEY),
    DemoPart(KEY, demo.fill, order=10),
)
