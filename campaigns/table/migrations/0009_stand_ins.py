from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0008_table_time"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="on_console",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="stand_ins",
            field=models.JSONField(default=dict),
        ),
    ]
