"""The panels, dialogs and commands that every table has."""

from campaigns.accounts.signals import signed_out
from campaigns.engine.events import Role
from campaigns.engine.pieces import Scene
from campaigns.games.calls import Call, DiceCall
from campaigns.table import registry, timing
from campaigns.table.actions import (  # noqa: F401 (importing them registers their commands)
    amending,
    calling,
    creatures,
    deadline,
    fights,
    harm,
    overruling,
    own_rolls,
    real_dice,
    revealing,
    rolling,
    scenes,
    sealing,
    seats,
    sheet_rolling,
    sheets,
    stand_ins,
    time_up,
)
from campaigns.table.deadlines import run_due_tables
from campaigns.table.panels import calls, controls, editors, log, people, prompts, revealed, rolls, scene
from campaigns.table.panels.deadline import countdown, time_allowed
from campaigns.table.panels.latest import latest
from campaigns.table.panels.seats import key_reminder, requests, seat_options, seat_statuses
from campaigns.table.panels.sheet_rolls import own_rolls_dialog, roll_dialog
from campaigns.table.panels.sheets import by_hand, own_sheets, play_dialog
from campaigns.table.panels.stand_ins import console_phone, own_stand_ins
from campaigns.table.panels.tools import tools
from campaigns.table.plugins import (
    EVERY_SCREEN,
    WARDEN_AND_PLAYERS,
    AfterUndo,
    ChangeKind,
    Dialog,
    Job,
    Link,
    LiveFile,
    Panel,
    PieceTypes,
    SheetPart,
    Tool,
    ToolGroup,
)
from campaigns.table.push import dismiss_warden
from campaigns.table.recent_rolls import mark_undone

WARDEN, PLAYER, SCREEN = Role.WARDEN, Role.PLAYER, Role.SCREEN
_PLAYERS_AND_SCREEN = {PLAYER: "main", SCREEN: "main"}
_SLIPS = (ChangeKind.SLIP,)

signed_out.connect(dismiss_warden)

registry.add(
    PieceTypes((Scene, Call, DiceCall)),
    Link("Full log", "log", order=70, players=True),
    AfterUndo(mark_undone),
    Job(timing.JOB, run_due_tables),
    LiveFile("js/deadline.js"),
    LiveFile("css/sheet.css"),
    LiveFile("css/results.css"),
    LiveFile("css/console_phone.css", warden_only=True),
    SheetPart(by_hand, "table/by_hand.html", order=25),
    # The bar at the top, and the console's left column.
    Panel("me", people.me, "table/panels/me.html", {PLAYER: "top"}, order=10),
    Panel("undo", controls.undo, "table/panels/undo.html", {WARDEN: "top"}, order=10),
    Panel(
        "seats",
        seat_statuses,
        "table/panels/seats.html",
        {WARDEN: "left"},
        order=10,
        follows=(ChangeKind.SLIP, ChangeKind.PRESENCE),
    ),
    LiveFile("css/roster.css", warden_only=True),
    LiveFile("js/roster.js", warden_only=True),
    Panel("tools", tools, "table/panels/tools.html", {WARDEN: "tools"}),
    Tool("dice", "Roll dice", ToolGroup.DICE, order=10, shortcut="d", folded=False),
    Tool("call", "Call for a check", ToolGroup.DICE, order=20, shortcut="c", folded=False),
    # The middle, from the top down.
    Panel("requests", requests, "table/panels/requests.html", {WARDEN: "main"}, order=5),
    Panel("stand_in", own_stand_ins, "table/panels/stand_in.html", {PLAYER: "main"}, order=5),
    Panel("heading", scene.heading, "table/panels/heading.html", EVERY_SCREEN, order=10),
    Panel(
        "controls",
        controls.controls,
        "table/panels/controls.html",
        {WARDEN: "main"},
        order=14,
        follows=_SLIPS,
    ),
    Panel("pace", controls.pace, "table/panels/pace.html", {WARDEN: "menu", PLAYER: "menu", SCREEN: "top"}),
    Panel("countdown", countdown, "table/panels/countdown.html", EVERY_SCREEN, order=16, follows=_SLIPS),
    Panel("deadline", time_allowed, "table/panels/deadline.html", EVERY_SCREEN, order=17, follows=_SLIPS),
    Panel("calls", calls.calls, "table/panels/calls.html", WARDEN_AND_PLAYERS, order=20),
    Panel("wanted", rolls.wanted, "table/panels/wanted.html", WARDEN_AND_PLAYERS, order=22),
    Panel("idle", people.idle, "table/panels/idle.html", _PLAYERS_AND_SCREEN, order=25),
    Panel("plans", controls.plans, "table/panels/plans.html", {WARDEN: "main"}, order=25),
    Panel("scene", scene.procedure_view, "table/panels/scene.html", EVERY_SCREEN, order=30),
    Panel(
        "prompts",
        prompts.open_prompts,
        "table/panels/prompts.html",
        WARDEN_AND_PLAYERS,
        order=40,
        follows=_SLIPS,
        own_slips=True,
    ),
    Panel("latest", latest, "table/panels/latest.html", EVERY_SCREEN, order=44),
    Panel(
        "revealed", revealed.revealed, "table/panels/revealed.html", EVERY_SCREEN, order=45, follows=_SLIPS
    ),
    Panel("seat_key", key_reminder, "table/panels/seat_key.html", {PLAYER: "main"}, order=47),
    Panel(
        "roster",
        people.roster,
        "table/panels/roster.html",
        {WARDEN: "left", PLAYER: "main", SCREEN: "right"},
        order=70,
    ),
    Panel("console_phone", console_phone, "table/panels/console_phone.html", {WARDEN: "right"}, order=1),
    # A phone's other tabs.
    Panel("sheet", own_sheets, "table/panels/sheet.html", {PLAYER: "tab"}, order=20, title="Sheet"),
    Panel("dice", rolls.roller, "table/panels/dice.html", {PLAYER: "tab"}, order=30, title="Dice"),
    Panel("log", log.log, "table/panels/log.html", {PLAYER: "talk", WARDEN: "right"}, order=60, title="Log"),
    Dialog("act_for", prompts.act_for, "table/dialogs/act_for.html"),
    Dialog("add_character", lambda state, viewer, about: True, "table/dialogs/add_character.html"),
    Dialog("amend", rolls.amend_dialog, "table/dialogs/amend.html"),
    Dialog("call", calls.call_dialog, "table/dialogs/call.html"),
    Dialog("dice", rolls.roller, "table/panels/dice.html"),
    Dialog("foes", editors.foes_dialog, "table/dialogs/foes.html"),
    Dialog("own_rolls", own_rolls_dialog, "table/dialogs/own_rolls.html", players=True),
    Dialog("roll", roll_dialog, "table/dialogs/roll.html", players=True),
    Dialog("play", play_dialog, "table/dialogs/play.html"),
    Dialog("seat", seat_options, "table/dialogs/seat.html"),
    Dialog("sheet", editors.sheet_dialog, "table/dialogs/sheet.html", players=True),
)
