from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0004_seat_left_behind"),
        # These read whole rows of Table, so going backwards they must find it without the new columns.
        ("party", "0002_move_pieces"),
        ("combat", "0003_move_pieces"),
        ("ships", "0002_move_pieces"),
        ("trade", "0002_move_pieces"),
    ]

    operations = [
        migrations.AddField(
            model_name="table", name="due", field=models.DateTimeField(db_index=True, null=True)
        ),
        migrations.AddField(model_name="table", name="deadline", field=models.DateTimeField(null=True)),
        migrations.AddField(model_name="table", name="deadline_for", field=models.TextField(default="")),
        migrations.AddField(
            model_name="table", name="seconds_left", field=models.PositiveIntegerField(null=True)
        ),
    ]
