from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("table", "0003_roster_order")]

    operations = [
        migrations.AddField(model_name="seat", name="left_behind", field=models.JSONField(default=list)),
    ]
