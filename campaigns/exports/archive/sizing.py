"""Estimates an archive's size without packing it, which can take seconds."""

from django.db import models
from django.db.models import Count, Sum
from django.db.models.functions import Cast, Length

from campaigns.exports.archive.contents import sections
from campaigns.exports.archive.sections import Column, Section
from campaigns.models import Campaign

_AROUND_A_VALUE = 4  # quotes, a colon and a comma


def rough_size(campaign: Campaign) -> int:
    """In bytes. It leaves out the board, which is small."""
    return sum(_section_size(section, campaign) for section in sections())


def _section_size(section: Section, campaign: Campaign) -> int:
    rows = section.model._default_manager.filter(**{section.via: campaign.pk})
    lengths = {f"{column.name}_bytes": Sum(_length(column)) for column in section.columns}
    sums = rows.aggregate(rows=Count("pk"), **lengths)
    names = sum(len(column.name) + _AROUND_A_VALUE for column in section.columns)
    return int(sums.pop("rows") * names + sum(size or 0 for size in sums.values()))


def _length(column: Column) -> models.Expression:
    if isinstance(column, models.BinaryField):
        return Length(column.name) * 4 / 3  # as base64
    return Length(Cast(column.name, models.TextField()))
