from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0002_secrets"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="saved_edits",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="report",
            name="saved_tab",
            field=models.CharField(blank=True, default="", max_length=32),
        ),
    ]
