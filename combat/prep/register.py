"""Plugs in the bestiary and prepared fights."""

from campaigns.engine.events import Role
from campaigns.exports.archive.sections import Json, Section
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.imports.plugins import PreparedFights
from campaigns.pictures.plugins import PictureUses
from campaigns.table import registry
from campaigns.table.plugins import Dialog, Link, Panel, Tool, ToolGroup
from combat.models import Beast
from combat.prep import at_table, bestiary, pasting

registry.add(
    Link("Prepared fights", "fights", order=30),
    Link("Bestiary", "bestiary", order=31),
    Dialog("bestiary", at_table.bestiary_dialog, "combat/dialogs/bestiary.html"),
    Tool("bestiary", "Bestiary", ToolGroup.FIGHT, order=10, shortcut="b", applies=at_table.can_summon),
    Panel("prep", at_table.between_scenes, "combat/panels/prep.html", {Role.WARDEN: "main"}, order=26),
    pasting.BESTIARY,
    PreparedFights(pasting.prepared_fight),
    PictureUses(bestiary.portrayed_by),
    Section(
        name="bestiary",
        model=Beast,
        includes="name kind sheet",
        json={"sheet": Json(tuple[Adventurer | Spacer])},
    ),
)
