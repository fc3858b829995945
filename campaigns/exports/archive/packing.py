"""Writes a campaign as an archive, from a snapshot, so that play goes on meanwhile."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import IO, Any

from django.db import models
from django.http import Http404
from django.utils.text import slugify

from campaigns.exports.archive import document
from campaigns.exports.archive.sections import Section
from campaigns.models import Campaign
from campaigns.table.long_work import giving_way, snapshot

ROWS_AT_ONCE = 200
PICTURES_AT_ONCE = 2

SortedKeys = dict[Any, Sequence[Any]]  # primary keys by model; a key's place is its row's index


def file_name(campaign: Campaign) -> str:
    return f"{slugify(campaign.name)[:60] or 'campaign'}-{campaign.uuid.hex[:8]}.json"


def pack(campaign: Campaign) -> bytes:
    """The whole archive in memory, which suits only a small campaign."""
    pack_into(file := BytesIO(), campaign)
    return file.getvalue()


def pack_into(file: IO[bytes], campaign: Campaign) -> None:
    """Raises `Http404` if the campaign has just been deleted."""
    keys: SortedKeys = {}
    with giving_way(), snapshot():
        if not Campaign.objects.filter(pk=campaign.pk).exists():
            raise Http404
        for part in document.write(lambda section: _rows(section, campaign, keys)):
            file.write(part)


def _rows(section: Section, campaign: Campaign, keys: SortedKeys) -> Iterator[dict[str, Any]]:
    stored = section.model._base_manager
    theirs = stored.filter(**{section.via: campaign.pk}).order_by("pk").values_list("pk", flat=True)
    own = keys[section.model] = section.new_keys()
    own.extend(sorted(theirs) if section.has_text_keys else theirs.iterator())  # Databases disagree on text.
    has_pictures = any(isinstance(column, models.BinaryField) for column in section.columns)
    at_once, names = PICTURES_AT_ONCE if has_pictures else ROWS_AT_ONCE, section.includes.split()
    special = [column for column in section.columns if column.is_relation or column.name in section.json]
    for start in range(0, len(own), at_once):
        batch = stored.filter(pk__in=own[start : start + at_once]).values_list("pk", *names)
        for key, *values in sorted(batch, key=lambda row: row[0]):
            row = {name: value.read(key) for name, value in section.external.items()}
            row.update(zip(names, values, strict=True))
            for column in special:
                if column.is_relation:
                    row[column.name] = _index(keys[column.related_model], row[column.name])
                else:
                    row[column.name] = section.written(column, row[column.name])
            yield row


def _index(keys: Sequence[Any], key: Any) -> int | None:
    place = len(keys) if key is None else bisect_left(keys, key)
    return place if place < len(keys) and keys[place] == key else None
