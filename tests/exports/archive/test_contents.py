"""A new model or field has to be carried by the archive, or left out of it with a reason."""

from django.apps import apps

from campaigns.exports.archive.contents import LEFT_OUT, sections
from campaigns.table.piece_models import piece_models


def test_every_model_is_carried_or_left_out():
    ours = {model for model in apps.get_models() if not model.__module__.startswith("django.")}
    assert ours == {section.model for section in sections()} | set(piece_models()) | set(LEFT_OUT)


def test_every_field_is_carried_or_left_out():
    for section in sections():
        meta = section.model._meta
        named = [*section.includes.split(), *section.excludes]
        fields = {field.name for field in (*meta.fields, *meta.many_to_many)} - {meta.pk.name, "campaign"}
        assert (section.name, sorted(named)) == (section.name, sorted(fields))


def test_a_section_refers_only_to_those_before_it():
    seen = set()
    for section in sections():
        seen.add(section.model)
        assert {column.related_model for column in section.columns if column.is_relation} <= seen
