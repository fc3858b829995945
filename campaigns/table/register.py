"""The panels, dialogs and commands that every table has."""

from campaigns import registry
from campaigns.engine.calls import Call, DiceCall
from campaigns.engine.events import Role
from campaigns.engine.pieces import Scene
from campaigns.registry import Dialog, Link, Minor, Panel
from campaigns.table.actions import (  # noqa: F401 (importing them registers their commands)
    amending,
    calling,
    creatures,
    fights,
    harm,
    overruling,
    revealing,
    rolling,
    scenes,
    sealing,
    seats,
    sheets,
)
from campaigns.table.sight import asks, calls, controls, editors, felt, log, people, rolls, scene

WARDEN, PLAYER, SCREEN = Role.WARDEN, Role.PLAYER, Role.SCREEN
_ALL = dict.fromkeys(Role, "main")
_SEATED = dict.fromkeys((WARDEN, PLAYER), "main")
_FOLLOWS: dict[str, tuple[Minor, ...]] = dict.fromkeys(
    ("asks", "felt", "controls", "countdown"), (Minor.SLIP,)
)
_FOLLOWS["seats"] = (Minor.SLIP, Minor.PRESENCE)

registry.add_pieces(Scene, Call, DiceCall)

for _key, _build, _slots, _order, _title in [
    ("me", people.me, {PLAYER: "top"}, 10, ""),
    ("undo", controls.undo, {WARDEN: "top"}, 10, ""),
    ("seats", people.seats, {WARDEN: "left"}, 10, ""),
    ("requests", people.requests, {WARDEN: "main"}, 5, ""),
    ("heading", scene.heading, _ALL, 10, ""),
    ("controls", controls.controls, {WARDEN: "main"}, 14, ""),
    ("tools", lambda live, viewer: True, {WARDEN: "left"}, 20, ""),
    ("countdown", controls.countdown, _ALL, 16, ""),
    ("calls", calls.calls, _SEATED, 20, ""),
    ("wanted", rolls.wanted, _SEATED, 22, ""),
    ("idle", people.idle, {PLAYER: "main", SCREEN: "main"}, 25, ""),
    ("plans", controls.plans, {WARDEN: "main"}, 25, ""),
    ("scene", scene.procedure_view, _ALL, 30, ""),
    ("asks", asks.asks, _SEATED, 40, ""),
    ("felt", felt.felt, _ALL, 45, ""),
    ("latest", log.latest, {PLAYER: "main", SCREEN: "main"}, 44, ""),
    ("roster", people.roster, _SEATED | {SCREEN: "right"}, 70, ""),
    ("log", log.log, {PLAYER: "tab", WARDEN: "right"}, 60, "Log"),
    ("sheet", people.sheets, {PLAYER: "tab"}, 20, "Sheet"),
    ("dice", rolls.roller, {PLAYER: "tab"}, 30, "Dice"),
]:
    _template = f"table/panels/{_key}.html"
    registry.add_panel(
        Panel(
            key=_key,
            template=_template,
            build=_build,
            slots=_slots,
            order=_order,
            title=_title,
            follows=_FOLLOWS.get(_key, ()),
        )
    )

for _key, _open in [
    ("act_for", asks.act_for),
    ("amend", rolls.amendable),
    ("call", calls.caller),
    ("dice", rolls.roller),
    ("foes", editors.foes_dialog),
    ("seat", people.seat_options),
]:
    registry.add_dialog(Dialog(key=_key, template=f"table/dialogs/{_key}.html", build=_open))

registry.add_dialog(
    Dialog(key="sheet", template="table/dialogs/sheet.html", build=editors.editor, players=True)
)

registry.add_link(Link(title="Full log", url_name="log", order=70, players=True))
registry.add_link(Link(title="House rules", url_name="house_rules", order=80, players=True))
registry.add_link(Link(title="Your own tables", url_name="own_tables", order=81, systems=("mothership",)))
registry.add_link(Link(title="Settings", url_name="settings", order=90))
