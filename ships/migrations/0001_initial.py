import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("name", models.TextField()),
                ("kind", models.CharField(max_length=32)),
                ("procedure", models.CharField(max_length=32)),
                ("round", models.BigIntegerField(default=0)),
                ("stage", models.TextField()),
                ("state", models.TextField(default="{}")),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_encounter_a_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Ship",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("name", models.TextField()),
                ("speed", models.BigIntegerField(blank=True, null=True)),
                ("combat", models.BigIntegerField(blank=True, null=True)),
                ("fuel", models.BigIntegerField(blank=True, null=True)),
                ("tank", models.BigIntegerField(default=0)),
                ("hull", models.BigIntegerField(default=6)),
                ("hits", models.BigIntegerField(default=0)),
                ("damage", models.JSONField(blank=True, default=list)),
                ("crew", models.JSONField(blank=True, default=list)),
                ("pen", models.TextField(blank=True)),
                ("disclosed", models.JSONField(blank=True, default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="one_ship_a_key")],
            },
        ),
    ]
