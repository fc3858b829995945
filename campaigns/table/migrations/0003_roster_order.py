"""Notes the order of each board's pieces, before each app moves its own into rows."""

import json
from typing import Any

from django.db import migrations


def note_order(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("table", "Table").objects.iterator(100):
        table.order = json.dumps([piece["id"] for piece in json.loads(table.small_pieces)])
        table.save(update_fields=["order"])


def apply_order(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("table", "Table").objects.iterator(100):
        places = {key: place for place, key in enumerate(json.loads(table.order))}
        pieces = sorted(
            json.loads(table.small_pieces), key=lambda piece: places.get(piece["id"], len(places))
        )
        table.small_pieces = json.dumps(pieces, ensure_ascii=False)
        table.save(update_fields=["small_pieces"])


class Migration(migrations.Migration):
    dependencies = [("table", "0002_small_pieces")]

    operations = [migrations.RunPython(note_order, apply_order)]
