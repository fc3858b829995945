"""What the party adds to the table."""

from campaigns import registry
from campaigns.engine.events import Role
from campaigns.party import dialogs, models, sight
from campaigns.party.actions import days, experience, fates  # noqa: F401 (importing registers their commands)
from campaigns.party.rules.clock import Clock
from campaigns.party.rules.souls import SOULS, Spirit
from campaigns.party.rules.travel import Journey
from campaigns.party.rules.xp import Stake
from campaigns.registry import Chapter, Dialog, Panel

registry.add_pieces(Clock, Journey, Spirit, Stake)
registry.add_models(models.Character)
registry.add_chapter(Chapter(title="Souls", settings=(SOULS,), systems=("bx", "dolmenwood")))

for _build, _slots, _order in [
    (sight.tools, {Role.WARDEN: "left"}, 22),
    (sight.due, {Role.WARDEN: "main"}, 24),
    (sight.today, {Role.PLAYER: "main", Role.SCREEN: "main"}, 24),
]:
    _name = _build.__name__
    registry.add_panel(
        Panel(
            key=f"party-{_name}",
            template=f"party/panels/{_name}.html",
            build=_build,
            slots=_slots,
            order=_order,
        )
    )

for _open in (dialogs.time, dialogs.travel, dialogs.award, dialogs.party, dialogs.character, dialogs.level):
    _name = _open.__name__
    registry.add_dialog(Dialog(key=_name, template=f"party/dialogs/{_name}.html", build=_open))
