import json
from io import BytesIO
from pathlib import Path

from django.apps import apps
from django.contrib.auth.models import User

from campaigns.exports.archive import document
from campaigns.exports.archive.contents import sections
from campaigns.exports.archive.restoring import restore

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.json"))


def newcomer():
    return User.objects.create_user(f"newcomer{User.objects.count()}")


def restored(archive, warden=None, **options):
    """`archive` is a file's bytes, or its JSON as Python values."""
    data = archive if isinstance(archive, bytes) else json.dumps(archive).encode()
    return restore(data, warden or newcomer(), **options).campaign


def rows_in(data):
    with document.read(BytesIO(data)) as archive:
        return {section.name: list(archive.rows(section.name)) for section in sections()}


def row_counts():
    ours = (model for model in apps.get_models() if not model.__module__.startswith("django."))
    return {model.__name__: model._base_manager.count() for model in ours}
