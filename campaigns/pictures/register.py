"""What the pictures add to the table."""

from campaigns.engine.events import Role
from campaigns.pictures import actions, panels, portraits, showings
from campaigns.pictures.plugins import PictureAccess
from campaigns.table import registry
from campaigns.table.plugins import (
    AfterUndo,
    Dialog,
    Link,
    LiveFile,
    Panel,
    Remarks,
    SecretKeepers,
    Tool,
    ToolGroup,
)

registry.add(
    Panel(
        "shown",
        panels.shown,
        "pictures/panels/shown.html",
        {Role.PLAYER: "main", Role.SCREEN: "right"},
        order=24,
    ),
    Panel(
        "being_shown", panels.being_shown, "pictures/panels/being_shown.html", {Role.WARDEN: "main"}, order=24
    ),
    Tool("show", "Show a picture", ToolGroup.PLAYERS, order=20, shortcut="p", folded=False),
    Dialog("show", panels.show_dialog, "pictures/show.html"),
    LiveFile("css/pictures.css"),
    LiveFile("js/pictures/viewing.js"),
    LiveFile("css/pictures_warden.css", warden_only=True),
    LiveFile("js/pictures/adding.js", warden_only=True),
    Link("Shown to you", "shown", order=14, players=True, warden=False),
    Link("Pictures and passages", "pictures", order=32),
    AfterUndo(actions.after_undo),
    PictureAccess(showings.has_been_shown),
    Remarks(panels.put_away_unseen),
    SecretKeepers(showings.shown_in_private),
    *portraits.PLUGINS,
)
