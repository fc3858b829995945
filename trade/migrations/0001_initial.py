import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Merchant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("name", models.TextField()),
                ("page", models.JSONField(blank=True, null=True)),
                ("place", models.JSONField(blank=True, null=True)),
                ("met", models.BooleanField(default=False)),
                ("disposition", models.CharField(blank=True, max_length=32, null=True)),
                ("purse", models.BigIntegerField(blank=True, null=True)),
                ("refuses", models.JSONField(blank=True, default=list)),
                ("refuses_magic", models.BooleanField(default=False)),
                ("rates", models.JSONField(blank=True, default=dict)),
                ("haggled_in", models.BigIntegerField(blank=True, null=True)),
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
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_merchant_a_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Purse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("name", models.TextField()),
                ("owner", models.TextField(blank=True)),
                ("amount", models.BigIntegerField(default=0)),
                ("weight", models.BigIntegerField(default=0)),
                ("place", models.JSONField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("campaign", "key"), name="one_purse_a_key")],
            },
        ),
        migrations.CreateModel(
            name="Treasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("name", models.TextField()),
                ("origin", models.TextField()),
                ("quantity", models.BigIntegerField(default=1)),
                ("value", models.BigIntegerField(blank=True, null=True)),
                ("weight", models.BigIntegerField(default=0)),
                ("magical", models.BooleanField(default=False)),
                ("appraised", models.BooleanField(default=False)),
                ("coin", models.BooleanField(default=False)),
                ("secured", models.BooleanField(default=False)),
                ("holder", models.TextField(blank=True)),
                ("place", models.JSONField(blank=True, null=True)),
                ("notes", models.TextField(blank=True)),
                ("plural", models.BooleanField(default=False)),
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
                    models.UniqueConstraint(fields=("campaign", "key"), name="one_treasure_a_key")
                ],
            },
        ),
    ]
