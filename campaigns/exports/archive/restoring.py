"""Restores an archive as a campaign: all of it or nothing."""

import uuid
from dataclasses import dataclass
from datetime import datetime
from graphlib import CycleError, TopologicalSorter
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.exports.archive import document
from campaigns.exports.archive.contents import sections
from campaigns.exports.archive.document import Rows, damaged
from campaigns.exports.archive.inspection import check_sense
from campaigns.exports.archive.packing import pack
from campaigns.exports.archive.sections import Column, Section
from campaigns.exports.archive.trial_load import try_at_table
from campaigns.models import Campaign
from campaigns.table import timing
from campaigns.table.state import TableState

COPY = " (copy)"

SavedRows = dict[Any, list[Any]]  # the saved rows, by model


@dataclass(frozen=True)
class Restored:
    campaign: Campaign
    new: bool

    @property
    def message(self) -> str:
        name = self.campaign.name
        return f"Restored “{name}”." if self.new else f"“{name}” is already here. Nothing was changed."


class Differs(Refused):
    """The Warden has this campaign already, in another state."""


def restore(data: bytes, warden: User, *, copy: bool = False) -> Restored:
    return restore_rows(checked_rows(data), warden, copy=copy)


def checked_rows(data: bytes) -> Rows:
    """Reads an archive. This decodes every picture, so call it outside any transaction."""
    rows = document.read(data)
    check_sense(rows)
    return rows


def restore_rows(rows: Rows, warden: User, *, copy: bool = False) -> Restored:
    """Restores the archive for this Warden, and never overwrites a campaign.

    With `copy`, an archive that differs from the campaign here is kept beside it.
    """
    (head,) = rows["campaign"]
    with transaction.atomic():
        # Two uploads of one archive take turns here, so the second finds the first.
        User.objects.select_for_update().get(pk=warden.pk)
        if existing := Campaign.objects.filter(warden=warden, uuid=head.uuid).first():
            if rows == document.read(pack(existing)):
                return Restored(existing, new=False)
            if not copy:
                raise Differs(
                    f"“{existing.name}” is already here, and differs from this archive. Nothing was changed."
                )
            # The copy's identity comes from its content, so that copying twice doubles nothing either.
            head.uuid = uuid.uuid5(head.uuid, sha256(document.write(rows)).hexdigest())
            head.name = head.name[: limits.NAME - len(COPY)] + COPY
            if existing := Campaign.objects.filter(warden=warden, uuid=head.uuid).first():
                return Restored(existing, new=False)
        campaign = _store(rows, warden)
        try_at_table(campaign)
        if campaign.by_post:
            state = TableState(campaign.id)
            for current in state.open_stages():
                timing.pause(state, timing.clock_of(state, current))  # Its players have yet to join again.
            state.save()
    return Restored(campaign, new=True)


def _store(rows: Rows, warden: User) -> Campaign:
    saved: SavedRows = {}
    for section in sections():
        owner = {"warden": warden} if section.model is Campaign else {}
        if section.via == "campaign":
            owner = {"campaign": saved[Campaign][0]}
        try:
            saved[section.model] = _store_section(section, rows[section.name], owner, saved)
        except (IntegrityError, DataError):
            raise damaged(f"Two of its `{section.name}` clash") from None
    campaign: Campaign = saved[Campaign][0]
    return campaign


def _store_section(section: Section, rows: list[Any], owner: dict[str, Any], saved: SavedRows) -> list[Any]:
    """Saves a section's rows. Foreign keys to the same model are set in a second pass."""
    nested = [column for column in section.columns if column.related_model is section.model]
    columns = [column for column in section.columns if column not in nested]
    records = [
        section.model(
            **owner, **{column.name: _value(section, column, row, index, saved) for column in columns}
        )
        for index, row in enumerate(rows)
    ]
    if isinstance(section.model._meta.pk, models.CharField):
        # Packing sorts by key, so the random keys are assigned in sorted order to keep the rows' order.
        for record, key in zip(records, sorted(record.pk for record in records), strict=True):
            record.pk = key
    manager = section.model._default_manager
    manager.bulk_create(records, batch_size=1_000)
    for name, external in section.external.items():
        for record, row in zip(records, rows, strict=True):
            external.write(record, getattr(row, name))
    for column in nested:
        for index, (record, row) in enumerate(zip(records, rows, strict=True)):
            setattr(record, column.name, _value(section, column, row, index, {section.model: records}))
        _refuse_loops(section, [getattr(row, column.name) for row in rows])
        with_parent = [record for record in records if getattr(record, column.attname)]
        manager.bulk_update(with_parent, [column.name], batch_size=100)
    return records


def _value(section: Section, column: Column, row: Any, index: int, saved: SavedRows) -> Any:
    """A row's value for one column, checked and ready to save."""
    value = getattr(row, column.name)
    try:
        if value is None or column.name in section.json:
            return section.stored(column, value)
        if column.is_relation:
            return saved[column.related_model][value]
        if isinstance(value, datetime) and not 1 < value.year < 9999:
            raise ValidationError("That date is out of range.")
        if isinstance(column, models.SlugField) or column.choices:
            column.clean(value, None)
    except IndexError:
        raise damaged(f"`{section.name}[{index}].{column.name}` refers to a row that is not there") from None
    except ValidationError as error:
        raise damaged(f"`{section.name}[{index}].{column.name}`: {error.messages[0]}") from None
    return value


def _refuse_loops(section: Section, parents: list[int | None]) -> None:
    """Refuses rows that are their own ancestors. `parents` has the index of each row's parent."""
    graph = {index: [parent] for index, parent in enumerate(parents) if parent is not None}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        raise damaged(f"`{section.name}[{min(error.args[1])}]` is inside itself") from None
