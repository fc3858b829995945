"""Checks that an archive makes sense, beyond what its types can check."""

import re
from collections.abc import Sequence
from typing import Any, get_args

import msgspec

from campaigns.engine import limits
from campaigns.engine.changes import Change, Fields
from campaigns.engine.creatures import Creature
from campaigns.engine.events import Tone
from campaigns.engine.house_rules import HouseRules
from campaigns.engine.pieces import Board, Piece, Scene, SideScene
from campaigns.engine.procedure import Procedure
from campaigns.exports.archive.contents import line_data
from campaigns.exports.archive.document import Archive, damaged
from campaigns.pictures import library
from campaigns.pictures import limits as picture_limits
from campaigns.pictures.formats import Encoded
from campaigns.table import registry
from campaigns.table.boards import read_piece
from campaigns.table.plugins import Chapter, System
from campaigns.table.records import RoundRecord

_PAST_BYTES = 64 * 2**20
_ID = re.compile(r"[A-Za-z0-9_-]{0,64}")
_RULE = re.compile(r"(?:[A-Za-z0-9_-]+(?:#[\w-]+)?)?")


def check_sense(archive: Archive) -> None:
    campaign, table = archive.one("campaign"), archive.one("table")
    if (system := registry.systems.get(campaign.system)) is None:
        raise damaged(f"Its game, “{campaign.system}”, is not one that this Facedown knows")
    if not campaign.name.strip():
        raise damaged("The campaign has no name")
    _check_rules(campaign.house_rules)
    _check_board(table.board, system)
    for plan in archive.rows("plans"):
        _check_board(plan.pieces, system)
        if Board(plan.pieces).scene is None:
            raise damaged(f"The prepared scene “{plan.name}” has no scene in it")
    past_scenes = _check_steps(archive, table.board, system)
    procedures = {**registry.procedures, **registry.side_procedures()}
    for index, round in enumerate(archive.rows("rounds")):
        procedure = past_scenes.get(round.key.partition(":")[0], "")
        _check_round(round.record, procedures.get(procedure), index)
    for index, line in enumerate(archive.rows("log")):
        _check_line(line, index)
    _check_pictures(archive)


def _check_pictures(archive: Archive) -> None:
    """Their bytes are served as they are, so they must be what an upload could have made."""
    size = sum(len(picture.full) + len(picture.small) for picture in archive.rows("pictures"))
    if archive.counts["pictures"] > picture_limits.PICTURES or size > picture_limits.CAMPAIGN_BYTES:
        raise damaged("It has more pictures than a campaign can hold")
    too_long = any(len(passage.text) > picture_limits.PASSAGE_LENGTH for passage in archive.rows("passages"))
    if too_long or archive.counts["passages"] > picture_limits.PASSAGES:
        raise damaged("Its passages are more or longer than a campaign can hold")
    for index, picture in enumerate(archive.rows("pictures")):
        if not library.is_sound(Encoded(picture.width, picture.height, picture.full, picture.small)):
            raise damaged(f"`pictures[{index}]` is not a picture that Facedown made")


def _check_line(line: Any, index: int) -> None:
    if line.tone not in get_args(Tone) or not _RULE.fullmatch(line.rule):
        raise damaged(f"`log[{index}]` has an unknown tone or rule")
    for key in line.data.keys() & line_data().keys():
        try:
            msgspec.convert(line.data[key], line_data()[key])
        except msgspec.ValidationError as error:
            raise damaged(f"`log[{index}].data.{key}`: {error}") from None


