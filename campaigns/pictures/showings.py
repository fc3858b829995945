"""What has been shown to whom, and what is on the screens now.

Both are read from the log, so an undo or an archive needs no record besides. What is on the screens is also
kept on the campaign's row, so that a push needs no query.
"""

from datetime import datetime

import msgspec
from msgspec import Struct

from campaigns.engine.events import Audience, Viewer
from campaigns.models import Campaign
from campaigns.table.state import THE_SCREEN, TableState

# The kinds of line, and the keys of their data.
SHOWN, PUT_AWAY, TAKEN_BACK = KINDS = ("shown", "put away", "taken back")
KEY, CAPTION, TEXT = LINE_DATA = ("shown_key", "shown_caption", "shown_text")

_DIGEST = "pictures"


class Showing(Struct, frozen=True):
    """A picture or passage as it was shown. Editing it afterwards changes nothing that players read."""

    key: str
    name: str  # for the Warden alone
    caption: str
    text: str  # of a passage
    size: tuple[int, int] | None  # of a picture
    characters: tuple[str, ...]  # none, if it was shown to everyone
    at: datetime
    up: bool = True  # still on the screens

    def is_for(self, viewer: Viewer) -> bool:
        return viewer.is_warden or not self.characters or viewer.plays(*self.characters)

    def covers(self, earlier: "Showing") -> bool:
        """Whether it takes the other's place, as it does if it is shown to all who saw that."""
        return not self.characters or (
            bool(earlier.characters) and set(earlier.characters) <= set(self.characters)
        )


def kept(campaign: Campaign) -> list[Showing]:
    """Every showing that has not been undone, taken back or deleted, oldest first."""
    # Sorted here: asked for this order, SQLite reads the whole log in place of the index by kind.
    lines = sorted(campaign.lines.filter(kind__in=KINDS, undone=False), key=lambda line: line.pk)
    items = _items(campaign) if lines else {}
    showings: list[Showing] = []
    up: list[Showing] = []
    for line in lines:
        key = line.data.get(KEY, "")
        if line.kind == SHOWN:
            name, size = items.get(key, ("", None))
            characters = () if line.to_table else line.audience.characters or ("nobody",)
            caption, text = line.data.get(CAPTION, ""), line.data.get(TEXT, "")
            showings.append(new := Showing(key, name, caption, text, size, characters, line.created))
            up = [*(showing for showing in up if not new.covers(showing)), new]
        else:
            up = [showing for showing in up if showing.key != key]
        if line.kind == TAKEN_BACK:
            showings = [showing for showing in showings if showing.key != key]
    return [
        msgspec.structs.replace(showing, up=showing in up) for showing in showings if showing.key in items
    ]


def _items(campaign: Campaign) -> dict[str, tuple[str, tuple[int, int] | None]]:
    pictures = campaign.pictures.values_list("key", "name", "width", "height")
    return {
        **{key: (name, None) for key, name in campaign.passages.values_list("key", "name")},
        **{key: (name, (width, height)) for key, name, width, height in pictures},
    }


def newest_for(viewer: Viewer, showings: list[Showing]) -> list[Showing]:
    """This viewer's latest showing of each picture and passage, the newest first."""
    latest: dict[str, Showing] = {}
    for showing in reversed(showings):
        if showing.is_for(viewer):
            latest.setdefault(showing.key, showing)
    return list(latest.values())


def audience_of(key: str, showings: list[Showing]) -> Audience | None:
    """The players who have that picture or passage by these showings, or None if none has."""
    own = [showing.characters for showing in showings if showing.key == key]
    if not own:
        return None
    chosen = dict.fromkeys(character for characters in own for character in characters)
    return Audience(warden=False, table=not all(own), characters=tuple(chosen) if all(own) else ())


def shown_to_the_table(
    campaign: Campaign, after: datetime | None = None, until: datetime | None = None
) -> list[Showing]:
    """What everyone was shown in a period and still has, each once, oldest first."""
    within = [
        showing
        for showing in kept(campaign)
        if (after is None or showing.at > after) and (until is None or showing.at <= until)
    ]
    return newest_for(THE_SCREEN, within)[::-1]


def has_been_shown(campaign: Campaign, viewer: Viewer, key: str) -> bool:
    return any(showing.key == key and showing.is_for(viewer) for showing in kept(campaign))


def shown_in_private(state: TableState) -> set[str]:
    """The characters who have been shown something that the table has not."""
    return {character for showing in kept(state.campaign) for character in showing.characters}


def on_the_screens(state: TableState) -> list[Showing]:
    return msgspec.convert(state.campaign.digests.get(_DIGEST, []), list[Showing])


def refresh(campaign: Campaign) -> None:
    """Call it under the table's lock, after any change to the showings or to what they show."""
    up = msgspec.json.decode(msgspec.json.encode([showing for showing in kept(campaign) if showing.up]))
    if up != campaign.digests.get(_DIGEST, []):
        campaign.keep_digest(_DIGEST, up)
