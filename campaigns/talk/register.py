"""What talk and whispers add to the table."""

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Role
from campaigns.journal.plugins import Happenings, Narration
from campaigns.table import registry
from campaigns.table.panels.kept_views import in_scene
from campaigns.table.plugins import (
    ChangeKind,
    Dialog,
    LiveFile,
    Panel,
    Remarks,
    Requests,
    SecretKeepers,
)
from campaigns.talk import digest, lines, narration, panels, reading, speaking  # noqa: F401 (two register commands)

_PLACES = {Role.WARDEN: "right", Role.PLAYER: "main"}
_ANY_LINE = (ChangeKind.TALK, ChangeKind.WHISPER)

registry.add(
    # Under the console's box. On a phone it is under the slip and the results, so that no line moves them.
    Panel(
        "talk",
        panels.talk,
        "talk/talk.html",
        _PLACES,
        order=46,
        follows=_ANY_LINE,
        reads=(digest.read, Creature, in_scene),
    ),
    Panel(
        "screen_talk",
        panels.on_screen,
        "talk/screen.html",
        {Role.SCREEN: "main"},
        order=45,
        follows=(ChangeKind.TALK,),
    ),
    Panel(
        "unread",
        panels.unread_mark,
        "talk/unread.html",
        {Role.WARDEN: "top", Role.PLAYER: "top"},
        order=5,
        follows=(ChangeKind.WHISPER,),
    ),
    Dialog("talk", panels.earlier, "talk/earlier.html", players=True),
    LiveFile("css/talk.css"),
    LiveFile("js/talk.js"),
    Happenings(reading.said_between),
    Narration(narration.during),
    Remarks(reading.said_by_others),
    Requests(panels.requests, digest.awaits_warden),
    SecretKeepers(reading.whisperers),
)