def _check_round(record: RoundRecord, procedure: Procedure[Any, Any] | None, index: int) -> None:
    for closing in record.closings:
        rolled = all(record.faces.get(die.key, -1) in die.faces for die in closing.dice)
        if not rolled or not all(1 <= die.sides <= limits.SIDES for die in (*closing.dice, *closing.wanted)):
            raise damaged(f"`rounds[{index}]` has a die that shows none of its faces")
        if not all(_RULE.fullmatch(event.rule) for event in closing.events):
            raise damaged(f"`rounds[{index}]` names an unknown rule")
    try:
        for slip in record.slips.values():
            if procedure and slip.face_up:
                msgspec.convert(slip.values, procedure.answer_type, strict=False)
    except msgspec.ValidationError as error:
        raise damaged(f"A slip in `rounds[{index}]` cannot be read: {error}") from None


def _check_rules(rules: HouseRules) -> None:
    for setting in (setting for chapter in registry.every(Chapter) for setting in chapter.settings):
        if rules[setting] not in setting.choices:
            raise damaged(f"The house rule `{setting.key}` cannot be “{rules[setting]}”")


def _check_board(pieces: Sequence[Piece], system: System) -> None:
    if len({piece.id for piece in pieces}) < len(pieces):
        raise damaged("Two pieces share an id")
    if sum(isinstance(piece, Scene) and not isinstance(piece, SideScene) for piece in pieces) > 1:
        raise damaged("It has two scenes at once")
    # A party at the limit can meet a scene that is at the limit.
    if sum(isinstance(piece, Creature) and not piece.retired for piece in pieces) > 2 * limits.CREATURES:
        raise damaged(f"A scene holds at most {limits.CREATURES} creatures")
    for piece in pieces:
        _check_piece(piece, system)


def _check_piece(piece: Piece, system: System) -> None:
    if isinstance(piece, Creature) and not (isinstance(piece, system.creature) and _ID.fullmatch(piece.id)):
        raise damaged(f"“{piece.name[: limits.NAME]}” is not a {system.title} creature with a plain id")
    if isinstance(piece, Scene):
        known = registry.side_procedures() if isinstance(piece, SideScene) else registry.procedures
        procedure = known.get(piece.procedure)
        if procedure is None or not isinstance(piece, procedure.scene_type):
            raise damaged(f"A scene is of an unknown sort, “{piece.procedure}”")
        _check_rules(piece.rules)


def _check_steps(archive: Archive, board: Sequence[Piece], system: System) -> dict[str, str]:
    """Checks every piece that an undo could bring back, by walking the steps backwards.

    Returns the procedure of every scene that there has been, by its id.
    """
    known = {piece.id: msgspec.json.encode(piece) for piece in board}  # as JSON, which takes less memory
    on_board, room = set(known), _PAST_BYTES
    scenes = {piece.id: piece.procedure for piece in board if isinstance(piece, Scene)}
    for index, step in archive.last_to_first("steps"):
        for change in step.changes:
            try:
                fields = _before(change, known)
                piece = read_piece(fields) if fields else None
            except msgspec.ValidationError as error:
                raise damaged(f"`steps[{index}]` could not be undone: {error}") from None
            if piece is not None:
                _check_piece(piece, system)
                if isinstance(piece, Scene):
                    room -= 0 if change.id in scenes else _weight(change.id, b"")
                    scenes[change.id] = piece.procedure
                room += _weight(change.id, known.get(change.id))
                known[change.id] = msgspec.json.encode(fields)
                room -= _weight(change.id, known[change.id])
            elif change.before is None and change.id not in on_board:
                room += _weight(change.id, known.pop(change.id, None))  # This step made it.
        if room < 0:
            raise damaged("Its steps remove far more than they ever made")
    return scenes


def _weight(key: str, json: bytes | None) -> int:
    """Roughly the memory that an entry of a dictionary takes."""
    return 0 if json is None else len(key) + len(json) + 200


def _before(change: Change, known: dict[str, bytes]) -> Fields | None:
    """A piece's fields before this change, or None if it did not exist or is not known."""
    if change.after is None and not (change.before and "kind" in change.before):
        raise msgspec.ValidationError("it removes nothing")
    if change.before is None or "kind" in change.before:
        return change.before
    return msgspec.json.decode(known[change.id]) | change.before if change.id in known else None
