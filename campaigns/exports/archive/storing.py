"""Saves an archive's rows as a campaign that nobody can see yet, in many short transactions."""

from collections.abc import Iterator, MutableSequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from graphlib import CycleError, TopologicalSorter
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models
from django.utils import timezone

from campaigns.engine.refusal import Refused
from campaigns.exports.archive.contents import sections
from campaigns.exports.archive.document import Archive, damaged
from campaigns.exports.archive.sections import Column, Section
from campaigns.models import Campaign
from campaigns.table.long_work import short_transaction

# A restore that has saved nothing for this long is taken to have died with its server.
PATIENCE = timedelta(minutes=2)
INTERRUPTED = "The restore was interrupted, and nothing of it was kept. Try again."
_PARENTS_AT_ONCE = 50

SavedKeys = dict[Any, MutableSequence[Any]]  # the saved rows' primary keys, by model


def begin(head: Any, warden: User) -> Campaign:
    """Saves the campaign's own row, hidden."""
    section = next(section for section in sections() if section.model is Campaign)
    values = {column.name: _value(section, column, head, 0, {}) for column in section.columns}
    with short_transaction():
        return Campaign.whole_or_not.create(warden=warden, sweep_after=timezone.now() + PATIENCE, **values)


@contextmanager
def still_restoring(campaign: Campaign) -> Iterator[None]:
    """A short transaction that puts the sweep off, or refuses if the sweep has begun."""
    later = timezone.now() + PATIENCE
    with short_transaction():
        untouched = Campaign.whole_or_not.filter(pk=campaign.pk, sweep_after=campaign.sweep_after)
        if not untouched.update(sweep_after=later):
            raise Refused(INTERRUPTED)
        yield
    campaign.sweep_after = later


def store(archive: Archive, campaign: Campaign) -> None:
    saved: SavedKeys = {}
    for section in sections():
        if section.model is not Campaign:
            try:
                _store_section(section, archive, campaign, saved)
            except (IntegrityError, DataError):
                raise damaged(f"Two of its `{section.name}` clash") from None
    if campaign.steps.values("key").distinct().count() < archive.counts["steps"]:
        raise damaged("Two steps share a key")


def _store_section(section: Section, archive: Archive, campaign: Campaign, saved: SavedKeys) -> None:
    """Saves a section's rows. Foreign keys to the same model are set in a second pass."""
    nested = [column for column in section.columns if column.related_model is section.model]
    columns = [column for column in section.columns if column not in nested]
    owner = {"campaign_id": campaign.pk} if section.via == "campaign" else {}
    keys = saved[section.model] = section.new_keys()
    fresh_keys = _fresh_text_keys(section, archive.counts[section.name])
    for rows in archive.batches(section.name):
        records = [
            section.model(
                **owner, **{column.attname: _value(section, column, row, index, saved) for column in columns}
            )
            for index, row in enumerate(rows, len(keys))
        ]
        for record, key in zip(records, fresh_keys, strict=False):
            record.pk = key
        with still_restoring(campaign):
            section.model._default_manager.bulk_create(records)
        keys.extend(record.pk for record in records)
        for name, external in section.external.items():
            for record, row in zip(records, rows, strict=True):
                external.write(record, getattr(row, name))
    for column in nested:
        _set_parents(section, column, archive, campaign, saved)


def _fresh_text_keys(section: Section, count: int) -> Iterator[str]:
    """Packing sorts by key, so random keys are assigned in sorted order to keep the rows' order."""
    key = section.model._meta.pk
    return iter(sorted(key.get_default() for _ in range(count)) if isinstance(key, models.CharField) else ())


def _set_parents(
    section: Section, column: Column, archive: Archive, campaign: Campaign, saved: SavedKeys
) -> None:
    parents, children = [], []
    for index, row in enumerate(archive.rows(section.name)):
        parents.append(getattr(row, column.name))
        if (parent := _value(section, column, row, index, saved)) is not None:
            children.append((saved[section.model][index], parent))
    _refuse_loops(section, parents)
    for start in range(0, len(children), _PARENTS_AT_ONCE):
        batch = children[start : start + _PARENTS_AT_ONCE]
        records = [section.model(pk=key, **{column.attname: parent}) for key, parent in batch]
        with still_restoring(campaign):
            section.model._default_manager.bulk_update(records, [column.name])


def _value(section: Section, column: Column, row: Any, index: int, saved: SavedKeys) -> Any:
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
