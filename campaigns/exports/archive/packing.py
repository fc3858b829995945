"""Writes a campaign as an archive."""

from typing import Any

from django.db import transaction
from django.utils.text import slugify

from campaigns.exports.archive import document
from campaigns.exports.archive.contents import sections
from campaigns.exports.archive.sections import Column, Section
from campaigns.models import Campaign
from campaigns.table.models import Table

RowIndexes = dict[Any, dict[Any, int]]  # each row's index in its section, by model and then primary key


def file_name(campaign: Campaign) -> str:
    return f"{slugify(campaign.name)[:60] or 'campaign'}-{campaign.uuid.hex[:8]}.json"


def pack(campaign: Campaign) -> bytes:
    with transaction.atomic():
        # Holding the table's lock keeps play from changing it between one section and the next.
        Table.objects.select_for_update().get(pk=campaign.pk)
        stored = [(section, _fetch(section, campaign)) for section in sections()]
    indexes = {section.model: {row[0]: index for index, row in enumerate(rows)} for section, rows in stored}
    return document.write(
        {section.name: [_row(section, row[1:], indexes) for row in rows] for section, rows in stored}
    )


def _fetch(section: Section, campaign: Campaign) -> list[tuple[Any, ...]]:
    """Each row is its primary key, its columns, and then its external values."""
    rows = section.model._default_manager.filter(**{section.via: campaign.pk})
    # Sorted here, since databases disagree on the order of text keys.
    in_order = sorted(rows.values_list("pk", *section.includes.split()), key=lambda row: row[0])
    return [
        (*row, {name: value.read(row[0]) for name, value in section.external.items()}) for row in in_order
    ]


def _row(section: Section, values: tuple[Any, ...], indexes: RowIndexes) -> dict[str, Any]:
    def written(column: Column, value: Any) -> Any:
        return (
            indexes[column.related_model].get(value) if column.is_relation else section.written(column, value)
        )

    *stored, external = values
    columns = zip(section.columns, stored, strict=True)
    return {**external, **{column.name: written(column, value) for column, value in columns}}
