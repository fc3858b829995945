"""Adds to a campaign's pictures and passages, within its limits."""

from concurrent.futures import ThreadPoolExecutor
from io import SEEK_END, BytesIO
from typing import IO

from django.db import transaction
from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.utils.text import Truncator

from campaigns.accounts import quotas
from campaigns.engine.limits import NAME, UPLOAD_BYTES
from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.pictures import limits
from campaigns.pictures.formats import Encoded
from campaigns.pictures.models import Passage, Picture

# One thread decodes for the whole process, so that uploads which come together take the memory of one.
_decoder = ThreadPoolExecutor(1, "pictures")


def add(campaign: Campaign, upload: IO[bytes] | bytes, name: str, *, once: bool = False) -> Picture:
    """Re-encodes and stores a picture, or raises `Refused`. It is slow, so call it outside `changing()`.

    With `once`, a picture that the campaign has already is returned as it is.
    """
    from campaigns.pictures.encoding import encode

    file = BytesIO(upload) if isinstance(upload, bytes) else upload
    if file.seek(0, SEEK_END) > UPLOAD_BYTES:
        raise Refused(f"That file is over {UPLOAD_BYTES // 2**20} MB. Save a smaller copy, and add that.")
    file.seek(0)
    _check_room(campaign, 0)
    encoded = _decoder.submit(encode, file).result()
    with transaction.atomic():
        Campaign.objects.select_for_update(no_key=True).filter(id=campaign.id).first()  # Uploads take turns.
        if once and (same := campaign.pictures.filter(small=encoded.small, full=encoded.full).first()):
            return same
        _check_room(campaign, size := len(encoded.full) + len(encoded.small))
        quotas.check_room(campaign.warden_id, size=size)
        return Picture.objects.create(campaign=campaign, name=tidy_name(name) or "Picture", **vars(encoded))


def add_passage(campaign: Campaign, text: str, name: str = "", caption: str = "") -> Passage:
    if campaign.passages.count() >= limits.PASSAGES:
        raise Refused(f"A campaign holds up to {limits.PASSAGES} passages. Delete one to make room.", "text")
    name = name or caption[:NAME] or Truncator(tidy_name(text)).chars(40) or "Passage"
    return Passage.objects.create(campaign=campaign, name=name, caption=caption, text=text)


def find(campaign: Campaign, key: str) -> Picture | Passage | None:
    return campaign.pictures.filter(key=key).first() or campaign.passages.filter(key=key).first()


def is_sound(stored: Encoded) -> bool:
    """Whether a picture from an archive is one that `add` could have stored."""
    from campaigns.pictures.encoding import stored_size

    if len(stored.full) > limits.BYTES or len(stored.small) > limits.SMALL_BYTES:
        return False
    full, small = _decoder.map(stored_size, (stored.full, stored.small))
    fits = full == (stored.width, stored.height) and max(stored.width, stored.height) <= limits.SIDE
    return fits and small is not None and max(small) <= limits.SMALL_SIDE


def tidy_name(name: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())[:NAME]


def usage(campaign: Campaign) -> tuple[int, int]:
    """How many pictures the campaign has, and their bytes."""
    sums = campaign.pictures.aggregate(count=Count("id"), size=Sum(Length("full") + Length("small")))
    return sums["count"], sums["size"] or 0


def _check_room(campaign: Campaign, wanted: int) -> None:
    count, size = usage(campaign)
    if count >= limits.PICTURES:
        raise Refused(f"A campaign holds up to {limits.PICTURES} pictures. Delete one to make room.")
    if size + wanted > limits.CAMPAIGN_BYTES:
        megabytes = limits.CAMPAIGN_BYTES // 2**20
        raise Refused(f"A campaign holds up to {megabytes} MB of pictures. Delete some to make room.")
