import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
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
                ("side", models.CharField(choices=[("party", "party"), ("foes", "foes")], max_length=16)),
                ("player", models.TextField(blank=True)),
                ("npc", models.BooleanField(default=False)),
                ("retired", models.BooleanField(default=False)),
                ("dead", models.BooleanField(default=False)),
                ("on_stage", models.BooleanField(default=True)),
                ("group", models.TextField(blank=True)),
                ("hidden", models.BooleanField(default=False)),
                ("labelled", models.BooleanField(default=True)),
                ("from_round", models.BigIntegerField(default=0)),
                ("conditions", models.JSONField(blank=True, default=list)),
                ("notes", models.TextField(blank=True)),
                ("secret", models.TextField(blank=True)),
                ("sheet", models.JSONField(blank=True, default=dict)),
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
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_character_a_key")
                ],
            },
        ),
    ]
