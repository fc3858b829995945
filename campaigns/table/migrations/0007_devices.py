"""Moves each seat's one device into a row of its own, so that a seat can have several."""

from typing import Any

from django.db import migrations, models


def into_rows(apps: Any, schema_editor: Any) -> None:
    device = apps.get_model("table", "Device")
    device.objects.bulk_create(
        device(campaign_id=seat.campaign_id, seat_id=seat.id, digest=seat.device)
        for seat in apps.get_model("table", "Seat").objects.all()
    )


def out_of_rows(apps: Any, schema_editor: Any) -> None:
    """Keeps each seat's newest device. A seat with none gets a value that no cookie matches."""
    for seat in apps.get_model("table", "Seat").objects.all():
        seat.device = seat.devices.order_by("id").values_list("digest", flat=True).last() or seat.id
        seat.save(update_fields=["device"])


class Migration(migrations.Migration):
    dependencies = [("table", "0006_bookmarks")]

    operations = [
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "campaign",
                    models.ForeignKey("campaigns.campaign", models.CASCADE, related_name="devices"),
                ),
                ("seat", models.ForeignKey("table.seat", models.CASCADE, related_name="devices")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("digest", "campaign"), name="one_seat_a_cookie")
                ]
            },
        ),
        migrations.AddField("seat", "key_digest", models.CharField(blank=True, db_index=True, max_length=64)),
        migrations.RemoveConstraint("seat", "one_seat_a_device"),
        # The default lets the column be put back, when this is reversed.
        migrations.AlterField("seat", "device", models.CharField(default="", max_length=64)),
        migrations.RunPython(into_rows, out_of_rows),
        migrations.RemoveField("seat", "device"),
    ]
