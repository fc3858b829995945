"""Plugs ships into the table."""

from campaigns import own_tables, registry
from campaigns.engine.events import Role
from campaigns.journal import hooks
from campaigns.registry import Chapter, Dialog, Panel
from ships import demo, models, sight
from ships.actions import encounters, upkeep  # noqa: F401 (importing them registers their commands)
from ships.rules.cards import closing_words
from ships.rules.chase.procedure import CHASE
from ships.rules.megadamage import MEGADAMAGE
from ships.rules.ship import Ship
from ships.rules.ship_combat.procedure import SHIP_COMBAT

_SYSTEMS = (sight.SYSTEM,)
_SEATED = dict.fromkeys((Role.WARDEN, Role.PLAYER), "main")

registry.add_pieces(Ship)
registry.add_models(models.Ship, models.Encounter)
registry.add_procedure(CHASE, "ships/chase.html")
registry.add_procedure(SHIP_COMBAT, "ships/combat.html")
registry.add_chapter(Chapter(title="Ships", settings=CHASE.settings + SHIP_COMBAT.settings, systems=_SYSTEMS))
registry.add_live_file("css/ships.css", _SYSTEMS)
registry.add_demo_part("mothership", demo.fill, order=20)
own_tables.add_table(MEGADAMAGE)
hooks.closing_words.append(lambda campaign, board: closing_words(board))

for _key, _build, _slots, _order in [
    ("dock", sight.dock, _SEATED, 48),
    ("odds", sight.odds, _SEATED, 46),
    ("tools", sight.tools, {Role.WARDEN: "left"}, 21),
]:
    _template = f"ships/panels/{_key}.html"
    registry.add_panel(
        Panel(key=f"ship_{_key}", template=_template, build=_build, slots=_slots, order=_order)
    )

for _key, _open, _players in [
    ("sheet", sight.sheet, True),
    ("odds", sight.other_odds, True),
    ("editor", sight.editor, False),
    ("muster", sight.muster, False),
    ("list", sight.every_ship, False),
]:
    _template = f"ships/dialogs/{_key}.html"
    registry.add_dialog(Dialog(key=f"ship_{_key}", template=_template, build=_open, players=_players))
