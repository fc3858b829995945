"""Plugs in B/X and Dolmenwood as games that a campaign can choose."""

from functools import partial

from campaigns.exports.plugins import ScenarioFormat
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.sheet_rolls import old_school_rolls
from campaigns.imports.plugins import ArmourySource
from campaigns.journal.plugins import AtSessionEnd
from campaigns.models import Theme
from campaigns.party.plugins import Armourer
from campaigns.site.plugins import Demo, DemoPart
from campaigns.table import registry
from campaigns.table.plugins import (
    EVERY_SCREEN,
    WARDEN_AND_PLAYERS,
    AfterUndo,
    Chapter,
    Dialog,
    LiveFile,
    Panel,
    PieceTypes,
    Requests,
    ResultsLayout,
    SceneTemplate,
    SheetPart,
    System,
    Tool,
    ToolGroup,
)
from combat.old_school import (
    arming,
    armoury_editor,
    commands,  # noqa: F401 (importing it registers them)
    demo,
    forms,
    hiring,  # noqa: F401 (importing it registers its command)
    panels,
    sheet,
    spell_casting,
    spell_sheet,
)
from combat.old_school.told_counts import told_counts
from combat.rules import scenario_writers
from combat.rules.morale import scenario as morale
from combat.rules.morale.modifiers import RoundModifiers
from combat.rules.morale.procedure import MORALE
from combat.rules.old_school import settings
from combat.rules.old_school.armoury import Armoury, armoury_of
from combat.rules.old_school.by_hand import BY_HAND
from combat.rules.old_school.pending_spells import PendingSpell
from combat.rules.speed_dice import scenario as speed_dice
from combat.rules.speed_dice.orders import CountRulings
from combat.rules.speed_dice.procedure import SPEED_DICE

_SYSTEMS = ("bx", "dolmenwood")


def _system(key: str, title: str) -> System:
    return System(
        key=key,
        title=title,
        theme=Theme.FOLK,
        creature=Adventurer,
        sheet_form=forms.AdventurerForm.for_game(key),
        foe_form=forms.AdventurerFoeForm.for_game(key),
        vitals=sheet.vitals,
        sheet=sheet.sheet,
        sheet_template="combat/adventurer_sheet.html",
        fights=(MORALE.key, SPEED_DICE.key, BY_HAND.key),
        rolls=partial(old_school_rolls, key),
        foes_have_hp=True,
    )


registry.add(
    _system("bx", "B/X"),
    _system("dolmenwood", "Dolmenwood"),
    PieceTypes((Armoury, CountRulings, PendingSpell, RoundModifiers)),
    MORALE,
    SceneTemplate(MORALE.key, "combat/scenes/morale.html"),
    ScenarioFormat(MORALE.key, scenario_writers.write_morale, morale.run),
    SPEED_DICE,
    SceneTemplate(SPEED_DICE.key, "combat/scenes/speed_dice.html"),
    ResultsLayout(SPEED_DICE.key, "combat/scenes/told_counts.html", told_counts),
    ScenarioFormat(SPEED_DICE.key, scenario_writers.write_speed_dice, speed_dice.run),
    BY_HAND,
    SceneTemplate(BY_HAND.key, "combat/scenes/by_hand.html"),
    Chapter("Attacks", settings.ATTACKS, systems=_SYSTEMS),
    Chapter("Spells", settings.SPELLS, systems=_SYSTEMS),
    Chapter(MORALE.title, settings.MORALE, systems=_SYSTEMS),
    Chapter(SPEED_DICE.title, settings.SPEED_DICE, systems=_SYSTEMS),
    Panel("cramped", panels.cramped, "combat/panels/cramped.html", EVERY_SCREEN, order=11),
    Tool("rout", "Rout check", ToolGroup.FIGHT, order=20, applies=panels.fighting, systems=_SYSTEMS),
    Tool(
        "fight_options", "Fight options", ToolGroup.FIGHT, order=30, applies=panels.fighting, systems=_SYSTEMS
    ),
    Tool("armoury", "Armoury", ToolGroup.FIGHT, order=40, systems=_SYSTEMS),
    Tool("hire", "Add a retainer", ToolGroup.CAMPAIGN, systems=_SYSTEMS),
    Dialog("armoury", armoury_editor.armoury_dialog, "combat/dialogs/armoury.html"),
    Dialog("fight_options", panels.options_dialog, "combat/dialogs/fight_options.html"),
    Dialog("hire", lambda state, viewer, argument: True, "combat/dialogs/hire.html"),
    Dialog("order", panels.order_dialog, "combat/dialogs/order.html"),
    Dialog("rout", panels.rout_dialog, "combat/dialogs/rout.html"),
    SheetPart(spell_sheet.part, "combat/spells.html", order=20, systems=_SYSTEMS),
    SheetPart(spell_sheet.tool, "combat/spells_tool.html", among_tools=True, systems=_SYSTEMS),
    Dialog("spells", spell_sheet.spells_dialog, "combat/dialogs/spells.html", players=True),
    Dialog("cast", spell_casting.cast_dialog, "combat/dialogs/cast.html", players=True),
    Panel("spells", spell_casting.cards, "combat/panels/pending_spells.html", WARDEN_AND_PLAYERS, order=21),
    Requests(spell_casting.requests, awaited_pieces=(PendingSpell,)),
    AtSessionEnd(PendingSpell, spell_casting.at_session_end),
    LiveFile("css/old_school.css", systems=_SYSTEMS),
    LiveFile("js/old_school.js", systems=_SYSTEMS),
    AfterUndo(lambda state, step, before: armoury_editor.refit_prep(state, before)),
    ArmourySource(lambda state: armoury_of(state.board).weapons),
    Armourer(arming.arms, systems=_SYSTEMS),
    Demo(demo.KEY, demo.NAME, system="dolmenwood", first_fight="Goblins in the mill"),
    DemoPart(demo.KEY, demo.fill, order=10),
    DemoPart(demo.KEY, demo.outfit, order=60),
)
