"""What an archive holds, and what it leaves out. Another app adds `SECTIONS` in its `archived.py`."""

from functools import cache, reduce
from importlib import import_module
from operator import or_
from types import ModuleType
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule

from campaigns import registry
from campaigns.engine.changes import Change
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board, Piece
from campaigns.journal.models import Note, Page, Report, Session
from campaigns.journal.writing.drafting import Part
from campaigns.journal.writing.record import Standing
from campaigns.models import Campaign
from campaigns.table import storage
from campaigns.table.live import Live
from campaigns.table.models import Line, Plan, Round, Seat, Step, Table
from campaigns.table.records import RoundRecord
from campaigns.transfer.archive.sections import Gathered, Json, Section
from campaigns.transfer.archive.unsealed import without_secrets
from campaigns.transfer.models import Draft

LEFT_OUT = {
    Seat: "A seat belongs to one device on one server.",
    Draft: "An import that is still being checked is no part of the game.",
}

_LINK = "A restored campaign gets new links."
_READ_BACK = {
    **dict.fromkeys(("story", "name", "who", "place", "origin", "destination", "reason"), str),
    **dict.fromkeys(("days", "amount"), int),
    "shares": dict[str, int],
    "pages": list[str],
    "loot": dict[str, str],
    "introduced": dict[str, bool],
}


def _other_apps() -> list[ModuleType]:
    found = (app for app in apps.get_app_configs() if module_has_submodule(app.module, "archived"))
    return [import_module(f"{app.name}.archived") for app in found]


@cache
def line_data() -> dict[str, Any]:
    """The types of the keys that are read back from a line's data. An app adds its own as `LINE_DATA`."""
    return reduce(or_, (getattr(app, "LINE_DATA", {}) for app in _other_apps()), _READ_BACK)


@cache
def sections() -> tuple[Section, ...]:
    """Each comes after those that it refers to."""
    others = (section for app in _other_apps() for section in getattr(app, "SECTIONS", ()))
    return (*_table(), *_JOURNAL, *others)


def _board_of(campaign_id: str) -> list[Piece]:
    return list(Live(campaign_id).board)


def _set_board(table: Table, pieces: list[Piece]) -> None:
    storage.save(table, Board(), Board(pieces))


def _table() -> tuple[Section, ...]:
    piece: Any = reduce(or_, registry.piece_types)
    board = Json(list[piece])
    return (
        Section(
            name="campaign",
            model=Campaign,
            via="pk",
            single=True,
            carries="uuid name system theme house_rules review_first auto_reveal locked created",
            json={"house_rules": Json(HouseRules)},
            leaves={
                "warden": "It belongs to whoever restores it.",
                "digests": "They are worked out again.",
                **dict.fromkeys(("join_token", "join_code", "screen_token", "report_token"), _LINK),
            },
        ),
        Section(
            name="table",
            model=Table,
            single=True,
            gathered={"board": Gathered(board.type, _board_of, _set_board)},
            carries="real_dice",
            json={"real_dice": Json(list[str])},
            leaves={
                **dict.fromkeys(("small_pieces", "order"), "It is part of the board."),
                **dict.fromkeys(("revision", "applied", "stamp"), "It only concerns a running server."),
            },
        ),
        Section(
            name="rounds",
            model=Round,
            carries="key record",
            json={"record": Json(RoundRecord, without_secrets)},
        ),
        Section(
            name="steps",
            model=Step,
            carries="key scene round label changes undoable created",
            json={"changes": Json(list[Change])},
        ),
        Section(
            name="log",
            model=Line,
            carries="step scene to_warden to_table to_characters "
            "text rule tone kind data twin undone created",
            json={"data": Json(dict[str, Any])},
        ),
        Section(name="plans", model=Plan, carries="name pieces created", json={"pieces": board}),
    )


_JOURNAL = (
    Section(
        name="sessions",
        model=Session,
        carries="number played_on ended stored_standing",
        json={"stored_standing": Json(Standing)},
    ),
    Section(
        name="pages",
        model=Page,
        carries="key kind name former_names former_keys secret within "
        "believed truth opened_in closed_in outcome",
    ),
    Section(
        name="notes",
        model=Note,
        via="session__campaign",
        carries="session key text sort secret hidden_by_author author author_name at introduced",
    ),
    Section(
        name="reports",
        model=Report,
        via="session__campaign",
        carries="session title warning text version stored_parts stored_sentences "
        "edition_title edition_warning edition_text published revised",
        json={"stored_parts": Json(tuple[Part, ...])},
    ),
)
