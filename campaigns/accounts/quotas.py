"""How much one Warden may keep on a server where anyone can sign up."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models.functions import Coalesce, Length

from campaigns.engine.refusal import Refused
from campaigns.models import Campaign

_ROW_BYTES = 200  # for a row's short columns and its indexes


def check_room(warden_id: int, *, campaigns: int = 0, size: int = 0) -> None:
    """Refuses unless the Warden has room for this many more campaigns and bytes.

    The first account is the server's own, and has no quota.
    """
    if not settings.OPEN_SIGNUPS or not User.objects.filter(pk__lt=warden_id).exists():
        return
    most, megabytes = settings.QUOTA_CAMPAIGNS, settings.QUOTA_MB
    if campaigns and most and Campaign.objects.filter(warden=warden_id).count() + campaigns > most:
        raise Refused(
            f"On this server a Warden can keep {most:,} campaigns. Download one's archive, and delete it."
        )
    if megabytes and (used := stored_bytes(warden_id)) + size > megabytes * 2**20:
        raise Refused(
            f"On this server a Warden can store {megabytes:,} MB, and you have {used / 2**20:,.1f} MB. "
            "Delete some pictures or a campaign to make room."
        )


def stored_bytes(warden_id: int) -> int:
    """About how much the Warden's campaigns take: their texts and pictures, and a little for each row."""
    total = 0
    for model, path in _owned(Campaign, "warden"):
        long = (f for f in model._meta.fields if isinstance(f, models.TextField | models.BinaryField))
        size: Any = sum((Coalesce(Length(field.name), 0) for field in long), models.Value(_ROW_BYTES))
        rows = model._base_manager.filter(**{path: warden_id})
        total += rows.aggregate(size=models.Sum(size))["size"] or 0
    return total


def _owned(owner: type[models.Model], path: str) -> Iterator[tuple[type[models.Model], str]]:
    """Each model whose rows are deleted with the owner's, and its lookup of the Warden."""
    yield owner, path
    for link in owner._meta.related_objects:
        model: Any = link.related_model
        direct = any(field.related_model is Campaign for field in model._meta.fields)
        if link.on_delete is models.CASCADE and direct == (owner is Campaign):
            yield from _owned(model, f"{link.field.name}__{path}")
