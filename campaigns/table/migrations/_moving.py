"""Moves stored pieces from a table's row into an app's model, and back.

Released migrations run this, so it must not change. It knows only plain JSON and historical models.
"""

import json
from collections.abc import Callable
from typing import Any

from django.db import migrations, models

Fields = dict[str, Any]


def move_pieces(label: str, holds: Callable[[Fields], bool], *, rest: str = "") -> migrations.RunPython:
    """`rest` names the JSON column for the fields that have no column of their own.

    A model with no `kind` column holds one kind of piece, whose tag is the model's name.
    """

    def into_rows(apps: Any, schema_editor: Any) -> None:
        model = apps.get_model(label)
        for table in apps.get_model("table", "Table").objects.iterator(100):
            pieces = json.loads(table.small_pieces)
            model.objects.bulk_create(
                model(campaign_id=table.pk, **_row(model, piece, rest)) for piece in pieces if holds(piece)
            )
            _keep(table, [piece for piece in pieces if not holds(piece)])

    def out_of_rows(apps: Any, schema_editor: Any) -> None:
        model = apps.get_model(label)
        for table in apps.get_model("table", "Table").objects.iterator(100):
            rows = model.objects.filter(campaign_id=table.pk)
            pieces = [_piece(model, row, rest) for row in rows.values(*_columns(model))]
            _keep(table, json.loads(table.small_pieces) + pieces)
            rows.delete()

    return migrations.RunPython(into_rows, out_of_rows)


def _columns(model: Any) -> list[str]:
    return [field.name for field in model._meta.fields if field.name not in ("id", "campaign")]


def _row(model: Any, piece: Fields, rest: str) -> Fields:
    fields = {"key" if name == "id" else name: _without_nul(value) for name, value in piece.items()}
    row = {name: fields.pop(name) for name in _columns(model) if name in fields}
    if rest:
        as_text = isinstance(model._meta.get_field(rest), models.TextField)
        row[rest] = json.dumps(fields, ensure_ascii=False) if as_text else fields
    elif unkept := fields.keys() - {"kind"}:
        raise ValueError(f"{model._meta.label} has no column for {', '.join(sorted(unkept))}.")
    return row


def _piece(model: Any, row: Fields, rest: str) -> Fields:
    others = row.pop(rest, {})
    others = json.loads(others) if isinstance(others, str) else others
    return {"kind": model._meta.model_name, "id": row.pop("key"), **row, **others}


def _without_nul(value: Any) -> Any:
    """JSON text could hold an escaped NUL, which no PostgreSQL column can."""
    if isinstance(value, dict):
        return {key: _without_nul(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without_nul(inner) for inner in value]
    return value.replace("\0", "\N{REPLACEMENT CHARACTER}") if isinstance(value, str) else value


def _keep(table: Any, pieces: list[Fields]) -> None:
    table.small_pieces = json.dumps(pieces, ensure_ascii=False)
    table.save(update_fields=["small_pieces"])
