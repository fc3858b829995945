from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_by_post"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="game_title",
            field=models.CharField(blank=True, max_length=80),
        ),
    ]
