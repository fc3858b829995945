"""What the journal adds to the table and the party."""

from campaigns.engine.events import Role
from campaigns.engine.journal_pieces import Plot
from campaigns.engine.pieces import Scene
from campaigns.games.calls import Call
from campaigns.journal import (
    actions,  # noqa: F401 (importing it registers its commands)
    digest,
    illustrations,
    memories,
    notes,
    page_tracking,
    panels,
    unfinished,
)
from campaigns.journal.plugins import AtSessionEnd
from campaigns.party.plugins import Attendance, Places
from campaigns.party.rules.dungeon import Turns
from campaigns.party.rules.levels import HitPointRoll
from campaigns.party.rules.travel import Journey
from campaigns.party.rules.xp import PendingXp
from campaigns.pictures.plugins import PictureAccess, PictureUses
from campaigns.table import registry
from campaigns.table.plugins import (
    WARDEN_AND_PLAYERS,
    AfterUndo,
    Dialog,
    Link,
    LiveFile,
    Panel,
    PieceTypes,
    Remarks,
    Requests,
    SecretKeepers,
    UndoLimit,
)

registry.add(
    PieceTypes((Plot,)),
    Panel(
        "journal",
        panels.note_box,
        "journal/panels/note_box.html",
        {Role.WARDEN: "right", Role.PLAYER: "talk"},
        order=40,
        title="Journal",
    ),
    Panel("previously", panels.previously, "journal/panels/previously.html", WARDEN_AND_PLAYERS, order=60),
    Dialog("close_thread", panels.closing, "journal/panels/closing.html"),
    LiveFile("css/notes.css"),
    LiveFile("js/journal/note_box.js"),
    Link("Journal", "journal", order=10, players=True),
    Link("Sessions and reports", "sessions", order=12, players=True),
    AfterUndo(page_tracking.take_back),
    UndoLimit(lambda campaign, time: campaign.sessions.filter(ended__gte=time).exists()),
    Remarks(notes.written_by_others),
    Requests(panels.requests, lambda campaign: bool(digest.stored(campaign).unread_notes)),
    SecretKeepers(notes.secret_authors),
    SecretKeepers(memories.authors),
    PictureAccess(illustrations.is_in_the_journal),
    PictureUses(illustrations.uses),
    Places(page_tracking.PageTracker, page_tracking.places_around),
    Attendance(lambda state: state.once(digest.read).absent),
    AtSessionEnd(Scene, unfinished.running_scene),
    AtSessionEnd(Journey, unfinished.journey_under_way),
    AtSessionEnd(PendingXp, unfinished.unawarded_xp),
    AtSessionEnd(HitPointRoll, unfinished.ungranted_level),
    AtSessionEnd(Turns, unfinished.counted_turns),
    AtSessionEnd(Call, unfinished.unrolled_call),
)
