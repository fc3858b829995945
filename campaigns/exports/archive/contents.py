"""What an archive holds, and what it leaves out. Another app registers a `Section` of its own."""

from functools import cache
from typing import Any

from django.db.models import Model

from campaigns.engine.changes import Change
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board, Piece
from campaigns.engine.result_cards import ResultCard
from campaigns.engine.stories.deeds import DEEDS, Deed
from campaigns.exports.archive.sections import ExternalValue, Json, Section
from campaigns.exports.archive.unsealed import without_secrets
from campaigns.exports.models import Upload, UploadPart
from campaigns.exports.plugins import LineData
from campaigns.imports.models import Draft
from campaigns.journal.models import Memory, Note, Page, Report, Session
from campaigns.journal.writing.parts import Part
from campaigns.journal.writing.record import SessionSummary
from campaigns.models import Campaign
from campaigns.notifications.models import Destination, Notification, SigningKey
from campaigns.pictures.models import Passage, Picture
from campaigns.questions.models import PreparedQuestion
from campaigns.questions.rules.question import Wording
from campaigns.table import registry, storage
from campaigns.table.boards import any_piece
from campaigns.table.long_work import short_transaction
from campaigns.table.models import Bookmark, Device, Line, Plan, Round, Seat, Step, Table
from campaigns.table.records import RoundRecord
from campaigns.table.state import TableState
from campaigns.talk.models import Message

LEFT_OUT: dict[type[Model], str] = {
    Bookmark: "How far each seat has read goes with the seats.",
    Seat: "A seat and its key belong to one player on one server.",
    Device: "A browser's cookie is good on one server.",
    Destination: "Its address is a secret, and a restored copy must not post to the same channel.",
    Notification: "It goes with its destination.",
    SigningKey: "It is the server's own.",
    Draft: "An import that is still being checked is no part of the game.",
    Upload: "An archive on its way in belongs to no campaign yet.",
    UploadPart: "It goes with its upload.",
}

_PIECES_AT_ONCE = 200
_LINK = "A restored campaign gets new links."
_LINE_DATA_TYPES = {
    **dict.fromkeys(("story", "name", "who", "place", "origin", "destination", "reason"), str),
    **dict.fromkeys(("days", "amount"), int),
    "shares": dict[str, int],
    **dict.fromkeys(("pages", "path"), list[str]),
    **dict.fromkeys(("grade", "condition", "gist", "towards", "newcomer"), str),
    **dict.fromkeys(("loot", "found", "corrected"), dict[str, str]),
    "introduced": dict[str, bool],
    Line.CARD: ResultCard,
    DEEDS: list[Deed],
}


@cache
def line_data() -> dict[str, Any]:
    """The types of the keys that are read back from a line's data."""
    return _LINE_DATA_TYPES | {added.key: added.type for added in registry.every(LineData)}


@cache
def sections() -> tuple[Section, ...]:
    """Every section of an archive, each after those that it refers to."""
    return (*_table_sections(), *_JOURNAL_SECTIONS, *_TALK_AND_PICTURES, *registry.every(Section))


def _board_of(campaign_id: str) -> list[Piece]:
    return list(TableState(campaign_id).board)


def _set_board(table: Table, pieces: list[Piece]) -> None:
    board = Board()
    for start in range(0, len(pieces), _PIECES_AT_ONCE):
        longer = board.put(*pieces[start : start + _PIECES_AT_ONCE])
        with short_transaction():
            board = storage.save(table, board, longer)


def _table_sections() -> tuple[Section, ...]:
    piece: Any = any_piece()
    board = Json(list[piece])
    return (
        Section(
            name="campaign",
            model=Campaign,
            via="pk",
            single=True,
            includes="uuid name system game_title theme house_rules review_first auto_reveal pace "
            "by_post deadline_hours missing_slip locked created",
            json={"house_rules": Json(HouseRules)},
            excludes={
                "warden": "It belongs to whoever restores it.",
                "sweep_after": "Only a whole campaign is archived.",
                "digests": "They are worked out again.",
                **dict.fromkeys(("join_token", "join_code", "screen_token", "report_token"), _LINK),
            },
        ),
        Section(
            name="table",
            model=Table,
            single=True,
            external={"board": ExternalValue(board.type, _board_of, _set_board)},
            includes="real_dice",
            json={"real_dice": Json(list[str])},
            excludes={
                **dict.fromkeys(("small_pieces", "order"), "It is part of the board."),
                "stand_ins": "Like seats, they are handed out afresh.",
                **dict.fromkeys(("revision", "applied", "stamp"), "It only concerns a running server."),
                **dict.fromkeys(("changed", "changed_by_clock"), "It is worked out again from the log."),
                **dict.fromkeys(
                    ("due", "deadline", "deadline_for", "seconds_left"),
                    "A restored campaign has no players yet, so nothing is timed.",
                ),
            },
        ),
        Section(
            name="rounds",
            model=Round,
            most=1_000_000,
            includes="key record",
            json={"record": Json(RoundRecord, without_secrets)},
        ),
        Section(
            name="steps",
            model=Step,
            most=1_000_000,
            includes="key scene round label changes undoable created",
            json={"changes": Json(list[Change])},
        ),
        Section(
            name="log",
            model=Line,
            most=3_000_000,
            includes="step scene to_warden to_table to_characters "
            "text rule tone kind data twin undone created",
            json={"data": Json(dict[str, Any])},
        ),
        Section(name="plans", model=Plan, includes="name pieces created", json={"pieces": board}),
        Section(
            name="questions",
            model=PreparedQuestion,
            includes="key stored_wording",
            json={"stored_wording": Json(Wording)},
        ),
    )


_JOURNAL_SECTIONS = (
    Section(
        name="sessions",
        model=Session,
        includes="number played_on ended stored_standing",
        json={"stored_standing": Json(SessionSummary)},
    ),
    Section(
        name="pages",
        model=Page,
        includes="key kind name former_names former_keys secret within "
        "believed truth opened_in closed_in outcome",
        excludes={"name_key": "It is worked out from the name."},
    ),
    Section(
        name="notes",
        model=Note,
        via="session__campaign",
        includes="session key text sort secret hidden_by_author author author_name at introduced",
    ),
    Section(
        name="reports",
        model=Report,
        via="session__campaign",
        includes="session title warning text version stored_parts stored_sentences "
        "edition_title edition_warning edition_text published revised",
        excludes=dict.fromkeys(("saved_tab", "saved_edits"), "It is about an open browser tab."),
        json={"stored_parts": Json(tuple[Part, ...])},
    ),
    Section(
        name="memories",
        model=Memory,
        via="session__campaign",
        includes="session key author author_name text status",
    ),
)

_TALK_AND_PICTURES = (
    Section(
        name="talk",
        model=Message,
        most=1_000_000,
        includes="key author author_name text characters unread_by taken_back_by notes at",
    ),
    Section(name="pictures", model=Picture, includes="key name caption width height created small full"),
    Section(name="passages", model=Passage, includes="key name caption text created"),
)
