"""A report for a blog: as text to paste, and as a ZIP file that holds its pictures too."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from campaigns.journal import editions, illustrations
from campaigns.journal.editions import Edition
from campaigns.journal.writing.markup import Reader
from campaigns.models import Campaign


def texts(campaign: Campaign, edition: Edition, reader: Reader) -> dict[str, str]:
    """The post in each form, by the ending of its file's name."""
    return {"md": editions.as_file(edition, campaign, reader), "html": editions.as_post(edition, reader)}


def with_published_pictures(reader: Reader, campaign: Campaign, edition: Edition, origin: str) -> Reader:
    """The reader, with those of the edition's pictures that a blog's readers could fetch from here."""
    every = illustrations.for_public(reader, campaign, edition.text, origin).pictures
    served = {key: image for key, image in every.items() if illustrations.is_published(campaign, key)}
    return replace(reader, pictures=served)


def with_picture_files(reader: Reader, campaign: Campaign, edition: Edition) -> Reader:
    """The reader, with each picture as a file beside the post. A picture's own name is the Warden's."""
    return illustrations.with_pictures(reader, campaign, edition.text, lambda key: f"picture-{key}.webp")


def as_zip(campaign: Campaign, edition: Edition, reader: Reader, name: str) -> bytes:
    """The post in both forms, under that name, and each of its pictures."""
    reader = with_picture_files(reader, campaign, edition)
    stored = campaign.pictures.filter(key__in=reader.pictures).values_list("key", "full")
    with ZipFile(file := BytesIO(), "w") as bundle:
        for ending, text in texts(campaign, edition, reader).items():
            bundle.writestr(f"{name}.{ending}", text)
        for key, picture in stored:
            bundle.writestr(reader.pictures[key].address, bytes(picture))
    return file.getvalue()
