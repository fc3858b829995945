"""What each viewer sees of the pictures and passages. Only the Warden's views have their names."""

from collections.abc import Iterator
from datetime import datetime

from django.utils.html import format_html
from msgspec import Struct

from campaigns.engine.creatures import characters
from campaigns.engine.events import Role, Viewer
from campaigns.models import Campaign
from campaigns.pictures import showings
from campaigns.pictures.actions import whom
from campaigns.pictures.serving import address
from campaigns.pictures.showings import Showing
from campaigns.table.jinja import url
from campaigns.table.panels.log import microseconds
from campaigns.table.plugins import Remark
from campaigns.table.state import TableState

_EXCERPT = 240


class Shown(Struct, frozen=True):
    """A showing, as a player or the table screen may know it."""

    at: int
    caption: str
    text: str
    size: tuple[int, int] | None
    full: str  # a picture's addresses
    small: str
    private: bool


class Tile(Struct, frozen=True):
    """A picture or passage in the Warden's lists."""

    key: str
    name: str
    excerpt: str  # blank for a picture
    shown_to: str


def as_shown(campaign: Campaign, viewer: Viewer, showing: Showing) -> Shown:
    full, small = (
        address(campaign, viewer, showing.key, small=small) if showing.size else "" for small in (False, True)
    )
    at, private = microseconds(showing.at), bool(showing.characters)
    return Shown(at, showing.caption, showing.text, showing.size, full, small, private)


def shown(state: TableState, viewer: Viewer) -> object:
    if not (up := showings.newest_for(viewer, state.once(showings.on_the_screens))):
        return None
    return {
        "shown": [as_shown(state.campaign, viewer, showing) for showing in up],
        "in_scene": state.board.scene is not None,
    }


def being_shown(state: TableState, viewer: Viewer) -> list[Tile] | None:
    up = state.once(showings.on_the_screens)
    latest = showings.newest_for(viewer, up)
    return [_tile(state, showing.key, showing.name, showing.text, up) for showing in latest] or None


def tiles(state: TableState) -> list[Tile]:
    """Every picture and passage, the newest first."""
    campaign, kept = state.campaign, showings.kept(state.campaign)
    rows = [(*row, "") for row in campaign.pictures.values_list("created", "key", "name")]
    rows += campaign.passages.values_list("created", "key", "name", "text")
    return [_tile(state, key, name, text, kept) for _, key, name, text in sorted(rows, reverse=True)]


def _tile(state: TableState, key: str, name: str, text: str, among: list[Showing]) -> Tile:
    audience = showings.audience_of(key, among)
    return Tile(key, name, text[:_EXCERPT], whom(state.board, audience) if audience else "")


def show_dialog(state: TableState, viewer: Viewer, about: str) -> object:
    party = [(character.id, character.name) for character in characters(state.board)]
    return {"tiles": tiles(state), "party": party}


def put_away_unseen(campaign: Campaign, viewer: Viewer, after: datetime) -> Iterator[Remark]:
    """Leads a player to what came and went while they were away."""
    if viewer.role is Role.PLAYER:
        for showing in reversed(showings.newest_for(viewer, showings.kept(campaign))):
            if showing.at > after and not showing.up:
                link = f"{url('shown', campaign.id)}#shown-{microseconds(showing.at)}"
                words = showing.caption or ("the picture" if showing.size else "the passage")
                html = format_html('<p><a href="{}">{}</a></p>', link, words)
                yield Remark(showing.at, "Kept for you", html, bool(showing.characters), showing.key)
