from typing import Any

from django.db import migrations, models

import campaigns.journal.models


def fill(apps: Any, schema_editor: Any) -> None:
    pages = apps.get_model("journal", "Page").objects
    named = list(pages.only("name"))
    for page in named:
        page.name_key = campaigns.journal.models.name_key(page.name)
    pages.bulk_update(named, ["name_key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0003_report_saved_tab"),
    ]

    operations = [
        migrations.AddField(
            model_name="page",
            name="name_key",
            field=campaigns.journal.models.NameKeyField(blank=True, default="", editable=False),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "name_key"], name="pages_by_name"),
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(fields=["campaign", "kind", "closed_in"], name="pages_of_a_kind"),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
